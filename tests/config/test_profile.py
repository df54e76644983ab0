import re

import pytest
from support import ROOT

from exonym.config.profile import dotted_keys, load_settings, named_profiles, parse_overrides
from exonym.config.settings import Settings
from exonym.errors import InputError


def test_a_file_extends_a_profile_and_overrides_come_last(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('\ufeffextends = "paper"\r\n[lexical]\r\nstem = 4\r\neffort = 3\r\n')
    settings = load_settings(str(path), parse_overrides(["lexical.effort=2", "signals=phonetic"]))
    assert (settings.lexical.stem, settings.lexical.effort) == (4, 2)
    assert (settings.semantic.mode, settings.signals) == ("words", ("phonetic",))


def test_retired_settings_open_with_a_warning(tmp_path, caplog):
    path = tmp_path / "old.toml"
    path.write_text(
        'tagger.phrases.context = 2\nlexicon = { method = "variants", threshold = 0.3 }'
    )
    settings = load_settings(str(path), {"projection.theta": True})
    assert settings == load_settings("default", {"lexicon.threshold": 0.3})
    warned = [message.removeprefix("The setting ").split()[0] for message in caplog.messages]
    assert warned == ["tagger.phrases", "projection.theta", "lexicon.method"]


def test_the_built_in_profiles_differ():
    assert len({load_settings(name).model_dump_json() for name in named_profiles()}) == len(
        named_profiles()
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[semantic]\nlayer = 3", "did you mean 'semantic.layers'"),
        ("threshold = 0.3", "did you mean 'lexicon.threshold'"),
        ("[lexicon]\nthreshold = 3", "less than or equal to 1"),
        ("signals = [", "not valid TOML"),
        ("version = 99", "format version 99"),
    ],
)
def test_errors_name_the_cause(text, message, tmp_path):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_settings(str(tmp_path / "bad.toml"))


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs/settings.md").read_text()
    keys = list(dotted_keys(Settings))
    leaves = [key for key in keys if not any(other.startswith(f"{key}.") for other in keys)]
    assert re.findall(r"^\| `([a-z_.]+)` \| `", manual, re.M) == leaves

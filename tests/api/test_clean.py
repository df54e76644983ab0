import builtins
import shutil

from support import GOLD, NEWS, computed, lexicon, record

import exonym


def size_of(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def test_a_shrunken_lexicon_warns_and_clean_keeps_what_it_needs(out, tmp_path, monkeypatch):
    def mine():
        results = exonym.mine(NEWS, languages="ru", out=out, gold=GOLD, max_pairs=30, workers=1)
        return results["ru"].record

    assert "The lexicon shrank" in mine()["warnings"][0]
    assert record(out, "ru")["changes"]["removed"] > 30
    for language in ("ar", "zh"):
        shutil.rmtree(out / f"en-{language}")
    before, rows = size_of(out), lexicon(out, "ru")
    promised = exonym.clean(out, dry_run=True)
    assert size_of(out) == before
    assert exonym.clean(out) == promised
    assert size_of(out) == before - promised["bytes"] < before / 2
    assert len(list((out / "en-ru/runs").iterdir())) == promised["results"] == 1

    opened, plain_open = [], builtins.open
    monkeypatch.setattr(
        builtins,
        "open",
        lambda path, *a, **k: opened.append(str(path)) or plain_open(path, *a, **k),
    )
    assert computed(mine()) == {}
    assert str(GOLD / "en-ru.tsv") in opened
    assert not [path for path in opened if path.startswith(str(NEWS))]
    assert lexicon(out, "ru") == rows
    assert exonym.status(out)["ru"]["state"] == "ok"

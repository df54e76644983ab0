import json

import pytest
from prefect.utilities.schema_tools import ValidationError, validate

from exonym.config.schedules import check_paths, read_schedules
from exonym.engine.prefect.credentials import with_credential
from exonym.engine.prefect.form import in_form_words
from exonym.errors import InputError, redact
from exonym.flows.deployments import deployments_of, keep_credentials


@pytest.fixture
def deployed(tmp_path, monkeypatch):
    """The deployments of a schedule file's text, by name."""
    monkeypatch.setenv("EXONYM_SERVED_URLS", "{}")

    def deploy(text):
        (tmp_path / "s.toml").write_text(text)
        schedules = keep_credentials(read_schedules(tmp_path / "s.toml"), False)
        return {deployment.name: deployment for deployment in deployments_of(schedules)}

    return deploy


@pytest.mark.parametrize("quote", ["", '"'])
@pytest.mark.parametrize("own_quote", ["", '"'])
def test_a_language_adds_to_the_settings_of_the_file(deployed, quote, own_quote):
    shared = 'set = {~lexicon.threshold~=0.8, ~tagger.types.PER~="A", ~tagger.types.LOC~="B"}\n'
    own = (
        'corpora = ["a"]\n[languages.ru]\nset = {~tagger.types.PER~="C", ~lexicon.method~="counts"}'
    )
    found = deployed(shared.replace("~", quote) + own.replace("~", own_quote))
    assert sorted(found["en-ru"].parameters["settings"]) == [
        'lexicon.method="counts"',
        "lexicon.threshold=0.8",
        'tagger.types.LOC="B"',
        'tagger.types.PER="C"',
    ]
    assert 'tagger.types.PER="A"' in found["on-demand"].parameters["settings"]


def test_each_deployment_describes_itself_and_only_a_language_has_gold(deployed, tmp_path):
    found = deployed(
        'corpora = [" a\\n"]\ngold = "g"\nnames = "n"\n'
        '[languages.ru]\ncron = "0 3 * * 1"\n[languages.zh]'
    )
    assert found["en-ru"].parameters["gold"] == str(tmp_path / "g")
    assert found["en-ru"].parameters["corpora"] == [str(tmp_path / "a")]
    assert found["en-zh"].parameters["names"] == str(tmp_path / "n")
    assert not {"gold", "names"} & found["on-demand"].parameters.keys()
    assert "0 3 * * 1" in found["en-ru"].description
    assert "en-zh" in found["en-zh"].description
    assert not any("Args:" in deployment.description for deployment in found.values())
    form = found["on-demand"]._parameter_openapi_schema.properties
    assert "file of names" in form["names"]["description"]
    assert "Language codes" in form["languages"]["description"]


def test_every_url_is_stored_without_its_credential_and_found_again(deployed, monkeypatch):
    monkeypatch.setenv("TOKEN", "hush0")
    urls = [
        "https://${TOKEN}@h/x",
        "https://u:hush/1@h/x",
        "https://h/x?hush2",
        "https://h/x?hush3",
    ]
    found = deployed(
        'out = "ftp://u:hush4@h/o"\ngold = "https://hush5@h/g"\ncluster = "tcp://u:hush6@h:1"\n'
        f"corpora = {json.dumps(urls)}\n[languages.zh-Hant]"
    )
    assert "hush" not in str([(d.parameters, d.description) for d in found.values()])
    given = found["en-zh-Hant"].parameters
    assert list(map(with_credential, given["corpora"])) == ["https://hush0@h/x", *urls[1:]]
    assert [with_credential(given[key]) for key in ("out", "gold", "cluster")] == [
        "ftp://u:hush4@h/o",
        "https://hush5@h/g",
        "tcp://u:hush6@h:1",
    ]
    assert with_credential("https://${TOKEN}@other/x") == "https://${TOKEN}@other/x"


@pytest.mark.parametrize(
    ("corpora", "message"),
    [
        ('["https://u:${NEVER_SET}@h/x"]', "needs the variable NEVER_SET"),
        ('["https://u:hush@h/${HOME}"]', "only before the @ or after the"),
        ('"https://u:hush@h/x"', "valid list"),
        ('["https://hush/hush@h/x"]', "write those as %2F"),
        ('["https://hush?hush@h/x"]', "write those as %2F"),
        ('["https://hush.a/hush@example.org/x"]', "write those as %2F"),
        ('["a"]\nset = {semantic.model = "https://u:hush@h/x"}', "cannot hold a credential"),
    ],
)
def test_a_bad_url_is_refused_without_its_credential(deployed, corpora, message):
    with pytest.raises(InputError, match=message) as refusal:
        deployed(f"corpora = {corpora}")
    assert "hush" not in str(refusal.value)


def test_a_variable_may_hold_any_character(deployed, monkeypatch):
    monkeypatch.setenv("TOKEN", "a/b#c%2F")
    found = deployed('corpora = ["https://${TOKEN}@h/x", "https://h/x?key=${TOKEN}"]')
    assert list(map(with_credential, found["on-demand"].parameters["corpora"])) == [
        "https://a%2Fb%23c%2F@h/x",
        "https://h/x?key=a/b%23c%2F",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[languages.ru]\ncorpora = ["a"]\ncrone = "x"', "did you mean 'cron'"),
        ('[languages.ru]\ncorpora = ["a"]\ncron = "weekly"', "not a cron line"),
        ("[languages.ru]", "has no corpora"),
    ],
)
def test_a_bad_schedule_file(deployed, text, message):
    with pytest.raises(InputError, match=message):
        deployed(text)


@pytest.mark.parametrize("slip", ['corpora = ["new"]', 'corpora = ["a/b"]', 'gold = "news"'])
def test_a_mistyped_path_is_refused(slip, tmp_path):
    (tmp_path / "news.en").touch()
    good = 'corpora = ["news", "news.en", ".", "s3://b/c", "opus:Tatoeba"]\n[languages.ru]\n'
    (path := tmp_path / "s.toml").write_text(good)
    check_paths(read_schedules(path), path)
    path.write_text(good + slip)
    with pytest.raises(InputError, match=r"languages\.ru\.\w+ names .*, which does not exist"):
        check_paths(read_schedules(path), path)


def test_only_a_language_that_asks_for_it_replaces(deployed):
    found = deployed('corpora = ["a"]\n[languages.ru]\nreplace = true\n[languages.zh]')
    assert [name for name, each in found.items() if each.parameters["replace"]] == ["en-ru"]


def test_the_form_refuses_a_credential_in_any_field(deployed):
    schema = deployed("")["on-demand"]._parameter_openapi_schema.model_dump_for_openapi()
    secret = ["https://u:p/q@h/x", "https://t@h/x", "https://t/k@h/x", "https://h/x?key=k"]
    plain = [
        "/data/a@b?.tsv",
        "hf://datasets/a/b@v1/c.parquet",
        "https://example.org/data@1.2/a.tsv#credential-1-of-en-ru",
        "http://127.0.0.1:80/a.tsv",
    ]
    assert list(map(redact, plain)) == plain
    for key in ("corpora", "settings", "out", "profile", "gold", "names", "cluster"):
        for url in secret + plain:
            form = {"corpora": [], key: [url] if key in ("corpora", "settings") else url}
            if url in plain:
                validate(form, schema, raise_on_error=True)
            else:
                with pytest.raises(ValidationError, match="in the schedule file"):
                    validate(form, schema, raise_on_error=True)
    validate({"corpora": [], "gold": None}, schema, raise_on_error=True)


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("in no language of --lang.", "in no language of the field languages."),
        ("give one --lang.", "give one language in the field languages."),
        ("give --lang zh-Hant", "give zh-Hant in the field languages"),
        ("as in --columns 2,3.", "as in corpus.columns=2,3 in the field settings."),
        ("as in --encoding utf-16.", "as in corpus.encoding=utf-16 in the field settings."),
        ("so --min-score drops", "so corpus.min_score in the field settings drops"),
        ("as in --set tagger.types.A=A.", "as in tagger.types.A=A in the field settings."),
        ("with --replace;", "with the field replace switched on;"),
        ("a--out.tsv, --memory-limit", "a--out.tsv, --memory-limit"),
    ],
)
def test_a_deployments_messages_name_fields(message, shown, monkeypatch):
    assert in_form_words(message) == message
    monkeypatch.setenv("PREFECT__FLOW_RUN_ID", "1")
    assert in_form_words(message) == shown

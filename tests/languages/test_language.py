"""Loading a language's file, and the rule that no other code knows a language."""

import ast
import re
import runpy
from pathlib import Path

import pytest

import exonym
from exonym.errors import InputError
from exonym.languages import language as files
from exonym.languages.folding import fold
from exonym.languages.language import languages_with_files, load_language

SOURCE = Path(exonym.__file__).parent
DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "FOLDER", tmp_path)

    def load(text):
        (tmp_path / "cs.toml").write_text(f"version = 1\n{text}", "utf-8")
        return load_language.__wrapped__("cs")

    return load


def test_a_language_with_no_file_takes_its_macrolanguages():
    assert "الصين" in load_language("arz").inflection.bases("والصين")


def test_every_file_loads_and_names_its_family():
    assert [code for code in languages_with_files() if not load_language(code).family] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[inflexion]", "the file has no key 'inflexion'"),
        ("[inflection]\nending = []", "[inflection] has no key 'ending'; its keys are endings,"),
        ("[inflection]\nphrase = 'each'", "phrase should be one of"),
        ("[inflection]\nendings = ['a', 'b']", "should be a list of [pattern, replacement] pairs"),
        ("[inflection]\nderived = '(a'", "derived has the bad pattern '(a'"),
        ("[inflection]\nendings = [['{case}', '']]", "there is no part {case}"),
        ("[inflection]\nprefixes = [['a', '\\1']]", "it has no group 1"),
        ("[beside_names]\ncity = ['a']", "city should be text"),
        ("[spelling]\nletters = 'a'", "letters should be a table of text"),
        ("family = 1", "family should be text"),
        ("inherits = 'xx'", "xx.toml cannot be read"),
        ("[inflection", "cs.toml cannot be read"),
    ],
)
def test_a_mistake_in_a_file_is_named(load, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(text)


def test_derived_words_and_words_beside_names(load):
    language = load(
        "[inflection]\nderived = 'sk{agreeing}|ův'\nparts = { agreeing = 'ý|ého' }\n"
        "[beside_names]\nprime_minister = 'premiér předseda_vlády'"
    )
    words = ["pražský", "pražského", "petrův", "praha", "ův"]
    assert list(filter(language.inflection.is_derived, words)) == words[:3]
    assert not load("").inflection.is_derived("pražský")
    assert language.beside_names == {"prime_minister": ("premiér", "předseda vlády")}


@pytest.mark.parametrize(
    ("code", "typed", "standard"),
    [
        ("fa", "كرج و يزد", "کرج و یزد"),
        ("ro", "Ştefan din Constanţa", "Ștefan din Constanța"),
        ("uz", "O'zbekiston, FARG`ONA, 'Buxoro", "Oʻzbekiston, FARGʻONA, 'Buxoro"),
        ("ur", "لاهور", "لاہور"),
        ("he", "צ'ילה", "צ׳ילה"),
    ],
)
def test_variant_letters_give_way_to_the_standard_ones(code, typed, standard):
    spelling = load_language(code).spelling
    assert spelling.standard(typed) == standard == spelling.standard(standard)
    assert fold(typed, spelling) == fold(standard, spelling)


def test_the_page_of_languages_is_current():
    page = runpy.run_path(str(DOCS / "languages.py"))["page"]()
    assert (DOCS / "languages.md").read_text("utf-8") == page, "Run `make languages`."


def test_every_key_is_documented():
    manual = (DOCS / "language-files.md").read_text("utf-8")
    keys = [key for kind in files._SECTIONS.values() if kind for key in kind.__annotations__]
    assert [key for key in keys if f"`{key}`" not in manual] == []


def lines_that_know_a_language(source):
    """Where a language is compared with a code or loaded by one, or a table is keyed by codes."""
    codes = set(languages_with_files()) - {"en"}

    def literals(node):
        parts = getattr(node, "elts", None) or getattr(node, "keys", None) or [node]
        return [part.value for part in parts if isinstance(part, ast.Constant)]

    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare | ast.Call):
            is_call = isinstance(node, ast.Call)
            sides = node.args if is_call else [node.left, *node.comparators]
            subject = ast.unparse(node.func if is_call else node)
            names = r"load_language|(lang|code)\w*\.startswith" if is_call else "lang|code|target"
            if re.search(names, subject) and any(codes & set(literals(side)) for side in sides):
                yield node.lineno
        elif isinstance(node, ast.Dict | ast.Set | ast.Tuple | ast.List):
            own = literals(node)
            if len(own) > 2 and set(own) <= codes:
                yield node.lineno


@pytest.mark.parametrize(
    "source",
    [
        "language.code == 'de'",
        "code in ('et', 'fi')",
        "code.startswith('zh')",
        "load_language('ko')",
        "{'lt': 's', 'lv': 's', 'ta': 'm'}",
    ],
)
def test_the_scan_finds_a_language_code(source):
    assert list(lines_that_know_a_language(source)) == [1]


def test_no_code_outside_the_package_tests_a_language_code():
    assert [
        f"{path.relative_to(SOURCE)}:{line}"
        for path in SOURCE.rglob("*.py")
        if path.parent != SOURCE / "languages"
        for line in lines_that_know_a_language(path.read_text("utf-8"))
    ] == []

"""Termbases as other tools write them, and our own exports read back. The text is model-written."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from in_process import command
from lxml import etree
from small_results import publish, row
from spreadsheets import saved
from support import CASES, pairs_in

import exonym
from exonym.termbases.reading import read_termbase

BOTH, ONE = [(3, "Vienna"), (4, "Bratislava")], [(3, "Vienna")]
FINDINGS = {
    "comment-line/glossary.txt": BOTH,
    "deepl-csv/one-pair.csv": BOTH,
    "deepl-csv/several-pairs.csv": BOTH,
    "empty-cells/names.csv": ONE,
    "forbidden-terms/status.csv": BOTH,
    "forbidden-terms/do-not-use.csv": BOTH,
    "name-lists/xlent.tsv": BOTH,
    "name-lists/paranames.tsv": BOTH,
    "synonyms/slash.csv": ONE,
    "synonyms/two-columns.csv": ONE,
    "tbx/places.tbx": BOTH,
    "tbx/places.tmx": BOTH,
}


@pytest.mark.parametrize("case", FINDINGS)
def test_each_case_gives_its_findings(case):
    path = CASES / f"termbases/glossary-{case}"
    shown = command("check", path, path.with_name("text.en-de.tsv"), "--json", status=1)
    findings = json.loads(shown.out)["findings"]
    assert [(own["line"], own["source"]) for own in findings] == FINDINGS[case]
    assert (findings[-1]["kind"] == "forbidden") == ("forbidden" in case or ".tbx" in case)


LAYOUTS = {
    "flags.csv": "en,forbidden,de,forbidden,de,forbidden\nLviv,false,Lwiw,false,Lemberg,true",
    "memoq.csv": "Entry_ID,English,Term_Info,German,Term_Info,German,Term_Info\n"
    "1,Lviv,CasePermissive,Lwiw,HalfPrefix,Lemberg,CasePermissive;NonTerm",
    "column.csv": "Source,Target,Do not use\nLviv,Lwiw,Lemberg",
    "leading.csv": "Status,de-DE,en-US\napproved,Lwiw,Lviv\nDeprecated,Lemberg,Lviv",
    "notes.csv": "en,de,German (notes),de_forbidden\nLviv,Lwiw,a city,Lemberg",
    "long.csv": "id,term,language,status\n7,Lviv,en,\n7,Lwiw,de,\n7,Lemberg,de,obsolete",
    "omegat.txt": "# a comment\nLviv\tLwiw\tthe city\nLviv\tLemberg\tdo not use",
    "v3.tbx": '<tbx xmlns="urn:iso:std:iso:30042:ed-2"><conceptEntry><langSec xml:lang="de-AT">'
    "<termSec><term>Lwiw</term></termSec><termSec><term>Lemberg</term><termNote "
    'type="usageStatus">supersededTerm-admn-sts</termNote></termSec></langSec><langSec '
    'xml:lang="en"><termSec><term>Lviv</term></termSec></langSec></conceptEntry></tbx>',
    "multiterm.xml": '<mtf><conceptGrp><languageGrp><language type="English" lang="EN"/><termGrp>'
    '<term>Lviv</term></termGrp></languageGrp><languageGrp><language type="German"/><termGrp>'
    "<term>Lwiw</term></termGrp><termGrp><term>Lemberg</term><descripGrp><descrip "
    'type="Status">Forbidden</descrip></descripGrp></termGrp></languageGrp></conceptGrp></mtf>',
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_forbidden_term_is_known_in_every_layout(name, tmp_path):
    terms = read_termbase(saved(tmp_path, name, LAYOUTS[name]), "de")
    found = [(term.source, term.target, term.is_forbidden) for term in terms]
    assert found == [("Lviv", "Lwiw", False), ("Lviv", "Lemberg", True)]


def test_a_mark_on_both_sides_parts_no_synonyms(tmp_path):
    path = saved(tmp_path, "a.csv", "en,de\nAC / DC,AC / DC\nLviv,Lwiw | Lwow\nKyiv,")
    assert pairs_in(path) == [("AC / DC",) * 2, ("Lviv", "Lwiw"), ("Lviv", "Lwow"), ("Kyiv", "")]


def test_a_termbase_without_english_needs_its_source_named(tmp_path):
    path = saved(tmp_path, "a.csv", "de,ru\nWien,Вена")
    assert pairs_in(path, "de", "ru") == [("Вена", "Wien")]
    with pytest.raises(exonym.InputError, match="only in de, ru; name the source with --source"):
        pairs_in(path, "ru")


def test_a_forbidden_term_is_a_finding_without_its_name_unless_it_is_right_for_another(tmp_path):
    rows = "en,de,status\nLviv,Lemberg,forbidden\nBoard,Rat,forbidden\nCouncil,Rat,"
    text = "They love it.\tSie lieben Lembergs Gassen.\nThey agreed.\tDer Rat stimmte zu.\n"
    result = exonym.check(saved(tmp_path, "a.csv", rows), saved(tmp_path, "a.en-de.tsv", text))
    assert [(own["line"], own["found"]) for own in result["findings"]] == [(1, "Lembergs")]


def names(letters):
    words = st.from_regex(rf"[=+@]?{letters}((, |[ \"&<'.-]){letters}){{0,2}}", fullmatch=True)
    return st.one_of(words, st.just("1984"))


ENTRIES = st.dictionaries(
    names("[A-Z][a-zé]{3,6}"),
    st.tuples(
        names("[А-Я][а-я]{3,6}"), st.sampled_from(["PER", "LOC", "WORK"]), st.integers(1, 9999)
    ),
    min_size=1,
    max_size=4,
)
SEVERAL = ("csv", "xlsx", "jsonl", "tmx", "tbx")


@settings(max_examples=12)
@given(entries=ENTRIES)
def test_every_export_reads_back(tmp_path_factory, entries):
    out, wanted = tmp_path_factory.mktemp("out"), {(k, *own, False) for k, own in entries.items()}
    publish(out, "ru", [row(name, *own) for name, own in entries.items()])
    publish(out, "de", [row("Vienna", "Wien")])
    for format in (*SEVERAL, "xlent", "glossary"):
        path = out / f"names.{format if format in SEVERAL else 'tsv'}"
        for language in ("ru", "de,ru")[: 1 + (format in SEVERAL)]:
            exonym.export(out, path, format=format, language=language)
            terms = {term for term in read_termbase(str(path), "ru") if term.target}
            size = 2 if format == "glossary" else 5  # DeepL's has no type or count
            assert {term[:size] for term in terms} == {own[:size] for own in wanted}, format


# What ISO 30042:2008 allows of the elements that we write.
CORE = """
<!ELEMENT martif (martifHeader, text)>
<!ATTLIST martif type CDATA #REQUIRED xml:lang CDATA #REQUIRED>
<!ELEMENT martifHeader (fileDesc, encodingDesc?)> <!ELEMENT fileDesc (sourceDesc+)>
<!ELEMENT sourceDesc (p+)> <!ELEMENT encodingDesc (p+)> <!ELEMENT p (#PCDATA)>
<!ATTLIST p type (DCSName|XCSURI|XCSContent) #IMPLIED>
<!ELEMENT text (body)> <!ELEMENT body (termEntry+)>
<!ELEMENT termEntry ((descrip|note)*, langSet+)> <!ATTLIST termEntry id ID #IMPLIED>
<!ELEMENT langSet ((descrip|note)*, tig+)> <!ATTLIST langSet xml:lang CDATA #REQUIRED>
<!ELEMENT tig (term, termNote*, (descrip|note)*)> <!ELEMENT term (#PCDATA)>
<!ELEMENT note (#PCDATA)>
<!ELEMENT termNote (#PCDATA)> <!ATTLIST termNote type CDATA #REQUIRED>
<!ELEMENT descrip (#PCDATA)> <!ATTLIST descrip type CDATA #REQUIRED>
"""


def test_tbx_is_valid_and_names_an_xcs_that_allows_all_of_it(tmp_path):
    out = publish(tmp_path / "out", "zh-Hant", [row("Vienna", "維也納")])
    exonym.export(out, path := tmp_path / "my names.tbx")
    tbx, xcs = etree.parse(path), etree.parse(tmp_path / "my names.tbx.xcs")
    etree.DTD(saved(tmp_path, "core.dtd", CORE)).assertValid(tbx)
    assert tbx.docinfo.system_url == "TBXBasiccoreStructV02.dtd"
    assert tbx.xpath("//p[@type='XCSURI']/text()") == ["my%20names.tbx.xcs"]
    assert tbx.xpath("//langSet/@xml:lang") == xcs.xpath("//langCode/text()")
    for note in tbx.xpath("//termNote | //descrip"):
        (allowed,) = xcs.xpath(f"//{note.tag}Spec[@name='{note.get('type')}']/contents")
        assert allowed.text in (None, note.text)
    with pytest.raises(exonym.InputError, match="TBX needs an entry"):
        exonym.export(out, tmp_path / "empty.tbx", min_count=99)
    assert not list(tmp_path.glob("empty*"))


def test_a_table_for_a_service_has_only_language_codes_as_headings(tmp_path):
    out = publish(tmp_path / "out", "ru", [row("Vienna", "Вена")])
    command("export", out, "--names-only", "-o", path := tmp_path / "names.csv")
    assert path.read_text("utf-8") == '"en","ru"\n"Vienna","Вена"\n'


@pytest.mark.parametrize(
    "text",
    [
        "Oslo,Oslo,EN,DE\nVienna,Wien,EN.,DE\nRome,Rom,EN,DE\n",
        "EN,DE,Oslo,Oslo\nEN,DE,Rome,Rom\n",
        "Oslo,Oslo,EN,DE,x\nRome,Rom,EN,DE,x\n",
    ],
)
def test_deepls_codes_are_never_read_as_names(tmp_path, text):
    (path := tmp_path / "names.csv").write_text(text)
    with pytest.raises(exonym.InputError, match=r"line 2: expected .* two language codes"):
        pairs_in(path, "de")

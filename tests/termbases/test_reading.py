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
from exonym.termbases.reading import read_for_each, read_termbase, translations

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


def side(code, *terms):
    groups = "".join(f"<tig><term>{term}</term></tig>" for term in terms)
    return f'<langSet xml:lang="{code}">{groups}</langSet>'


def tbx(*entries):
    return f"<martif>{''.join(f'<termEntry>{entry}</termEntry>' for entry in entries)}</martif>"


LVIV = side("en", "Lviv")
LAYOUTS = {
    "flags.csv": "en,forbidden,de,forbidden,de,forbidden\nLviv,false,Lwiw,false,Lemberg,true",
    "memoq.csv": "Entry_ID,English,Term_Info,German,Term_Info,German,Term_Info\n"
    "1,Lviv,CasePermissive,Lwiw,HalfPrefix,Lemberg,CasePermissive;NonTerm",
    "column.csv": "Source,Target,Do not use\nLviv,Lwiw,Lemberg",
    "leading.csv": "Status,de-DE,en-US\napproved,Lwiw,Lviv\nDeprecated,Lemberg,Lviv",
    "notes.csv": "en,de,German (notes),de_forbidden\nLviv,Lwiw,a city,Lemberg",
    "long.csv": "id,term,language,status\n7,Lviv,en,\n7,Lwiw,de,\n7,Lemberg,de,obsolete",
    "omegat.txt": "# a comment\nLviv\tLwiw\tthe city\nLviv\tLemberg\tdo not use",
    "row.csv": "German,English,French,Status\nLwiw,Lviv,Lviv,\nLemberg,Lviv,Lviv,Deprecated (old)",
    "between.csv": "English,Status,German\nLviv,approved,Lwiw\nLviv,forbidden,Lemberg",
    "named.csv": "en,de,fr,German status,French status\nLviv,Lwiw,X,,avoid\nLviv,Lemberg,Y,avoid,",
    "reason.csv": "en,de,Status\nLviv,Lwiw,OK\nLviv,Lemberg,DO NOT USE - historical",
    "origin.csv": "Name,Language,German,Incorrect\nLviv,Ukrainian,Lwiw,Lemberg",
    "flag.csv": "en,de,is_forbidden\nLviv,Lwiw,FALSE\nLviv,Lemberg,TRUE",
    "allowed.csv": "en,de,Allowed\nLviv,Lwiw,yes\nLviv,Lemberg,no",
    "before.csv": "Source term,Forbidden translation,Target term\nLviv,Lemberg,Lwiw",
    "unnamed.csv": "Source,Approved,Forbidden\nLviv,Lwiw,Lemberg",
    "qualified.csv": "English,Preferred German,Deprecated German\nLviv,Lwiw,Lemberg",
    "remarks.csv": "en,de,German (gender),Reason to avoid,Forbidden\nLviv,Lwiw,neuter,old,Lemberg",
    "regions.csv": "English_United_States,German_Germany,Note\nLviv,Lwiw,\nLviv,Lemberg,verboten",
    "numbered.csv": "#,German,English,Status\n1,Lwiw,Lviv,\n2,Lemberg,Lviv,forbidden",
    "pairs.csv": "Source language,Target language,Source term,Target term,Status\n"
    "en,de,Lviv,Lwiw,\nde,en,Lemberg,Lviv,forbidden",
    "status.tmx": '<tmx><tu><tuv lang="en"><seg>Lviv</seg></tuv><tuv lang="de"><seg>Lwiw</seg>'
    '</tuv></tu><tu><prop type="x-status">forbidden</prop><tuv lang="en"><seg>Lviv</seg></tuv>'
    '<tuv lang="de"><seg>Lemberg</seg></tuv></tu></tmx>',
    "ntig.tbx": tbx(
        LVIV
        + side("de", "Lwiw").removesuffix("</langSet>")
        + "<ntig><termGrp><term>Lemberg</term></termGrp><descripGrp><descrip type='Status'>"
        "deprecated</descrip></descripGrp></ntig></langSet>"
    ),
    "entry.tbx": tbx(
        LVIV + side("de", "Lwiw"),
        "<descrip type='Status'>obsolete</descrip>" + LVIV + side("de", "Lemberg"),
    ),
    "dct.tbx": '<tbx xmlns:m="urn:min"><conceptEntry><langSec xml:lang="en"><termSec><term>Lviv'
    '</term></termSec></langSec><langSec xml:lang="de"><termSec><term>Lwiw</term><m:context>Avoid'
    "</m:context></termSec><termSec><term>Lemberg</term><m:administrativeStatus>"
    "deprecatedTerm-admn-sts</m:administrativeStatus></termSec></langSec></conceptEntry></tbx>",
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


SYNONYMS = {
    "slash.csv": "en,de\nLviv,Lwiw/Lemberg",
    "numbered.csv": "Source,Target,Target 2\nLviv,Lwiw,Lemberg",
    "listed.csv": 'English,German,Synonyms\nLviv,n/a,"Lwiw, Lemberg"',
    "first.csv": "English,German (alternative),German\nLviv,Lemberg,Lwiw",
    "preferred.csv": "en,de,status\nLviv,Lemberg,admitted\nLviv,Lwiw,preferred",
    "sparse.csv": "en,de,fr,it\nLviv,Lwiw,,\nLviv,Lemberg,,",
    "deepl.csv": "Lviv,Lwiw\nLviv,Lemberg,EN,DE\nLwow,Lviv,DE,EN",
    "omegat.txt": "#Glossary\nLviv\tLwiw\nNew York\t\nLviv\tLemberg",
    "commented.tsv": "# de\ten\nLwiw\tLviv\nLemberg\tLviv",
    "uncounted.tsv": "LOCATION\tLviv\tLwiw\nLOCATION\tLviv\tLemberg",
    "paranames.tsv": "id\teng\tlabel\tlanguage\nQ1\tLviv\tLwow\tde-ch\nQ1\tLviv\tLwiw\tde\n"
    "Q2\tLviv\tLemberg\tde-at",
    "lists.json": '[{"en": "Lviv", "de": ["Lwiw", "Lemberg"]}]',
    "map.json": '{"Lviv": "Lwiw | Lemberg"}',
    "regions.tbx": tbx(LVIV + side("de", "Lwiw"), LVIV + side("de-AT", "Lemberg")),
    "preferred.tbx": tbx(LVIV + side("de", "Lemberg", "Lwiw")).replace(
        "Lwiw</term>", "Lwiw</term><termNote type='status'>preferredTerm-admn-sts</termNote>"
    ),
}


@pytest.mark.parametrize("name", SYNONYMS)
def test_every_layout_gives_each_synonym_and_the_preferred_first(name, tmp_path):
    terms = read_termbase(saved(tmp_path, name, SYNONYMS[name]), "de")
    assert translations(terms) == {"Lviv": ["Lwiw", "Lemberg"]}


def test_a_forbidden_row_spares_the_terms_that_another_row_allows(tmp_path):
    rows = "en,de,fr,status\nLviv,Lwiw,Lviv,\nLviv,Lemberg,Lviv,forbidden"
    path = saved(tmp_path, "a.csv", rows)
    assert translations(read_termbase(path, "fr")) == {"Lviv": ["Lviv"]}
    assert translations(read_termbase(path, "en", "de")) == {"Lwiw": ["Lviv"], "Lemberg": ["Lviv"]}


def findings(tmp_path, termbase, *lines, pair="en-de"):
    text = saved(tmp_path, f"text.{pair}.tsv", "\n".join(lines))
    result = exonym.check(saved(tmp_path, "a.csv", termbase), text, source=pair[:2])
    return [(own["line"], own["kind"]) for own in result["findings"]]


def test_a_mere_spelling_can_be_forbidden_and_so_can_a_term_with_no_name(tmp_path):
    termbase = "en,de,de (do not use)\nZurich,Zürich,Zurich\neBay,eBay,Ebay\n,,Lemberg"
    lines = "In Zurich.\tIn Zurich.", "On eBay.\tBei Ebay.", "In Lviv.\tIn Lemberg."
    sound = "In Zurich, on eBay.\tIn Zürich, bei eBay.", "ZURICH ON EBAY\tZÜRICH BEI EBAY"
    assert findings(tmp_path, termbase, *lines, *sound) == [(n, "forbidden") for n in (1, 2, 3)]


@pytest.mark.parametrize(
    ("pair", "entry", "line"),
    [
        ("en-de", "The Hague,Den Haag", "She lives in the Hague.\tSie lebt in Gent."),
        ("de-en", "Rotes Kreuz,Red Cross", "Ein Zelt des Roten Kreuzes.\tA tent of the army."),
        ("de-en", "Vereinigtes Königreich,UK", "Im Vereinigten Königreich.\tIn that land."),
        ("ru-de", "Белый дом,Weißes Haus", "Он был в Белом доме.\tEr war im Garten."),
        ("de-ru", "Weißes Haus,Белый дом", "Das Weiße Haus schwieg.\tБелый медведь молчал."),
    ],
)
def test_a_name_of_several_words_is_checked_whole(tmp_path, pair, entry, line):
    assert len(findings(tmp_path, f"{pair.replace('-', ',')}\n{entry}", line, pair=pair)) == 1


def test_a_language_with_only_empty_cells_is_no_clean_result(tmp_path):
    with pytest.raises(exonym.InputError, match="has no name in de"):
        findings(tmp_path, "en,de,fr\nLviv,,Lviv", "In Lviv.\tIn Graz.")


def test_a_list_named_for_another_language_is_not_taken_in_silence(tmp_path, caplog):
    path = saved(tmp_path, "names.en-fr.tsv", "Vienna\tVienne")
    assert list(read_for_each(path, ["de", "fr"], "en")) == ["fr"]
    assert read_for_each(path, ["de"], "en") and "its name says fr" in caplog.text
    with pytest.raises(exonym.InputError, match="choose one with --lang"):
        read_for_each(path, ["de", "ru"], "en")


def test_evaluate_takes_the_language_that_both_files_have(tmp_path):
    ours = saved(tmp_path, "names.en-ru.tsv", "Vienna\tВена")
    gold = saved(tmp_path, "gold.csv", "en,de,ru\nVienna,Wien,Вена")
    assert exonym.evaluate(ours, gold)["exact"] == 1


def test_a_mark_on_both_sides_parts_no_synonyms(tmp_path):
    path = saved(tmp_path, "a.csv", "en,de\nAC / DC,AC / DC\nLviv,Lwiw | Lwow\nKyiv,")
    assert pairs_in(path) == [("AC / DC",) * 2, ("Lviv", "Lwiw"), ("Lviv", "Lwow"), ("Kyiv", "")]
    rows = [("Ann/Bob", "Ann / Bob"), ("Halle an der Saale", "Halle/Saale")]
    assert (
        pairs_in(saved(tmp_path, "b.csv", "\n".join(map(",".join, [("en", "de"), *rows])))) == rows
    )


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
SEVERAL = ("csv", "xlsx", "jsonl", "parquet", "tmx", "tbx")


@settings(max_examples=12)
@given(entries=ENTRIES, are_linked=st.booleans())
def test_every_export_reads_back(tmp_path_factory, entries, are_linked):
    out, wanted = tmp_path_factory.mktemp("out"), {(k, *own, False) for k, own in entries.items()}
    linked = {"concept": min(entries) * are_linked}  # TBX makes one concept of those of a type
    publish(out, "ru", [row(name, *own) | linked for name, own in entries.items()])
    publish(out, "de", [row("Vienna", "Wien")])
    for format in (*SEVERAL, "xlent", "glossary"):
        path = out / f"names.{format if format in SEVERAL else 'tsv'}"
        for language in ("ru", "de,ru")[: 1 + (format in SEVERAL)]:
            exonym.export(out, path, format=format, language=language)
            terms = {term for term in read_termbase(str(path), "ru") if term.target}
            size = 2 if format == "glossary" else 5  # DeepL's has no type or count
            assert {term[:size] for term in terms} == {own[:size] for own in wanted}, format


def test_a_term_that_was_added_to_our_tbx_goes_with_each_name_of_its_concept(tmp_path):
    rows = [row("Ann Lee", "Энн Ли"), row("Lee", "Ли")]
    out = publish(tmp_path / "out", "ru", [own | {"concept": "Ann Lee"} for own in rows])
    exonym.export(out, path := tmp_path / "names.tbx")
    assert pairs_in(path, "en", "ru") == [("Энн Ли", "Ann Lee"), ("Ли", "Lee")]
    added = '<langSet xml:lang="ru"><tig><term>Лия</term></tig>'
    path.write_text(path.read_text("utf-8").replace('<langSet xml:lang="ru">', added), "utf-8")
    wanted = {"Ann Lee": ["Энн Ли", "Лия"], "Lee": ["Ли", "Лия"]}
    assert translations(read_termbase(str(path))) == wanted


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

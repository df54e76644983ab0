import gzip
from collections import Counter
from contextlib import suppress
from xml.sax.saxutils import escape

import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import corpora_at, ingested

from exonym import InputError
from exonym.corpus.formats.memories import read_memory

PAIRS = [
    ("Vienna opens a library.", "Wien eröffnet eine Bücherei."),
    ('The shelf is 12" wide; a < b & <unk>.', 'Das Regal ist 12" breit; a < b & <unk>.'),
]


def tmx(pairs=PAIRS, head="", code="de-DE", quote=escape):
    units = "".join(
        f'<tu><tuv xml:lang="{code}"><seg>{quote(other)}</seg></tuv><tuv xml:lang="EN-us">'
        f"<note>a note</note><seg>{quote(english)}</seg></tuv></tu>\n"
        for english, other in pairs
    )
    return f"{head}<tmx><body>\n{units}</body></tmx>"


def xliff1(pairs=PAIRS, languages='source-language="en" target-language="de"', quote=escape):
    units = "".join(
        f"<trans-unit><source>{quote(a)}</source><target>{quote(b)}</target>"
        "<alt-trans><source>No</source><target>Nein</target></alt-trans></trans-unit>\n"
        for a, b in pairs
    )
    root = '<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2">'
    return f"{root}<file {languages}><body><group>\n{units}</group></body></file></xliff>"


def xliff2(pairs=PAIRS, quote=escape):
    units = "".join(
        '<unit><originalData><data id="d">&amp;uuml;</data></originalData><segment>'
        f"<source>{quote(a)}</source><target>{quote(b)}</target></segment>"
        "<ignorable><source> </source></ignorable></unit>\n"
        for a, b in pairs
    )
    root = '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="de">'
    return f"{root}<file>\n{units}</file></xliff>"


def po(pairs=PAIRS, language="de", charset="UTF-8"):
    header = f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
    header += f'"Content-Type: text/plain; charset={charset}\\n"\n'
    return header + "".join(
        f'\n#: a.c:1\nmsgid "{polib.escape(a)}"\nmsgstr ""\n"{polib.escape(b)}"\n' for a, b in pairs
    )


def declaring(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>'


WRITERS = {"a.tmx": tmx, "a.xlf": xliff1, "a.xliff": xliff2, "a.po": po}


def saved(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    content = content if isinstance(content, bytes) else content.encode()
    path.write_bytes(gzip.compress(content, 1) if name.endswith(".gz") else content)
    return path


def raw_pairs(path):
    (corpus,) = corpora_at(path)
    return list(read_memory(corpus, Counter()))


PREFIXED = (
    tmx().replace("<", "<t:").replace("<t:/", "</t:").replace("tmx>", 'tmx xmlns:t="a:b">', 1)
)
SAME = {
    "dtd": ("a.tmx.gz", tmx(head='<!DOCTYPE tmx SYSTEM "tmx14.dtd">')),
    "utf-16": ("a.tmx", tmx(head=declaring("UTF-16")).encode("utf-16")),
    "cp1252": ("a.tmx", tmx(head=declaring("windows-1252")).encode("cp1252")),
    "resaved": ("a.tmx", tmx(head=declaring("utf-16"))),
    "resaved from latin-1": ("a.tmx", tmx(head=declaring("ISO-8859-1"))),
    "blank first line": ("a.tmx", tmx(head="\ufeff\r\n" + declaring("utf-8"))),
    "prefixed": ("a.tmx", PREFIXED),
    "private tag": ("a.tmx", tmx(code="de-DE-x-formal")),
    "empty variant": (
        "a.tmx",
        tmx().replace("<tu>", '<tu><tuv xml:lang="EN-GB"><seg> </seg></tuv>'),
    ),
    "control reference": ("a.tmx", tmx().replace("opens a", "opens&#xB;a")),
    "control character": ("a.tmx", tmx().replace("opens a", "opens\va")),
    "html entity": ("a.tmx", tmx().replace("ü", "&uuml;")),
    "own entity": ("a.tmx", '<!DOCTYPE t [<!ENTITY v "Wien">]>' + tmx().replace("Wien", "&v;")),
    "xliff 1.2": ("a.sdlxliff", xliff1()),
    "xliff 2": ("a.xlf", xliff2().replace("ü", '<ph dataRef="d"/>')),
    "into English": (
        "a.xlf",
        xliff1([p[::-1] for p in PAIRS], 'source-language="de" target-language="en-GB"'),
    ),
    "xliff by name": ("messages.de.xlf", xliff1(languages='source-language="en"')),
    "po": ("a.po", po().replace("\n", "\r\n")),
    "po in latin-1": ("a.po", po(charset="ISO-8859-1").encode("latin-1")),
    "po by name": ("de_AT.po", po(language="")),
    "po by folder": ("de/LC_MESSAGES/app.po", po(language="")),
}


@pytest.mark.parametrize("case", SAME)
def test_a_memory_as_tools_save_it(case, tmp_path):
    path = saved(tmp_path, *SAME[case])
    assert [corpus.language for corpus in corpora_at(path)] == ["de"]
    assert ingested(path) == PAIRS


def test_a_declared_multibyte_encoding(tmp_path):
    pairs = [("Vienna is calm.", "维也纳很安静。")]
    path = saved(tmp_path, "a.tmx", tmx(pairs, declaring("GB2312"), "zh-CN").encode("gb2312"))
    assert ingested(path) == pairs


@pytest.mark.parametrize(
    ("name", "text"), [("a.tmx", tmx(head=declaring("UTF-8"))), ("a.po", po())]
)
def test_a_file_that_is_not_as_declared_needs_the_flag(name, text, tmp_path):
    path = saved(tmp_path, name, text.encode("cp1252"))
    with pytest.raises(InputError, match=r"that it declares.*--encoding"):
        ingested(path)
    marked = saved(tmp_path, "b.tmx", tmx().encode("utf-16"))
    assert ingested(path, marked, encoding="cp1252") == PAIRS * 2


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("Open &Vienna", "Open Vienna"),
        ("Open Vi~enna", "Open Vienna"),
        ("Vienna (&V)", "Vienna"),
        ("_Save && go", "Save & go"),
        ("Call %(name)s in %1$sVienna%2$s", "Call in Vienna"),
        *((text, text) for text in ("AT&T and R&D", "Set user_name", "50%sure", "a.org/?a=b&c=d")),
    ],
)
def test_accelerators_and_placeholders_are_no_text(label, text, tmp_path):
    assert ingested(saved(tmp_path, "a.po", po([(label, "Ja")]))) == [(text, "Ja")]


@pytest.mark.parametrize(
    ("write", "segment"),
    [
        (tmx, 'To Warsaw<ph type="lb">&lt;br/&gt;</ph>Please go.'),
        (tmx, "To Warsaw<ph/>Please go<ph>{1}</ph>."),
        (tmx, "To <bpt>&lt;b></bpt>W<ept>&lt;/b></ept>arsaw <hi>Please</hi> go."),
        (tmx, "To Warsaw<bpt>&lt;p></bpt>Please go.<ept>&lt;/p></ept>"),
        (tmx, "To War<ph>&amp;shy;</ph>saw <bpt>&lt;a title='<sub>No</sub>'></bpt>Please go."),
        (xliff1, 'To <g id="1">War</g>saw<x ctype="lb"/>Please<!-- c --> go.'),
        (xliff1, 'To Warsaw <mrk mtype="x-sdl-deleted">No</mrk><![CDATA[<b>Please</b>]]> go.'),
        (xliff2, 'To <pc id="1">Warsaw</pc><cp hex="000B"/><sc id="2"/>Please<ec/> go.'),
    ],
)
def test_inline_codes_neither_glue_nor_split(write, segment, tmp_path):
    path = saved(
        tmp_path, "a.tmx" if write is tmx else "a.xlf", write([(segment, "Ja")], quote=str)
    )
    assert ingested(path) == [("To Warsaw Please go.", "Ja")]


def test_xliff_sentences_are_paired_by_their_marks_and_attachments_are_skipped(tmp_path):
    one, two = (f'<mrk mtype="seg" mid="{n}">{{}}</mrk>' for n in (1, 2))
    text = xliff1([("One. Two.", (two + one).format("Zwei.", "Eins."))], quote=str)
    text = text.replace(
        "<target>", f"<seg-source>{(one + two).format('One.', 'Two.')}</seg-source><target>", 1
    )
    text = text.replace("<body>", f"<internal-file>{'QUJD' * 5_100_000}</internal-file><body>")
    assert ingested(saved(tmp_path, "a.xlf", text)) == [("One.", "Eins."), ("Two.", "Zwei.")]


def test_po_plurals_contexts_and_unfinished_messages(tmp_path):
    text = po([], "sr@latin") + (
        '#, fuzzy\nmsgid "Oslo"\nmsgstr "Bern"\n#, fuzzy\n#~ msgid "Old"\n#~ msgstr "Staro"\n'
        'msgctxt "city"\nmsgid "Vienna"\nmsgstr "Beč"\nmsgid "Rome"\nmsgstr ""\n'
        'msgid "A day"\nmsgid_plural "Days"\nmsgstr[0] "Dan"\nmsgstr[1] "Dana"\nmsgstr[2] "Dani"\n'
    )
    path, dropped = saved(tmp_path, "a.po", text), Counter()
    assert ingested(path, dropped=dropped) == [
        ("Vienna", "Beč"),
        ("A day", "Dan"),
        ("Days", "Dana"),
    ]
    assert dropped == {"fuzzy": 1, "empty": 1}
    assert corpora_at(path)[0].language == "sr-Latn"


def test_a_memory_that_names_no_language_needs_the_flag(tmp_path):
    path = saved(tmp_path, "app.po", po(language=""))
    with pytest.raises(InputError, match="--lang"):
        ingested(path)
    assert ingested(path, languages=["de"]) == PAIRS


@pytest.mark.parametrize("name", WRITERS)
def test_each_pair_has_its_line(name, tmp_path):
    text = WRITERS[name]().replace("\n", "\n" * 70_001, 1)
    lines = [n for n, line in enumerate(text.split("\n"), 1) if "Vienna" in line or "shelf" in line]
    assert [pair.line for pair in raw_pairs(saved(tmp_path, name, text))] == lines


LONG_ENTITY = f'<!DOCTYPE t [<!ENTITY a "{"a" * 1000}">]>'
REFUSED = {
    "'b' is refused": ("a.tmx", tmx(head='<!DOCTYPE t [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>')),
    "'a' is refused": ("a.tmx", tmx(head='<!DOCTYPE t [<!ENTITY a SYSTEM "other.txt">]>')),
    "amplification": ("a.tmx", tmx([("&a;" * 11_000, "b")], LONG_ENTITY, quote=str)),
    "line 3: not well-formed": ("a.tmx", tmx()[:-30]),
    "line 1: not well-formed": ("a.xlf", ""),
    "--encoding utf-16-le": ("a.tmx", tmx().encode("utf-16-le")),
    "no unit ends": ("a.tmx.gz", "<tmx><tu a='" + "x" * 21_000_000),
    "nested over 100": ("a.xlf", "<a>" * 101),
    "over 100 deep": ("a.xlf", "<a>" * 5000),
    "tags and attributes": ("a.tmx", "<tmx><tu>" + "<a/>" * 250_000),
    "marked EN-us, xx-nonsense-1": ("a.tmx", tmx(code="xx-nonsense-1")),
    "line 14: not valid PO": ("a.po", po()[:-5]),
    "line 2: not valid PO": ("a.po", '\nmsgstr "a"\n'),
    "limit of 100,000,000": ("a.po.gz", f"#{'a' * 9_000_000}\n" * 12),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message, tmp_path):
    with pytest.raises(InputError, match=message):
        ingested(saved(tmp_path, *REFUSED[message]))


texts = st.text(st.characters(categories=("L", "M", "N", "P", "S", "Zs")), min_size=1).filter(
    str.strip
)


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=40)
@given(pairs=st.lists(st.tuples(texts, texts), min_size=1, max_size=5))
def test_what_is_written_is_read_back(name, pairs, tmp_path_factory):
    written = PAIRS * 3 + pairs  # a file whose sources are mostly like `a/b` is one of keys
    path = saved(tmp_path_factory.getbasetemp(), name, WRITERS[name](written))
    assert [pair[1:3] for pair in raw_pairs(path)] == written


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=40)
@given(place=st.integers(0, 600), cut=st.integers(0, 30), noise=st.binary(max_size=4))
def test_a_damaged_memory_is_read_or_refused(name, place, cut, noise, tmp_path_factory):
    whole = WRITERS[name]().encode()
    path = saved(tmp_path_factory.getbasetemp(), name, whole[:place] + noise + whole[place + cut :])
    with suppress(InputError):
        assert len(ingested(path)) <= len(PAIRS)

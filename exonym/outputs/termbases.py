"""A glossary as XML for translators' tools: TMX 1.4 and TBX-Basic."""

import re
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from lxml import etree
from lxml.builder import E

from exonym.lexicon.entries import Entry
from exonym.outputs.glossaries import MEASURES, Glossary
from exonym.outputs.selection import GlossaryRow

# `xmlfile` would give this namespace a prefix of its own, so the root's attribute is spelt out.
_LANGUAGE, _ROOT_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang", "xml:lang"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_tmx(path: Path, glossary: Glossary) -> None:
    header = E.header(
        {"o-tmf": "Exonym"},
        creationtool="Exonym",
        creationtoolversion=version("exonym"),
        segtype="phrase",
        adminlang="en",
        srclang=glossary.source,
        datatype="plaintext",
    )
    with path.open("wb") as file, etree.xmlfile(file, encoding="UTF-8") as xml:
        xml.write_declaration()
        with xml.element("tmx", version="1.4"):
            xml.write("\n", header, "\n")
            with xml.element("body"):
                for row in _writable(glossary):
                    xml.write("\n", _unit(row, glossary))


def write_tbx(path: Path, glossary: Glossary) -> None:
    header = E.martifHeader(
        E.fileDesc(E.sourceDesc(E.p(f"Mined by Exonym {version('exonym')}"))),
        E.encodingDesc(E.p("TBXBasicXCSV02.xcs", type="XCSURI")),
    )
    with path.open("wb") as file, etree.xmlfile(file, encoding="UTF-8") as xml:
        xml.write_declaration()
        with xml.element("martif", {"type": "TBX-Basic", _ROOT_LANGUAGE: glossary.source}):
            xml.write("\n", header, "\n")
            with xml.element("text"), xml.element("body"):
                for number, row in enumerate(_writable(glossary), 1):
                    xml.write("\n", _concept(row, glossary.source, number))


def _writable(glossary: Glossary) -> Iterator[GlossaryRow]:
    for row in glossary.rows:
        texts = (row.source, row.type, *(pair["target"] for pair in row.targets.values()))
        is_refused = any(map(_NOT_XML.search, texts))
        glossary.counts["names that XML cannot hold" if is_refused else "written"] += 1
        if not is_refused:
            yield row


def _unit(row: GlossaryRow, glossary: Glossary) -> etree._Element:
    """With one language the count and score are the unit's, and with several each language's."""
    properties = [E.prop(row.type, type="x-type")]
    sides = [E.tuv({_LANGUAGE: glossary.source}, E.seg(row.source))]
    for code, pair in row.targets.items():
        measures = [E.prop(str(pair[measure]), type=f"x-{measure}") for measure in MEASURES]
        if len(glossary.languages) == 1:
            properties, measures = properties + measures, []
        sides.append(E.tuv({_LANGUAGE: code}, *measures, E.seg(pair["target"])))
    return E.tu(*properties, *sides)


def _concept(row: GlossaryRow, source: str, number: int) -> etree._Element:
    def term(code: str, text: str, pair: Entry | None = None) -> etree._Element:
        notes = [E.note(", ".join(f"{m} {pair[m]}" for m in MEASURES))] if pair else []
        word_class = E.termNote("properNoun", type="partOfSpeech")
        return E.langSet({_LANGUAGE: code}, E.tig(E.term(text), word_class, *notes))

    return E.termEntry(
        E.descrip(row.type, type="subjectField"),
        term(source, row.source),
        *(term(code, pair["target"], pair) for code, pair in row.targets.items()),
        id=f"name-{number}",
    )

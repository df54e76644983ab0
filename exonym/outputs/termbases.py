"""A glossary as XML for translators' tools: TMX 1.4, and TBX-Basic of ISO 30042:2008."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version
from itertools import starmap
from pathlib import Path
from urllib.parse import quote

from lxml import etree
from lxml.builder import E

from exonym.errors import InputError
from exonym.languages.codes import language_name
from exonym.lexicon.entries import Entry
from exonym.outputs.glossaries import Glossary
from exonym.outputs.selection import GlossaryRow
from exonym.termbases.markup import link_note

# `xmlfile` would give this namespace a prefix of its own, so the root's attribute is spelt out.
_LANGUAGE, _ROOT_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang", "xml:lang"
STANDARD_XCS, STANDARD_LANGUAGES = "TBXBasicXCSV02.xcs", {"en", "fr", "de"}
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


def write_tbx(path: Path, glossary: Glossary, constraints: str = STANDARD_XCS) -> None:
    """`constraints` names the XCS file that lists its languages."""
    header = E.martifHeader(
        E.fileDesc(E.sourceDesc(E.p(f"Mined by Exonym {version('exonym')}"))),
        E.encodingDesc(E.p(quote(constraints), type="XCSURI")),
    )
    with path.open("wb") as file, etree.xmlfile(file, encoding="UTF-8") as xml:
        xml.write_declaration()
        xml.write_doctype('<!DOCTYPE martif SYSTEM "TBXBasiccoreStructV02.dtd">')
        with xml.element("martif", {"type": "TBX-Basic", _ROOT_LANGUAGE: glossary.source}):
            xml.write("\n", header, "\n")
            with xml.element("text"), xml.element("body"):
                for number, rows in enumerate(_by_concept(_writable(glossary)), 1):
                    xml.write("\n", _concept(rows, glossary, number))
    if not glossary.counts["written"]:
        raise InputError("There is nothing to write, and TBX needs an entry; loosen the filters.")


def write_xcs(path: Path, codes: Sequence[str]) -> None:
    """The two categories of TBX-Basic that we use, for these languages."""
    languages = (E.langInfo(E.langCode(code), E.langName(language_name(code))) for code in codes)
    part = E.contents("properNoun", datatype="picklist", forTermComp="yes")
    field = E.contents(datatype="plainText"), E.levels("termEntry")
    no_items = E.itemSpecSet(E.itemSpec(type="none"), type="none")
    root = E.TBXXCS(
        E.header(E.title("TBX-Basic, as Exonym writes it")),
        E.languages(*languages),
        E.datCatSet(
            E.termNoteSpec(part, name="partOfSpeech", datcatId="ISO12620A-020201"),
            E.descripSpec(*field, name="subjectField", datcatId="ISO12620A-04"),
        ),
        E.refObjectDefSet(E.refObjectDef(E.refObjectType(), no_items)),
        {"name": "TBX-Basic", "version": "2", "lang": "en"},
    )
    doctype = '<!DOCTYPE TBXXCS SYSTEM "tbxxcsdtd.dtd">'
    path.write_bytes(
        etree.tostring(
            root, doctype=doctype, encoding="UTF-8", xml_declaration=True, pretty_print=True
        )
    )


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
    properties += [E.prop(row.sense, type="x-sense")] if row.sense else []
    sides = [E.tuv({_LANGUAGE: glossary.source}, E.seg(row.source))]
    for code, pair in row.targets.items():
        measures = [
            E.prop(str(pair[measure]), type=f"x-{measure}") for measure in glossary.measures
        ]
        if len(glossary.languages) == 1:
            properties, measures = properties + measures, []
        sides.append(E.tuv({_LANGUAGE: code}, *measures, E.seg(pair["target"])))
    return E.tu(*properties, *sides)


def _by_concept(rows: Iterable[GlossaryRow]) -> Iterator[list[GlossaryRow]]:
    """The rows of a thing with several names come together, after all the others."""
    linked = defaultdict(list)
    for row in rows:
        if pair := next((pair for pair in row.targets.values() if pair["concept"]), None):
            linked[pair["concept"], pair["type"]].append(row)
        else:
            yield [row]
    for (concept, _), own in linked.items():
        mentions = Counter[str]()
        for row in own:
            mentions[row.source] += sum(pair["count"] for pair in row.targets.values())
        # Some tools import only a language's first term.
        yield sorted(own, key=lambda row: (row.source != concept, -mentions[row.source]))


def _concept(rows: Sequence[GlossaryRow], glossary: Glossary, number: int) -> etree._Element:
    def term(text: str, pairs: Sequence[Entry] = ()) -> etree._Element:
        count, scores = sum(pair["count"] for pair in pairs), [pair["score"] for pair in pairs]
        status = "".join(f", {pair['status']}" for pair in pairs[:1] if pair["status"])
        notes = [E.note(f"count {count}, score {max(scores)}{status}")] if pairs else []
        return E.tig(E.term(text), E.termNote("properNoun", type="partOfSpeech"), *notes)

    names = {row.source: term(row.source) for row in rows}
    for row in rows if len(names) > 1 else ():
        notes = (link_note(code, own["target"], own["count"]) for code, own in row.targets.items())
        names[row.source].extend(map(E.note, notes))
    sides = {glossary.source: list(names.values())}
    for code in glossary.languages:
        targets = defaultdict(list)
        for pair in (row.targets[code] for row in rows if code in row.targets):
            targets[pair["target"]].append(pair)
        sides[code] = list(starmap(term, targets.items()))
    senses = dict.fromkeys(row.sense for row in rows if row.sense)
    return E.termEntry(
        E.descrip(rows[0].type, type="subjectField"),
        *(E.note(f"One of several senses: {sense}") for sense in senses),
        *(E.langSet({_LANGUAGE: code}, *terms) for code, terms in sides.items() if terms),
        id=f"name-{number}",
    )

"""Alignment error rate of eflomal and fast_align, against XL-WA's gold links.

Each aligner learns from the gold sentences together with NTREX, and for Russian the news too.
"""

import tempfile
from pathlib import Path

from common import parser_for, print_markdown, read_lines

from exonym.alignment.lexical.eflomal import align_words, sides
from exonym.alignment.lexical.fast_align import fast_align_links, open_aligner, train_fast_align
from exonym.alignment.lexical.symmetrise import symmetrise
from exonym.corpus.bitext import Bitext, Side
from exonym.corpus.cleaning import normalise
from exonym.corpus.formats.conll import Sentence
from exonym.languages.language import load_language
from exonym.languages.tokens import tokenise
from exonym.projection.labels import side_of

MORE_PAIRS = 10_000


def load(data, language):
    rows = [
        line.split("\t") for line in read_lines(data / f"word-alignments/en-{language}.test.tsv")
    ]
    both = []
    for column, code in enumerate(("en", language)):
        gold = side_of(Sentence(row[column].split()) for row in rows)
        more = read_lines(data / f"ntrex/ntrex.{code}")
        if (news := data / f"news/wmt.en-{language}.{code}.gz").exists():
            more += read_lines(news)[:MORE_PAIRS]
        more = [normalise(line) or "." for line in more]
        bounds = [gold.bounds[gold.span(i)].ravel() for i in range(len(rows))]
        both.append(
            Side.from_bounds(
                gold.texts + more, bounds + [tokenise(t, load_language(code)) for t in more]
            )
        )
    bitext = Bitext(*both)
    links = {
        (bitext.source.offsets[pair] + i, bitext.target.offsets[pair] + j)
        for pair, row in enumerate(rows)
        for i, j in (map(int, link.split("-")) for link in row[2].split())
    }
    return bitext, links, bitext.source.offsets[len(rows)]


def eflomal(bitext, stem, effort):
    found = align_words(*sides(bitext, stem), effort)
    return symmetrise(bitext, found.forward, found.reverse)


def fast_align(bitext):
    with tempfile.TemporaryDirectory() as folder:
        train_fast_align(bitext, 0, Path(folder))
        return fast_align_links(open_aligner(Path(folder)), bitext, 0)[0]


if __name__ == "__main__":
    data = parser_for(__doc__).parse_args().data
    aligners = {
        "fast_align": fast_align,
        "eflomal, as in `paper`": lambda bitext: eflomal(bitext, 0, 1),
        "eflomal, as in `default`": lambda bitext: eflomal(bitext, 5, 0.5),
    }
    rows = [[name] for name in aligners]
    for language in ("ru", "et"):
        bitext, gold, end = load(data, language)
        for row, aligner in zip(rows, aligners.values(), strict=True):
            links = aligner(bitext)
            found = {link for link in zip(links.source, links.target, strict=True) if link[0] < end}
            row.append(1 - 2 * len(found & gold) / (len(found) + len(gold)))
    print_markdown(["alignment error rate", "ru", "et"], rows)

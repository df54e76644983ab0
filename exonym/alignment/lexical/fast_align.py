"""The lexical signal from fast_align, as in the paper, through `systran-align`."""

from pathlib import Path
from typing import Any

import numpy as np

from exonym.alignment.lexical.eflomal import Directions
from exonym.alignment.links import Links
from exonym.corpus.bitext import Bitext, Side
from exonym.neural.extras import require

FILES = ("forward.probs", "backward.probs")


def train_fast_align(bitext: Bitext, stem: int, folder: Path) -> None:
    """Train with the options that fast_align's authors advise: -d -o -v."""
    pairs = zip(_sentences(bitext.source, stem), _sentences(bitext.target, stem), strict=True)
    lines = [f"{' '.join(source)} ||| {' '.join(target)}\n" for source, target in pairs]
    (folder / "text").write_text("".join(lines) or ". ||| .\n", "utf-8")
    require("systran_align").generate_alignment_probabilities(
        *(str(folder / name) for name in ("text", *FILES)),
        favor_diagonal=True,
        optimize_tension=True,
        variational_bayes=True,
    )


def open_aligner(folder: Path) -> Any:
    return require("systran_align").Aligner(*(str(folder / name) for name in FILES))


def fast_align_links(aligner: Any, bitext: Bitext, stem: int) -> tuple[Links, Directions]:
    """The library symmetrises by itself, so each direction is one of a token's links."""
    source, target = bitext.source, bitext.target
    results = aligner.align_batch(_sentences(source, stem), _sentences(target, stem))
    rows = [
        (pair, *link)
        for pair, result in enumerate(results)
        for link in sorted(result["alignments"])
    ]
    pair, left, right = np.array(rows, np.int64).reshape(-1, 3).T
    links = Links(source.offsets[pair] + left, target.offsets[pair] + right)
    found = Directions(*(np.full(len(side.bounds), -1, np.int16) for side in (target, source)))
    found.forward[links.target], found.reverse[links.source] = left, right
    return links, found


def _sentences(side: Side, stem: int) -> list[list[str]]:
    types, ids = side.words
    words = np.array([word[: stem or None].replace(" ", "_") for word in types], object)[ids]
    return [words[side.span(i)].tolist() for i in range(len(side.texts))]

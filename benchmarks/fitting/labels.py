"""Model-labelled names: benchmarks/labels/README.md describes the files."""

import re
from collections import defaultdict
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from common import read_lines

from exonym.corpus.cleaning import normalise
from exonym.corpus.detokenise import unescape
from exonym.corpus.repairs import Repairer
from exonym.languages.language import load_language
from exonym.languages.pair import ENGLISH
from exonym.tagging.english import is_language, is_nationality, looks_like_nationality

FOLDER = Path(__file__).parents[1] / "labels"
_DOUBTFUL, _TERM = 0.85, 0.5
_MARK = re.compile(r"\[(\d+) ([^\]]+)\]")


class Label(NamedTuple):
    name: str
    type: str  # empty for a run of capitals that is no name
    is_clear: bool  # otherwise a row for it is neither needed nor wrong
    targets: tuple[str, ...]  # its dictionary forms; none if the translation lacks it
    written: str  # as it stands in the translation

    @property
    def worth(self):
        """How far a row for it is right. Another reader would reject many of the doubtful ones."""
        word = self.name.split()[-1]
        if not self.type or (not self.is_clear and is_nationality(word) and self.type != "PER"):
            return 0.0
        if self.is_clear or self.type in ("PER", "LOC"):
            return 1.0
        is_people = is_language(word) or looks_like_nationality(word)
        return _DOUBTFUL if self.type != "OTHER" else 0.0 if is_people else _TERM


def cleaned(text):
    return normalise(unescape(text))


def pair_hash(pair):
    return blake2b("\t".join(pair).encode(), digest_size=5).hexdigest()


def labelled_pairs(name, paths):
    """The pairs of a public corpus that have been read, each with its labels."""
    labels = defaultdict(list)
    for line in read_lines(FOLDER / f"{name}.tsv"):
        key, *cells = line.split("\t")
        own = labels[key]
        if cells:
            text, kind, need, targets, written = cells
            forms = tuple(form for form in targets.split(" | ") if form != "-")
            own.append(Label(text, kind, need == "must", forms, written if forms else ""))
    pairs = zip(*(map(cleaned, read_lines(path)) for path in paths), strict=True)
    return {pair: labels[key] for pair in pairs if (key := pair_hash(pair)) in labels}


def repaired(labelled, code):
    """Pairs and their labels, spelled as a run will spell them."""
    source, target = (
        partial(Repairer(load_language(own), False).repair, faults=set()) for own in (ENGLISH, code)
    )
    return {
        (source(english), target(translation)): [
            Label(source(name), kind, is_clear, tuple(map(target, forms)), target(written))
            for name, kind, is_clear, forms, written in labels
        ]
        for (english, translation), labels in labelled.items()
    }


def frequent_names(code):
    labels = {}
    for line in read_lines(FOLDER / f"frequent.en-{code}.tsv"):
        name, _, types, need, targets = line.split("\t")
        kind = {"-": "", "MISC": "OTHER"}.get(first := types.split("|")[0], first)
        forms = tuple(form for form in targets.split(" | ") if form != "-")
        labels[name] = Label(name, kind, need == "must", forms, "")
    return labels


def written_pairs():
    """For each language of the model-written text, the same."""
    found = defaultdict(dict)
    for path in sorted(FOLDER.glob("written.*.tsv")):
        header, *rows = (line.split("\t") for line in read_lines(path))
        for column, language in enumerate(header[1:], 1):
            found[language].update(_unmarked(normalise(r[0]), normalise(r[column])) for r in rows)
    return found.items()


def _unmarked(english, translation):
    forms, labels = {n: text.split("=") for n, text in _MARK.findall(translation)}, []
    for number, text in _MARK.findall(english):
        (kind, name), own = text.split(" ", 1), forms.get(number, [])
        labels.append(Label(name, kind, True, tuple(own[-1:]), "".join(own[:1])))
    source = _MARK.sub(lambda mark: mark[2].split(" ", 1)[1], english)
    return (source, _MARK.sub(lambda mark: mark[2].split("=")[0], translation)), labels

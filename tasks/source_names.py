"""The names of a shard whose source is not English: the user's own, and a tagger's."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from exonym.checking.source_names import SourceNames
from exonym.corpus.bitext import Bitext, Names, Side, is_person
from exonym.languages.language import Language
from exonym.morphology.dictionaries import dictionary_for
from exonym.morphology.source_forms import SourceForms
from exonym.store.artifacts import Blob, Store
from exonym.tagging import OTHER_TYPE
from exonym.tagging.name_index import Found, Name, as_names, longest_first, mentions_of

# Nothing weighs these taggers' verdicts for the corpus, and their other type is mostly no name.
_TRUST, _TRUST_IN_OTHER_TYPE = 0.85, 0.4


def source_names(
    store: Store, bitext: Bitext, listed: Sequence[Blob], tagged: Names | None, source: Language
) -> Names:
    """Each has its dictionary form as its text. A listed name with no type takes the tagger's."""
    others = {own[:2]: own for own in _in_base_forms(bitext, tagged, source)} if tagged else {}
    found = []
    for start, end, name in _listed_mentions(store, tuple(listed), bitext.source, source):
        other = others.pop((start, end), None)
        if not name.type:
            kind, label = (other.name.type, other.name.label) if other else (OTHER_TYPE, OTHER_TYPE)
            name = name._replace(type=kind, label=label)
        found.append(Found(start, end, name))
    return as_names(longest_first(sorted([*found, *others.values()]), bitext.source))


def _in_base_forms(bitext: Bitext, tagged: Names, source: Language) -> Iterator[Found]:
    forms = SourceForms(dictionary_for(source), tagged.texts)
    for (start, end, name), pair in zip(mentions_of(tagged), tagged.pairs(bitext), strict=True):
        if not name.text.islower():  # German taggers mark a nation's adjective
            text = forms.base_form(name.text, is_person(name.label), bitext.target.texts[pair])
            trust = _TRUST_IN_OTHER_TYPE if name.label == OTHER_TYPE else _TRUST
            yield Found(start, end, name._replace(text=text, chance=trust * name.chance))


def _listed_mentions(
    store: Store, listed: tuple[Blob, ...], side: Side, source: Language
) -> Iterator[Found]:
    types, names = _searchable(store.out, listed, source)
    for number, sentence in enumerate(side.texts if types else ()):
        tokens = side.span(number)
        starts, ends = side.bounds[tokens].T
        for name, start, end in names.mentions(sentence):
            first = tokens.start + int(np.searchsorted(ends, start, "right"))
            last = tokens.start + int(np.searchsorted(starts, end))
            if first < last:
                yield Found(first, last, Name(name, types[name], 1, types[name], True, True))


@lru_cache(maxsize=1)
def _searchable(
    out: str, listed: tuple[Blob, ...], source: Language
) -> tuple[dict[str, str], SourceNames]:
    types: dict[str, str] = {}
    for blob in listed:
        for row in Store(out).table(blob, ["text", "type"]).to_pylist():
            types[row["text"]] = types.get(row["text"]) or row["type"]
    return types, SourceNames(types, source)

"""The names of a shard whose source is not English: the user's own, and a tagger's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import regex

from exonym.checking.source_names import SourceNames
from exonym.corpus.bitext import Bitext, Names, Side, is_person
from exonym.languages.language import Language
from exonym.morphology.dictionaries import dictionary_for
from exonym.morphology.source_forms import SourceForms
from exonym.store.artifacts import Blob, Store
from exonym.tagging import OTHER_TYPE
from exonym.tagging.echoes import echoed_names
from exonym.tagging.name_index import Found, Name, as_names, longest_first, mentions_of

# No model weighs these taggers' verdicts. Each time that a name is tagged lessens the doubt, but
# their other type is mostly no name.
_DOUBT, _ENOUGH, _TRUST_IN_OTHER_TYPE = 0.15, 3, 0.4
_ARTICLE = regex.compile(r"\p{Ll}{1,3} (?=\p{Lu})")


def source_names(
    store: Store, bitext: Bitext, listed: Sequence[Blob], tagged: Names | None, source: Language
) -> Names:
    """Each has its dictionary form as its text. A listed name with no type takes the tagger's."""
    others = (
        {own[:2]: own for own in _in_base_forms(bitext, tagged, source)}
        if tagged is not None
        else {}
    )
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

    def in_base_form(mention: Found) -> Found:
        start, end, name = mention
        translation, text = bitext.target.texts[bitext.source.sentence_of[start]], name.text
        # A tagger may take in an article, as in `der Schweiz`. A person keeps a `de` or a `von`.
        if not is_person(name.label) and (article := _ARTICLE.match(text)):
            start, text = start + 1, text[article.end() :]
        text = forms.base_form(text, is_person(name.label), translation)
        return Found(start, end, name._replace(text=text))

    # German taggers mark a nation's adjective.
    found = [in_base_form(own) for own in mentions_of(tagged) if not own.name.text.islower()]
    typed = [name for _, _, name in found if name.label != OTHER_TYPE]
    times, known = Counter(name.text for name in typed), {name.text: name for name in typed}
    for start, end, name in found:
        count = min(times[name.text], _ENOUGH)
        trust = 1 - _DOUBT**count if count else _TRUST_IN_OTHER_TYPE
        yield Found(start, end, name._replace(chance=trust * name.chance))
    for start, end, name in map(in_base_form, echoed_names(bitext, found)):
        yield Found(start, end, known.get(name.text, name)._replace(chance=name.chance))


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

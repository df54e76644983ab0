"""Names that a tagger has missed or run into other words, found by their translation.

Capitals alone say little in a language such as German. A word that both sides spell alike, and
with a capital, is mostly a name.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from exonym.corpus.bitext import Bitext, Side, is_person
from exonym.tagging import OTHER_TYPE
from exonym.tagging.name_index import Found, Name
from exonym.text.romanise import romanise

_CHANCE = 0.8
_SHORTEST, _LONGEST_ENDING = 3, 3  # letters


def echoed_names(bitext: Bitext, tagged: Sequence[Found]) -> Iterator[Found]:
    """Each run of such words that lies outside the tagger's names, or is a part of one.

    A person's name is not split, as the translation often inflects or respells only one word.
    """
    source, (echoes, are_inner) = bitext.source, _echoes(bitext)
    owners = np.full(len(echoes), -1)
    for number, (start, end, _) in enumerate(tagged):
        owners[start:end] = number
    keys = list(zip(echoes, owners.tolist(), source.sentence_of.tolist(), strict=True))
    for (is_echoed, owner, _), group in groupby(range(len(keys)), keys.__getitem__):
        start, end = (tokens := list(group))[0], tokens[-1] + 1
        whole = tagged[owner] if owner >= 0 else None
        is_taken = whole and (whole[:2] == (start, end) or is_person(whole.name.label))
        if (
            is_echoed
            and not is_taken
            and any(are_inner[start:end])
            and not _is_a_piece(bitext, start, end)
        ):
            name = Name(source.cut(start, end), OTHER_TYPE, _CHANCE, OTHER_TYPE, True)
            yield Found(start, end, name)


def _is_a_piece(bitext: Bitext, start: int, end: int) -> bool:
    """Whether a neighbour is copied along with it, as in a title that is left as it is."""
    source, pair = bitext.source, bitext.source.sentence_of[start]
    tokens, translation = source.span(pair), bitext.target.texts[pair]
    wider = (start - 1, end), (start, end + 1)
    inside = ((a, b) for a, b in wider if tokens.start <= a and b <= tokens.stop)
    return any(
        source.is_word[[a, b - 1]].all() and source.cut(a, b) in translation for a, b in inside
    )


def _echoes(bitext: Bitext) -> tuple[list[bool], list[bool]]:
    """For each source token, whether the translation echoes it, and does so in mid-sentence."""
    words, others = map(_capitalised, (bitext.source, bitext.target))
    echoes, are_inner = [], []
    for pair in range(len(bitext)):
        theirs = others[bitext.target.span(pair)]
        first = int(bitext.target.is_word[bitext.target.span(pair)].argmax()) if theirs else 0
        for word in words[bitext.source.span(pair)]:
            places = [
                place for place, other in enumerate(theirs) if word and _is_alike(word, other)
            ]
            echoes.append(bool(places))
            are_inner.append(any(place > first for place in places))
    return echoes, are_inner


def _capitalised(side: Side) -> list[str]:
    """Each token's sounds, or "" if it has no capital."""
    types, ids = side.spellings
    sounds = [romanise(word) if word[0].isupper() else "" for word in types]
    return [sounds[own] for own in ids.tolist()]


def _is_alike(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    is_near = len(long) - len(short) <= _LONGEST_ENDING
    return len(short) >= _SHORTEST and is_near and long.startswith(short)

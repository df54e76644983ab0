"""A pair of subtitle files, matched by time."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, permutations

from exonym.corpus.formats.cues import Cue, read_cues
from exonym.corpus.sources import Corpus, Pair
from exonym.errors import InputError
from exonym.store.files import file_name

SUBTITLE_ENDINGS = ("srt", "vtt", "ass", "ssa")
_NEIGHBOURS = 10  # cues looked at either way: about half a minute of dialogue
_STEP = 250  # milliseconds; subtitlers agree about this closely on when a line starts
_FRAME_RATES, _STRETCH = (23.976, 25, 29.97), 40  # a cut in one release shifts the cues after it
_HARMLESS_STEPS = 2  # half of the shortest usual cue
_LEAST_VOTES = 4  # fewer cues agree on some shift by chance


def read_subtitles(corpus: Corpus, dropped: Counter[str]) -> Iterator[Pair]:
    """A pair's line is that of its first English cue's times."""
    english, other = (_spoken(read_cues(url, corpus.encoding), dropped) for url in corpus.urls)
    groups = _groups(english, other)
    paired = [sum(len(group[side]) for group in groups) for side in (0, 1)]
    is_apart = 2 * max(paired) < min(len(english), len(other))
    if cause := _mistiming(english, other) or is_apart * "few of their cues are shown together":
        first, second = map(file_name, corpus.urls)
        raise InputError(
            f"{second} is not timed like {first}: {cause}. Use subtitles of the same release, or "
            "retime one file, as with `pysubs2 --shift` or `--transform-framerate`."
        )
    dropped += Counter({"unpaired cue": len(english) + len(other) - sum(paired)})
    for sources, targets in groups:
        yield Pair(sources[0].line, _text(sources), _text(targets))


def _text(cues: list[Cue]) -> str:
    return " ".join(dict.fromkeys(cue.text for cue in cues))  # layers of a sign repeat its text


def _spoken(cues: list[Cue], dropped: Counter[str]) -> list[Cue]:
    """In order of time, with those that share their times as one."""
    dropped.update("empty" for cue in cues if not cue.text.strip())
    ordered = sorted(cue for cue in cues if cue.text.strip())
    together = (list(same) for _, same in groupby(ordered, lambda cue: cue[:2]))
    return [same[0]._replace(text=_text(same)) for same in together]


def _near(cue: Cue, others: list[Cue]) -> list[Cue]:
    place = bisect_left(others, cue)
    return others[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]


def _partner(cue: Cue, others: list[Cue]) -> Cue | None:
    """Of the cues that cover half of this one, that whose times are most like its own."""
    covering = (
        other
        for other in _near(cue, others)
        if 2 * (min(cue.end, other.end) - max(cue.start, other.start)) >= abs(cue.end - cue.start)
    )
    return min(
        covering, key=lambda o: abs(o.start - cue.start) + abs(o.end - cue.end), default=None
    )


def _groups(english: list[Cue], other: list[Cue]) -> list[tuple[list[Cue], list[Cue]]]:
    """Cues joined through their partners, since one file may split what the other does not."""
    links = defaultdict(list)
    for side, (cues, others) in enumerate(((english, other), (other, english))):
        for cue in cues:
            if partner := _partner(cue, others):
                links[side, cue].append((1 - side, partner))
                links[1 - side, partner].append((side, cue))
    groups = []
    for cue in english:
        group: tuple[list[Cue], list[Cue]] = [], []
        waiting = [(0, cue)]
        while waiting:
            if (member := waiting.pop()) in links:
                group[member[0]].append(member[1])
                waiting += links.pop(member)
        if group[0]:
            groups.append((sorted(group[0]), sorted(group[1])))
    return groups


def _mistiming(english: list[Cue], other: list[Cue]) -> str:
    """Why, if far more cues would start together at another frame rate, or with a shift."""

    def clear_step(cues: list[Cue], partners: list[Cue]) -> int | None:
        votes, given = _votes(cues, partners), _votes(cues, other)
        as_given = max(given[step] for step in range(-_HARMLESS_STEPS, _HARMLESS_STEPS + 1))
        best = max(votes, key=lambda s: (votes[s], votes[s - 1] + votes[s + 1]), default=0)
        least = max(_LEAST_VOTES, 2 * as_given, min(len(cues), len(other)) / 2)
        return best if votes[best] >= least else None

    for own, theirs in permutations(_FRAME_RATES, 2) if len(english) >= _STRETCH / 2 else ():
        retimed = [cue._replace(start=round(cue.start * own / theirs)) for cue in other]
        if clear_step(english[: 10 * _STRETCH], retimed) is not None and not clear_step(
            english, other
        ):
            return f"it has another frame rate, as {own:g} beside {theirs:g}"
    for first in range(0, len(english), _STRETCH):
        stretch = english[max(0, min(first, len(english) - _STRETCH)) : first + _STRETCH]
        if step := clear_step(stretch, other):
            how = f"{abs(step) * _STEP / 1000:g} s {'later' if step > 0 else 'earlier'}"
            return f"from the cue at line {stretch[0].line:,} it runs about {how}"
    return ""


def _votes(english: list[Cue], other: list[Cue]) -> Counter[int]:
    """For each shift, the cues that then have one starting within a step of them."""
    gaps = ({(near.start - cue.start) / _STEP for near in _near(cue, other)} for cue in english)
    steps = ({round(gap) + by for gap in own for by in (-1, 0, 1)} for own in gaps)
    return Counter(step for own in steps for step in own)

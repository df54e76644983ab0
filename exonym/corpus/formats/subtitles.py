"""A pair of subtitle files, matched by time."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from exonym.corpus.formats.cues import Cue, read_cues
from exonym.corpus.sources import Corpus, Pair
from exonym.errors import InputError
from exonym.store.files import file_name

SUBTITLE_ENDINGS = ("srt", "vtt", "ass", "ssa")
_NEIGHBOURS = 10  # cues looked at either way: about half a minute of dialogue
_STEP = 250  # milliseconds; subtitlers agree about this closely on when a line starts
_HARMLESS_SHIFT = 500  # half of the shortest usual cue
_LEAST_VOTES = 4  # fewer cues agree on some shift by chance


def read_subtitles(corpus: Corpus, dropped: Counter[str]) -> Iterator[Pair]:
    """A pair's line is that of its first English cue's times."""
    english, other = (_spoken(read_cues(url, corpus.encoding), dropped) for url in corpus.urls)
    groups = _groups(english, other)
    paired = [sum(len(group[side]) for group in groups) for side in (0, 1)]
    shift = _shift(english, other)
    if shift or 2 * max(paired) < min(len(english), len(other)):
        first, second = map(file_name, corpus.urls)
        cause = "few of their cues are shown at the same time"
        if shift:
            cause = f"it runs about {abs(shift) / 1000:g} s {'later' if shift > 0 else 'earlier'}"
        raise InputError(
            f"{second} is not timed like {first}: {cause}. Use subtitles of the same release, or "
            "retime one file, as with `pysubs2 --shift`."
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


def _shift(english: list[Cue], other: list[Cue]) -> int:
    """How much later the translation runs, where far more cues start together so than as given."""
    steps = Counter(
        step
        for cue in english
        for step in {round((near.start - cue.start) / _STEP) for near in _near(cue, other)}
    )
    votes = {step: steps[step - 1] + steps[step] + steps[step + 1] for step in steps}
    best = max(votes, key=lambda step: (votes[step], steps[step], -abs(step)), default=0)
    as_given = max(
        (n for step, n in votes.items() if abs(step) * _STEP <= _HARMLESS_SHIFT), default=0
    )
    is_clear = votes.get(best, 0) >= max(
        _LEAST_VOTES, 2 * as_given, min(len(english), len(other)) / 2
    )
    return best * _STEP if is_clear else 0

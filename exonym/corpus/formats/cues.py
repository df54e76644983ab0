"""The cues of one subtitle file.

pysubs2 gives no line numbers, and takes WebVTT's notes for text, so it gets one cue at a time.
"""

import re
import warnings
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import pysubs2

from exonym.corpus.formats.lines import limited, line_error
from exonym.corpus.markup import BREAK, close_gaps
from exonym.errors import InputError, redact
from exonym.store.text import ENCODING_ADVICE, read_lines

MAX_CUES = 100_000  # a film has about 1,500
MAX_LINES = 500_000
MAX_CHARACTERS = 50_000_000  # SubStation files may carry fonts
_TIMING = re.compile(r"-?\d+:\d[\d:.,]*\s*-+>|.{0,30}-->\s*\d+:\d")
_WEBVTT_TAG = re.compile(r"</?(?:v|lang|c)\b[^<>]*>|<\d[\d:.]+>")
_OVERRIDE = re.compile(r"\{[^{}]*\}")
_DRAWING = re.compile(r"\\p[1-9]")


class Cue(NamedTuple):
    start: int  # in milliseconds
    end: int
    line: int
    text: str


def read_cues(url: str, encoding: str) -> list[Cue]:
    held = limited(url, read_lines(url, encoding, ENCODING_ADVICE), MAX_LINES, MAX_CHARACTERS)
    lines = [line.strip() or line.strip("\r\n") for line in held]  # a line of spaces ends no cue
    blocks = list(_timed_blocks(lines)) or list(_dialogue(lines))
    if len(blocks) > MAX_CUES:
        raise InputError(f"{redact(url)} is past the limit of {MAX_CUES:,} cues; split it.")
    if not blocks:
        raise InputError(f"{redact(url)} holds no subtitles; expected SRT, WebVTT, ASS or SSA.")
    cues = [_cue(url, *block) for block in blocks]
    return [cue._replace(text=close_gaps(cue.text)) for cue in _unrolled(cues)]


def _unrolled(cues: list[Cue]) -> list[Cue]:
    """Automatic captions roll: a cue starts with the last lines of the one before."""
    lines = [[line for line in cue.text.split(BREAK) if line.strip()] for cue in cues]
    repeats = [0] + [
        max((n for n in range(1, min(len(own), 4) + 1) if own[:n] == before[-n:]), default=0)
        for before, own in pairwise(lines)
    ]
    if 2 * sum(map(bool, repeats)) <= len(cues) or not any(own[1:] for own in lines):
        return cues
    rests = (BREAK.join(own[count:]) for own, count in zip(lines, repeats, strict=True))
    return [cue._replace(text=rest) for cue, rest in zip(cues, rests, strict=True)]


def _timed_blocks(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    is_webvtt = next(filter(str.strip, lines), "").startswith("WEBVTT")
    starts = [i for i, line in enumerate(lines) if _TIMING.match(line)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        block = lines[start:end]
        if is_webvtt and "" in block:  # then come notes and a name
            block = block[: block.index("")]
        block = list(filter(str.strip, block))
        if not is_webvtt and end < len(lines) and block[-1].isdecimal():
            block.pop()
        # pysubs2 takes a last line of digits for the next cue's number, so it is given one.
        yield start + 1, "vtt" if is_webvtt else "srt", "\n".join([*block, "", "0"])


def _dialogue(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    return ((i, "ass", line) for i, line in enumerate(lines, 1) if line.startswith("Dialogue:"))


def _cue(url: str, line: int, kind: str, block: str) -> Cue:
    try:
        with warnings.catch_warnings(action="ignore"):  # of layers and margins
            (event,) = pysubs2.SSAFile.from_string(
                _WEBVTT_TAG.sub("", block), kind, keep_html_tags=True
            )
    except ValueError:
        raise line_error(url, line, "the cue's times cannot be read") from None
    text = event.text
    if kind == "ass":
        text = "" if _DRAWING.search(text) else _OVERRIDE.sub("", text)
        text = text.replace(r"\n", BREAK).replace(r"\h", " ")
    return Cue(event.start, event.end, line, text.replace(r"\N", BREAK))

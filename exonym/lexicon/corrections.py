"""The `corrections*.tsv` of a language's folder: reading them in order, and writing new lines."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import NamedTuple

import pyarrow as pa

from exonym.corpus.formats.name_lists import read_rows
from exonym.errors import InputError, redact
from exonym.languages.pair import LanguagePair
from exonym.lexicon.entries import SCHEMA
from exonym.store.files import locate, open_bytes
from exonym.tagging import TYPES

FILE_NAME = "corrections.tsv"
ANY_TARGET = "*"
USUAL_TYPES = frozenset(TYPES.values())
ACTIONS = ("keep", "drop", "edit", "undo")
REPLACED = ("type", "count", "score", "kept", "reason")
# What a corrected row was before, so that its correction can be taken back with no new run.
MINED = pa.field("mined", pa.struct([SCHEMA.field(column) for column in REPLACED]))
_ESCAPED = "\\#"
FORMAT_VERSION = 2  # the first had no title, and only `keep` and `drop`
_TITLE = re.compile(r"# Exonym corrections, format (\d+), for (\S+)")
_HEADER = "source\ttarget\taction\ttype\tnew target\ttime\tbefore\tspared targets"
_FILE = re.compile(r"corrections.*\.tsv", re.IGNORECASE)
_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d\.\d{3}(Z|[+-]\d\d:?\d\d)")
_COMMENT = re.compile(r"#(\s|#|$)")
# Saved in a code page that lacks them, letters become question marks where no sentence has one.
_SOME_LETTERS_LOST = re.compile(r"^\?|\?[A-Za-z]|[ -]\?\?")
_ALL_LETTERS_LOST = re.compile(r"[\W\d]*\?\?[\W\d]*")


class Correction(NamedTuple):
    """One line of a file."""

    source: str
    target: str
    action: str
    type: str = ""
    new_target: str = ""
    time: str = ""  # of a decision in a page; a typed line has none
    before: str = ""  # the `summary` of the pair's line that the reviewer saw
    spared: tuple[str, ...] = ()  # the name's other targets that an edit leaves alone
    file: str = FILE_NAME

    @property
    def summary(self) -> str:
        return f"{self.action} {self.type}".strip()


def name_of(source: str) -> str:
    return source[1:] if source.startswith(_ESCAPED) else source


def is_comment(rule: Correction) -> bool:
    """For a name that was not mined: `#Lisbon` is a line switched off, unless both are hashtags."""
    return rule.source.startswith("#") and not rule.target.startswith("#")


def is_corrections_file(name: str) -> bool:
    return bool(_FILE.fullmatch(name))


def corrections_in(folder: str) -> list[Correction]:
    """The line that counts for each pair, the newest last.

    A line is as old as its `time`, or else as its file.
    """
    filesystem, path = locate(folder)
    changed = {
        name: filesystem.modified(f"{path}/{name}").timestamp()
        for name in _candidates(folder)
        if is_corrections_file(name)
    }
    histories: dict[tuple[str, str], list[tuple[float, Correction]]] = defaultdict(list)
    for name in sorted(changed, key=lambda name: (changed[name], PurePosixPath(name).stem)):
        for age, line in _with_times(read_corrections(f"{folder}/{name}"), changed[name]):
            histories[name_of(line.source), line.target].append((age, line))
    counting = sorted(map(_newest, histories.values()), key=lambda timed: timed[0])
    return [line for _, line in counting]


def misplaced_corrections(out: str, folder: str) -> list[str]:
    """A warning for each file that looks meant as corrections, and does not count."""
    return [
        f"{name}: this file is not read; save it as tab-separated text, named corrections*.tsv."
        for name in _candidates(folder)
        if not is_corrections_file(name)
    ] + [
        f"../{name}: this file is not read; move it into its language's folder, as a .tsv file."
        for name in _candidates(out)
    ]


def read_corrections(url: str) -> list[Correction]:
    """One file's lines, in order. No file means none.

    A whole row whose source starts with `#` is among them; `correct` tells if it is a comment.
    """
    filesystem, path = locate(url)
    if not filesystem.exists(path):
        return []
    with open_bytes(url) as file:
        is_ascii = file.read().isascii()
    lines, place = [], PurePosixPath(path)
    for number, cells in read_rows(url):
        if title := _TITLE.fullmatch(cells[0]):
            _check_title(url, int(title[1]), title[2], place.parent.name)
        line = parse_line(cells, place.name)
        is_header = line.source.lower() == "source" and line.action not in ACTIONS
        if is_header or _COMMENT.match(line.source):
            continue
        if not is_valid(line):
            if line.source.startswith("#"):
                continue
            raise InputError(
                f"{redact(url)}, line {number:,}: expected a source, a target, and keep, drop, "
                "undo or edit, with tabs between. An edit has its new target in the fifth column."
            )
        if not is_comment(line) and (damaged := _with_lost_letters(line, is_ascii)):
            raise InputError(
                f"{redact(url)}, line {number:,}: '{damaged}' has question marks for letters, as "
                "the file was saved in a code page that lacks them. Type the names again, and "
                "save it as UTF-8, or in Excel as Unicode Text, under the same name."
            )
        lines.append(line)
    return lines


def parse_line(cells: list[str], file: str) -> Correction:
    """Columns that a line's action does not use may hold the user's notes."""
    source, target, action, kind, new_target, time, before, *spared = cells + [""] * 7
    kind = kind.upper() if kind.upper() in USUAL_TYPES else kind
    line = Correction(source, target, action.lower(), kind, file=file)
    if time := _in_utc(time):
        line = line._replace(time=time, before=before)
    if line.action == "edit":
        line = line._replace(new_target=new_target, spared=tuple(filter(None, spared)))
    return line


def is_valid(line: Correction) -> bool:
    if line.action in ("keep", "edit") and ANY_TARGET in (line.target, line.new_target):
        return False
    is_whole = line.source and line.target and (line.new_target or line.action != "edit")
    return bool(is_whole) and line.action in ACTIONS


def file_start(pair: LanguagePair) -> str:
    """The byte order mark tells a spreadsheet that the text is UTF-8."""
    return f"\ufeff# Exonym corrections, format {FORMAT_VERSION}, for {pair}\n{_HEADER}\n"


def format_line(line: Correction) -> str:
    cells = [*line[:5], line.time, line.before, *line.spared]
    quoted = ('"' + cell.replace('"', '""') + '"' if '"' in cell else cell for cell in cells)
    return "\t".join(quoted) + "\n"


def _candidates(folder: str) -> list[str]:
    filesystem, path = locate(folder)
    listed = filesystem.ls(path, detail=True) if filesystem.isdir(path) else []
    names = (PurePosixPath(e["name"]).name for e in listed if e["type"] != "directory")
    return sorted(n for n in names if n.lower().startswith("correction") and not n.endswith("~"))


def _check_title(url: str, version: int, pair: str, folder: str) -> None:
    if version > FORMAT_VERSION:
        raise InputError(f"{redact(url)} was written by a later release; upgrade Exonym.")
    if pair != folder:
        raise InputError(f"{redact(url)} holds corrections for {pair}; move it to that folder.")


def _with_lost_letters(line: Correction, is_ascii: bool) -> str | None:
    if is_ascii:
        names = line.source, line.target, line.new_target
        return next(filter(_SOME_LETTERS_LOST.search, names), None)
    # Saving a damaged file again as Unicode does not bring its letters back.
    is_typed = line.action == "keep" and not line.time
    return line.target if is_typed and _ALL_LETTERS_LOST.fullmatch(line.target) else None


def _in_utc(time: str) -> str:
    """As the pages write it, since they compare times as text. Anything else is a note."""
    with suppress(ValueError, OverflowError):
        if _TIME.fullmatch(time):
            moment = datetime.fromisoformat(time).astimezone(UTC)
            return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return ""


def _with_times(lines: list[Correction], changed: float) -> Iterator[tuple[float, Correction]]:
    """A typed line is no newer than the decisions that stand below it."""
    times = []
    for line in reversed(lines):
        own = datetime.fromisoformat(line.time).timestamp() if line.time else None
        changed = changed if own is None else min(changed, own)
        times.append(changed if own is None else own)
    return zip(reversed(times), lines, strict=True)


def _newest(history: Iterable[tuple[float, Correction]]) -> tuple[float, Correction]:
    """Of one pair's lines.

    Saving or copying a file makes all its typed lines look new. So a decision records what stood
    `before` it, and the typed line that it overruled stays overruled.
    """
    ordered = sorted(history, key=lambda timed: timed[0])
    typed = [timed for timed in ordered if not timed[1].time]
    # `#name` may be a line switched off, so it gives way to a typed line that is surely the name's.
    typed = [timed for timed in typed if timed[1].source.startswith(_ESCAPED)] or typed
    standing = ""
    for _, decision in (timed for timed in ordered if timed[1].time):
        summaries = [line.summary for _, line in typed]
        if decision.before != standing and decision.before in summaries:
            del typed[: summaries.index(decision.before) + 1]
        standing = decision.summary
    return next(timed for timed in reversed(ordered) if timed[1].time or timed in typed)

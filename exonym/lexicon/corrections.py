"""A user's corrections: pairs to always keep, or always drop."""

import heapq
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter

import pyarrow as pa

from exonym.alignment import SIGNALS
from exonym.corpus.formats.name_lists import read_rows
from exonym.errors import InputError, redact, suggest
from exonym.lexicon.entries import SCHEMA, Entry, entry_order
from exonym.store.files import locate
from exonym.tagging import TYPES

FILE_NAME = "corrections.tsv"
ANY_TARGET = "*"
USUAL_TYPES = frozenset(TYPES.values())
Correction = tuple[str, str, str, str]  # source, target, keep or drop, type
_REPLACED = ("type", "count", "score", "kept", "reason")
# What a corrected row was before, so that its correction can be taken back with no new run.
MINED = pa.field("mined", pa.struct([SCHEMA.field(column) for column in _REPLACED]))
_COMMENT = re.compile(r"#(\s|#|$)")
_ESCAPED = "\\#"
_MOST_WARNINGS = 10  # more would bury a command's own output


def read_corrections(url: str) -> list[Correction]:
    """Rows of source, target, `keep` or `drop`, and perhaps a type. No file means none.

    A whole row whose source starts with `#` is among them; `correct` tells if it is a comment.
    """
    filesystem, path = locate(url)
    corrections = {}
    for number, cells in read_rows(url) if filesystem.exists(path) else ():
        source, target, action, kind = [*cells, "", "", ""][:4]
        action = action.lower()
        is_header = source.lower() == "source" and action not in ("keep", "drop")
        if is_header or _COMMENT.match(source):
            continue
        if source and target and (action == "drop" or (action == "keep" and target != ANY_TARGET)):
            kind = kind.upper() if kind.upper() in USUAL_TYPES else kind
            corrections[source, target] = source, target, action, kind
        elif not source.startswith("#"):
            raise InputError(
                f"{redact(url)}, line {number:,}: expected a source, a target, and keep or drop, "
                "with tabs between."
            )
    return sorted(corrections.values())


def names_in(corrections: Iterable[Correction]) -> set[str]:
    """The names whose entries `correct` and `correction_warnings` need to see."""
    names = {_name(source) for source, *_ in corrections}
    return names | {name.removeprefix("#") for name in names}


def correct(entries: Iterable[Entry], corrections: Sequence[Correction]) -> Iterator[Entry]:
    """Sorted entries, corrected. A kept pair scores 1, and is added if it was not mined."""
    rules: dict[str, list[Correction]] = defaultdict(list)
    for correction in corrections:
        rules[_name(correction[0])].append(correction)
    named = ({"source": name} for name in sorted(rules))
    merged = heapq.merge(entries, named, key=itemgetter("source"))
    for name, group in groupby(merged, itemgetter("source")):
        if name not in rules:
            yield from group
            continue
        *mined, _ = group
        meant = {rule[1]: rule for rule in rules[name] if mined or not _is_comment(rule)}
        yield from sorted(
            _corrected(name, mined, meant),
            key=lambda e: (not (e["kept"] and e["corrected"]), entry_order(e)),
        )


def take_back(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Stored entries as they were mined. Release 0.1.0 did not store that, so its rows stay."""
    for entry in entries:
        if before := entry.get("mined"):
            entry = entry | before | {"corrected": False, "mined": None}
        if entry["count"]:
            yield entry


def correction_warnings(
    corrections: Iterable[Correction], mined: Collection[tuple[str, str]], types: Iterable[str]
) -> list[str]:
    """`mined` holds the pairs of the names in `names_in`, and `types` are the run's own."""
    names, known = {name for name, _ in mined}, USUAL_TYPES.union(types)
    problems = []
    for rule in corrections:
        source, target, action, kind = rule
        name = _name(source)
        if name not in names and _is_comment(rule):
            if name[1:] not in names:
                problems.append(
                    f"'{name}' was not mined, so its line is read as a comment; "
                    f"write '\\{name}' for a name, or '# {name[1:]}' for a comment."
                )
            continue
        if name not in names and action == "drop":
            problems.append(f"dropping '{name}' matches nothing, as no such name was mined.")
        elif name not in names and not kind:
            problems.append(
                f"'{name}' matches no mined name, so it is added; give it a type if that is meant."
            )
        elif action == "drop" and target != ANY_TARGET and (name, target) not in mined:
            problems.append(f"dropping '{target}' matches nothing, as '{name}' has no such target.")
        if kind and kind not in known:
            problems.append(f"'{name}' has the unknown type '{kind}'; {suggest(kind, known)}")
    if (more := len(problems) - _MOST_WARNINGS) > 0:
        problems[_MOST_WARNINGS:] = [f"{more:,} more corrections have such a problem."]
    return [f"{FILE_NAME}: {problem}" for problem in problems]


def _name(source: str) -> str:
    return source[1:] if source.startswith(_ESCAPED) else source


def _is_comment(rule: Correction) -> bool:
    """For a name that was not mined: `#Lisbon` is a line switched off, unless both are hashtags."""
    return rule[0].startswith("#") and not rule[1].startswith("#")


def _corrected(
    name: str, mined: Sequence[Entry], rules: Mapping[str, Correction]
) -> Iterator[Entry]:
    def rule_for(entry: Entry) -> Correction | None:
        return rules.get(entry["target"]) or rules.get(ANY_TARGET)

    dropped = [entry for entry in mined if (rule := rule_for(entry)) and rule[2] == "drop"]
    # A new target stands for the mentions of the row that it replaces.
    replaced = max(dropped or mined, key=itemgetter("count"), default={})
    inherited = {key: replaced[key] for key in ("type", "count", "examples") if key in replaced}
    new = rules.keys() - {entry["target"] for entry in mined}
    added = [_unmined(name, target) for target in new if rules[target][2] == "keep"]
    for entry in (*mined, *added):
        if rule := rule_for(entry):
            is_kept, before = rule[2] == "keep", {key: entry.get(key) for key in _REPLACED}
            entry = entry | ({} if entry["count"] else inherited)
            entry.update(kept=is_kept, score=float(is_kept), corrected=True, mined=before)
            entry["type"] = rule[3] or entry["type"]
            entry["reason"] = "" if is_kept else f"It is dropped in {FILE_NAME}."
        yield entry


def _unmined(source: str, target: str) -> Entry:
    blank = {"type": "MISC", "count": 0, "form": "seen", "variants": [], "examples": []}
    return {"source": source, "target": target} | blank | dict.fromkeys(SIGNALS, 0.0)

"""What corrections do to a lexicon's entries, and which of them look mistaken."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from exonym.alignment import SIGNALS
from exonym.errors import suggest
from exonym.lexicon.corrections import (
    ANY_TARGET,
    REPLACED,
    USUAL_TYPES,
    Correction,
    is_comment,
    name_of,
)
from exonym.lexicon.entries import BLANKS, Entry, entry_order
from exonym.lexicon.known import status_of

_MOST_WARNINGS = 10  # more would bury a command's own output
_INHERITED = ("type", "count", "examples", "concept", "sense", "context")


def names_in(corrections: Iterable[Correction]) -> set[str]:
    """The names whose entries `correct` and `correction_warnings` need to see."""
    names = {name_of(rule.source) for rule in corrections}
    return names | {name.removeprefix("#") for name in names}


def correct(entries: Iterable[Entry], corrections: Sequence[Correction]) -> Iterator[Entry]:
    """Sorted entries, corrected by lines of which the newest is last.

    A kept pair scores 1, and is added if it was not mined.
    """
    rules: dict[str, list[Correction]] = defaultdict(list)
    for correction in corrections:
        rules[name_of(correction.source)].append(correction)
    named = ({"source": name} for name in sorted(rules))
    merged = heapq.merge(entries, named, key=itemgetter("source"))
    for name, group in groupby(merged, itemgetter("source")):
        if name not in rules:
            yield from group
            continue
        *mined, _ = group
        meant = [rule for rule in rules[name] if mined or not is_comment(rule)]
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
        problems += [f"{rule.file}: {text}" for text in _problems(rule, names, mined, known)]
    if (more := len(problems) - _MOST_WARNINGS) > 0:
        problems[_MOST_WARNINGS:] = [f"corrections*.tsv: {more:,} more lines have such a problem."]
    return problems


def _problems(
    rule: Correction,
    names: Collection[str],
    mined: Collection[tuple[str, str]],
    types: Collection[str],
) -> Iterator[str]:
    name, target = name_of(rule.source), rule.target
    if rule.action == "undo":
        return
    if name not in names and is_comment(rule):
        if name[1:] not in names:
            yield (
                f"'{name}' was not mined, so its line is read as a comment; "
                f"write '\\{name}' for a name, or '# {name[1:]}' for a comment."
            )
        return
    if rule.action == "drop" and not rule.time:  # a page's line has no typing error
        if name not in names:
            yield f"dropping '{name}' matches nothing, as no such name was mined."
        elif target != ANY_TARGET and (name, target) not in mined:
            yield f"dropping '{target}' matches nothing, as '{name}' has no such target."
    elif rule.action != "drop" and name not in names and not rule.type:
        yield f"'{name}' matches no mined name, so it is added; give it a type if that is meant."
    if rule.type and rule.type not in types:
        yield f"'{name}' has the unknown type '{rule.type}'; {suggest(rule.type, types)}"


def _verdicts(rules: Sequence[Correction], targets: Iterable[str]) -> dict[str, Correction]:
    """A `keep` or a `drop` for each of a name's targets that has one, as in `decisions.js`."""
    verdicts = {}
    for rule in rules:
        if rule.action == "edit":
            verdicts[rule.target] = rule._replace(action="drop", type="")
            verdicts[rule.new_target] = rule._replace(action="keep")
        elif rule.action != "undo":
            verdicts[rule.target] = rule
    any_target = verdicts.pop(ANY_TARGET, None)
    # An edit also drops whatever a later run mines in the old target's place.
    edits = [rule._replace(action="drop", type="") for rule in rules if rule.action == "edit"]
    spared = {target for rule in edits for target in rule.spared}
    spared.update(rule.target for rule in rules if rule.action == "undo")
    for target in targets:
        if any_target:
            verdicts.setdefault(target, any_target)
        elif edits and target not in spared:
            verdicts.setdefault(target, edits[-1])
    return verdicts


def _corrected(name: str, mined: Sequence[Entry], rules: Sequence[Correction]) -> Iterator[Entry]:
    by_target = {entry["target"]: entry for entry in mined}
    verdicts = _verdicts(rules, by_target)
    dropped = [e for e in mined if (rule := verdicts.get(e["target"])) and rule.action == "drop"]
    commonest = max(dropped or mined, key=itemgetter("count"), default={})
    new = [t for t, rule in verdicts.items() if rule.action == "keep" and t not in by_target]
    for entry in (*mined, *(_unmined(name, target) for target in new)):
        if rule := verdicts.get(entry["target"]):
            is_kept, before = rule.action == "keep", {key: entry.get(key) for key in REPLACED}
            # A new target stands for the mentions of the row that it replaces.
            replaced = {} if entry["count"] else by_target.get(rule.target, commonest)
            entry = entry | {key: replaced[key] for key in _INHERITED if key in replaced}
            if replaced.get("status"):
                known = replaced["known"]
                entry.update(known=known, status=status_of(entry["target"], known))
            entry.update(kept=is_kept, score=float(is_kept), corrected=True, mined=before)
            entry["type"] = rule.type or entry["type"]
            entry["reason"] = "" if is_kept else f"It is dropped in {rule.file}."
        yield entry


def _unmined(source: str, target: str) -> Entry:
    blank = {"type": "MISC", "count": 0, "form": "seen", "variants": [], "examples": []}
    return {"source": source, "target": target} | BLANKS | blank | dict.fromkeys(SIGNALS, 0.0)

"""`exonym.lookup`: find a name in every mined language, from either side."""

import heapq
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import product, starmap
from typing import Any

import numpy as np
from rapidfuzz.distance import OSA

from exonym.api.arguments import Location, as_codes
from exonym.errors import InputError
from exonym.languages.folding import fold, has_words
from exonym.languages.language import load_language
from exonym.lexicon.entries import BLANKS, Entry
from exonym.outputs import lookup_index as index
from exonym.outputs.current import Lexicon, current_lexicons
from exonym.outputs.lexicon import reading_lexicon
from exonym.store.files import absolute
from exonym.text.case import fold_case

# Enough of a row to choose by. Reading its examples takes far longer.
_SEARCHED = ["source", "target", "count", "score", "kept", "variants", "concept"]
_ALIAS_DISTANCE = 3  # past every spelling of the name itself


def lookup(
    name: str,
    *,
    out: Location = "out",
    languages: str | Sequence[str] = (),
    source: str | None = None,
    top: int = 20,
    doubtful: bool = False,
    guess: bool = False,
) -> list[dict[str, Any]]:
    """The nearest entries, each with its `language` and the `edits` that it lies from `name`.

    Case, accents and script do not count as edits. A name is followed by its aliases, which share
    its `concept` and its edits, and then by longer names that have it among their words, with no
    edits. With `doubtful`, the rows under the threshold follow the others, each with its `reason`.
    With `guess`, each language that has no entry for the name adds a last row, whose `form` is
    "guessed" and whose `target` is its name model's spelling.
    """
    if not index.key_of(name):
        raise InputError("Give a name with a letter or a digit in it.")
    lexicons = current_lexicons(absolute(os.fspath(out)), as_codes(languages), source)
    found: list[Entry] = [
        {"language": code, "source_language": lexicon.pair.source} | match
        for code, lexicon in lexicons.items()
        for match in _matches(name, code, lexicon, doubtful)
    ]
    # A language with the very name needs no near misses, and one without shows its nearest.
    allowed = min((match["edits"] for match in found if not match["is_longer"]), default=0) + 1
    folded = fold(name)

    def order(e: Entry) -> tuple[Any, ...]:
        if e["is_longer"]:
            return 0, not e["kept"], True, -e["count"], e["language"], -e["score"]
        if "is_alias" in e:
            return e["edits"], not e["kept"], False, _ALIAS_DISTANCE, e["language"], -e["count"]
        is_other = fold_case(name) not in (fold_case(e["source"]), fold_case(e["target"]))
        distance = is_other + (folded not in map(fold, index.spellings(e)))
        return e["edits"], not e["kept"], False, distance, e["language"], -e["score"]

    best = heapq.nsmallest(top, (match for match in found if match["edits"] <= allowed), order)
    for code, lexicon in lexicons.items():
        stored = {e["row"]: e for e in best if e["language"] == code and "row" in e}
        for entry in _entries(lexicon.folder, stored):
            stored[entry["row"]].update(entry)
    if guess:
        from exonym.api.guesses import guesses  # the name model is slow to import

        known = {match["language"] for match in found if match["kept"] and not match["edits"]}
        for code in (code for code in lexicons if code not in known):
            best += guesses(name, code, lexicons[code])
    own = ("row", "is_longer", "is_alias", "mined")
    return [BLANKS | {k: v for k, v in entry.items() if k not in own} for entry in best]


def _matches(name: str, code: str, lexicon: Lexicon, doubtful: bool) -> Iterator[Entry]:
    """The entries with the fewest edits, their aliases, and the longer names."""
    # A name in plain letters is compared in plain letters, and need not wait for 120 files.
    spelling = None if name.isascii() else load_language(code).spelling
    keys, folded = index.keys_of(name, spelling) - {""}, fold(name, spelling)
    corrected = [entry for own in lexicon.changed.values() for entry in own]

    def searched(keys: set[str]) -> Iterator[Entry]:
        stored = _entries(lexicon.folder, index.search(keys, lexicon.folder), _SEARCHED)
        entries = (*corrected, *(e for e in stored if e["source"] not in lexicon.changed))
        return (entry for entry in entries if doubtful or entry["kept"])

    near, longer = list[Entry](), list[Entry]()
    for entry in searched(keys):
        texts = set(index.spellings(entry))
        own = {key for text in texts for key in index.keys_of(text, spelling)}
        edits = min(starmap(OSA.distance, product(keys, own)))
        if edits and any(has_words(text, folded, spelling) for text in texts):
            longer.append(entry | {"edits": 0, "is_longer": True})
        elif edits <= max(map(index.most_edits, keys)):
            near.append(entry | {"edits": edits, "is_longer": False})
    fewest = min((entry["edits"] for entry in near), default=0)
    found = {(e["source"], e["target"]): e for e in near if e["edits"] == fewest}
    if concepts := {entry["concept"] for entry in found.values() if entry.get("concept")}:
        alias = {"edits": fewest, "is_longer": False, "is_alias": True}
        for entry in searched(set(map(index.key_of, concepts)) - {""}):
            if entry.get("concept") in concepts:
                found.setdefault((entry["source"], entry["target"]), entry | alias)
    yield from found.values()
    yield from (entry for entry in longer if (entry["source"], entry["target"]) not in found)


def _entries(folder: str, rows: Iterable[int], columns: list[str] | None = None) -> Iterator[Entry]:
    wanted = np.array(sorted(rows), int)
    with reading_lexicon(folder) as parquet:
        first, columns = 0, columns and [c for c in columns if c in parquet.schema_arrow.names]
        for group in range(parquet.num_row_groups):
            size = parquet.metadata.row_group(group).num_rows
            if own := wanted[(first <= wanted) & (wanted < first + size)].tolist():
                table = parquet.read_row_group(group, columns, use_threads=False)
                for row in own:
                    yield table.slice(row - first, 1).to_pylist()[0] | {"row": row}
            first += size

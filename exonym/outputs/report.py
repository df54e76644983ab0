"""`report.html`: one language's entries, with their evidence, to search and review."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from exonym.alignment import SIGNALS
from exonym.languages.pair import LanguagePair
from exonym.lexicon.corrections import MINED, USUAL_TYPES, Correction, file_start
from exonym.lexicon.entries import Entry
from exonym.lexicon.known import CONFLICT
from exonym.outputs.rendering import pack, render_page
from exonym.outputs.senses import sense_label

MOST_ENTRIES = 1_000_000  # a browser needs some 200 bytes for each
MOST_WITH_EVIDENCE = 10_000  # an entry's sentences take far more room than the entry
_MOST_VARIANTS = 20
_CONTEXT_CHARACTERS = 140
_REPEATED = ("type", "kept", "form", "reason", "status")
_LISTED = [
    "source",
    "target",
    "variants",
    "count",
    "score",
    "sense",
    "context",
    "known",
    *_REPEATED,
]
_Mask = NDArray[np.bool_]


def shown_facts(record: Mapping[str, Any]) -> dict[str, Any]:
    """Of a run's record, only what a cached rerun would show too."""
    run = {key: record[key] for key in ("language", "signature", "pairs", "lexicon", "evaluation")}
    run["source"] = LanguagePair.of(record).source
    run["warnings"] = list(dict.fromkeys([*record["warnings"], *record.get("losses", ())]))
    run["seconds"] = {stage: round(done["seconds"], 1) for stage, done in record["stages"].items()}
    return run


def render_report(
    lexicon: pq.ParquetFile,
    run: Mapping[str, Any],
    corrections: Sequence[Correction],
    is_served: bool = False,
) -> str:
    """The page holds the rows as they were mined, and lays the corrections over them.

    Past `MOST_ENTRIES`, it holds the kept and commonest ones, and says so.
    """
    columns = _held(lexicon, ["type", "kept", "count", "score"])
    table = _as_mined(lexicon.read(columns, use_threads=False))
    kept, count, score = (table[column].to_numpy() for column in ("kept", "count", "score"))
    # The rows that the page shows first, in either order, get sentences and are unpacked first.
    common = _ranks(-score, -count, ~kept)
    doubtful = _ranks(-count, abs((100 * score).round() - 50))
    is_mined = count > 0
    is_listed = is_mined & (common < MOST_ENTRIES)
    has_evidence = is_listed & (_ranks(np.minimum(common, doubtful)) < MOST_WITH_EVIDENCE)
    tenths = np.bincount((10 * score[is_mined]).astype(int).clip(max=9), minlength=10).tolist()
    names = lexicon.schema_arrow.names
    first = pa.concat_tables(
        [_as_mined(lexicon.schema_arrow.empty_table()), *_groups(lexicon, has_evidence, names)]
    )
    evidence = first.select(["variants", "examples", *SIGNALS]).to_batches()
    return render_page(
        "report.html",
        run=run,
        pair=LanguagePair.of(run),
        first=pack(_columns(first)),
        evidence=pack([_evidence(entry) for part in evidence for entry in part.to_pylist()]),
        rest=(
            pack(_columns(part)) for part in _groups(lexicon, is_listed & ~has_evidence, _LISTED)
        ),
        corrections=corrections,
        file_start=file_start(LanguagePair.of(run)),
        is_served=is_served,
        types=sorted(table["type"].filter(is_mined).unique().to_pylist()),
        usual_types=sorted(USUAL_TYPES),
        listed=int(is_listed.sum()),
        total=int(is_mined.sum()),
        scores={f"{i / 10:.1f}–{(i + 1) / 10:.1f}": number for i, number in enumerate(tenths)},
    )


def _ranks(*keys: NDArray[Any]) -> NDArray[np.intp]:
    """Each row's place when sorted, by the last key first."""
    return np.lexsort(keys).argsort()


def _held(lexicon: pq.ParquetFile, columns: Sequence[str]) -> list[str]:
    return [name for name in lexicon.schema_arrow.names if name in (*columns, MINED.name)]


def _as_mined(table: pa.Table) -> pa.Table:
    """Release 0.1.0 stored no reason or status, nor what a row was before its correction."""
    columns = dict.fromkeys(("reason", "status"), pa.repeat("", len(table)))
    columns |= {name: table[name] for name in table.column_names}
    if (mined := columns.pop(MINED.name, None)) is not None:
        for name in columns.keys() & {field.name for field in MINED.type}:
            columns[name] = pc.coalesce(pc.struct_field(mined, name), columns[name])
    return pa.table(columns)


def _groups(
    lexicon: pq.ParquetFile, is_wanted: _Mask, columns: Sequence[str]
) -> Iterator[pa.Table]:
    first = 0
    for group in range(lexicon.num_row_groups):
        size = lexicon.metadata.row_group(group).num_rows
        if (own := is_wanted[first : first + size]).any():
            table = lexicon.read_row_group(group, _held(lexicon, columns), use_threads=False)
            yield _as_mined(table.filter(own))
        first += size


def _columns(table: pa.Table) -> dict[str, Any]:
    variants, targets = (table[column].combine_chunks() for column in ("variants", "target"))
    texts, rows = variants.flatten().field("text"), pc.list_parent_indices(variants)
    is_other = pc.not_equal(texts, targets.take(rows))
    others = np.bincount(rows.filter(is_other).to_numpy(), minlength=len(table))
    forms = pa.ListArray.from_arrays(np.append(0, others.cumsum()), texts.filter(is_other))
    cells = table["source"], targets, pc.binary_join(forms, "\t")
    lines = pc.binary_join_element_wise("", *cells, "", "\t")
    repeated = {
        column: pc.dictionary_encode(table[column].combine_chunks()) for column in _REPEATED
    }
    return {
        "text": "\n".join(lines.to_pylist()),  # a browser reads one long text the fastest
        "count": table["count"].to_numpy().tolist(),
        "score": table["score"].to_numpy().tolist(),
        "senses": _senses(table),
        "known": _conflicts(table),
        "values": {column: own.dictionary.to_pylist() for column, own in repeated.items()},
    } | {column: own.indices.to_numpy().tolist() for column, own in repeated.items()}


def _senses(table: pa.Table) -> dict[int, str]:
    """The few rows that have one, by their place."""
    if "sense" not in table.column_names:
        return {}
    places = np.flatnonzero(table["sense"].to_numpy())
    rows = table.select(["type", "sense", "context"]).take(places).to_pylist()
    return dict(zip(places.tolist(), map(sense_label, rows), strict=True))


def _conflicts(table: pa.Table) -> dict[int, list[str]]:
    """The termbase's targets for the rows that differ from it, by their place."""
    places = np.flatnonzero(pc.equal(table["status"], CONFLICT)).tolist()
    return {place: table["known"][place].as_py() for place in places}


def _evidence(entry: Entry) -> dict[str, Any]:
    return {
        "signals": {k: round(entry[k], 2) for k in SIGNALS if entry[k] is not None},
        "variants": [[v["text"], v["count"]] for v in entry["variants"][:_MOST_VARIANTS]],
        "examples": [
            [_marked(e, side) for side in ("source", "target")] for e in entry["examples"]
        ],
    }


def _marked(example: Mapping[str, Any], side: str) -> list[str]:
    """The text before the name, the name, and the text after. JavaScript counts in UTF-16."""
    text, start, end = example[side], example[f"{side}_start"], example[f"{side}_end"]
    first, last = max(0, start - _CONTEXT_CHARACTERS), end + _CONTEXT_CHARACTERS
    return [
        "…" * (first > 0) + text[first:start],
        text[start:end],
        text[end:last] + "…" * (last < len(text)),
    ]

"""`exonym export`."""

from typing import Annotated

from typer import Option

import exonym
from exonym.cli.display import note
from exonym.cli.status import Out
from exonym.outputs import Format


def export(
    format: Annotated[
        Format,
        Option(help="`glossary` is DeepL's TSV; the last two are the corpus itself."),
    ],
    output: Annotated[str, Option("--output", "-o", help="The file to write.")],
    out: Out = "out",
    lang: Annotated[str | None, Option(help="Needed if several were mined.")] = None,
    min_score: Annotated[
        float | None, Option(min=0, max=1, help="In place of the run's threshold.")
    ] = None,
    min_count: Annotated[int, Option(min=0, help="The fewest mentions.")] = 0,
    types: Annotated[list[str] | None, Option("--type", help="Such as PER,LOC.")] = None,
) -> None:
    """Write a lexicon, or the tagged corpus, for another tool."""
    done = exonym.export(
        out,
        output,
        format=format,
        language=lang,
        min_score=min_score,
        min_count=min_count,
        types=",".join(types) if types else (),
    )
    for reason, count in done["left_out"].items():
        note(f"Left out: {count:,} {reason}.")
    what = "sentence pairs" if len(done["files"]) > 1 else "entries"
    print(f"Wrote {done['written']:,} {what} to {' and '.join(done['files'])}.")

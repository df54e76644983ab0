"""`exonym export`."""

from typing import Annotated

from typer import Option

import exonym
from exonym.cli.display import note
from exonym.cli.status import Out
from exonym.outputs import Format


def export(
    output: Annotated[str, Option("--output", "-o", help="The file to write.")],
    out: Out = "out",
    format: Annotated[
        Format | None,
        Option(
            help="By default, as the file's suffix says. `glossary` is DeepL's TSV; the last two "
            "are the corpus itself."
        ),
    ] = None,
    lang: Annotated[
        str | None, Option(help="Languages, as ru,zh; needed if several were mined.")
    ] = None,
    from_language: Annotated[
        str, Option("--from", metavar="LANG", help="The source, to reverse or pivot a glossary.")
    ] = "en",
    min_score: Annotated[
        float | None, Option(min=0, max=1, help="In place of the run's threshold.")
    ] = None,
    min_count: Annotated[int, Option(min=0, help="The fewest mentions.")] = 0,
    types: Annotated[list[str] | None, Option("--type", help="Such as PER,LOC.")] = None,
    no_copies: Annotated[
        bool, Option("--no-copies", help="Leave out names that are the same on both sides.")
    ] = False,
    seen_only: Annotated[
        bool, Option("--seen-only", help="Only dictionary forms that stand in the text.")
    ] = False,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="Only the N commonest names.")
    ] = None,
) -> None:
    """Write a lexicon, or the tagged corpus, for another tool."""
    from exonym.store.user_files import is_standard_output

    done = exonym.export(
        out,
        output,
        format=format,
        language=lang,
        from_language=from_language,
        min_score=min_score,
        min_count=min_count,
        types=",".join(types) if types else (),
        no_copies=no_copies,
        seen_only=seen_only,
        top=top,
    )
    for reason, count in done["left_out"].items():
        note(f"Left out: {count:,} {reason}.")
    what = "sentence pairs" if len(done["files"]) > 1 else "entries"
    tell = note if is_standard_output(output) else print
    tell(f"Wrote {done['written']:,} {what} to {' and '.join(done['files'])}.")

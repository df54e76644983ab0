"""`exonym export`."""

from typing import Annotated

from typer import Argument, Option

import exonym
from exonym.cli.display import note
from exonym.cli.mine import Source
from exonym.outputs import Format


def export(
    output: Annotated[str, Option("--output", "-o", help="The file to write.")],
    out: Annotated[
        list[str] | None,
        Argument(help="The folders or s3:// URLs that were mined into; `out` by default."),
    ] = None,
    format: Annotated[
        Format | None,
        Option(
            help="By default, as the file's suffix says. `glossary` is DeepL's TSV; the last three "
            "are the corpus itself."
        ),
    ] = None,
    lang: Annotated[
        str | None, Option(help="Languages, as ru,zh; needed if several were mined.")
    ] = None,
    source: Source = None,
    from_language: Annotated[
        str | None,
        Option("--from", metavar="LANG", help="Start from it, to reverse or pivot a glossary."),
    ] = None,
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
    new_only: Annotated[
        bool, Option("--new-only", help="Only what the termbase of `mine --known` lacks.")
    ] = False,
    names_only: Annotated[
        bool, Option("--names-only", help="A table of only the names, headed by language codes.")
    ] = False,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="Only the N commonest names.")
    ] = None,
    keep_unsure: Annotated[
        bool, Option("--keep-unsure", help="Also the sentences that are not safe to train on.")
    ] = False,
) -> None:
    """Write a lexicon, or the tagged corpus, for another tool."""
    from exonym.store.user_files import is_standard_output

    done = exonym.export(
        out or "out",
        output,
        format=format,
        language=lang,
        source=source,
        from_language=from_language,
        min_score=min_score,
        min_count=min_count,
        types=",".join(types) if types else (),
        no_copies=no_copies,
        seen_only=seen_only,
        new_only=new_only,
        names_only=names_only,
        top=top,
        keep_unsure=keep_unsure,
    )
    for reason, count in done["left_out"].items():
        note(f"Left out: {count:,} {reason}.")
    if done["left_out"] and done["unit"] == "sentence pairs":
        note("--keep-unsure writes them too, with only the names that are placed surely.")
    tell = note if is_standard_output(output) else print
    tell(f"Wrote {done['written']:,} {done['unit']} to {' and '.join(done['files'])}.")

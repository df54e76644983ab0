"""`exonym project`."""

from typing import Annotated

from typer import Argument, Option

import exonym
from exonym.cli.display import note
from exonym.cli.mine import Overrides, Profile, Workers

TagColumn = Annotated[
    int | None, Option(min=1, metavar="N", help="The CoNLL column of name tags, counted from 1.")
]
Cache = Annotated[str | None, Option(metavar="DIR", help="Keep artifacts here.")]


def project(
    source: Annotated[str, Argument(help="English: a sentence a line, or CoNLL with name tags.")],
    target: Annotated[str, Argument(help="The translation: a sentence a line, or a .conll file.")],
    lang: Annotated[str, Option(help="The translation's language.")],
    output: Annotated[str, Option("--output", "-o", help="The CoNLL file to write.")],
    tokenized: Annotated[
        bool, Option("--tokenized", help="Spaces part the translation's tokens.")
    ] = False,
    tag_column: TagColumn = None,
    fit_on: Annotated[
        list[str] | None, Option(metavar="CORPUS", help="More parallel text to learn from.")
    ] = None,
    min_chance: Annotated[
        float | None, Option(min=0, max=1, help="Leave out sentences with a name less sure.")
    ] = None,
    profile: Profile = "default",
    overrides: Overrides = None,
    cache: Cache = None,
    workers: Workers = None,
) -> None:
    """Carry the English names' tags onto a translation, as NER training data."""
    from exonym.config.profile import parse_overrides
    from exonym.store.user_files import is_standard_output

    note(f"Projecting {source} onto {target}...")
    counts = exonym.project(
        source,
        target,
        output,
        language=lang,
        tokenized=tokenized,
        tag_column=tag_column,
        fit_on=fit_on or (),
        min_chance=min_chance,
        profile=profile,
        overrides=parse_overrides(overrides or []),
        cache=cache,
        workers=workers,
    )
    if counts["empty"]:
        note(f"Warning: {counts['empty']:,} empty translations are written as the token _.")
    tell = note if is_standard_output(output) else print
    tell(
        f"Placed {counts['projected']:,} of {counts['names']:,} names. "
        f"Wrote {counts['written']:,} of {counts['sentences']:,} sentences to {output}."
    )

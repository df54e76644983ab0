"""`exonym compare`."""

import json
from typing import Annotated

from typer import Argument, Option

import exonym
from exonym.cli.display import note, print_table, showing_progress
from exonym.cli.evaluate import AsJson
from exonym.cli.mine import Overrides, Profile, Source, Workers
from exonym.cli.project import Cache


def compare(
    corpus: Annotated[list[str], Argument(help="Parallel text, in any form that mine reads.")],
    gold: Annotated[str, Option(help="A gold file, or a folder of en-xx.tsv.")],
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="REPORT.html", help="A page with the table and the plot."),
    ] = None,
    lang: Annotated[str | None, Option(help="Languages, as ru,zh; all by default.")] = None,
    source: Source = None,
    names: Annotated[str | None, Option(metavar="FILE", help="Names to mine, one a line.")] = None,
    max_pairs: Annotated[int | None, Option(min=1, help="Most pairs for a language.")] = None,
    columns: Annotated[
        str | None, Option(metavar="SOURCE,OTHER", help="By heading, or number from 1.")
    ] = None,
    encoding: Annotated[str | None, Option(help="Of the text files; UTF-8 by default.")] = None,
    as_json: AsJson = False,
    profile: Profile = "default",
    overrides: Overrides = None,
    cache: Cache = None,
    workers: Workers = None,
) -> None:
    """Score each signal alone, LSP-Align and a profile of ours against gold names."""
    from exonym.config.profile import parse_overrides

    with showing_progress() as show:
        methods = exonym.compare(
            corpus,
            gold,
            output,
            languages=lang or (),
            source=source,
            names=names,
            max_pairs=max_pairs,
            columns=columns,
            encoding=encoding,
            profile=profile,
            overrides=parse_overrides(overrides or []),
            cache=cache,
            workers=workers,
            on_progress=show,
        )
    if as_json:
        print(json.dumps(methods, ensure_ascii=False))
    else:
        rows = [
            [method, *(s["fuzzy"] for s in own["by_language"].values()), own["fuzzy"], own["exact"]]
            for method, own in methods.items()
        ]
        codes = next(iter(methods.values()))["by_language"]
        print_table(["fuzzy-F1", *codes, "mean", "exact, mean"], rows)
    if output:
        note(f"Wrote {output}.")

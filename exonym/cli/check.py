"""`exonym check`."""

import json
from typing import Annotated, Any

import typer
from typer import Argument, Option

import exonym
from exonym.cli.display import note
from exonym.cli.evaluate import AsJson
from exonym.cli.mine import Source
from exonym.errors import InputError


def check(
    glossary: Annotated[
        str, Argument(help="A termbase or glossary, or the folder that was mined into.")
    ],
    corpus: Annotated[list[str], Argument(help="The translations, in any form that mine reads.")],
    lang: Annotated[str | None, Option(help="Languages, as ru,zh; all by default.")] = None,
    source: Source = None,
    as_json: AsJson = False,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="REPORT.html", help="A page that shows the sentences."),
    ] = None,
    columns: Annotated[
        str | None, Option(metavar="SOURCE,OTHER", help="The corpus's, by heading or number.")
    ] = None,
    encoding: Annotated[str | None, Option(help="Of the corpus; UTF-8 by default.")] = None,
) -> None:
    """Find where a translation lacks a glossary's name, or has another. Exits 1 if it does."""
    result = exonym.check(
        glossary,
        corpus,
        languages=lang or (),
        source=source,
        output=output,
        columns=columns,
        encoding=encoding,
    )
    findings, inconsistent = result["findings"], result.pop("inconsistent")
    if as_json:
        print(json.dumps(result, ensure_ascii=False))
    else:
        for finding in findings:
            print(_finding_line(finding))
    tell = note if as_json else print
    if inconsistent:
        tell("Rendered in more than one way:")
    for name in inconsistent:
        ways = (
            f"{r['text']} ×{r['count']:,} ({r['file']}:{r['line']})" for r in name["renderings"]
        )
        tell(f"  {name['source']}: {', '.join(ways)}")
    tell(f"Mentions of the glossary's names: {result['mentions']:,}.")
    tell(f"Pairs checked: {result['checked']:,}. Findings: {len(findings):,}.")
    if output:
        note(f"Wrote {output}.")
    if findings:
        raise typer.Exit(1)
    if result["unread"]:
        raise InputError("Some of the input could not be read, so the check is not complete.")


def _finding_line(finding: dict[str, Any]) -> str:
    sides = (f"{side} {finding[side]}" for side in ("expected", "found") if finding[side])
    return "{file}:{line}: {kind}: {source}: ".format_map(finding) + ", ".join(sides)

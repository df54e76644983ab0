"""`exonym status`."""

import json
from typing import Annotated

from typer import Argument

import exonym
from exonym.cli.display import print_table
from exonym.cli.evaluate import AsJson

Out = Annotated[str, Argument(help="The folder or s3:// URL that was mined into.")]


def status(out: Out = "out", as_json: AsJson = False) -> None:
    """Show each language's last result and failed shards."""
    report = exonym.status(out)
    if as_json:
        print(json.dumps(report, ensure_ascii=False))
        return
    rows = []
    for language in report.values():
        row = [language["pair"], language["state"], None, None, None]
        if result := language["result"]:
            finished = result["finished"][:19].replace("T", " ")
            row[2:] = finished, result["pairs"]["kept"], result["lexicon"]["names"]
        rows.append(row)
    print_table(["language", "state", "last result (UTC)", "pairs", "names"], rows)
    for language in report.values():
        for message in language["problems"] or (language["result"] or {}).get("warnings", ()):
            print(f"{language['pair']}: {message}")

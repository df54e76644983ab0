"""`exonym diff`."""

import json
from typing import Annotated

from typer import Argument, Option

import exonym
from exonym.cli.display import print_table
from exonym.cli.evaluate import AsJson
from exonym.cli.mine import Source

Glossary = Annotated[str, Argument(help="A folder that was mined into, a lexicon or a termbase.")]


def diff(
    old: Glossary,
    new: Glossary,
    lang: Annotated[str | None, Option(help="Languages, as ru,zh; all by default.")] = None,
    source: Source = None,
    as_json: AsJson = False,
) -> None:
    """List the names added, lost and changed between two results or glossaries, commonest first."""
    changes = exonym.diff(old, new, languages=lang or (), source=source)
    if as_json:
        print(json.dumps(changes, ensure_ascii=False))
        return
    columns = ["language", "source", "old", "new", "count"]
    every = ((kind, change) for kind, own in changes.items() for change in own)
    if ordered := sorted(every, key=lambda own: -own[1]["count"]):
        print_table(["", *columns], [[kind, *map(own.get, columns)] for kind, own in ordered])
    print(", ".join(f"{len(own):,} {kind}" for kind, own in changes.items()) + ".")

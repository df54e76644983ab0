"""`exonym evaluate`."""

import json
from typing import Annotated

from typer import Argument, Option

import exonym
from exonym.cli.display import print_table
from exonym.cli.mine import Source
from exonym.cli.project import TagColumn

AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def evaluate(
    result: Annotated[str, Argument(help="A lexicon, a termbase or a CoNLL file.")],
    gold: Annotated[str, Argument(help="Gold names, as any termbase, or CoNLL.")],
    as_json: AsJson = False,
    tag_column: TagColumn = None,
    lang: Annotated[str | None, Option(help="The language to take from a termbase.")] = None,
    source: Source = None,
) -> None:
    """Score a lexicon against gold names, or tagged spans against gold spans."""
    scores = exonym.evaluate(result, gold, tag_column=tag_column, language=lang, source=source)
    if as_json:
        print(json.dumps(scores))
        return
    if "by_type" in scores:
        kinds = {"all": scores, **scores["by_type"]}
        columns = ("names", "precision", "recall", "f1")
        print_table(["type", *columns], [[k, *(v[c] for c in columns)] for k, v in kinds.items()])
        return
    groups = {"all gold names": scores}
    groups |= {f"mined {band} times": part for band, part in scores["by_frequency"].items()}
    measures = ("names", "precision", "recall", "fuzzy", "exact")
    rows = [[name, *(part[measure] for measure in measures)] for name, part in groups.items()]
    print_table(["", "names", "precision", "recall", "fuzzy-F1", "exact"], rows)
    print(
        f"Coverage {scores['found']:.3f}; fuzzy-F1 of the names mined {scores['fuzzy_found']:.3f}."
    )

"""`exonym score`."""

import json
from typing import Annotated

from typer import Argument, Option

import exonym
from exonym.cli.display import note, print_table
from exonym.cli.evaluate import AsJson
from exonym.cli.mine import Overrides, Profile, Workers
from exonym.cli.project import Cache


def score(
    source: Annotated[str, Argument(help="The source text, a sentence a line.")],
    reference: Annotated[str, Argument(help="Its reference translation.")],
    hypothesis: Annotated[list[str], Argument(help="Each system's translation.")],
    lang: Annotated[str, Option(help="The translations' language.")],
    source_language: Annotated[
        str | None, Option("--source", metavar="LANG", help="If the source is not English.")
    ] = None,
    names: Annotated[str | None, Option(metavar="FILE", help="More names, one a line.")] = None,
    as_json: AsJson = False,
    encoding: Annotated[str | None, Option(help="Of the text files; UTF-8 by default.")] = None,
    profile: Profile = "default",
    overrides: Overrides = None,
    cache: Cache = None,
    workers: Workers = None,
) -> None:
    """Measure how many of the reference's names each MT system gets right."""
    from exonym.config.profile import parse_overrides

    note("Finding the names in the source and the reference...")
    result = exonym.score(
        source,
        reference,
        hypothesis,
        language=lang,
        source_language=source_language,
        names=names,
        encoding=encoding,
        profile=profile,
        overrides=parse_overrides(overrides or []),
        cache=cache,
        workers=workers,
    )
    if as_json:
        print(json.dumps(result, ensure_ascii=False))
        return
    systems = result["systems"]
    rows = [
        ["accuracy", result["names"], *(own["accuracy"] for own in systems)],
        ["95% interval", "", *("{:.3f}-{:.3f}".format(*own["interval"]) for own in systems)],
    ]
    for key, label in (("by_type", "{}"), ("by_frequency", "in {} lines")):
        for group, figures in systems[0][key].items():
            shares = (own[key][group]["accuracy"] for own in systems)
            rows.append([label.format(group), figures["names"], *shares])
    print_table(["", "names", *(own["file"] for own in systems)], rows)
    for system in (own for own in systems if own["missed"]):
        print(f"\nMost often missed by {system['file']}:")
        for name in system["missed"]:
            print("  {source} → {expected}: {missed:,} of {names:,}".format_map(name))
    print(f"\n{result['signature']}")

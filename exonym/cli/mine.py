"""`exonym mine`."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import typer
from typer import Argument, Option

import exonym
from exonym.cli.display import note, print_table, showing_progress
from exonym.engine.results import LanguageResult, MiningError
from exonym.engine.warnings import collecting_warnings
from exonym.errors import redact

Profile = Annotated[str, Option(metavar="NAME|FILE", help="A built-in profile or a TOML file.")]
Overrides = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change one setting.")
]
Workers = Annotated[int | None, Option(min=1, help="Worker processes; one a core by default.")]
Source = Annotated[
    str | None, Option(metavar="LANG", help="The language that names are translated from.")
]
ClusterAddress = Annotated[
    str | None, Option(metavar="ADDRESS", help="A running Dask scheduler, as tcp://host:8786.")
]


def mine(
    corpus: Annotated[list[str], Argument(help="Files, folders, Moses prefixes or URLs.")],
    lang: Annotated[str | None, Option(help="Languages, as ru,zh; all by default.")] = None,
    source: Source = None,
    out: Annotated[str, Option(help="A folder or s3:// URL for results and the cache.")] = "out",
    profile: Profile = "default",
    overrides: Overrides = None,
    gold: Annotated[str | None, Option(help="A gold file, or a folder of en-xx.tsv.")] = None,
    names: Annotated[str | None, Option(metavar="FILE", help="Names to mine, one a line.")] = None,
    known: Annotated[
        str | None, Option(metavar="TERMBASE", help="Mine its names, and compare each row with it.")
    ] = None,
    workers: Workers = None,
    cluster: ClusterAddress = None,
    max_pairs: Annotated[int | None, Option(min=1, help="Most pairs for a language.")] = None,
    min_score: Annotated[
        float | None, Option(help="Drop pairs that the file scores lower.")
    ] = None,
    columns: Annotated[
        str | None, Option(metavar="SOURCE,OTHER[,SCORE]", help="By heading, or number from 1.")
    ] = None,
    encoding: Annotated[str | None, Option(help="Of the text files; UTF-8 by default.")] = None,
    replace: Annotated[
        bool, Option("--replace", help="Replace the last result, even if most names are lost.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would be read, and stop.")] = False,
) -> None:
    """Mine a lexicon of names for each language."""
    from exonym.config.profile import parse_overrides

    request: dict[str, Any] = {
        "languages": lang or (),
        "source": source,
        "out": out,
        "profile": profile,
        "overrides": parse_overrides(overrides or []),
        "workers": workers,
        "max_pairs": max_pairs,
        "min_score": min_score,
        "columns": columns,
        "encoding": encoding,
    }
    if dry_run:
        print_preview(exonym.preview(corpus, **request))
        return
    request |= {
        "gold": gold,
        "names": names,
        "known": known,
        "cluster": cluster,
        "replace": replace,
    }
    shown: list[str] = []
    try:
        with collecting_warnings(shown), showing_progress() as show:
            results = exonym.mine(corpus, on_progress=show, **request)
    except MiningError as error:
        if all(result.bad_input for result in error.results.values()):
            raise exonym.InputError(str(error)) from None
        print_results(error.results, shown)
        raise
    except KeyboardInterrupt:
        note("Stopped. Finished work is kept; run the same command to go on.")
        raise typer.Exit(130) from None
    print_results(results, shown)
    note(f"Browse the names in {redact(out)}/index.html")


def print_preview(preview: Mapping[str, Any]) -> None:
    for corpus in preview["corpora"]:
        size = f"{'' if corpus['is_exact'] else 'about '}{corpus['pairs']:,} pairs"
        counts = [size] + [
            f"{what} " + ", ".join(f"{count:,} {why}" for why, count in corpus[what].items())
            for what in ("dropped", "repaired")
            if corpus[what]
        ]
        print(f"{corpus['file']}\n  {corpus['source']}-{corpus['language']}, {corpus['format']}")
        print(f"  {'; '.join(counts)}")
        for warning in corpus["warnings"]:
            note(f"Warning: {warning}")
        for source, target in corpus["examples"]:
            print(f"    {source[:110]}\n      {target[:110]}")
    for reason in preview["skipped"]:
        print(f"Passed over: {reason}")
    minutes = preview["seconds"] / 60
    time = f"{minutes / 60:.1f} hours" if minutes > 120 else f"{minutes:.1f} minutes"
    print(f"Estimated time: {time}, on CPUs with nothing cached.")


def print_results(results: Mapping[str, LanguageResult], shown: Sequence[str]) -> None:
    """`shown` are the warnings that were printed during the run."""
    scored = any(result.record.get("evaluation") for result in results.values())
    measures = {"fuzzy": "fuzzy-F1", "exact": "exact", "found": "coverage"} if scored else {}
    rows: list[list[object]] = []
    for result in results.values():
        if result.problems:
            rows.append([str(result.pair), *[None] * (4 + len(measures)), "failed"])
            continue
        record = result.record
        for warning in record["warnings"]:
            if warning not in shown:
                note(f"Warning: {result.pair}: {warning}")
        for remark in record["notes"]:
            note(f"{result.pair}: {remark}")
        if dropped := record["pairs"]["dropped"]:
            note(
                f"{result.pair}: dropped " + ", ".join(f"{n:,} {why}" for why, n in dropped.items())
            )
        rows.append(
            [
                str(result.pair),
                record["pairs"]["kept"],
                sum(dropped.values()),
                record["lexicon"]["names"],
                record["lexicon"]["rows"],
                *((record["evaluation"] or {}).get(measure) for measure in measures),
                f"{result.folder}/lexicon.tsv",
            ]
        )
    scores = [r.record["evaluation"] for r in results.values() if r.record.get("evaluation")]
    if len(scores) > 1:
        means = [sum(score[measure] for score in scores) / len(scores) for measure in measures]
        rows.append(["mean", "", "", "", "", *means, ""])
    print_table(
        ["language", "pairs", "dropped", "names", "rows", *measures.values(), "result"], rows
    )

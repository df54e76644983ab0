"""`exonym names`."""

import json
import sys
from collections.abc import Iterable
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from exonym.cli.display import note, print_table
from exonym.cli.evaluate import AsJson

app = typer.Typer(
    help="Score, match and transliterate names with a pair-HMM.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
Model = Annotated[str, Argument(help="A model from `names train`, or a run's names.model.")]
PairsFile = Annotated[str, Argument(help="Two names a line, with a tab between.")]
NamesFile = Annotated[str, Argument(help="A file with one name a line.")]
Top = Annotated[int, Option(min=1, help="Answers for each name.")]
Algorithm = Annotated[
    Literal["forward", "viterbi", "forward-log", "viterbi-log"],
    Option(help="All alignments or the best one, plain or in logs."),
]
Measure = Literal["log-odds", "chance", "log-probability"]


def _print_rows(rows: Iterable[tuple[object, ...]]) -> None:
    for *cells, score in rows:
        sys.stdout.write("\t".join([*map(str, cells), f"{score:.6f}"]) + "\n")


@app.command()
def train(
    pairs: PairsFile,
    output: Annotated[str, Option("--output", "-o", help="The model file to write.")],
    unsupervised: Annotated[
        bool, Option("--unsupervised", help="Only some of the pairs are transliterations.")
    ] = False,
    script: Annotated[
        Literal["auto", "own", "romanised"], Option(help="How letters become symbols.")
    ] = "auto",
    tied: Annotated[bool, Option("--tied", help="Five tied transition parameters.")] = False,
) -> None:
    """Train a model on pairs of names."""
    from exonym import names
    from exonym.store.user_files import refuse_inputs

    refuse_inputs(output, [pairs])
    model = names.train(pairs, unsupervised=unsupervised, script=script, tied=tied)
    model.save(output)
    facts = model.summary
    share = f"; about {facts['share']:.0%} are transliterations" if unsupervised else ""
    note(f"Trained on {facts['pairs']:,} pairs, {facts['script']} script{share}. Wrote {output}.")


@app.command()
def score(
    model: Model,
    pairs: PairsFile,
    algorithm: Algorithm = "forward",
    measure: Annotated[
        Measure | None, Option(help="Log-odds by default, or chance for an unsupervised model.")
    ] = None,
) -> None:
    """Print each pair with its score."""
    from exonym import names
    from exonym.names.inputs import as_pairs

    known = as_pairs(pairs)
    scores = names.load(model).score(known, algorithm=algorithm, measure=measure)
    _print_rows((*pair, value) for pair, value in zip(known, scores, strict=True))


@app.command()
def match(
    model: Model,
    queries: NamesFile,
    candidates: NamesFile,
    top: Top = 10,
    threads: Annotated[int | None, Option(min=1, help="One a core by default.")] = None,
) -> None:
    """Print each query's best candidates: query, candidate, rank, score."""
    from exonym import names

    _print_rows(names.load(model).match(queries, candidates, top=top, threads=threads))


@app.command()
def align(model: Model, pairs: PairsFile) -> None:
    """Print each pair with its Viterbi alignment, letter by letter."""
    from exonym import names
    from exonym.names.inputs import as_pairs

    known = as_pairs(pairs)
    for pair, columns in zip(known, names.load(model).align(known), strict=True):
        cells = (":".join(side.replace(" ", "␣") or "∅" for side in column) for column in columns)
        print(*pair, " ".join(cells), sep="\t")


@app.command()
def transliterate(
    model: Model,
    names_file: Annotated[str, Argument(metavar="NAMES", help="A file with one name a line.")],
    reverse: Annotated[
        bool, Option("--reverse", help="From the training file's right column to its left.")
    ] = False,
    top: Top = 5,
) -> None:
    """Print each name's best spellings: name, spelling, rank, score."""
    from exonym import names

    _print_rows(names.load(model).transliterate(names_file, reverse=reverse, top=top))


@app.command()
def evaluate(
    model: Model,
    pairs: PairsFile,
    algorithm: Algorithm = "forward",
    measure: Annotated[Measure, Option(help="The score to rank by.")] = "log-odds",
    as_json: AsJson = False,
) -> None:
    """Measure ranking, cross entropy and transliteration on true pairs."""
    from exonym import names

    scores = names.load(model).evaluate(pairs, algorithm=algorithm, measure=measure)
    if as_json:
        print(json.dumps(scores))
        return
    rows = [
        ["pairs", scores["pairs"]],
        ["average rank", scores["average_rank"]],
        ["average reciprocal rank", scores["arr"]],
        ["cross entropy, bits a pair", scores["cross_entropy"]],
    ]
    for side in ("right", "left"):
        rows.append([f"top-1 accuracy into the {side} column", scores[f"to_{side}"]["accuracy"]])
        rows.append([f"fuzzy-F1 into the {side} column", scores[f"to_{side}"]["fuzzy"]])
    print_table(["measure", "value"], rows)

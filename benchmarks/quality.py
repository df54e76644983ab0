"""The lexicon on NTREX, with its parts switched off; tag projection; noise; calibration."""

import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from common import NTREX_LANGUAGES, parser_for, print_markdown, read_lines, write_lines

import exonym
from exonym.config.plan import make_plan
from exonym.engine.local import local_run
from exonym.evaluation.lexicon import read_gold
from exonym.flows.language import mine_language
from exonym.tasks.ingest import ingest
from exonym.tasks.tag import tag
from exonym.text.similarity import fuzzy_scores

ABLATIONS = {
    "lexical alone": {"signals": "lexical"},
    "semantic alone": {"signals": "semantic"},
    "phonetic alone": {"signals": "phonetic"},
    "no encoder": {"signals": "lexical,phonetic"},
    "encoder on every name": {"semantic.enough_mentions": 0, "semantic.trust_spelling": False},
    "no θ": {"projection.theta": False},
    "links by Eq. 4, not spans": {"projection.method": "theta"},
    "no base forms": {"lexicon.method": "variants"},
    "no grouping or calibration": {"lexicon.method": "counts", "lexicon.threshold": 0},
    "no threshold": {"lexicon.threshold": 0},
}
SPAN_SETS = ("europarl.es", "europarl.de", "pud.ru", "pud.zh", "pud.de", "multiner.ta")
LEFT_OUT = ("ar", "hi", "ro", "et", "hy")


def mine(data, work, corpus=None, profile="default", overrides=None, languages=NTREX_LANGUAGES):
    """The stages of `exonym mine`, without its servers. Returns each language's scores."""
    locations = [str(corpus or data / "ntrex")]
    plan = make_plan(locations, languages, str(work), profile, overrides, str(data / "ntrex-gold"))
    with local_run(plan, 2) as run, ThreadPoolExecutor(2) as pool:
        corpora = ingest(run)
        records = {r["language"]: r for r in pool.map(mine_language, corpora, tag(run, corpora))}
    return [records[code]["evaluation"] for code in languages]


def with_mean(label, values):
    return [label, *values, float(np.mean(values))]


def print_scores(runs, measures=("fuzzy", "exact")):
    for measure in measures:
        rows = [with_mean(label, [s[measure] for s in scores]) for label, scores in runs.items()]
        print_markdown([measure, *NTREX_LANGUAGES, "mean"], rows)


def default(data, work):
    print_scores({"default": mine(data, work)}, ("fuzzy", "exact", "found"))


def profiles(data, work):
    runs = {name: mine(data, work, profile=name) for name in ("default", "fast", "paper")}
    print_scores(runs)
    bands = list(runs["default"][0]["by_frequency"])
    rows = [
        [label, *(float(np.mean([s["by_frequency"][b]["fuzzy"] for s in scores])) for b in bands)]
        for label, scores in runs.items()
    ]
    print_markdown(["mentions", *bands], rows)


def ablations(data, work):
    rows = []
    for label, overrides in ABLATIONS.items():
        scores = mine(data, work, overrides=overrides)
        exact = float(np.mean([score["exact"] for score in scores]))
        rows.append([*with_mean(label, [score["fuzzy"] for score in scores]), exact])
    print_markdown(["", *NTREX_LANGUAGES, "mean", "exact, mean"], rows)


def spans(data, work):
    def f1(name):
        corpus, language = name.split(".")
        english, gold = (data / f"spans/{corpus}.{code}.conll" for code in ("en", language))
        exonym.project(english, gold, work / f"{name}.conll", language=language, cache=work)
        return exonym.evaluate(work / f"{name}.conll", gold)["f1"]

    with ThreadPoolExecutor(2) as pool:
        print_markdown(
            ["", *SPAN_SETS, "mean"], [with_mean("F1", list(pool.map(f1, SPAN_SETS)))], 1
        )


def noise(data, work):
    runs = {}
    for share in (0, 0.3, 1):
        folder = work / f"shuffled-{share}"
        write_lines(folder / "ntrex.en", read_lines(data / "ntrex/ntrex.en"))
        for code in NTREX_LANGUAGES:
            rng, lines = random.Random(0), read_lines(data / f"ntrex/ntrex.{code}")
            places = rng.sample(range(len(lines)), round(share * len(lines)))
            moved = dict(zip(places, rng.sample(places, len(places)), strict=True))
            write_lines(
                folder / f"ntrex.{code}", [lines[moved.get(i, i)] for i in range(len(lines))]
            )
        runs[share] = mine(data, work, folder)
    clean = runs[0]
    rows = [
        with_mean(
            "all shuffled: share of the clean rows",
            [b["rows"] / a["rows"] for a, b in zip(clean, runs[1], strict=True)],
        ),
        with_mean(
            "30% shuffled: fall in `fuzzy_found`",
            [a["fuzzy_found"] - b["fuzzy_found"] for a, b in zip(clean, runs[0.3], strict=True)],
        ),
    ]
    print_markdown(["", *NTREX_LANGUAGES, "mean"], rows)


def calibration(data, work):
    """Expected calibration error over ten bins, on all the rows of gold names, kept or not."""
    mine(data, work)
    judged = {}
    for code in NTREX_LANGUAGES:
        gold = read_gold(str(data / f"ntrex-gold/en-{code}.tsv"))
        judged[code] = [
            (e["score"], max(fuzzy_scores(e["target"], a)[0] for a in gold[e["source"]]) >= 0.8)
            for e in pq.read_table(work / f"en-{code}/lexicon.parquet").to_pylist()
            if e["source"] in gold
        ]
    judged["left out, pooled"] = [row for code in LEFT_OUT for row in judged[code]]
    rows = [["calibration error"], ["mean score"], ["share right"]]
    for scores, right in (np.array(part).T for part in judged.values()):
        gaps = np.bincount((scores * 10).astype(int).clip(max=9), scores - right)
        for row, value in zip(
            rows, (abs(gaps).sum() / len(scores), scores.mean(), right.mean()), strict=True
        ):
            row.append(float(value))
    print_markdown(["", *judged], rows)


if __name__ == "__main__":
    parts = {p.__name__: p for p in (default, profiles, ablations, spans, noise, calibration)}
    parser = parser_for(__doc__)
    parser.add_argument("--work", type=Path, required=True, help="the output folder and cache")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    for name in arguments.only:
        parts[name](arguments.data, arguments.work)

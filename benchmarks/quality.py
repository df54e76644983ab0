"""The lexicon on each set of labelled text; its parts; tag projection; noise."""

import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

import numpy as np
from common import NTREX_LANGUAGES, parser_for, print_markdown, read_lines, write_lines
from frequent_labels import judge_frequent
from web_labels import judge_web

import exonym
from exonym.config.plan import make_plan
from exonym.engine.local import local_run
from exonym.evaluation.lexicon import read_gold
from exonym.flows.english import read_english
from exonym.flows.methods import mine_language
from exonym.languages import language
from exonym.languages.language import FOLDER

ABLATIONS = {
    "lexical alone": {"signals": "lexical"},
    "semantic alone": {"signals": "semantic"},
    "phonetic alone": {"signals": "phonetic"},
    "no encoder": {"signals": "lexical,phonetic"},
    "encoder on every name": {"semantic.enough_mentions": 0, "semantic.trust_spelling": False},
    "no first pass": {"tagger.doubt": 0},
    "no threshold": {"lexicon.threshold": 0},
}
SPAN_SETS = ("europarl.es", "europarl.de", "pud.ru", "pud.zh", "pud.de", "multiner.ta")
WEB_LANGUAGES, LEMMA_LANGUAGES = ("de", "pl", "fi", "bg", "sw", "ta"), ("de", "fi", "pl", "ko")
BREADTH_LANGUAGES = tuple(
    "am az be bn cy eu fa he hu is ka kk km lt ml mn mr my si sr sw te ur vi".split()
)
TITLE_LANGUAGES = ("ar", "de", "it", "ja", "ko", "th", "tr", "zh-Hant")


def mine_on_threads(corpus, languages, work, profile, overrides, gold=None, names=None):
    """The stages of `exonym mine`, without its servers. Returns each language's record."""
    gold, names = (path and str(path) for path in (gold, names))
    given = [str(corpus)], languages, str(work), profile, overrides, gold, None, names
    plan = make_plan(*given, replace=True)  # the sets share one work folder
    with local_run(plan, 2) as run, ThreadPoolExecutor(2) as pool:
        mined = pool.map(lambda english: mine_language(*english), read_english(run))
        return {record["language"]: record for record in mined}


def run_stages(corpus, languages, work, profile="default", overrides=None, gold=None, names=None):
    records = mine_on_threads(corpus, languages, work, profile, overrides, gold, names)
    return [records[code]["evaluation"] for code in languages]


def mine(data, work, corpus=None, profile="default", overrides=None):
    gold = data / "ntrex-gold"
    return run_stages(corpus or data / "ntrex", NTREX_LANGUAGES, work, profile, overrides, gold)


def web_scores(data, work, profile="default", overrides=None, languages=WEB_LANGUAGES):
    run_stages(data / "web/corpus", languages, work, profile, overrides)
    return [
        judge_web(
            work / f"en-{code}/lexicon.tsv",
            data / f"web/labels/en-{code}.tsv",
            data / f"web/corpus/web.en-{code}.en",
        )
        for code in languages
    ]


def breadth_scores(data, work, overrides=None, languages=BREADTH_LANGUAGES):
    corpus, gold = data / "breadth/corpus", data / "breadth/gold"
    scores = run_stages(corpus, languages, work, overrides=overrides, gold=gold)
    return [{measure: own[measure] for measure in ("exact", "found")} for own in scores]


def print_measures(title, languages, scores, measures):
    rows = [with_mean(measure, [own[measure] for own in scores]) for measure in measures]
    print_markdown([title, *languages, "mean"], rows)


def frequent(data, work):
    """The smaller corpora are the first lines of the larger ones."""
    sides = {code: read_lines(data / f"news/wmt.en-ru.{code}.gz") for code in ("en", "ru")}
    parts, scores = {"a tenth": 10, "a third": 3, "all": 1}, []
    for part in parts.values():
        for code, lines in sides.items():
            write_lines(work / f"news-{part}/news.{code}", lines[: len(lines) // part])
        run_stages(work / f"news-{part}", ["ru"], work)
        scores.append(judge_frequent(work / "en-ru/lexicon.tsv", data / "frequent/en-ru.tsv"))
    print_markdown(["frequent", *parts], [[m, *(own[m] for own in scores)] for m in scores[0]])


def breadth(data, work):
    scores = breadth_scores(data, work)
    print_measures("breadth", BREADTH_LANGUAGES, scores, scores[0])


def without_files(data, work):
    """As if no one had written a file for these languages. Their scripts' files stay."""
    with patch.object(language, "FOLDER", work / "languages"):
        shutil.copytree(FOLDER / "scripts", language.FOLDER / "scripts", dirs_exist_ok=True)
        language.load_language.cache_clear()
        shutil.copy(FOLDER / "en.toml", language.FOLDER)
        scores = breadth_scores(data, work)
    language.load_language.cache_clear()
    print_measures("breadth, without files", BREADTH_LANGUAGES, scores, scores[0])


def web(data, work):
    for profile in ("default", "fast"):
        scores = web_scores(data, work, profile)
        print_measures(f"web, {profile}", WEB_LANGUAGES, scores, scores[0])


def thresholds(data, work):
    rows = []
    for threshold in (0.0, 0.3, 0.5, 0.7, 0.9):
        changes = {"lexicon.threshold": threshold}
        both = web_scores(data, work, overrides=changes), mine(data, work, overrides=changes)
        means = [
            float(np.mean([own[measure] for own in scores]))
            for scores, measures in zip(
                both, (("precision", "recall"), ("fuzzy", "exact")), strict=True
            )
            for measure in measures
        ]
        rows.append([threshold, *means])
    print_markdown(["threshold", "web precision", "web recall", "NTREX fuzzy-F1", "exact"], rows)


def titles(data, work):
    corpus, gold = data / "titles/corpus", data / "titles/gold"
    scores = run_stages(corpus, TITLE_LANGUAGES, work, gold=gold)
    print_measures("titles", TITLE_LANGUAGES, scores, ("found", "fuzzy", "exact"))
    scores = []
    for code in TITLE_LANGUAGES:
        write_lines(names := work / "names.txt", read_gold(str(gold / f"en-{code}.tsv")))
        scores += run_stages(corpus, [code], work, gold=gold, names=names)
    print_measures("titles, with --names", TITLE_LANGUAGES, scores, ("found", "exact"))


def lemmas(data, work):
    scores = run_stages(data / "lemmas/corpus", LEMMA_LANGUAGES, work, gold=data / "lemmas/gold")
    print_measures("lemmas", LEMMA_LANGUAGES, scores, ("found", "exact"))


def with_mean(label, values):
    return [label, *values, float(np.mean(values))]


def print_scores(runs, measures=("fuzzy", "exact")):
    for measure in measures:
        rows = [with_mean(label, [s[measure] for s in scores]) for label, scores in runs.items()]
        print_markdown([measure, *NTREX_LANGUAGES, "mean"], rows)


def ntrex(data, work):
    print_scores({"default": mine(data, work)}, ("fuzzy", "exact", "found"))


def methods(data, work):
    found = exonym.compare(data / "ntrex", data / "ntrex-gold", work / "methods.html", cache=work)
    by_language = {method: own["by_language"] for method, own in found.items()}
    print_scores({method: [own[c] for c in NTREX_LANGUAGES] for method, own in by_language.items()})
    bands = {method: own["by_frequency"] for method, own in found.items()}
    rows = [[method, *(band["fuzzy"] for band in own.values())] for method, own in bands.items()]
    print_markdown(["mentions", *bands["default"]], rows)


def profiles(data, work):
    print_scores({name: mine(data, work, profile=name) for name in ("default", "fast")})


def ablations(data, work):
    rows = []
    for label, overrides in ABLATIONS.items():
        scores = mine(data, work, overrides=overrides)
        exact = float(np.mean([score["exact"] for score in scores]))
        rows.append([*with_mean(label, [score["fuzzy"] for score in scores]), exact])
    print_markdown(["", *NTREX_LANGUAGES, "mean", "exact, mean"], rows)


def spans(data, work):
    def f1(name):
        corpus, target = name.split(".")
        english, gold = (data / f"spans/{corpus}.{code}.conll" for code in ("en", target))
        exonym.project(english, gold, work / f"{name}.conll", language=target, cache=work)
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


PARTS = (
    *(frequent, breadth, without_files, web, thresholds, titles, lemmas, ntrex),
    *(methods, profiles, ablations, spans, noise),
)

if __name__ == "__main__":
    parts = {p.__name__: p for p in PARTS}
    parser = parser_for(__doc__)
    parser.add_argument("--work", type=Path, required=True, help="the output folder and cache")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    for name in arguments.only:
        parts[name](arguments.data, arguments.work)

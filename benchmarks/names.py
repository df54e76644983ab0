"""The pair-HMM on GeoNames: ranking, the paper's variants, mining, spelling and speed."""

import random
import time

import numpy as np
from common import parser_for, print_markdown

from exonym import names
from exonym.names.inputs import as_pairs
from exonym.names.measures import spelling_measures
from exonym.text.romanise import romanise

LANGUAGES = ("ru", "fr", "zh", "ar", "hy", "ta", "hi")


def defaults(train, test):
    columns = []
    for language in LANGUAGES:
        model = names.train(train[language])
        scores = model.evaluate(test[language])
        lefts, rights = zip(*test[language], strict=True)
        plain = spelling_measures(map(romanise, rights), lefts)
        columns.append(
            {
                "script chosen": model.summary["script"],
                "average reciprocal rank": scores["arr"],
                "average rank": scores["average_rank"],
                "into English, top-1": scores["to_left"]["accuracy"],
                "romanisation, top-1": plain["accuracy"],
                "into English, fuzzy-F1": scores["to_left"]["fuzzy"],
                "romanisation, fuzzy-F1": plain["fuzzy"],
                "from English, top-1": scores["to_right"]["accuracy"],
                "from English, fuzzy-F1": scores["to_right"]["fuzzy"],
            }
        )
    print_markdown(["", *LANGUAGES], [[key, *(c[key] for c in columns)] for key in columns[0]])


def variants(train, test):
    rows = []
    for language in ("ru", "fr"):
        for tied in (True, False):
            model = names.train(train[language], script="own", tied=tied)
            for algorithm in ("forward", "forward-log", "viterbi", "viterbi-log"):
                scores = model.evaluate(
                    test[language], algorithm=algorithm, measure="log-probability"
                )
                kind = "tied" if tied else "untied"
                rows.append([language, kind, algorithm, scores["arr"], scores["cross_entropy"]])
    print_markdown(["", "transitions", "algorithm", "ARR", "cross entropy"], rows)


def mining(train, _):
    rows = []
    for language in ("ru", "ar", "hi"):
        rng, true = random.Random(0), set(train[language])
        pairs = list(train[language])
        while len(pairs) < 10 * len(train[language]):
            pair = rng.choice(train[language])[0], rng.choice(train[language])[1]
            if pair not in true:
                pairs.append(pair)
        rng.shuffle(pairs)
        found = np.array(names.train(pairs, unsupervised=True).score(pairs)) > 0.5
        right = np.array([pair in true for pair in pairs])
        hits = (found & right).sum()
        f1 = 2 * hits / (found.sum() + right.sum())
        rows.append([language, hits / found.sum(), hits / right.sum(), f1])
    print_markdown(["", "precision", "recall", "F1"], rows)


def speed(train, _):
    lefts, rights = (list(set(side)) for side in zip(*train["ru"], strict=True))
    list(names.train(train["ru"][:200]).match(lefts[:9], rights[:9]))  # loads the kernels
    start = time.perf_counter()
    model = names.train(train["ru"])
    rows = [[f"training on {len(train['ru']):,} pairs, seconds", time.perf_counter() - start]]
    for threads in (1, 2):
        start = time.perf_counter()
        list(model.match(lefts, rights, threads=threads))
        rate = len(lefts) * len(rights) / (time.perf_counter() - start) / 1e6
        rows.append([f"`match` on {threads} threads, million pairs a second", rate])
    print_markdown(["", "en-ru"], rows, 2)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (defaults, variants, mining, speed)}
    parser = parser_for(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    splits = [
        {code: as_pairs(arguments.data / f"geonames/en-{code}.{split}.tsv") for code in LANGUAGES}
        for split in ("train", "test")
    ]
    for name in arguments.only:
        parts[name](*splits)

"""The pair-HMM on GeoNames: ranking, the paper's variants, mining, spelling and speed."""

import random
import time
import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from common import parser_for, print_markdown

from exonym import names
from exonym.names.from_lexicon import COLUMNS, learn_from_lexicon
from exonym.names.inputs import as_pairs
from exonym.names.measures import spelling_measures
from exonym.text.romanise import romanise
from exonym.text.scripts import LATIN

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


def is_held_out(word):
    return zlib.crc32(word.lower().encode()) % 10 == 0


def held_out_words(rows, is_latin):
    """Words of people's names, each with the spellings that the lexicon gives it."""
    answers = defaultdict(set)
    for row in rows:
        source, target = row["source"].split(), row["target"].split()
        if row["kept"] and row["type"] == "PER" and len(source) == len(target):
            for word, spelling in zip(source, target, strict=True):
                is_name = len(word) > 2 and word.isalpha() and word.istitle()
                if is_name and is_held_out(word) and (is_latin or not LATIN.search(spelling)):
                    answers[word].add(spelling.lower())
    return answers


def unseen_names(folder, places):
    """A result's rows less the held-out words, and what its model is then asked."""
    rows = pq.read_table(folder / "lexicon.parquet", columns=[*COLUMNS, "type"]).to_pylist()
    code = folder.name.removeprefix("en-")
    is_latin = 2 * sum(bool(LATIN.search(row["target"])) for row in rows) > len(rows)
    people = held_out_words(rows, is_latin)
    rows = [row for row in rows if not people.keys() & row["source"].title().split()]
    seen = {word for row in rows for word in row["source"].split()}
    unseen = {a: {b.lower()} for a, b in places.get(code, ()) if a.isalpha() and a not in seen}
    return rows, people, unseen


def accuracy(model, answers):
    best = list(model.transliterate(list(answers), top=1))
    return np.mean([b.answer.lower() in answers[b.query] for b in best]) if best else ""


def mined(folders, places):
    """The model that a run publishes, on names that it has not seen."""
    table = []
    for folder in folders:
        rows, *tests = unseen_names(folder, places)
        hmm, facts = learn_from_lexicon(rows)
        model = names.NameModel(hmm, facts)
        figures = [cell for test in tests for cell in (len(test), accuracy(model, test))]
        table.append([folder, len(facts["examples"]), *figures])
    print_markdown(["", "word pairs", "people", "exact", "places", "exact"], table)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (defaults, variants, mining, speed)}
    parser = parser_for(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--mined", nargs="+", type=Path, help="only these results, as OUT/en-ru")
    arguments = parser.parse_args()
    splits = [
        {code: as_pairs(arguments.data / f"geonames/en-{code}.{split}.tsv") for code in LANGUAGES}
        for split in ("train", "test")
    ]
    if arguments.mined:
        mined(arguments.mined, splits[1])
    else:
        for name in arguments.only:
            parts[name](*splits)

"""The do-it-yourself pipeline: transformers' NER, then SimAlign on sentences that hold a name.

Both run at their defaults. Needs `pip install simalign`.
"""

import argparse
import json
import random
import time
from pathlib import Path

from common import read_lines


def pairs_per_second(data, sample_size):
    from simalign import SentenceAligner
    from transformers import pipeline

    sides = [read_lines(data / f"news/wmt.en-ru.{code}.gz") for code in ("en", "ru")]
    pairs = random.Random(0).sample(list(zip(*sides, strict=True)), sample_size)
    tagger = pipeline("ner", model="dslim/bert-base-NER", aggregation_strategy="simple")
    aligner = SentenceAligner(model="bert", token_type="bpe", matching_methods="a")
    # Loading is left out of the time, which favours the baseline.
    start = time.perf_counter()
    for english, translation in pairs:
        if tagger(english):
            aligner.get_word_aligns(english.split(), translation.split())
    return sample_size / (time.perf_counter() - start)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, default=500)
    arguments = parser.parse_args()
    print(json.dumps({"pairs_per_second": pairs_per_second(arguments.data, arguments.pairs)}))

import numpy as np
import pyarrow as pa
from support import sample

from exonym.config.models import Models
from exonym.config.settings import Settings
from exonym.tagging.doubt import excerpts_in_doubt
from exonym.tagging.excerpts import excerpts_table, excerpts_to_read
from exonym.tagging.runs import CapitalisedSpans, english_side
from exonym.tagging.tags import ENTITY_PROBABILITY, Tag


def test_where_the_first_pass_is_sure_the_tagger_agrees():
    models = Models(Settings(device="cpu"))
    excerpts = excerpts_to_read(excerpts_table(CapitalisedSpans(english_side(sample("en"))), 4), 1)
    texts = excerpts["source"].to_pylist()
    first, own = (choice.load(1024).tag(texts) for choice in (models.first_pass, models.tagger))

    def names(tags, row):
        start, end = (row[edge] - len(row["before"]) for edge in ("start", "end"))
        return [t[:3] for t in tags if t.type != ENTITY_PROBABILITY and start < t.end <= end]

    rows = excerpts.to_pylist()
    agrees = np.array(
        [names(a, r) == names(b, r) for a, b, r in zip(first, own, rows, strict=True)]
    )
    is_read = excerpts_in_doubt(excerpts, first, models.settings.tagger.doubt)
    assert 0 < is_read.mean() < 0.5
    assert agrees[~is_read].mean() > max(0.9, agrees[is_read].mean())


def test_only_doubt_within_the_span_counts_and_the_least_sure_mention_is_read():
    def read(*readings):
        size = len(readings)
        columns = {
            "key": [1] * size,
            "before": ["é "] * size,
            "start": [5] * size,
            "end": [9] * size,
        }
        return excerpts_in_doubt(pa.table(columns), readings, 0.1).tolist()

    sure, unsure, beside = Tag(3, 7, "LOC", 0.99), Tag(3, 7, "LOC", 0.6), Tag(7, 9, "PER", 0.4)
    assert read([sure, beside], []) == [False, False]
    assert read([sure], [unsure]) == [False, True]
    assert read([Tag(3, 7, ENTITY_PROBABILITY, 0.3)]) == [True]
    assert sum(read(*[[unsure]] * 6)) == 2


def test_only_the_default_tagger_has_a_first_pass():
    def first_pass(**tagger):
        return Models(Settings(device="cpu", tagger=tagger)).first_pass

    assert first_pass()
    assert not first_pass(doubt=0) and not first_pass(method="sentence")
    assert not first_pass(model="dslim/bert-base-NER-uncased")

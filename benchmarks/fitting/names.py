"""Stretches of capitals, labelled as a whole name or not."""

import re
from functools import partial

from exonym.scoring.features import measure_all
from exonym.scoring.fitting import Recipe
from exonym.tagging import OTHER_TYPE
from exonym.tagging.deciding import candidate_spans_of
from exonym.tagging.excerpts import CasingCounts
from exonym.tagging.name_features import NAME_FEATURES
from exonym.tasks.gather_tags import read_tags
from fitting.weighing import verdicts

RECIPES = {"names": Recipe(hidden=24, decay=7e-5, may_refuse=True, steps=3000)}
_DOUBTFUL_WEIGHT = 0.4
_UNLABELLED = 0.4  # the labels often leave out a name within a name


def choices(tagged, _bundle):
    corpus, store, found = tagged.corpus, tagged.store, []
    labels = {source: own for (source, _), own in corpus.labels.items()}
    # Several languages share each model-written text, and none may be left out alone.
    fold = "und" if corpus.name.startswith("written") else corpus.language
    casing = CasingCounts.from_table(store.table(tagged.casing))
    for excerpts, tags in tagged.parts:
        s = candidate_spans_of(store.table(excerpts), partial(read_tags, store, tags), casing)
        rows = measure_all(NAME_FEATURES, s, len(s.run)).values
        edges = zip(s.side.bounds[s.start, 0], s.side.bounds[s.end - 1, 1], strict=True)
        is_usual = s.by_tag(lambda tag: tag.type != OTHER_TYPE)[s.start] > 0
        is_set_apart = (s.is_one_tag & is_usual).tolist()
        for number, (row, (start, end)) in enumerate(zip(rows, edges, strict=True)):
            text = s.side.texts[s.sentence[number]]
            chance, weight = _judged(text, start, end, labels[text], is_set_apart[number])
            found += verdicts(row[None], chance, weight, fold)
    return {"names": found}


def _judged(text, start, end, labels, is_set_apart):
    """A name within another counts if the tagger sets it apart: Oslo, but not a surname."""
    own = [label for label in labels if label.name.rstrip(".") == text[start:end].rstrip(".")]
    longer = (
        found.span()
        for label in labels
        if label.is_clear and len(label.name) > end - start + 1
        for found in re.finditer(re.escape(label.name), text)
    )
    if any(a <= start and end <= b for a, b in longer) and (own or is_set_apart):
        return is_set_apart * (own[0].worth if own else _UNLABELLED), _DOUBTFUL_WEIGHT
    return (own[0].worth, 1.0 if own[0].is_clear else _DOUBTFUL_WEIGHT) if own else (0, 1.0)

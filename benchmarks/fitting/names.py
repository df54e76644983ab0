"""Stretches of capitals, labelled as a whole name or not."""

import re
from functools import partial

import numpy as np

from exonym.scoring.features import measure_all
from exonym.scoring.fitting import Choice, Recipe
from exonym.tagging.deciding import stretches_of
from exonym.tagging.english import is_language, looks_like_nationality
from exonym.tagging.excerpts import Habits
from exonym.tagging.name_features import NAME_FEATURES
from exonym.tasks.tag import read_tags

RECIPE = Recipe(hidden=24, decay=7e-5, may_refuse=True, steps=3000)
_DOUBTFUL_WEIGHT = 0.4


def choices(tagged):
    corpus, store, found = tagged.corpus, tagged.store, []
    labels = {source: own for (source, _), own in corpus.labels.items()}
    # Two languages share each model-written text, and neither may be left out alone.
    fold = "written" if corpus.name.startswith("written") else corpus.language
    habits = Habits.from_tables(map(store.table, tagged.habits))
    for excerpts, tags in tagged.parts:
        s = stretches_of(store.table(excerpts), partial(read_tags, store, tags), habits)
        rows = measure_all(NAME_FEATURES, s, len(s.run)).values
        edges = zip(s.side.bounds[s.start, 0], s.side.bounds[s.end - 1, 1], strict=True)
        for number, (row, (start, end)) in enumerate(zip(rows, edges, strict=True)):
            text = s.side.texts[s.sentence[number]]
            is_name, weight = _judged(text, start, end, labels[text], s.is_one_tag[number])
            found.append(Choice(row[None], np.array([is_name]), weight, fold))
    return found


def is_nationality(label):
    word = label.name.split()[-1]
    return label.type == "OTHER" and (is_language(word) or looks_like_nationality(word))


def _judged(text, start, end, labels, is_one_tag):
    """A name within another counts if the tagger sets it apart: Oslo, but not a surname."""
    own = [label for label in labels if label.name.rstrip(".") == text[start:end].rstrip(".")]
    if not own or (not own[0].is_clear and is_nationality(own[0])):
        return False, 1.0
    longer = (
        found.span()
        for label in labels
        if label.is_clear and len(label.name) > end - start + 1
        for found in re.finditer(re.escape(label.name), text)
    )
    if any(a <= start and end <= b for a, b in longer):
        return is_one_tag, _DOUBTFUL_WEIGHT
    return True, 1.0 if own[0].is_clear else _DOUBTFUL_WEIGHT

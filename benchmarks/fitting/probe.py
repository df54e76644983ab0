"""Every model's features on a fixed input: the sample, with no network and no sampling.

The weights files hold a fingerprint of these, so a feature cannot change unnoticed.
"""

import re
from functools import cache, partial
from itertools import cycle
from pathlib import Path

import numpy as np
from common import read_lines

from exonym.alignment import SIGNALS
from exonym.alignment.grid import Grid
from exonym.alignment.lexical.eflomal import Directions
from exonym.alignment.phonetic.learning import learn_sounds
from exonym.alignment.phonetic.posteriors import phonetic_posteriors
from exonym.alignment.phonetic.transliteration import Romaniser, align_transliterations
from exonym.alignment.semantic.context import CELL_SCORES
from exonym.alignment.theta import Theta
from exonym.corpus.bitext import Bitext, Side
from exonym.languages.language import load_language
from exonym.lexicon import row_features
from exonym.lexicon.consolidation import draft_entries, learn_from
from exonym.lexicon.dictionary_forms import wordings_of
from exonym.lexicon.score import rows_of
from exonym.lexicon.wording_features import WORDING_FEATURES
from exonym.morphology.base_forms import measure_proposals, proposals_for
from exonym.morphology.dictionaries import dictionary_for
from exonym.morphology.learning import Morphology
from exonym.projection.candidates import find_candidates
from exonym.projection.mentions import (
    mentions_by_name,
    mentions_table,
    sample_mentions,
    with_sentences,
)
from exonym.projection.signals import Signals
from exonym.projection.spans import project_spans
from exonym.scoring.features import Measured, measure_all, measure_each
from exonym.tagging import TYPES
from exonym.tagging.candidate_spans import CandidateSpans
from exonym.tagging.excerpts import CasingCounts
from exonym.tagging.name_features import NAME_FEATURES
from exonym.tagging.runs import CapitalisedSpans, english_side
from exonym.tagging.source import English
from exonym.tagging.tags import Tag, names_from_tags

_SAMPLE = Path(__file__).parents[2] / "examples/news"
_CAPITALS = re.compile(r"[A-Z]\w{2,}(?: (?:of )?[A-Z]\w+)*")
# What the news in the sample lacks, so that no feature is zero throughout.
_ODD_LINES = {
    "Is a novel called The Long Road: Part 2 in Oslo/Bergen or on eBay?": "Роман «Долгий путь 2» есть в Осло/Бергене или на eBay?",
    "Special Offers - Lima Lima Hotel, from 1990 at McDonald's.": "Скидки - Отель Lima, с 1990 года в McDonald's.",
    'Mr. Tom Reed sang "Over the hill" with al-Amin in a BMW X5.': "Том Рид (Tom Reed) спел «За холмом» с аль-Амином в BMW X5.",
    "The Bank of Leeds hired Reed's French Bakery.": "Банк Лидса нанял французскую пекарню Рида.",
    "We saw Tom Reed on the Galaxy 5 near Leeds.": "Мы видели on the Galaxy 7 «Том РидÃ©» около Leedsa и Galaxy 5.",
    "Our Nova 3 is in Girona.": "Наш «Nova 4» сейчас в Барселоне.",
    "it was not far from here.": "Это было около Лидса.",
    "Book With Our Leeds-based team in Leeds on Monday.": "Наша команда в Leeds'е ждёт вас в понедельник.",
}  # fmt: skip


@cache
def probe():
    measured = [_measure(language) for language in ("ru", "zh", "ar")]
    return {"names": _name_features()} | {
        model: Measured(first.names, np.vstack([own[model].values for own in measured]))
        for model, first in measured[0].items()
    }


def _name_features():
    texts = [*read_lines(_SAMPLE / "sample.en"), *_ODD_LINES]
    runs = CapitalisedSpans(english_side(texts))
    stretches = CandidateSpans(runs, runs.spans, _tags(texts), CasingCounts.of(runs))
    return measure_all(NAME_FEATURES, stretches, len(stretches.run))


def _tags(texts):
    types = cycle(("PER", "LOC", "ORG", "MISC", "LOC"))
    return [[Tag(*run.span(), next(types), 0.9) for run in _CAPITALS.finditer(t)] for t in texts]


def _measure(language):
    signals = _signals(language)
    spans = project_spans(signals, partial(_by, "sound by letter"), whole_tokens=False)
    mentions = mentions_table(signals.grid.bitext, signals.grid.names, spans)
    pairs = signals.grid.bitext.to_table()
    mentions = sample_mentions(
        with_sentences(mentions, pairs.append_column("hash", [[0] * len(pairs)]))
    )
    dictionary = dictionary_for(load_language(language))
    drafts = draft_entries(mentions_by_name(mentions), dictionary, English(), signals.hmm)
    learned = learn_from(drafts, signals.grid.bitext.target.texts)
    morphology, by_sound = (
        Morphology(learned, signals.hmm, dictionary, English()),
        partial(_by, "sound"),
    )
    proposals = proposals_for(morphology, [p for draft in drafts for p in draft.paradigms])
    wordings = [own for some in wordings_of(drafts, morphology, by_sound) for own in some]
    rows = [row for own in rows_of(drafts, morphology) for row in own]
    return {
        "spans": find_candidates(signals, whole_tokens=False).features,
        "forms": measure_proposals(proposals),
        "row-form": measure_each(WORDING_FEATURES, wordings),
        "row-name": measure_each(row_features.NAME_FEATURES, rows),
        "row-pair": measure_each(row_features.PAIR_FEATURES, rows),
    }


def _by(feature, features):
    """It stands in for a model, so that no fingerprint rests on weights."""
    return 6 * features.values[:, features.names.index(feature)] - 1


def _signals(language):
    odd = {"en": _ODD_LINES, language: _ODD_LINES.values()}
    sides = (
        Side.from_texts([*read_lines(_SAMPLE / f"sample.{c}"), *odd[c]], load_language(c))
        for c in odd
    )
    bitext, rng = Bitext(*sides), np.random.default_rng(0)
    grid = Grid(bitext, names_from_tags(bitext.source, _tags(bitext.source.texts), TYPES))
    links = align_transliterations(bitext, Romaniser())
    hmm, _ = learn_sounds(grid, links)
    theta = Theta.of_own_links(bitext, links)
    scores = {kind: rng.random(grid.size) ** 8 for kind in CELL_SCORES}
    forward, reverse = (np.full(len(s.bounds), -1) for s in (bitext.target, bitext.source))
    pairs = bitext.source.sentence_of[links.source]
    forward[links.target] = links.source - bitext.source.offsets[pairs]
    reverse[links.source] = links.target - bitext.target.offsets[pairs]
    return Signals(
        grid,
        dict.fromkeys(SIGNALS, links),
        dict.fromkeys(SIGNALS, theta),
        scores | {"phonetic": phonetic_posteriors(grid, hmm)},
        Directions(forward, reverse),
        rng.normal(3, 2, len(bitext)),
        hmm,
    )

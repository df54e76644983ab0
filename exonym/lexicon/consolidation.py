"""From mentions to entries: variants under a base form, with the chance that the pair is right."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from exonym.arrays import Floats
from exonym.case import fold_case
from exonym.corpus.tokens import UNSPACED
from exonym.fitted import Scorer
from exonym.lexicon.affixes import Slot
from exonym.lexicon.base_forms import Morphology, Option, slots_of
from exonym.lexicon.entries import Entry, Form, Mention, make_entry
from exonym.lexicon.variants import by_source, by_stem, fullest_form, written_forms
from exonym.names.pair_hmm import PairHmm
from exonym.settings import SIGNALS

_SENTENCES_FOR_VOCABULARY = 30_000
_SURE_TAG = 0.7
_SLOTS_AT_ONCE = 2000
_SEEN_ADVANTAGE = 2.0  # an inferred form must be this much likelier than the best one seen


@dataclass
class Draft:
    """An entry in the making. `rivals` are all the mentions of its English name."""

    source: str
    mentions: list[Mention]
    rivals: list[Mention]
    target: str
    slots: list[Slot] = field(default_factory=list)
    form: Form = "seen"
    form_chance: float = 1.0


def draft_entries(names: Iterable[Sequence[Mention]], base_forms: bool) -> list[Draft]:
    drafts = []
    for mentions in names:
        for source, own in by_source(mentions).items():
            for group in by_stem([mention for mention in own if mention.target]):
                draft = Draft(source, group, own, written_forms(group).most_common(1)[0][0])
                if base_forms and any(UNSPACED.search(mention.target) for mention in group):
                    draft.target = fullest_form(group)
                elif base_forms:
                    draft.slots = slots_of(group)
                drafts.append(draft)
    return drafts


def learn_morphology(drafts: Sequence[Draft], hmm: PairHmm | None) -> Morphology:
    sentences = dict.fromkeys(m.target_text for d in drafts if d.slots for m in d.mentions[:20])
    entries = [(draft.source, draft.slots) for draft in drafts]
    return Morphology(entries, list(islice(sentences, _SENTENCES_FOR_VOCABULARY)), hmm)


def choose_base_forms(drafts: Sequence[Draft], morphology: Morphology, scorer: Scorer) -> None:
    def judged() -> Iterator[dict[Option, float]]:
        slots = [slot for draft in drafts for slot in draft.slots]
        for first in range(0, len(slots), _SLOTS_AT_ONCE):
            some = slots[first : first + _SLOTS_AT_ONCE]
            options, features = morphology.weigh(some)
            logits = iter(scorer(features).tolist())
            for slot, own in zip(some, options, strict=True):
                evidence = morphology.subjects.log_odds(slot, [option.form for option in own])
                weights = [math.exp(min(more, 30) + next(logits)) for more in evidence]
                yield {o: weight / sum(weights) for o, weight in zip(own, weights, strict=True)}

    verdicts = judged()
    for draft in drafts:
        if draft.slots:
            _settle(draft, list(islice(verdicts, len(draft.slots))))


def _settle(draft: Draft, verdicts: list[dict[Option, float]]) -> None:
    """Take the best whole variant, unless the best word in each slot is clearly better."""
    chances = [{option.form: chance for option, chance in own.items()} for own in verdicts]
    written = [text for text, _ in written_forms(draft.mentions).most_common()]

    def chance_of(text: str) -> float:
        words = fold_case(text).split(" ")
        return math.prod(own.get(word, 0) for own, word in zip(chances, words, strict=True))

    draft.target = max(written, key=chance_of)
    best = [max(own, key=own.__getitem__) for own in verdicts]
    # Each word of a phrase that is altered is one more way to break its agreement.
    altered = len({option.form for option in best} - set(fold_case(draft.target).split(" ")))
    needed = _SEEN_ADVANTAGE ** max(altered, 1) * chance_of(draft.target)
    # A mix of words from several variants would not agree either.
    may_differ = draft.slots[0].is_person or any(option.cut for option in best)
    if may_differ and chance_of(" ".join(option.form for option in best)) > needed:
        columns = zip(*(text.split(" ") for text in written), strict=True)
        draft.target = " ".join(map(_respelled, best, columns))
        if draft.slots[0].english and draft.source[0].isupper():  # it was an adjective
            draft.target = _capitalised(draft.target)
        draft.form = "inferred"
    elif _looks_inflected(draft.slots[-1], fold_case(draft.target).split(" ")[-1]):
        draft.form = "base form not seen"
    draft.form_chance = chance_of(draft.target)


def _looks_inflected(slot: Slot, word: str) -> bool:
    """Whether a word has an ending of its own, and was seen only where English governs it."""
    usage = slot.forms[word]
    return usage.as_oblique == usage.count and (len(slot.forms) > 1 or any(usage.unheard))


def _respelled(option: Option, written: Sequence[str]) -> str:
    """The option in the capitals of the word that it was made from."""
    word = next((word for word in written if fold_case(word) == option.origin), option.origin)
    if option.side:
        return option.restored[::-1] + word[len(option.cut) :]
    return word[: len(word) - len(option.cut)] + option.restored


def _capitalised(text: str) -> str:
    return text[0].title() + text[1:] if text.islower() else text


def entry_features(drafts: Sequence[Draft]) -> Floats:
    rows = []
    totals = {id(draft.rivals): sum(m.presence for m in draft.rivals) for draft in drafts}
    for draft in drafts:
        mentions, count = draft.mentions, len(draft.mentions)
        presence = sum(mention.presence for mention in mentions)
        surest = max(mention.chance for mention in mentions)
        rows.append(
            [
                min(math.log(count), 3) / 2,
                min(math.log(len(draft.rivals)), 4) / 2,
                presence / count,
                presence / totals[id(draft.rivals)],
                math.log(presence / len(draft.rivals)) / 2,
                _logit(max(mention.presence for mention in mentions)) / 4,
                _logit(surest) / 4,
                sum(mention.chance for mention in mentions) / count,
                max(sum(getattr(m, signal) for m in mentions) / count for signal in SIGNALS),
                draft.form_chance,
                draft.target[0].islower() and draft.source[0].isupper(),
            ]
        )
    return np.array(rows, np.float32)


def _logit(chance: float) -> float:
    return math.log((chance + 0.005) / (1.005 - chance))


def merge_equal(drafts: Iterable[Draft]) -> list[Draft]:
    """Two groups of one name can arrive at the same base form."""
    merged: dict[tuple[str, str], Draft] = {}
    for draft in drafts:
        first = merged.setdefault((draft.source, fold_case(draft.target)), draft)
        if first is not draft:
            first.mentions = first.mentions + draft.mentions
            first.form = "seen" if draft.form == "seen" else first.form
    return list(merged.values())


def score_entries(drafts: Sequence[Draft], scorer: Scorer) -> Iterator[Entry]:
    logits = scorer(entry_features(drafts)).tolist() if drafts else []
    for draft, logit in zip(drafts, logits, strict=True):
        # The lists that the scorer learned from hold only true names; a shaky tag may be none.
        is_name = min(1, max(mention.confidence for mention in draft.mentions) / _SURE_TAG)
        score = is_name / (1 + math.exp(-logit))
        yield make_entry(draft.source, draft.target, draft.mentions, score, draft.form)

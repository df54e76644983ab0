"""From mentions to draft entries: variants under a dictionary form."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from exonym.lexicon.entries import Form
from exonym.lexicon.variants import by_source, by_stem, fullest_form, written_forms
from exonym.morphology.affixes import FORMS_COMPARED, Paradigm
from exonym.morphology.agreement import base_phrase
from exonym.morphology.base_forms import Morphology, paradigms_of
from exonym.morphology.dictionaries import Dictionary
from exonym.morphology.options import Option
from exonym.morphology.spellings import ordinary_spelling
from exonym.names.pair_hmm import PairHmm
from exonym.projection.mentions import Mention
from exonym.scoring.scorer import Scorer
from exonym.text.case import fold_case
from exonym.text.scripts import UNSPACED

_SENTENCES_FOR_VOCABULARY = 30_000
_PARADIGMS_AT_ONCE = 2000
_SEEN_ADVANTAGE = 2.0  # an inferred form must be this much likelier than the best one seen


@dataclass
class Draft:
    """An entry in the making. `name_mentions` are all the mentions of its English name."""

    source: str
    mentions: list[Mention]
    name_mentions: list[Mention]
    target: str
    paradigms: list[Paradigm] = field(default_factory=list)
    form: Form = "seen"
    form_chance: float = 1.0
    is_agreed: bool = False  # the rules for phrases gave the form
    inflects: float = 0.0  # the share of this language's names that vary in their ending


def draft_entries(
    names: Iterable[Sequence[Mention]], base_forms: bool, dictionary: Dictionary
) -> list[Draft]:
    drafts = []
    for mentions in names:
        for source, own in by_source(mentions).items():
            placed = [mention for mention in own if mention.target]
            for mention in placed:
                mention.spelled, mention.is_recased = ordinary_spelling(mention, source, dictionary)
            for group in by_stem(placed):
                draft = Draft(source, group, own, written_forms(group).most_common(1)[0][0])
                if base_forms and any(UNSPACED.search(mention.target) for mention in group):
                    draft.target = fullest_form(group)
                elif base_forms:
                    draft.paradigms = paradigms_of(group)
                drafts.append(draft)
    return drafts


def learn_morphology(
    drafts: Sequence[Draft], hmm: PairHmm | None, dictionary: Dictionary
) -> Morphology:
    sentences = dict.fromkeys(m.target_text for d in drafts if d.paradigms for m in d.mentions[:20])
    entries = [(draft.source, draft.paradigms) for draft in drafts]
    return Morphology(entries, list(islice(sentences, _SENTENCES_FOR_VOCABULARY)), hmm, dictionary)


def choose_base_forms(drafts: Sequence[Draft], morphology: Morphology, scorer: Scorer) -> None:
    def judged() -> Iterator[dict[Option, float]]:
        paradigms = [paradigm for draft in drafts for paradigm in draft.paradigms]
        for first in range(0, len(paradigms), _PARADIGMS_AT_ONCE):
            some = paradigms[first : first + _PARADIGMS_AT_ONCE]
            options, features = morphology.weigh(some)
            logits = iter(scorer(features).tolist())
            for paradigm, own in zip(some, options, strict=True):
                evidence = morphology.subjects.log_odds(paradigm, [option.form for option in own])
                weights = [math.exp(min(more, 30) + next(logits)) for more in evidence]
                yield {o: weight / sum(weights) for o, weight in zip(own, weights, strict=True)}

    verdicts = judged()
    for draft in drafts:
        if draft.paradigms:
            own = list(islice(verdicts, len(draft.paradigms)))
            draft.inflects = 1 - morphology.sides[0].rate("", "stable")
            if not _settle_phrase(draft, morphology.dictionary):
                _settle_words(draft, own, morphology)


def _settle_phrase(draft: Draft, dictionary: Dictionary) -> bool:
    """Put a translated phrase into its base form whole, if the language's rules can read it."""
    if len(draft.paradigms) < 2 or draft.paradigms[0].is_person:
        return False
    written = [text for text, _ in written_forms(draft.mentions).most_common(FORMS_COMPARED)]
    if any(mention.is_quoted for mention in draft.mentions):  # a title, which stands as it is
        return False
    bases = {
        text: " ".join(base)
        for text in written
        if (base := base_phrase(fold_case(text).split(" "), draft.source, dictionary))
    }
    if not bases:
        return False
    text = next((text for text in bases if fold_case(text) in bases.values()), next(iter(bases)))
    if fold_case(text) not in bases.values():
        words = zip(text.split(" "), bases[text].split(" "), strict=True)
        text = " ".join(Option.between(fold_case(w), base).spelled_as(w) for w, base in words)
        draft.form = "inferred"
    draft.target, draft.is_agreed = text, True
    return True


def _settle_words(
    draft: Draft, verdicts: list[dict[Option, float]], morphology: Morphology
) -> None:
    """Take the best whole variant, unless the best word in each paradigm is clearly better."""
    chances = [{option.form: chance for option, chance in own.items()} for own in verdicts]
    written = [text for text, _ in written_forms(draft.mentions).most_common()]

    def chance_of(text: str) -> float:
        words = fold_case(text).split(" ")
        return math.prod(own.get(word, 0) for own, word in zip(chances, words, strict=True))

    draft.target = max(written, key=chance_of)
    wanted = [max(own, key=own.__getitem__) for own in verdicts]
    best = [
        max(own, key=lambda o: (morphology.may_publish(paradigm, o, own[o]), own[o]))
        for paradigm, own in zip(draft.paradigms, verdicts, strict=True)
    ]
    # Each word of a phrase that is altered is one more way to break its agreement.
    altered = len({option.form for option in best} - set(fold_case(draft.target).split(" ")))
    needed = _SEEN_ADVANTAGE ** max(altered, 1) * chance_of(draft.target)
    # A mix of words from several variants would not agree either.
    may_differ = draft.paradigms[0].is_person or any(option.is_inferred for option in best)
    may_differ &= all(
        map(
            morphology.may_publish,
            draft.paradigms,
            best,
            (own[o] for own, o in zip(verdicts, best, strict=True)),
        )
    )
    if may_differ and chance_of(" ".join(option.form for option in best)) > needed:
        columns = zip(*(text.split(" ") for text in written), strict=True)
        draft.target = " ".join(map(_respelled, best, columns))
        if draft.paradigms[0].english and draft.source[0].isupper():  # it was an adjective
            draft.target = _capitalised(draft.target)
        draft.form = "inferred"
    elif best != wanted or _looks_inflected(
        draft.paradigms[-1], fold_case(draft.target).split(" ")[-1]
    ):
        draft.form = "base form not seen"
    draft.form_chance = chance_of(draft.target)


def _looks_inflected(paradigm: Paradigm, word: str) -> bool:
    """Whether a word has an ending of its own, and was seen only where English governs it."""
    usage = paradigm.forms[word]
    return usage.as_oblique == usage.count and (len(paradigm.forms) > 1 or any(usage.unmatched))


def _respelled(option: Option, written: Sequence[str]) -> str:
    """The option in the capitals of the word that it was made from."""
    word = next((word for word in written if fold_case(word) == option.origin), option.origin)
    return option.spelled_as(word)


def _capitalised(text: str) -> str:
    return text[0].title() + text[1:] if text.islower() else text


def merge_equal(drafts: Iterable[Draft]) -> list[Draft]:
    """Two groups of one name can arrive at the same base form."""
    merged: dict[tuple[str, str], Draft] = {}
    for draft in drafts:
        first = merged.setdefault((draft.source, fold_case(draft.target)), draft)
        if first is not draft:
            first.mentions = first.mentions + draft.mentions
            first.form = "seen" if draft.form == "seen" else first.form
    return list(merged.values())

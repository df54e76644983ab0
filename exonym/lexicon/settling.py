"""Settling each draft's target: a phrase as a whole, or word by word."""

import math
from collections.abc import Sequence
from itertools import islice

from exonym.lexicon.consolidation import Draft
from exonym.lexicon.variants import written_forms
from exonym.morphology.affixes import FORMS_COMPARED
from exonym.morphology.agreement import base_phrase, must_agree
from exonym.morphology.base_forms import form_chances
from exonym.morphology.learning import Morphology
from exonym.morphology.options import Option
from exonym.morphology.paradigms import Paradigm
from exonym.morphology.proposing import may_publish
from exonym.scoring.scorer import Scorer
from exonym.text.case import fold_case

_SEEN_ADVANTAGE = 1.3  # an inferred form must be this much likelier than the best one seen


def choose_base_forms(drafts: Sequence[Draft], morphology: Morphology, scorer: Scorer) -> None:
    verdicts = form_chances(morphology, [p for draft in drafts for p in draft.paradigms], scorer)
    for draft in drafts:
        if draft.paradigms:
            own = list(islice(verdicts, len(draft.paradigms)))
            draft.inflects = 1 - morphology.sides[0].rate("", "stable")
            if not _settle_phrase(draft, morphology):
                _settle_words(draft, own, morphology)


def _settle_phrase(draft: Draft, morphology: Morphology) -> bool:
    """Put a translated phrase into its base form whole, if the language's rules can read it."""
    if len(draft.paradigms) < 2 or draft.paradigms[0].is_person:
        return False
    written = [text for text, _ in written_forms(draft.mentions).most_common(FORMS_COMPARED)]
    if any(mention.is_quoted for mention in draft.mentions):  # a title, which stands as it is
        return False
    knowledge = morphology.dictionary, morphology.source
    bases = {
        text: " ".join(base)
        for text in written
        if (base := base_phrase(fold_case(text).split(" "), draft.source, *knowledge))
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
    allowed = [
        [option for option in own if may_publish(morphology, paradigm, option, own[option])]
        for paradigm, own in zip(draft.paradigms, verdicts, strict=True)
    ]
    wanted = [max(own, key=own.__getitem__) for own in verdicts]
    best = [
        max(some or own, key=own.__getitem__) for some, own in zip(allowed, verdicts, strict=True)
    ]
    # Each word of a phrase that is altered is one more way to break its agreement.
    altered = len({option.form for option in best} - set(fold_case(draft.target).split(" ")))
    needed = _SEEN_ADVANTAGE ** max(altered, 1) * chance_of(draft.target)
    # A mix of words from several variants would not agree either.
    may_differ = draft.paradigms[0].is_person or any(option.is_inferred for option in best)
    words = fold_case(draft.target).split(" ")
    if not draft.paradigms[0].is_person and must_agree(words, draft.source, morphology.dictionary):
        may_differ = False
    if may_differ and all(allowed) and chance_of(" ".join(o.form for o in best)) > needed:
        columns = zip(*(text.split(" ") for text in written), strict=True)
        draft.target = " ".join(map(_respelled, best, columns))
        if draft.paradigms[0].english and draft.source[0].isupper() and draft.target.islower():
            draft.target = morphology.dictionary.language.spelling.capitalised(draft.target)
        draft.form = "inferred"
    elif [o.form for o in wanted] != fold_case(draft.target).split(" ") or _looks_inflected(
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

"""From mentions to draft entries: variants under a dictionary form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from exonym.lexicon.entries import Form
from exonym.lexicon.variants import by_source, by_stem, fullest_form, written_forms
from exonym.morphology.affixes import Paradigm
from exonym.morphology.dictionaries import Dictionary
from exonym.morphology.learning import Morphology, paradigms_of
from exonym.morphology.spellings import ordinary_spelling
from exonym.names.pair_hmm import PairHmm
from exonym.projection.mentions import Mention
from exonym.text.case import fold_case
from exonym.text.scripts import UNSPACED

_SENTENCES_FOR_VOCABULARY = 30_000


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


def merge_equal(drafts: Iterable[Draft]) -> list[Draft]:
    """Two groups of one name can arrive at the same base form."""
    merged: dict[tuple[str, str], Draft] = {}
    for draft in drafts:
        first = merged.setdefault((draft.source, fold_case(draft.target)), draft)
        if first is not draft:
            first.mentions = first.mentions + draft.mentions
            first.form = "seen" if draft.form == "seen" else first.form
    return list(merged.values())

"""From mentions to draft entries: variants under a dictionary form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from exonym.lexicon.entries import Form
from exonym.lexicon.variants import by_source, by_stem, fullest_form, written_forms
from exonym.morphology.dictionaries import Dictionary
from exonym.morphology.paradigms import Paradigm, match_sounds, paradigms_of
from exonym.morphology.spellings import ordinary_spelling
from exonym.names.pair_hmm import PairHmm
from exonym.projection.mentions import Mention
from exonym.tagging.source import SourceLanguage
from exonym.text.case import fold_case
from exonym.text.scripts import UNSPACED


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
    names: Iterable[Sequence[Mention]],
    dictionary: Dictionary,
    source: SourceLanguage,
    hmm: PairHmm | None,
) -> list[Draft]:
    drafts = []
    for mentions in names:
        for name, own in by_source(mentions, source.language).items():
            placed = [mention for mention in own if mention.target]
            for mention in placed:
                mention.spelled, mention.is_recased = ordinary_spelling(
                    mention, name, dictionary, source
                )
                mention.role = source.role(
                    mention.source_text, mention.source_start, mention.source_end
                )
            for group in by_stem(placed):
                draft = Draft(name, group, own, written_forms(group).most_common(1)[0][0])
                if any(UNSPACED.search(mention.target) for mention in group):
                    draft.target = fullest_form(group, dictionary.language)
                else:
                    draft.paradigms = paradigms_of(group)
                drafts.append(draft)
    if hmm:
        match_sounds(hmm, [(draft.source, draft.paradigms) for draft in drafts])
    return drafts


def merge_equal(drafts: Iterable[Draft]) -> list[Draft]:
    """Two groups of one name can arrive at the same base form."""
    merged: dict[tuple[str, str], Draft] = {}
    for draft in drafts:
        first = merged.setdefault((draft.source, fold_case(draft.target)), draft)
        if first is not draft:
            first.mentions = first.mentions + draft.mentions
            first.form = "seen" if draft.form == "seen" else first.form
    return list(merged.values())

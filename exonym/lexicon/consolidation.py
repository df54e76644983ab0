"""From mentions to draft entries: the variants of one name that share a stem."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from exonym.languages.language import Language
from exonym.lexicon.completion import complete_targets
from exonym.lexicon.entries import Form
from exonym.lexicon.variants import (
    AGREED,
    by_source,
    by_stem,
    fullest_form,
    is_headline,
    mark_strays,
    nouns_and_derived,
    without_strays,
    written_forms,
)
from exonym.morphology.affixes import Table
from exonym.morphology.dictionaries import Dictionary
from exonym.morphology.learning import count_words, learn_morphology
from exonym.morphology.paradigms import Paradigm, match_sounds, paradigms_of
from exonym.morphology.spellings import ordinary_spelling
from exonym.names.pair_hmm import PairHmm
from exonym.projection.mentions import Mention
from exonym.tagging.source import SourceLanguage
from exonym.text.case import fold_case
from exonym.text.scripts import UNSPACED

_MOSTLY_LOWER = 0.75  # an adjective has a capital where it opens a sentence


@dataclass
class Draft:
    """An entry in the making. `name_mentions` are all the mentions of its English name."""

    source: str
    mentions: list[Mention]
    name_mentions: list[Mention]
    target: str
    paradigms: list[Paradigm] = field(default_factory=list)  # none in a script without spaces
    is_derived: bool = False  # it is the adjective or the inhabitant of another draft
    form: Form = "seen"
    form_chance: float = 1.0

    @property
    def is_stray(self) -> bool:
        return all(mention.is_stray for mention in self.mentions)


def draft_entries(
    names: Iterable[Sequence[Mention]],
    dictionary: Dictionary,
    source: SourceLanguage,
    hmm: PairHmm | None,
) -> list[Draft]:
    drafts: list[Draft] = []
    for every in names:
        # A shard cannot know that York stands alone in another, so it places York in New York too.
        mentions = [mention for mention in every if not mention.is_within] or every
        for name, own in by_source(mentions, source.language).items():
            # In a line of capitals, US may be the pronoun.
            is_word = name.isupper() and source.is_ordinary(name)
            own = [m for m in own if not (is_word and is_headline(m))] or own
            placed = [mention for mention in own if mention.target]
            complete_targets(placed, dictionary, source)
            for mention in placed:
                mention.spelled, mention.is_recased = ordinary_spelling(
                    mention, name, dictionary, source
                )
                mention.role, mention.frame = source.role(
                    mention.source_text, mention.source_start, mention.source_end
                )
            mark_strays(placed)
            found = [
                draft
                for group in by_stem(placed)
                for draft in _drafts_of(name, group, own, dictionary.language)
            ]
            _mark_adjectives(found)
            drafts += found
    if hmm:
        match_sounds(hmm, [(draft.source, draft.paradigms) for draft in drafts])
    return drafts


def _drafts_of(
    name: str, group: list[Mention], name_mentions: list[Mention], language: Language
) -> Iterator[Draft]:
    if any(UNSPACED.search(mention.target) for mention in without_strays(group)):
        yield Draft(name, group, name_mentions, fullest_form(without_strays(group), language))
        return
    for is_derived, mentions in enumerate(nouns_and_derived(group, language)):
        if usual := without_strays(mentions):
            target = written_forms(usual).most_common(1)[0][0]
            paradigms = paradigms_of(usual)
            yield Draft(name, mentions, name_mentions, target, paradigms, bool(is_derived))


def _mark_adjectives(drafts: Sequence[Draft]) -> None:
    """An adjective may have another stem than its name, as American has beside US."""
    if drafts and len(drafts[0].mentions) >= AGREED and not drafts[0].target.islower():
        for draft in drafts[1:]:
            lower = sum(mention.spelled.islower() for mention in draft.mentions)
            is_lower = lower >= _MOSTLY_LOWER * len(draft.mentions)
            draft.is_derived |= is_lower and len(draft.paradigms) == 1


def merge_equal(drafts: Iterable[Draft]) -> list[Draft]:
    """Two groups of one name can arrive at the same dictionary form."""
    merged: dict[tuple[str, str], Draft] = {}
    for draft in drafts:
        first = merged.setdefault((draft.source, fold_case(draft.target)), draft)
        if first is not draft:
            first.mentions = first.mentions + draft.mentions
            first.form = "seen" if draft.form == "seen" else first.form
            first.form_chance = max(first.form_chance, draft.form_chance)
            first.is_derived &= draft.is_derived
    return list(merged.values())


def learn_from(drafts: Sequence[Draft], sentences: Iterable[str]) -> pa.Table:
    """The counts of a `Morphology`, from a sample's drafts and its translations."""
    owners: Table = defaultdict(dict)
    usual = [draft for draft in drafts if not draft.is_stray]
    for draft in usual:
        weight = sum(mention.overlap_chance for mention in draft.mentions)
        for mention in without_strays(draft.mentions):
            owners[fold_case(mention.spelled)][draft.source] = weight
    strays = (mention.target for draft in drafts for mention in draft.mentions if mention.is_stray)
    words = count_words(sentences) - count_words(strays)
    return learn_morphology([p for draft in usual for p in draft.paradigms], words, owners)

"""What speaks for a row: for its English as a name, and for its target as a translation."""

import math
from collections import Counter
from collections.abc import Iterable
from statistics import fmean

import regex

from exonym.lexicon import swaps
from exonym.lexicon.rows import RowEvidence, copied_neighbours, is_copy, logit, neighbours
from exonym.projection.mentions import Mention
from exonym.scoring.features import Feature
from exonym.tagging import OTHER_TYPE
from exonym.tagging.headlines import ends_as_sentence
from exonym.text.case import fold_case
from exonym.text.romanise import romanise

_STEM_LETTERS, _LONGEST_FUNCTION_WORD = 4, 3
_RARE_SIGN = 4  # a rare feature is scaled up, or weight decay would keep it from deciding
_NUMBER = regex.compile(r"\d+")
_ACRONYM = regex.compile(r" ?\(\p{Lu}{2}")


def _share(values: list[bool]) -> float:
    return fmean(values) if values else 0


def _best_span(r: RowEvidence) -> float:
    return logit(r.best(lambda mention: mention.chance)) / 4


def _ordinary(r: RowEvidence) -> float:
    if r.mentions[0].is_listed:  # the user says that these words are a name
        return 0
    known = r.source_language
    return fmean(known.is_ordinary(word) and not known.is_proper(word) for word in r.english)


def _has_capital_beside(text: str, start: int, end: int) -> bool:
    before, after = neighbours(text, start, end)
    return (before[:1].isupper() and start > len(before) + 1) or after[:1].isupper()


def _english_neighbours(mention: Mention) -> tuple[str, str]:
    return neighbours(mention.source_text, mention.source_start, mention.source_end)


def _word_before(mention: Mention) -> str:
    return "".join(mention.source_text[: mention.source_start].split()[-1:])


def _is_word_of(kind: str, r: RowEvidence, word: str) -> bool:
    return word.lower().rstrip(".") in r.source_language.language.words.get(kind, ())


def _is_nationality(r: RowEvidence) -> bool:
    return not r.mentions[0].is_person and r.source_language.is_nationality(r.source)


def _length_ratio(r: RowEvidence) -> float:
    return math.log((len(romanise(r.target)) + 3) / (len(r.source) + 3))


def _share_of_targets(r: RowEvidence) -> float:
    return r.distinct_contexts / (r.distinct_contexts + sum(count for _, count in r.rivals) + 1e-9)


def _is_within_rival(r: RowEvidence) -> bool:
    return any(
        count > r.distinct_contexts / 2 and fold_case(r.target)[:-1] in fold_case(other.target)
        for other, count in r.rivals
    )


def _same_neighbour(r: RowEvidence) -> float:
    """How much more often one word stands beside the target than beside the English."""

    def commonest_share(sides: Iterable[tuple[str, str]]) -> float:
        stems = Counter(
            (side, fold_case(word)[:_STEM_LETTERS])
            for words in sides
            for side, word in enumerate(words)
            if len(word) > _LONGEST_FUNCTION_WORD
        )
        return max(max(stems.values(), default=0) - 1, 0) / len(r.mentions)

    target = commonest_share(neighbours(m.target_text, m.start, m.end) for m in r.mentions)
    return 2 * max(target - commonest_share(map(_english_neighbours, r.mentions)), 0)


def _lead_over_rivals(r: RowEvidence) -> float:
    """In Zipf, how much more often the language writes this target than the commonest rival."""

    def frequency(target: str) -> float:
        return min(map(r.dictionary.frequency, fold_case(target).split(" ")))

    names = [other.target for other, _ in r.rivals if not other.target.islower()]
    return max(-2, min(frequency(r.target) - max(map(frequency, names)), 2)) if names else 0


def _is_tied(mention: Mention) -> bool:
    text = mention.source_text
    return "-" in (text[: mention.source_start][-1:], text[mention.source_end :][:1])


def _holds_a_rival(r: RowEvidence) -> bool:
    return any(
        count > r.distinct_contexts and fold_case(other.target)[:-1] in fold_case(r.target)
        for other, count in r.rivals
    )


F = Feature[RowEvidence]
_SHARED = [
    F("copy", "Names are often left as they are.", lambda r: r.is_copy),
    F("likeness", "A name's translation is often spelled much like it.", lambda r: r.likeness),
    F("sound", "A name's translation often sounds like it.",
      lambda r: r.best(lambda m: m.phonetic)),
    F("ordinary English", "Ordinary words are translated, rightly or wrongly.", _ordinary),
    F("one word", "One word has no edges to get wrong, and less to go on.",
      lambda r: len(r.english) == 1),
    F("words", "Long names go wrong in more ways.", lambda r: math.log(len(r.english))),
    F("person", "People's names are transliterated.", lambda r: r.mean(lambda m: m.is_person)),
    F("place", "Places have exonyms.", lambda r: r.mean(lambda m: m.kind == "LOC")),
    F("acronym", "An acronym is copied, replaced or spelled out.", lambda r: r.source.isupper()),
    F("distinct contexts", "A pair that recurs among other words is no accident.",
      lambda r: min(math.log1p(r.distinct_contexts), 4) / 2),
    F("name", "The English was surely taken for a name.", lambda r: logit(r.name_chance) / 3),
    F("lost its capital", "A target in lower case is an ordinary word, or an adjective.",
      lambda r: r.target[0].islower() and not r.source[0].islower()),
    F("capital in mid-sentence", "A translator who gives it a capital takes it for a name.",
      lambda r: r.mean(lambda m: m.start > 1 and m.target[0].isupper()) * bool(r.new_words)),
    F("no case", "In a script without case, capitals say nothing.",
      lambda r: r.target.lower() == r.target.upper()),
    F("quoted", "Quotes mark a whole title.", lambda r: r.mean(lambda m: m.is_quoted)),
    F("ordinary target", "The dictionary has the target's words only in lower case.",
      lambda r: _share([swaps.is_common(r, word) for word in r.new_words])
      * (not r.mentions[0].is_listed)),
    F("proper target", "The dictionary has the target's words as names.",
      lambda r: _share([bool(r.dictionary.lemmas(word).proper) for word in r.words])),
    F("in prose", "Lists and menus are often translated by machine.",
      lambda r: r.mean(lambda m: ends_as_sentence(m.source_text))),
    F("share of targets", "The name has no better target.", _share_of_targets),
]  # fmt: skip

# These are measured on the name's leading row, and hold for all of its rows.
NAME_FEATURES = [
    *_SHARED,
    F("best span", "One sure pair of edges is enough.", _best_span),
    F("copied capital beside", "The translation keeps it together with a capitalised neighbour.",
      lambda r: r.mean(lambda m: any(not w.islower() for w in copied_neighbours(m)))),
    F("never alone", "Every mention is copied along with a capitalised neighbour.",
      lambda r: all(any(not w.islower() for w in copied_neighbours(m)) for m in r.mentions)),
    F("capital beside", "Words that always stand beside other capitals are a fragment.",
      lambda r: r.share_of_name(
          lambda m: _has_capital_beside(m.source_text, m.source_start, m.source_end)) ** 2),
    F("copied line", "A line that is left in English says nothing of its words.",
      lambda r: r.mean(lambda m: any(w.islower() for w in copied_neighbours(m)))),
    F("tied", "A hyphen may tie it into a longer name.", lambda r: r.share_of_name(_is_tied)),
    F("acronym follows", "A name is often followed by its acronym, in brackets.",
      lambda r: r.best(lambda m: bool(_ACRONYM.match(m.source_text, m.source_end)))),
    F("organisation", "A body's name is made of ordinary words, and is translated.",
      lambda r: r.mean(lambda m: m.kind == "ORG")),
    F("holds its kind", "A word such as Ministry or Cup makes a name of the others.",
      lambda r: len(r.english) > 1 and any(_is_word_of("heads", r, word) for word in r.english)),
    F("only its kind", "A word such as Bank or State is no name by itself.",
      lambda r: _RARE_SIGN * all(_is_word_of("heads", r, word) for word in r.english)),
    F("after a title", "The word after Mr or Senator is a name, and no fragment.",
      lambda r: _RARE_SIGN * r.best(lambda m: _is_word_of("honorifics", r, _word_before(m)))),
    F("after the", "The name of a body follows `the`, and a heading does not.",
      lambda r: r.share_of_name(lambda m: _is_word_of("articles", r, _english_neighbours(m)[0]))),
    F("short", "A few letters are often a unit or a format.", lambda r: len(r.source) <= 4),
    F("other type", "The tagger gives terms and nationalities its other type.",
      lambda r: r.mean(lambda m: m.kind == OTHER_TYPE)),
    F("proper noun", "The English dictionary has its words as proper nouns.",
      lambda r: fmean(map(r.source_language.is_proper, r.english))),
    F("common in English", "A very common word is seldom a name.",
      lambda r: min(map(r.source_language.frequency, r.english)) / 4),
    F("partly copied", "A heading has a name in it, and other words.",
      lambda r: 0 < len(r.new_words) < len(r.words)),
    F("mentions of the name", "Boilerplate recurs, and so do real names.",
      lambda r: min(math.log(len(r.draft.name_mentions)), 4) / 2),
    F("nationality", "A nationality is no name.", lambda r: _RARE_SIGN * _is_nationality(r)),
    F("translated in lower case", "Most languages write a nationality or a term in lower case.",
      lambda r: r.share_of_name(lambda m: m.spelled.islower() and not m.english.islower())),
    F("after an article", "An adjective or a common noun follows `a`.",
      lambda r: r.share_of_name(lambda m: _is_word_of("indefinite", r, _english_neighbours(m)[0]))),
    F("title", "A title is no name.",
      lambda r: _RARE_SIGN * all(_is_word_of("honorifics", r, word) for word in r.english)),
    F("holds a title", "A title is no part of a person's name.",
      lambda r: any(_is_word_of("honorifics", r, word) for word in r.english[:-1])),
    F("calendar", "Days and months are no names.",
      lambda r: any(_is_word_of("calendar", r, word) for word in r.english)),
]  # fmt: skip

PAIR_FEATURES = [
    *_SHARED,
    F("best span", "One sure pair of edges is enough, unless they hold another name.",
      lambda r: 0 if r.distinct_contexts < 2 and swaps.has_foreign_name(r) else _best_span(r)),
    F("mean overlap", "The name is at these places.", lambda r: r.mean(lambda m: m.overlap_chance)),
    F("best overlap", "One sure place is enough.",
      lambda r: logit(r.best(lambda m: m.overlap_chance)) / 4),
    F("mean span", "The edges are sure throughout.", lambda r: r.mean(lambda m: m.chance)),
    F("share of mentions", "Most of the name's sentences hold this target.",
      lambda r: math.log(len(r.draft.mentions) / (len(r.draft.name_mentions) - r.derived)) / 2),
    F("within a rival", "It is a fragment of another target.", _is_within_rival),
    F("same neighbour", "A word that always stands beside the target may belong to it.",
      _same_neighbour),
    F("holds a rival", "It is a commoner target with a neighbouring word.", _holds_a_rival),
    F("rival is a copy", "A name that is copied elsewhere may be mistranslated here.",
      lambda r: any(is_copy(other) and count > 0.5 for other, count in r.rivals)),
    F("copy beside a translation", "A name that is translated elsewhere was left in English here.",
      lambda r: r.is_copy * (1 - _share_of_targets(r))),
    F("has rivals", "Where the name has other targets, the share of each counts.",
      lambda r: bool(r.rivals)),
    F("known in its language", "An exonym is a word that the language often writes.",
      lambda r: min(map(r.dictionary.frequency, r.words)) / 4 * (r.likeness < swaps.UNLIKE)),
    F("commoner than its rivals", "Of a place's targets, the language's own is the commonest.",
      lambda r: _lead_over_rivals(r) * r.mean(lambda m: m.kind == "LOC") / 2),
    F("lone adjective", "An adjective alone is the front of a longer name.",
      lambda r: len(r.words) == 1 and not r.mentions[0].is_person
      and r.dictionary.language.inflection.is_derived(r.words[0])),
    F("cosine", "The encoder finds the two alike.", lambda r: r.best(lambda m: m.cosine)),
    F("encoded", "The cosine is zero where the encoder did not read the name.",
      lambda r: r.best(lambda m: m.cosine) > 0),
    F("recurs with the name", "The name's other sentences hold these words.",
      lambda r: r.mean(lambda m: m.recurrence)),
    F("parallel", "The sentences are translations.", lambda r: r.best(lambda m: m.parallel)),
    F("another name's", "The corpus uses this target for another name.",
      lambda r: _RARE_SIGN * swaps.other_owner(r)),
    F("nearer name", "Another name is spelled more like this target.", swaps.nearer_name),
    F("known in English", "English knows the target as a name of its own.",
      swaps.name_known_in_english),
    F("foreign to the language", "An exonym is commoner in its own language than in English.",
      swaps.foreignness),
    F("foreign name", "A name unlike the English stands here, and is too rare for an exonym.",
      lambda r: _RARE_SIGN * swaps.has_foreign_name(r)),
    F("known as it is", "The language writes the English name more than this target.",
      swaps.copy_lead),
    F("unmatched name", "A word that cannot be translated is missing.", swaps.has_unmatched_name),
    F("fame of the unmatched", "Only a well-known name has an exonym.", swaps.unmatched_fame),
    F("least alike English word", "Each English word has its match.",
      lambda r: min(r.english_likeness)),
    F("least alike target word", "Each word of the target has its match.",
      lambda r: min(r.target_likeness)),
    F("numbers differ", "Other numbers mean another model, or another year.",
      lambda r: _NUMBER.findall(r.source) != _NUMBER.findall(r.target)),
    F("longer", "A translation is about as long as its name.", lambda r: max(_length_ratio(r), 0)),
    F("shorter", "A short translation is a fragment.", lambda r: max(-_length_ratio(r), 0)),
    F("capital beside the target", "A target beside another capital may be cut short.",
      lambda r: r.mean(lambda m: _has_capital_beside(m.target_text, m.start, m.end))),
]  # fmt: skip

"""The features that say whether a candidate span is one whole name."""

import numpy as np

from exonym.corpus.bitext import is_person
from exonym.scoring.features import Feature
from exonym.tagging import english
from exonym.tagging.candidate_spans import CandidateSpans
from exonym.tagging.excerpts import MOST_SEEN
from exonym.tagging.headlines import ends_as_sentence
from exonym.tagging.runs import CONNECTOR, LOWER, NUMBER, PARTICLE, POSSESSIVE, TAIL, TIE
from exonym.text.arrays import Flags, Floats

_PLACES, _BODIES = ("LOC", "GPE"), ("ORG",)
_PRIOR_SENTENCES, _USUAL_PROSE = 10, 0.8  # a tiny corpus is taken to be ordinary text


def _is_prose(s: CandidateSpans) -> Flags:
    """Whether each sentence ends in a full stop or the like, and has lower-case words."""
    lower = np.bincount(s.side.sentence_of, s.is_kind(LOWER), len(s.side.texts))
    ends = list(map(ends_as_sentence, s.side.texts))
    return np.asarray(np.array(ends) & (lower >= 2))


def _prose_share(s: CandidateSpans) -> float:
    is_prose = _is_prose(s)
    return float(is_prose.sum() + _PRIOR_SENTENCES * _USUAL_PROSE) / (
        len(is_prose) + _PRIOR_SENTENCES
    )


def _other_capitals(s: CandidateSpans) -> Floats:
    """The share of the sentence's ordinary words that have a capital, outside the span."""
    plain = s.each(lambda w: english.is_ordinary(w) and w.lower() not in english.FUNCTION_WORDS)
    plain *= ~s.runs.opens
    capital = plain * s.is_capital
    return (s.in_sentence(capital) - s.within(capital)) / (
        s.in_sentence(plain) - s.within(plain) + 1
    )


def _linked(s: CandidateSpans, words: tuple[str, ...], is_after: bool) -> Floats:
    """Whether one of `words` leads on to more of the run."""
    if is_after:
        return np.asarray(s.after(s.is_in(words)) * (s.end + 1 < s.run_end))
    before = s.before(s.is_in(words)) + s.before(s.is_in(words), 2) * s.before(s.is_in(("the",)))
    return np.asarray(before * (s.start - 1 > s.run_start))


def _repeats(s: CandidateSpans) -> list[bool]:
    words = ([word for word in text.split() if word[0].isupper()] for text in s.texts)
    return [len(set(own)) < len(own) for own in words]


def _is_other_type(s: CandidateSpans) -> Floats:
    return s.by_tag(lambda tag: not is_person(tag.type) and tag.type not in _PLACES + _BODIES)


def _only_ordinary(word: str) -> bool:
    return english.is_ordinary(word) and not english.is_proper(word)


def _is_unknown(word: str) -> bool:
    return not english.is_ordinary(word) and not english.is_proper(word)


def _is_well_known(word: str) -> bool:
    return english.is_proper(word) and not english.is_ordinary(word)


def _stands_alone(s: CandidateSpans) -> Floats:
    """The counts of casing are a sample's, which lacks most of a large corpus's names."""
    own = (s.start == s.run_start) & (s.end == s.run_end)
    elsewhere = np.maximum([s.casing.runs[text] for text in s.texts], own * s.run_seen) - own
    return np.asarray(np.log1p(elsewhere.clip(0, MOST_SEEN)) / 2)


F = Feature[CandidateSpans]
_PREPOSITIONS = tuple(english.CONNECTORS - english.PARTICLES - {"of", "and", "the"})
NAME_FEATURES = [
    # The tagger.
    F("leaning", "The tagger takes the words for a name.", lambda s: s.mean(s.entity_probability)),
    F("least leaning", "The tagger takes every word of a real name for part of one.",
      lambda s: -s.most(-s.entity_probability)),
    F("most leaning", "Even a faint sign from the tagger on one word speaks for a name.",
      lambda s: np.log(s.most(s.entity_probability) + 0.005) / 3),
    F("first leaning", "A first word that the tagger rejects is no part of the name.",
      lambda s: s.entity_probability[s.start]),
    F("last leaning", "A last word that the tagger rejects is no part of the name.",
      lambda s: s.entity_probability[s.last]),
    F("leaning before", "If the tagger marks the word before, the name starts earlier.",
      lambda s: s.before(s.entity_probability)),
    F("leaning after", "If the tagger marks the word after, the name goes on.",
      lambda s: s.after(s.entity_probability)),
    F("leaning on links", "A linking word that the tagger marks lies inside one name.",
      lambda s: s.within(s.entity_probability * ~s.is_capital) / (s.within(~s.is_capital) + 0.01)),
    F("rejected link", "A linking word that the tagger rejects may separate two names.",
      lambda s: s.within((1 - s.entity_probability) * ~s.is_capital).clip(max=2)),
    F("one tag", "A span with the tagger's own edges is often a whole name.",
      lambda s: s.is_one_tag),
    F("sure tag", "The tagger's edges count for more when it is confident.",
      lambda s: s.is_one_tag * s.by_tag(lambda tag: tag.confidence**4)[s.start]),
    F("starts a tag", "A name often starts where a tag does.", lambda s: s.starts_tag[s.start]),
    F("ends a tag", "A name often ends where a tag does.", lambda s: s.ends_tag),
    F("starts inside a tag", "A span that starts inside a tag is often a fragment.",
      lambda s: s.continues_tag[s.start]),
    F("ends inside a tag", "A span that ends inside a tag is often a fragment.",
      lambda s: s.after(s.continues_tag)),
    F("several tags", "A span with several tags may hold several names.",
      lambda s: (s.within(s.starts_tag) - 1).clip(0, 2)),
    F("well known", "A proper noun alone is a name wherever it stands.",
      lambda s: s.each(_is_well_known)[s.start] * (s.words == 1)),
    F("person", "The tagger is surest of people.",
      lambda s: s.mean(s.by_tag(lambda tag: is_person(tag.type)))),
    F("ends in a person", "What stands before a person is a title or a role.",
      lambda s: (p := s.by_tag(lambda tag: is_person(tag.type)))[s.last] * (1 - p[s.start])),
    F("person after", "A span just before a person is often a title or a role.",
      lambda s: s.after(s.by_tag(lambda tag: is_person(tag.type)))),
    F("place", "The tagger is usually right about places.",
      lambda s: s.mean(s.by_tag(lambda tag: tag.type in _PLACES))),
    F("organisation", "The tagger often mistakes a heading for an organisation.",
      lambda s: s.mean(s.by_tag(lambda tag: tag.type in _BODIES))),
    F("other type", "The tagger's other types mix titles with nationalities.",
      lambda s: s.mean(_is_other_type(s))),
    # The shape.
    F("one word", "Single words are the most in doubt.", lambda s: s.words == 1),
    F("words", "A long span is seldom one name.", lambda s: np.log(s.words)),
    F("starts the run", "A name usually starts where the capitals start.",
      lambda s: s.start == s.run_start),
    F("ends the run", "A name usually ends where the capitals end.", lambda s: s.end == s.run_end),
    F("whole run", "A whole run of capitals is often one name.",
      lambda s: (s.start == s.run_start) & (s.end == s.run_end)),
    F("capital before", "A capital just before the span suggests a longer name.",
      lambda s: s.before(s.is_capital & ~s.runs.opens)),
    F("capital after", "A capital just after the span suggests a longer name.",
      lambda s: s.after(s.is_capital)),
    F("number after", "A number after a product or a sequel belongs to its name.",
      lambda s: s.after(s.is_kind(NUMBER))),
    F("tied before", "A hyphen, dot or & before the span ties it into a longer name.",
      lambda s: s.before(s.is_kind(TIE))),
    F("tied after", "A hyphen, dot or & after the span ties it into a longer name.",
      lambda s: s.after(s.is_kind(TIE)) * s.after(s.is_capital, 2)),
    *(F(f"{name} {edge}", "Some links go on into the same name more often than others.",
        lambda s, words=words, edge=edge: _linked(s, words, edge == "after"))  # type: ignore[misc]
      for name, words in (("of", ("of", *english.PARTICLES)), ("and", ("and",)),
                          ("preposition", _PREPOSITIONS), ("colon", (":", "–", "-")),
                          ("possessive", ("'s", "’s")))
      for edge in ("before", "after")),
    *(F(f"holds {name}", "Some links stand inside a name more often than others.",
        lambda s, words=words: s.within(s.is_in(words) * ~s.is_capital).clip(max=2))  # type: ignore[misc]
      for name, words in (("of", ("of",)), ("and", ("and", "or")), ("preposition", _PREPOSITIONS),
                          ("comma", (",",)), ("colon", (":", "–")), ("slash", ("/",)),
                          ("possessive", ("'s", "’s")))),
    F("holds a dash", "A dash between spaces separates the parts of a heading.",
      lambda s: s.holds(s.is_in(("-",)) * ~s.is_kind(TIE))),
    F("holds lower case", "Only a quoted title holds ordinary lower-case words.",
      lambda s: s.holds(s.is_kind(LOWER))),
    F("ends in a possessive", "A final 's is seldom part of the name.",
      lambda s: s.is_kind(POSSESSIVE)[s.end - 1]),
    F("ends in a tail", "Ki-moon is a name, and London-based is not.",
      lambda s: s.is_kind(TAIL)[s.end - 1]),
    F("starts with a number", "A number in front is usually a count or a year.",
      lambda s: s.is_kind(NUMBER)[s.start]),
    F("starts with a particle", "A name may start with a particle, as al-Assad does.",
      lambda s: s.is_kind(PARTICLE)[s.start]),
    F("ends in a number", "A name may end in a number, as Apollo 11 does.",
      lambda s: s.is_kind(NUMBER)[s.last]),
    F("loose number", "A number after a linking word is usually a date or an amount.",
      lambda s: s.holds(s.is_kind(NUMBER) & ~np.roll(s.is_capital | s.is_kind(TIE), 1))),
    F("opening article", "An article that opens a sentence is seldom part of the name.",
      lambda s: s.has_article & s.runs.opens[s.start]),
    F("own article", "A capitalised article in mid-sentence belongs to a title.",
      lambda s: s.has_article & ~s.runs.opens[s.start]),
    F("own article before", "A title includes the capitalised article before it.",
      lambda s: s.before(s.is_in(english.ARTICLES) * s.is_capital * ~s.runs.opens)),
    F("the before", "Names of institutions often follow `the`.",
      lambda s: s.before(s.is_in(("the",)))),
    F("connector before", "Names follow prepositions.", lambda s: s.before(s.is_kind(CONNECTOR))),
    F("all capitals", "An acronym is often a technical term and no name.",
      lambda s: s.mean(s.each(str.isupper))),
    F("inner capital", "A capital inside a word marks a brand, such as eBay.",
      lambda s: s.holds(s.each(lambda w: w[1:] != w[1:].lower() and not w.isupper()))),
    F("short", "Two or three letters are often a unit of measure.",
      lambda s: [len(t) < 4 for t in s.texts]),
    F("quoted", "Titles often stand in quotes.", lambda s: s.is_quoted),
    F("repeats a word", "A repeated word shows that a heading ran into its text.", _repeats),
    # The words.
    F("ordinary words", "Words that the dictionary has only in lower case are seldom names.",
      lambda s: s.mean(s.each(_only_ordinary))),
    F("only ordinary words", "A span of only ordinary words is often a heading.",
      lambda s: s.mean(s.each(_only_ordinary)) == 1),
    F("first is ordinary", "An ordinary first word may lie outside the name.",
      lambda s: s.each(_only_ordinary)[s.start]),
    F("last is ordinary", "An ordinary last word may lie outside the name.",
      lambda s: s.each(_only_ordinary)[s.last]),
    F("ordinary before", "An ordinary word before the span seldom belongs to the name.",
      lambda s: s.before(s.each(_only_ordinary) * s.is_capital)),
    F("unknown words", "A word in no dictionary is a name.", lambda s: s.mean(s.each(_is_unknown))),
    F("rarest word", "A rare word is often a name.", lambda s: -s.most(-s.each(english.zipf)) / 4),
    F("commonest word", "Common words with capitals are often items of a menu.",
      lambda s: s.most(s.each(english.zipf)) / 4),
    F("function word", "A capitalised function word is a sign of a heading.",
      lambda s: s.holds(s.is_in(english.FUNCTION_WORDS - english.ARTICLES) * s.is_capital)),
    F("language", "Languages and nationalities are no names.",
      lambda s: s.each(english.is_language)[s.last]),
    F("nationality", "A nationality shows in its ending and in the tagger's other type.",
      lambda s: (s.each(english.looks_like_nationality) * _is_other_type(s))[s.last]),
    F("listed nationality", "A nationality is no name, though a few are surnames too.",
      lambda s: s.each(english.is_nationality)[s.last]),
    F("calendar", "Days and months are no names.", lambda s: s.holds(s.is_in(english.CALENDAR))),
    F("honorific", "An honorific such as Mr is no part of a name.",
      lambda s: s.holds(s.is_in(english.HONORIFICS))),
    F("head first", "A name may start with its kind, as Hotel Adlon does.",
      lambda s: s.is_in(english.HEADS)[s.start] * (s.words > 1)),
    F("head last", "A name may end with its kind, as Emmy Award does.",
      lambda s: s.is_in(english.HEADS)[s.last] * (s.words > 1)),
    F("holds a head", "A name may hold its kind, as State Museum of Art does.",
      lambda s: s.holds(s.is_in(english.HEADS))),
    F("head after", "A word such as Award after the span belongs to the name.",
      lambda s: s.after(s.is_in(english.HEADS) * s.is_capital)),
    F("introduced", "A word such as `novel` often stands beside a title.",
      lambda s: s.before(i := s.is_in(english.INTRODUCERS) * ~s.is_capital) + s.after(i) > 0),
    # The sentence and the corpus.
    F("prose", "In a real sentence, capitals mean names.", lambda s: _is_prose(s)[s.sentence]),
    F("other capitals", "Capitals say little where most ordinary words have one.", _other_capitals),
    F("share of the line", "A span that fills its line is often a heading.",
      lambda s: s.words / s.in_sentence(s.is_word)),
    F("written in lower case", "Words that the corpus mostly writes in lower case are no names.",
      lambda s: s.mean(s.each(s.casing.lower_share))),
    F("all written in lower case", "A name has some word that is seldom in lower case.",
      lambda s: -s.most(-s.each(s.casing.lower_share))),
    F("stands alone", "A span that is a whole run of capitals elsewhere is often a name.",
      _stands_alone),
    F("corpus is prose", "Capitals can be trusted in a corpus of whole sentences.", _prose_share),
]  # fmt: skip

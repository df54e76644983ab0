"""What is known of English words, apart from any corpus."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

import langcodes
from rapidfuzz import process
from rapidfuzz.distance import Indel

from exonym.languages.language import Language, load_language
from exonym.languages.pair import ENGLISH
from exonym.languages.word_lists import frequencies, lemma_table

LANGUAGE = load_language(ENGLISH)
ARTICLES, PARTICLES, CALENDAR, HONORIFICS, HEADS, INTRODUCERS = (
    LANGUAGE.words[kind]
    for kind in ("articles", "particles", "calendar", "honorifics", "heads", "introducers")
)
FORMS_OF_ADDRESS = LANGUAGE.words["forms_of_address"]
CONNECTORS = ARTICLES | PARTICLES | LANGUAGE.words["connectors"]
FUNCTION_WORDS = (CONNECTORS - PARTICLES) | LANGUAGE.words["other_function_words"]
_NATIONALITY = re.compile(r"\w{2,}(ians?|eans?|[cnrb]ans?|ese|ish|[nlqdt]is?|ic)$")
_LOCATIVE = re.compile(r"\b(?i:in|near|across|throughout|outside|(?P<article>the)) $")
_NEXT_WORD = re.compile(r"[ -](\w+)")
_CHECKED_WORD = re.compile(r"(?<![\w.@/-])[^\W\d_]{4,}(?![\w@/-])")
WORD_COUNTS = ("lower-case words", "English words", "lines with a capital")
_COMMON_WORDS, _NEAR = 50_000, 0.7
_LEAST_CHECKED, _LEAST_ENGLISH = 40, 0.6


def zipf(word: str) -> float:
    known = frequencies(LANGUAGE)
    return known(word) if known else 0.0


@lru_cache(maxsize=100_000)
def is_ordinary(word: str) -> bool:
    """Whether the dictionary has the word in lower case."""
    return word.lower() in FUNCTION_WORDS or lemma_table(LANGUAGE).get(word.lower(), "").islower()


@lru_cache(maxsize=100_000)
def is_proper(word: str) -> bool:
    """Whether the dictionary has it with a capital. It has Turkey both ways."""
    return lemma_table(LANGUAGE).get(word.capitalize(), "")[:1].isupper()


def stands_as_place(sentence: str, start: int, end: int) -> bool:
    """As places often do, and people seldom: `in Oslo`, or `the Volga` with no noun after it."""
    if not (before := _LOCATIVE.search(sentence, max(0, start - 12), start)):
        return False
    after = _NEXT_WORD.match(sentence, end)
    return not before["article"] or not after or after[1] in FUNCTION_WORDS


def is_nationality(word: str) -> bool:
    return not LANGUAGE.words["nationalities"].isdisjoint(
        (word.lower(), word.lower().removesuffix("s"))
    )


@lru_cache(maxsize=100_000)
def nearest_name(spelling: str) -> float:
    """How like the spelling the nearest well-known name is, or 0 if none is near.

    Those are the common words of English text that the dictionary lacks, or has with a capital.
    """
    near = process.extract(
        spelling,
        _common_words().get(spelling[:1], ()),
        scorer=Indel.normalized_similarity,
        score_cutoff=_NEAR,
        limit=None,
    )
    return next((like for word, like, _ in near if is_proper(word) or not is_ordinary(word)), 0.0)


@cache
def _common_words() -> dict[str, list[str]]:
    """By their first letter."""
    from wordfreq import top_n_list

    words = defaultdict(list)
    for word in top_n_list(LANGUAGE.word_lists.frequencies, _COMMON_WORDS, ascii_only=True):
        if len(word) > 3:
            words[word[0]].append(word)
    return words


def looks_like_nationality(word: str) -> bool:
    return bool(_NATIONALITY.match(word.lower()))


@lru_cache(maxsize=100_000)
def is_language(word: str) -> bool:
    """Whether the word names a language. Most such words are nationalities too."""
    return word.lower().removesuffix("s") in _language_names() or word.lower() in _language_names()


@cache
def _language_names() -> frozenset[str]:
    letters = "abcdefghijklmnopqrstuvwxyz"
    codes = (langcodes.Language.make(a + b) for a in letters for b in letters)
    return frozenset(code.language_name().lower() for code in codes if code.is_valid())


def count_english(source: Language, texts: Iterable[str]) -> Counter[str]:
    """The `WORD_COUNTS`, which show whether a text is English as the tagger needs it."""
    lines = list(texts) if source.code == ENGLISH else []
    words = [word for text in lines for word in _CHECKED_WORD.findall(text) if word == word.lower()]
    counts = len(words), sum(map(is_ordinary, words)), sum(text != text.lower() for text in lines)
    return Counter(dict(zip(WORD_COUNTS, counts, strict=True)))


def english_warnings(counts: Counter[str], needs_capitals: bool = True) -> list[str]:
    checked, english, with_capitals = (counts[kind] for kind in WORD_COUNTS)
    if checked >= _LEAST_CHECKED and english < _LEAST_ENGLISH * checked:
        return [
            f"The English side does not look like English: only {english / checked:.0%} of its "
            "ordinary words are. Check the files' names, or --columns."
        ]
    if needs_capitals and checked and not with_capitals:
        return [
            "The English side has no capitals, by which names are found. Mine the text as it "
            "was before it was lower-cased, or list the names with --names."
        ]
    return []

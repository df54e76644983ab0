"""What is known of English words, apart from any corpus."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

import langcodes

from exonym.text.languages import ENGLISH
from exonym.text.word_lists import frequencies, lemma_table


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("the a an")
# These may also open a name: al-Assad, van Gogh.
PARTICLES = _words("al el bin ibn de del della der den di da dos du van von la le ter")
CONNECTORS = (
    ARTICLES
    | PARTICLES
    | _words(
        "of and for in on at to with from by or upon as into over under without about against "
        "between through v vs y e et des do das am im und zu sur en na nad"
    )
)
FUNCTION_WORDS = (CONNECTORS - PARTICLES) | _words(
    "i you he she it we they me him her us them my your his its our their this that these those "
    "there here who whom whose what which when where why how is are was were be been has have had "
    "does did can could would should shall must but if so not no yes all any some each every "
    "both after before during since while because although though however also then than now"
)
CALENDAR = _words(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may "
    "june july august september october november december mon tue wed thu fri sat sun jan feb mar "
    "apr jun jul aug sep sept oct nov dec"
)
HONORIFICS = _words(
    "mr mrs ms miss dr prof professor sir dame lord lady president minister prime secretary "
    "senator sen rep gov governor mayor chancellor judge justice chairman director chief ceo "
    "general gen col colonel captain capt lt sgt officer ambassador commissioner spokesman "
    "deputy vice rev father pope bishop coach attorney"
)
# The ordinary word at the head of a name: Heathrow Airport, Museum of Modern Art.
HEADS = _words(
    "abbey academy act agency agreement airlines airport airways army association authority "
    "avenue award awards bank basilica battle bay beach board bridge building bureau canal castle "
    "cathedral center centre championship channel chapel church city club coast college "
    "commission committee company conference congress convention corp corporation council county "
    "court cup department district empire fair federation festival force fort forum foundation "
    "fund gallery games garden gardens gate gmbh group gulf hall harbour hospital hostel hotel "
    "house inc inn institute island islands kingdom lake league library llc ltd mall market "
    "ministry monastery mosque mount mountain mountains museum national ocean office opera "
    "orchestra organisation organization palace park parliament party plaza port prize province "
    "region republic resort river road school sea society square stadium state station street "
    "temple theater theatre tower treaty union university valley villa war"
)
# Words that stand beside a name and say what it is: the novel Emma, the Alien films.
INTRODUCERS = _words(
    "album anime app artwork ballet band book brand called comic documentary drama entitled "
    "episode film franchise game magazine manga movie musical named newspaper novel opera "
    "painting play poem saga series show sitcom song story titled trilogy"
)
_NATIONALITY = re.compile(r"\w{2,}(ians?|eans?|[cnrb]ans?|ese|ish|[nlqdt]is?|ic)$")
_CHECKED_WORD = re.compile(r"(?<![\w.@/-])[^\W\d_]{4,}(?![\w@/-])")
WORD_COUNTS = ("lower-case words", "English words", "lines with a capital")
_LEAST_CHECKED, _LEAST_ENGLISH = 40, 0.6


def zipf(word: str) -> float:
    known = frequencies(ENGLISH)
    return known(word) if known else 0.0


@lru_cache(maxsize=100_000)
def is_ordinary(word: str) -> bool:
    """Whether the dictionary has the word in lower case."""
    return word.lower() in FUNCTION_WORDS or lemma_table(ENGLISH).get(word.lower(), "").islower()


@lru_cache(maxsize=100_000)
def is_proper(word: str) -> bool:
    """Whether the dictionary has it with a capital. It has Turkey both ways."""
    return lemma_table(ENGLISH).get(word.capitalize(), "")[:1].isupper()


def looks_like_nationality(word: str) -> bool:
    return bool(_NATIONALITY.match(word.lower()))


@lru_cache(maxsize=100_000)
def is_language(word: str) -> bool:
    """Most of these are nationalities too."""
    return word.lower().removesuffix("s") in _language_names() or word.lower() in _language_names()


@cache
def _language_names() -> frozenset[str]:
    letters = "abcdefghijklmnopqrstuvwxyz"
    codes = (langcodes.Language.make(a + b) for a in letters for b in letters)
    return frozenset(code.language_name().lower() for code in codes if code.is_valid())


def count_english(texts: Iterable[str]) -> Counter[str]:
    """The `WORD_COUNTS`, which show whether a text is English as the tagger needs it."""
    lines = list(texts)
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

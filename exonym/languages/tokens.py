"""Word breaking for any script. A token is a pair of character offsets."""

import regex
from icu4py.breakers import WordBreaker

from exonym.languages.language import Language
from exonym.languages.spelling import compiled
from exonym.text.scripts import UNSPACED_LETTER

_GLUED = regex.compile(r"(?<=\p{Ll}{2})[.:](?=\p{Lu}\p{Ll})")
# No name starts or ends inside a syllable: at a stacked or silenced consonant, after a vowel that
# is written first, or before one that follows. A Tibetan syllable runs up to its tsheg.
_IN_SYLLABLE = (
    r"\p{M}|(?<=[\p{InSC=Invisible_Stacker}\p{Logical_Order_Exception}])\p{L}"
    r"|\p{InSC=Consonant}\p{InSC=Tone_Mark}?[\p{InSC=Pure_Killer}\p{InSC=Consonant_Killer}]"
    r"|(?!\p{Logical_Order_Exception})\p{InSC=Vowel_Dependent}"
    r"|(?<=[\p{L}\p{M}])(?<=\p{Tibetan})(?:\p{L}|\N{TIBETAN MARK INTERSYLLABIC TSHEG})"
)
_ATOM = regex.compile(rf"{UNSPACED_LETTER}(?:{_IN_SYLLABLE})*|(?:(?!{UNSPACED_LETTER}).)+")


def tokenise_crawled(text: str, language: Language) -> list[int]:
    """A token such as `England.Was` is cut in three, since crawled text loses spaces."""
    bounds = tokenise(_GLUED.sub("|", text), language)
    if pattern := language.spelling.no_break_before:
        touching = set(bounds[::2]) & set(bounds[1::2])  # a space between two tokens stays a break
        joined = touching & {found.start() for found in compiled(pattern).finditer(text)}
        return [edge for edge in bounds if edge not in joined]
    return bounds


def atom_bounds(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """A token's syllables, where its script has no spaces, and otherwise the token."""
    return [match.span() for match in _ATOM.finditer(text, start, end)]


def tokenise(text: str, language: Language) -> list[int]:
    """The start and end of each token, in turn."""
    pattern = language.spelling.break_before
    cuts = {f.end(): f.start() for f in compiled(pattern).finditer(text)} if pattern else {}
    bounds: list[int] = []
    end = 0
    # ICU counts in UTF-16 units, so offsets come from the lengths of its segments.
    for segment in WordBreaker(text, language.code):
        start, end = end, end + len(segment)
        if segment[0] == " ":
            continue
        cut = cuts.get(end, 0)
        bounds += (start, cut, cut, end) if cut > start else (start, end)
    return bounds

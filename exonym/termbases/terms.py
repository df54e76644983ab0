"""A termbase's entries, and the concepts that most formats group them in."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from exonym.corpus.cleaning import normalise
from exonym.errors import InputError, redact
from exonym.languages.codes import language_name, language_of, named_language, region_in

FORBIDDING = (
    r"forbidden|deprecated|superseded|obsolete|rejected|banned|prohibited|avoid|nonterm|"
    r"not[ _-]?(?:recommended|allowed)|do[ _-]?n[o'’]t[ _-]?use"
)
_STATUS = re.compile(rf"(?:^|;) ?(?:{FORBIDDING})(?: ?term)?(?:-admn-sts)?[.!]? ?(?:;|$)", re.I)
# XLEnt spells out the types.
XLENT_TYPES = {"PER": "PERSON", "LOC": "LOCATION", "ORG": "ORGANIZATION"}
_SHORT_TYPES = {long: short for short, long in XLENT_TYPES.items()}


class Term(NamedTuple):
    """A name with one translation. The target is empty where the termbase has none yet."""

    source: str
    target: str
    type: str = ""
    mentions: int = 0  # where the file gives it
    is_forbidden: bool = False


class Wording(NamedTuple):
    """One way to write a concept. `code` is its language, as the file spells it."""

    code: str
    text: str
    is_forbidden: bool = False
    mentions: int = 0


class Concept(NamedTuple):
    wordings: Sequence[Wording]
    type: str = ""


def is_forbidding(status: str) -> bool:
    return bool(_STATUS.search(status.strip()))


@lru_cache(1024)
def language_called(code: str) -> str | None:
    return language_of(code.strip()) or named_language(code.strip())


def terms_of(
    url: str, concepts: Sequence[Concept], source: str, language: str | None
) -> list[Term]:
    """Each wording in the source, with each one in `language`, which may name a region."""
    codes = list(dict.fromkeys(own.code for concept in concepts for own in concept.wordings))
    if not (sources := {code for code in codes if language_called(code) == source}):
        found = f", only in {', '.join(codes[:9])}; name the source with --source" * bool(codes)
        raise InputError(f"{redact(url)} holds no names in {language_name(source)}{found}.")
    targets = _target_codes(url, [code for code in codes if code not in sources], language)
    terms = []
    for wordings, kind in concepts:
        filled = [own._replace(text=text) for own in wordings if (text := normalise(own.text))]
        translations = [own for own in filled if own.code in targets] or [Wording("", "")]
        kind = _SHORT_TYPES.get(kind.upper(), kind)
        for name in (own.text for own in filled if own.code in sources):
            terms += [Term(name, t.text, kind, t.mentions, t.is_forbidden) for t in translations]
    return list(dict.fromkeys(terms))


def _target_codes(url: str, codes: Sequence[str], language: str | None) -> set[str]:
    """With no language given, it is the file's first. An empty code fits any."""
    named = [code for code in codes if language_called(code)]
    wanted = language_called(language or next(iter(named), ""))
    own = [code for code in named if language_called(code) == wanted]
    if not named:
        return {""}
    regions = {code: region_in(code, wanted) for code in own}
    if region := language and region_in(language, wanted):
        own = [c for c in own if regions[c] == region] or [c for c in own if not regions[c]]
    if not own:
        raise InputError(f"{redact(url)} has no names in {language}, only in {', '.join(named)}.")
    own = [code for code in own if not regions[code]] or own
    if language and len({regions[code] for code in own}) > 1:
        raise InputError(
            f"{redact(url)} has {' and '.join(own)}; name a region in --lang, or keep one."
        )
    return set(own)

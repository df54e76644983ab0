"""A termbase's entries, and the concepts that most formats group them in."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from exonym.corpus.repairs import normalise
from exonym.errors import InputError, redact
from exonym.languages.codes import language_name, language_of, named_language, region_in
from exonym.termbases.statuses import Status

# XLEnt spells out the types.
XLENT_TYPES = {"PER": "PERSON", "LOC": "LOCATION", "ORG": "ORGANIZATION"}
_SHORT_TYPES = {long: short for short, long in XLENT_TYPES.items()}


class Term(NamedTuple):
    """A name with one translation.

    The target is empty where the termbase has none yet, and the source where it only forbids.
    """

    source: str
    target: str
    type: str = ""
    mentions: int = 0  # where the file gives it
    is_forbidden: bool = False


class Wording(NamedTuple):
    """One way to write a concept. `code` is its language, as the file spells it."""

    code: str
    text: str
    status: Status = Status.PLAIN
    mentions: int = 0


Link = frozenset[tuple[str, str]]  # two wordings, by code and text


class Concept(NamedTuple):
    """`links` has the mentions of each pair, where the file says which wordings go together."""

    wordings: Sequence[Wording]
    type: str = ""
    links: Mapping[Link, int] | None = None


_NOTHING = Wording("", "")


@lru_cache(1024)
def language_called(code: str) -> str | None:
    return language_of(code.strip()) or named_language(code.strip())


def terms_of(
    url: str, concepts: Sequence[Concept], source: str, language: str | None
) -> list[Term]:
    """Each wording in the source, with each one in `language`, which may name a region.

    Preferred targets come first, and otherwise they keep the file's order.
    """
    codes = list(dict.fromkeys(own.code for concept in concepts for own in concept.wordings))
    if not (sources := {code for code in codes if language_called(code) == source}):
        named = ", ".join(filter(None, codes[:9]))
        found = f", only in {named}; name the source with --source" * bool(named)
        raise InputError(f"{redact(url)} holds no names in {language_name(source)}{found}.")
    choices = _target_codes(url, [code for code in codes if code not in sources], language)
    terms = []
    for wordings, kind, links in concepts:
        filled = [own._replace(text=text) for own in wordings if (text := normalise(own.text))]
        names = [own for own in filled if own.code in sources]
        found_in = ([own for own in filled if own.code in choice] for choice in choices)
        targets = next(filter(None, found_in), [])
        kind = _SHORT_TYPES.get(kind.upper(), kind)
        for name, (_, text, status, mentions) in _pairs(names, targets, links or {}):
            terms.append((status, Term(name, text, kind, mentions, status == Status.FORBIDDEN)))
    # A forbidden term keeps its place, as no name's first target is one.
    terms.sort(key=lambda own: Status.PLAIN if own[1].is_forbidden else own[0])
    return list(dict.fromkeys(term for _, term in terms))


def _pairs(
    names: Sequence[Wording], targets: Sequence[Wording], links: Mapping[Link, int]
) -> Iterator[tuple[str, Wording]]:
    """A wording that no link speaks of, as one that was added by hand, goes with all."""
    if not names:
        yield from (("", own) for own in targets if own.status == Status.FORBIDDEN)
    codes = {own.code for own in (*names, *targets)}
    is_linked = any(codes.issuperset(code for code, _ in link) for link in links)
    linked = {wording for link in links for wording in link} if is_linked else set()
    for name in names:
        by_link = {frozenset([name[:2], own[:2]]): own for own in targets} if linked else {}
        own = [by_link[link]._replace(mentions=n) for link, n in links.items() if link in by_link]
        own += [target for target in targets if not linked.issuperset([name[:2], target[:2]])]
        yield from ((name.text, target) for target in own or [_NOTHING])


def _target_codes(url: str, codes: Sequence[str], language: str | None) -> list[set[str]]:
    """The codes to take a concept's targets from: of the first set in which it has any.

    With no language given, it is the file's first. An empty code fits any.
    """
    if not (named := [code for code in codes if language_called(code)]):
        return [{""}]
    wanted = language_called(language or named[0])
    regions = {code: region_in(code, wanted) for code in named if language_called(code) == wanted}
    plain = {code for code in regions if not regions[code]}
    region = region_in(language, wanted) if language else ""
    if region:
        choices = [{code for code in regions if regions[code] == region}, plain]
    else:
        choices = [plain, set(regions)]
    if not any(choices):
        raise InputError(f"{redact(url)} has no names in {language}, only in {', '.join(named)}.")
    if language and not (region or plain) and len(set(regions.values())) > 1:
        raise InputError(
            f"{redact(url)} has {' and '.join(regions)}; name a region in --lang, or keep one."
        )
    return [*choices, {""}]

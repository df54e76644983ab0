"""Finding the mistakes in a language's file: unknown keys, wrong types and bad patterns."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Literal, get_args, get_origin, get_type_hints

import regex

from exonym.languages.inflection import Rules, with_parts

# The keys whose text is a pattern, besides those that are lists of rules.
_PATTERNS = {
    "spelling": "break_before no_break_before plain_forms mark_order font_signs unicode_signs "
    "foreign",
    "inflection": "before_capital never_ends places_end derived",
    "agreement": "nouns verbs",
    "checking": "article nominative endings capitalised_endings before_short_name after_short_name",
}
_PART = regex.compile(r"(?<!\\[pPN])\{[A-Za-z_]\w*\}")
_GROUP = regex.compile(r"\\(?:g<)?(\d+)")


def mistakes(values: Mapping[str, Any], sections: Mapping[str, type | None]) -> Iterator[str]:
    """A section with no class is a table of text, under any keys."""
    yield from _unknown(values, ["family", *sections], "the file")
    if not isinstance(values.get("family", ""), str):
        yield "family should be text"
    for section, kind in sections.items():
        own = values.get(section, {})
        if not isinstance(own, dict):
            yield f"[{section}] should be a table"
            continue
        hints = get_type_hints(kind) if kind else dict.fromkeys(own, str)
        yield from _unknown(own, hints, f"[{section}]")
        for key, value in own.items():
            if wanted := _expected(value, hints[key]):
                yield f"[{section}] {key} should be {wanted}"
        for key, value in own.items():
            if hints[key] == Rules or key in _PATTERNS.get(section, "").split():
                for pattern, replacement in _rules(value):
                    if fault := _fault(with_parts(pattern, own.get("parts", {})), replacement):
                        yield f"[{section}] {key} has the bad pattern '{pattern}': {fault}"


def _unknown(keys: Collection[str], known: Collection[str], where: str) -> Iterator[str]:
    for key in keys:
        if key not in known:
            yield f"{where} has no key '{key}'; its keys are {', '.join(known)}"


def _expected(value: Any, hint: Any) -> str:
    """What the value should be, or "" if it is that."""
    if get_origin(hint) is Literal:
        return "" if value in get_args(hint) else f"one of {get_args(hint)}"
    if hint == Rules:
        is_right = isinstance(value, list) and all(
            isinstance(rule, list) and list(map(type, rule)) == [str, str] for rule in value
        )
        return "" if is_right else "a list of [pattern, replacement] pairs"
    if get_origin(hint) is Mapping:
        is_right = isinstance(value, dict) and all(k and type(v) is str for k, v in value.items())
        return "" if is_right else "a table of text"
    return "" if isinstance(value, hint) else "text" if hint is str else "true or false"


def _rules(value: str | dict[str, str] | Rules) -> Sequence[Sequence[str]]:
    if isinstance(value, dict):
        return [(pattern, "") for pattern in value.values()]
    return [(value, "")] if isinstance(value, str) else value


def _fault(pattern: str, replacement: str) -> str:
    if part := _PART.search(pattern):
        return f"there is no part {part[0]}"
    try:
        groups = regex.compile(pattern).groups
    except regex.error as error:
        return str(error)
    lacking = [group for group in _GROUP.findall(replacement) if int(group) > groups]
    return f"it has no group {lacking[0]}" if lacking else ""

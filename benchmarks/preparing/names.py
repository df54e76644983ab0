"""Noisy lists of name pairs, from Wikipedia's titles, GeoNames, CLDR and iso-codes."""

import gettext
import re

from preparing.files import rows

_BRACKETS = re.compile(r"\s*[(（][^()（）]*[)）]$")
_NAMESPACE = re.compile(r"[A-Za-z ]+:\S")  # Category:Rivers, but not "Alien: Covenant"


def name_lists(wikidict, geonames, codes):
    cities = _cities(geonames, codes)
    for code in codes:
        pairs = {*_titles(wikidict, code), *cities[code], *_cldr(code), *_iso_codes(code)}
        yield code, sorted(pair for pair in pairs if _is_name(*pair))


def _is_name(english, translation):
    return english and translation and not (english[0].islower() or english[0].isdigit())


def _titles(wikidict, code):
    for row in rows(f"{wikidict}/{code}-en_wiki.txt"):
        if len(row) == 2 and not _NAMESPACE.match(row[1]):
            title, english = (_BRACKETS.sub("", cell) for cell in row)
            yield english, _given_name_first(title, english) if code == "ru" else title


def _given_name_first(title, english):
    """Russian titles read "Surname, Given Patronymic". Keep as many words as the English has."""
    if title.count(", ") != 1 or "," in english:
        return title
    surname, given = (part.split() for part in title.split(", "))
    return " ".join(given[: max(0, len(english.split()) - len(surname))] + surname)


def _cities(geonames, codes):
    english = {row[0]: row[1] for row in rows(f"{geonames}/cities15000.zip")}
    pairs = {code: [] for code in codes}
    for _, place, language, name, *_ in rows(f"{geonames}/alternateNamesV2.zip"):
        if place in english and (code := language.partition("-")[0]) in pairs:
            pairs[code].append((english[place], name))
    return pairs


def _cldr(code):
    from babel import Locale

    english, own = Locale("en").territories, Locale(code).territories
    return [(english[key], own[key]) for key in english if key in own]


def _iso_codes(code):
    import pycountry

    locale = {"zh": "zh_CN"}.get(code, code)
    for domain, places in ("iso3166-1", pycountry.countries), ("iso3166-2", pycountry.subdivisions):
        translate = gettext.translation(domain, pycountry.LOCALES_DIR, [locale]).gettext
        # gettext gives back the English where it has no translation.
        yield from ((p.name, own) for p in places if (own := translate(p.name)) != p.name)

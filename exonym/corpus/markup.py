"""Taking HTML and subtitle styling out of text, so that no name is split or glued to another."""

import html
import re
from html.entities import html5

import regex

# What is left where markup stood, until `close_gaps`. Neither is a character.
BREAK, STYLE_END = "\uffff", "\ufffe"

_ENTITY = re.compile(
    r"&(?:amp;){0,3}(\w{2,32}|#\d{1,7}|#[xX][\da-fA-F]{1,6});"
    r"|&(?:amp;)? (amp|lt|gt|quot|apos|nbsp|#\d{2,5}) ;"  # as a tokeniser leaves it
)
_EMPTY_TAGS = frozenset("br hr img input meta link x ph".split())
_BLOCK_TAGS = _EMPTY_TAGS | frozenset(
    "address article aside blockquote body button caption center dd div dl dt figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 head header html iframe label li main nav ol option p pre "
    "section seg select table tbody td tfoot th thead title tr ul".split()
)
_STYLE_TAGS = frozenset(
    "a abbr acronym b bdi bdo big bx c cite code del dfn em ex font g i ins kbd mark mrk nobr o:p "
    "q rb ruby s samp small span strike strong sub sup time tt u var wbr".split()
)
# An attribute needs a value, or `a<b and c>d` would hold a tag.
_TAG = re.compile(
    r"<(?P<gap> ?)(?P<end>/ ?)?(?P<name>[a-z][a-z\d:]{0,9})(?:\.[\w.-]+)?"
    r"""(?P<attributes>(?:\s++[\w:-]++\s?=\s?(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*+)\s*+/? ?>""",
    re.IGNORECASE,
)
_UNSHOWN = re.compile(
    r"<!--[^<]*?-->|<(script|style|rt|rp)\b[^<>]*+>[^<]*+</\1>|<sup>\[\w{1,3}\]</sup>", re.I
)
_FOOTNOTE = re.compile(r"(?<=[^\W\d]{3})(?=<sup>\d)", re.I)
# SubStation's {\i1} and MicroDVD's {y:i}. Only a font's name has spaces, unlike TeX's {\em a b}.
_OVERRIDE = re.compile(r"\{(?:\\(?:fn[^\\{}]*+|(?:, |[^\\{}\s])++))++\}|\{[yY]:[ibus,]+\}")
_LINE_BREAK = re.compile(r"\\N(?![a-z])")
_PRINTF = re.compile(r"(?<![\d%])%(?:\d\d?\$|\(\w+\))?(?:\.\d)?l{0,2}[sdf@](?![a-z\d])")
_ACCELERATOR = regex.compile(
    r" ?[(（][&_~]\w[)）]|(?<![&\w])[&_~](?=\p{L}(?!\w*[;=]))|(?<=\b\p{Lu}\p{L}*)[_~](?=\p{Ll})"
    r"|(?<=\p{L})&(?=\p{Ll}(?!\w*[;=]))"
)
_MAY_HOLD_MARKUP = re.compile(r"[<{\\%]")
_GAP = re.compile(f"[{BREAK}{STYLE_END}]+")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー・]{2}")


def decode_entities(text: str) -> str:
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    name = entity[1] or entity[2]
    if name.startswith("#"):
        return html.unescape(f"&{name};") or " "
    return html5.get(f"{name};", entity[0].replace("&amp;", "&"))


def without_accelerator(text: str) -> str:
    """A label marks one letter as its key: `&File`, `Lis_bonne`. AT&T and user_name stay."""
    keys = _ACCELERATOR.findall(text)
    return (_ACCELERATOR.sub("", text) if len(keys) == 1 else text).replace("&&", "&")


def strip_markup(text: str) -> str:
    if not _MAY_HOLD_MARKUP.search(text):
        return text
    return close_gaps(mark_gaps(text))


def mark_gaps(text: str) -> str:
    """Text with `BREAK`, `STYLE_END` or nothing in place of each tag."""
    text, overrides = _OVERRIDE.subn("", text)
    if overrides:
        text = text.replace(r"\N", BREAK).replace(r"\h", " ")
    elif ":\\" not in text:  # a Windows path
        text = _LINE_BREAK.sub(BREAK, text)
    text = _FOOTNOTE.sub(BREAK, _UNSHOWN.sub("", _PRINTF.sub(BREAK, text)))
    closed = {tag["name"].lower() for tag in _TAG.finditer(text) if tag["end"]}
    return _TAG.sub(lambda tag: _gap(tag, closed), text)


def _gap(tag: re.Match[str], closed: set[str]) -> str:
    name, text = tag["name"].lower(), tag.string
    if name not in _BLOCK_TAGS and name not in _STYLE_TAGS:
        return tag[0]
    if not (name in closed or name in ("br", "hr") or tag["attributes"] or "/" in tag[0]):
        is_word = text[tag.start() - 1 : tag.start()] == " " and _is_word_end(text, tag.end())
        if is_word or tag["gap"]:  # "the <b> tag", "a < b > c"
            return tag[0]
    return BREAK if name in _BLOCK_TAGS else STYLE_END if tag["end"] else ""


def _is_word_end(text: str, place: int) -> bool:
    return text[place : place + 2].rstrip() in ("", ".", ",") or text[place] == " "


def close_gaps(text: str) -> str:
    return _GAP.sub(_space, text)


def _space(gap: re.Match[str]) -> str:
    before, after = gap.string[gap.start() - 1 : gap.start()], gap.string[gap.end() : gap.end() + 1]
    if BREAK not in gap[0]:  # <b>W</b>arsaw is one word, and <b>Warsaw</b>The is two
        return " " if before.islower() and after.isupper() else ""
    return "" if after in tuple(",.;:!?)") or _UNSPACED.match(before + after) else " "

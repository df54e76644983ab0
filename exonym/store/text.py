"""A file as text. A byte-order mark says its encoding, and otherwise the caller does."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import cast

import webencodings

from exonym.errors import InputError, redact
from exonym.store.files import open_bytes

MAX_LINE_CHARACTERS = 10_000_000
ENCODING_ADVICE = ", or name its encoding, as in --encoding cp1252 or --encoding utf-16"
UNDECODED = re.compile("[\x00\ud800-\udfff]")
_BLOCK_BYTES = 1 << 16
# More lines with invalid bytes than these shares mean another encoding, and not damage.
_OF_ALL_LINES, _OF_NON_ASCII_LINES, _ENOUGH_TO_JUDGE = 0.02, 0.1, 20


@contextmanager
def open_text(url: str, encoding: str, advice: str) -> Iterator[tuple[Iterator[str], bool]]:
    """The text in pieces, and whether it had a mark. Invalid bytes become lone surrogates."""
    given = webencodings.Encoding(encoding, codecs.lookup(encoding))
    with open_bytes(url) as file:
        blocks = iter(partial(file.read, _BLOCK_BYTES), b"")
        try:
            pieces, used = webencodings.iter_decode(blocks, given, "surrogateescape")
            yield cast(Iterator[str], pieces), used is not given
        except UnicodeError:
            raise not_text(url, 1, encoding, advice) from None


def not_text(url: str, line: int, encoding: str, advice: str) -> InputError:
    problem = f"not {encoding.upper()} text; save the file as UTF-8{advice}"
    return InputError(f"{redact(url)}, line {line:,}: {problem}.")


def split_lines(url: str, pieces: Iterator[str]) -> Iterator[str]:
    """Lines with their ends. Only a line feed ends a line."""
    number, held, size = 1, list[str](), 0
    for piece in pieces:
        *ends, rest = piece.split("\n")
        if size + len(ends[0] if ends else rest) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"{redact(url)}, line {number:,}: longer than the limit of "
                f"{MAX_LINE_CHARACTERS:,} characters."
            )
        if ends:
            ends[0], held, size = "".join([*held, ends[0]]), [], 0
            yield from (f"{line}\n" for line in ends)
        held.append(rest)
        number, size = number + len(ends), size + len(rest)
    if number == 1 and "\r" in "".join(held).strip():
        raise InputError(f"{redact(url)} ends its lines with CR alone; save it with LF or CRLF.")
    yield from filter(None, ["".join(held)])


def read_lines(
    url: str, encoding: str = "utf-8", advice: str = "", is_crawled: bool = False
) -> Iterator[str]:
    """A crawl may have a few lines with invalid bytes. They come as they are, to be dropped."""
    number = first = invalid = non_ascii = 0

    def refuse_if_common() -> None:
        if invalid > is_crawled * max(_OF_ALL_LINES * number, _OF_NON_ASCII_LINES * non_ascii):
            raise not_text(url, first, encoding, advice)

    with open_text(url, encoding, advice) as (pieces, _):
        for number, line in enumerate(split_lines(url, pieces), 1):
            if not UNDECODED.search(line):
                non_ascii += not line.isascii()
            else:
                first, invalid = first or number, invalid + 1
                if not is_crawled or invalid > _ENOUGH_TO_JUDGE:
                    refuse_if_common()
            yield line
    refuse_if_common()


def corpus_lines(url: str, encoding: str) -> Iterator[str]:
    return read_lines(url, encoding, ENCODING_ADVICE, is_crawled=True)

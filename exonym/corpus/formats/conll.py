"""Reading and writing CoNLL files: one token a line, and a blank line after each sentence."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import median_high
from typing import NamedTuple

from exonym.corpus.formats.conll_rows import SENTENCE_HEADING, TOKEN_HEADING, Block, read_blocks
from exonym.corpus.formats.conll_tags import names_column, tag_columns
from exonym.corpus.formats.lines import line_error
from exonym.errors import InputError, redact

# A word that suggests a file of tags.
TAG = re.compile(r"(\S{0,200}=)?(O|[BIESLUM]-\S+)", re.IGNORECASE)
_PART_OF_SPEECH = re.compile(r"[A-Z]{1,6}\$?([-+|_][A-Z\d$]+)*")  # as NNP, PROPN or PRP$
_LANGUAGE_PREFIX = re.compile(r"[a-z][a-z-]{1,11}:(?!//)")


class Entity(NamedTuple):
    start: int
    end: int
    type: str


@dataclass
class Sentence:
    tokens: list[str]
    entities: list[Entity] = field(default_factory=list)


def read_conll(url: str, tagged: bool = True, tag_column: int | None = None) -> list[Sentence]:
    """Tokens and tags are found by their content. `tag_column`, from 1, settles a doubt.

    A file of two columns, such as our own output, leaves no choice of column to settle.
    """
    headings, blocks = read_blocks(url)
    rows = [row for block in blocks for row in block]
    if not rows:
        raise InputError(f"{redact(url)} holds no sentences.")
    width = median_high(len(row.cells) for row in rows)
    columns = tag_columns(rows, width, tag_column)
    if width == 2 and columns:
        tag_column = tag_column and columns[0].index + 1
    tags = names_column(url, columns, headings, tag_column).tags if tagged else ["O"] * len(rows)
    untagged = sorted(set(range(width)) - {column.index for column in columns})
    headed = [index for index, heading in enumerate(headings) if TOKEN_HEADING.fullmatch(heading)]
    column = headed[0] if headed else _token_column(blocks, untagged)
    if column < len(headings) and SENTENCE_HEADING.fullmatch(headings[column]):
        raise InputError(f"{redact(url)} has no column of tokens; head one 'token' or 'word'.")
    for row, tag in zip(rows, tags, strict=True):
        if not (tag and row.cell(column)):
            wanted = "a token and a tag such as O or B-PER" if tagged else "a token"
            advice = ". If that is a header or a title, remove it" if row.line == 1 else ""
            found = " ".join(row.cells)[:60]
            raise line_error(url, row.line, f"expected {wanted}, but found '{found}'{advice}")
    tokens = iter(_without_language([row.cells[column] for row in rows]))
    marks = (tag if tag[2:] else "O" for tag in tags)
    return [
        Sentence(list(islice(tokens, len(block))), entities_of(islice(marks, len(block))))
        for block in blocks
    ]


def _token_column(blocks: Sequence[Block], columns: Sequence[int]) -> int:
    """The first column that holds no numbers, names of sentences or parts of speech."""

    def is_number(column: int) -> bool:
        cells = [row.cell(column) for block in blocks for row in block]
        return all(cell[-1:].isdigit() for cell in cells) if cells[1:] else cells[0].isdigit()

    def is_label(column: int) -> bool:
        return any(block[1:] for block in blocks) and all(
            row.cell(column) in ("", block[0].cell(column)) for block in blocks for row in block
        )

    def is_grammar(column: int) -> bool:
        cells = [row.cell(column) for block in blocks for row in block]
        return 2 * sum(bool(_PART_OF_SPEECH.fullmatch(cell)) for cell in cells) > len(cells)

    if fitting := [column for column in columns if not is_number(column) and not is_label(column)]:
        return next((column for column in fitting[:2] if not is_grammar(column)), fitting[0])
    starts_with_count = len(columns) > 1 and blocks[0][0].cells[0] in ("0", "1")
    return columns[1] if starts_with_count else columns[0]


def _without_language(tokens: list[str]) -> list[str]:
    """WikiANN writes its language before every token, as in `en:Lisbon`."""
    prefix = _LANGUAGE_PREFIX.match(tokens[0])
    if prefix and len(set(tokens)) > 1 and all(token.startswith(prefix[0]) for token in tokens):
        return [token.removeprefix(prefix[0]) or token for token in tokens]
    return tokens


def entities_of(tags: Iterable[str]) -> list[Entity]:
    """Read IOB1, IOB2, BIOES and BILOU alike."""
    entities: list[Entity] = []
    is_open = False
    for position, tag in enumerate(tags):
        if tag != "O" and is_open and tag[0] in "IEL" and entities[-1].type == tag[2:]:
            entities[-1] = entities[-1]._replace(end=position + 1)
        elif tag != "O":
            entities.append(Entity(position, position + 1, tag[2:]))
        is_open = tag[0] in "BI"
    return entities


def conll_text(sentence: Sentence) -> str:
    """A token, a tab and an IOB2 tag on each line."""
    tags = ["O"] * len(sentence.tokens)
    for start, end, kind in sentence.entities:
        label = "_".join(kind.split())  # readers split a row at any white space
        tags[start:end] = [f"B-{label}"] + [f"I-{label}"] * (end - start - 1)
    rows = zip(sentence.tokens, tags, strict=True)
    return "".join(f"{token}\t{tag}\n" for token, tag in rows) + "\n"

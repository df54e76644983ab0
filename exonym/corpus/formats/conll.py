"""Reading and writing CoNLL files: one token a line, and a blank line after each sentence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from exonym.errors import InputError, redact
from exonym.store.files import read_lines

TAG = re.compile(r"O|[BIESLU]-\S+")
_ROW_NUMBER = re.compile(r"\d+([-.]\d+)?")


class Entity(NamedTuple):
    start: int
    end: int
    type: str


@dataclass
class Sentence:
    tokens: list[str]
    entities: list[Entity] = field(default_factory=list)


Block = list[tuple[int, list[str]]]  # each row's line and columns


def read_conll(url: str, tagged: bool = True) -> list[Sentence]:
    """Tokens come first, or after a running number. The tag column is found by its content."""
    blocks = list(_blocks(url))
    if not blocks:
        raise InputError(f"{redact(url)} holds no sentences.")
    is_numbered = all(
        len(cells) > 1 and _ROW_NUMBER.fullmatch(cells[0]) for block in blocks for _, cells in block
    ) and any(len(block) > 1 and block[0][1][0] == "1" for block in blocks)
    if is_numbered:  # CoNLL-U's rows for contractions and empty nodes are no tokens
        blocks = [[(n, cells[1:]) for n, cells in block if cells[0].isdigit()] for block in blocks]
    column = _tag_column(url, blocks) if tagged else 0
    return [
        Sentence(
            [cells[0] for _, cells in block],
            entities_of(cells[column] for _, cells in block) if tagged else [],
        )
        for block in blocks
    ]


def _blocks(url: str) -> Iterator[Block]:
    block: Block = []
    for number, line in enumerate(read_lines(url), 1):
        text = line.strip(" \t\r\n")
        cells = [c.strip(" ") for c in text.split("\t")] if "\t" in text else re.split(" +", text)
        is_comment = not block and text.startswith("#") and "\t" not in text and len(text) > 1
        if not text and block:
            yield block
            block = []
        elif is_comment and not TAG.fullmatch(cells[-1]) and (len(cells) > 1 or "=" in text):
            continue
        elif text and cells[0] != "-DOCSTART-":
            block.append((number, cells))
    if block:
        yield block


def _tag_column(url: str, blocks: Sequence[Block]) -> int:
    """The last column of tags that marks anything, since chunk tags come before name tags."""
    rows = [row for block in blocks for row in block]
    width = max(len(cells) for _, cells in rows)
    faults = {
        column: [row for row in rows if not (row[1][column:] and TAG.fullmatch(row[1][column]))]
        for column in range(width - 1, 0, -1)
    }
    likely = [column for column, bad in faults.items() if 2 * len(bad) < len(rows)]
    if not likely:
        raise InputError(f"{redact(url)} has no column of tags such as O, B-PER and I-PER.")
    for column in likely:
        if faults[column]:
            number, cells = faults[column][0]
            raise InputError(
                f"{redact(url)}, line {number:,}: expected a token and a tag such as O or B-PER, "
                f"but found '{' '.join(cells)[:60]}'."
            )
        labels = {cells[column] for _, cells in rows}
        if labels != {"O"} and not labels & {"B-NP", "I-NP"}:
            return column
    return likely[0]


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

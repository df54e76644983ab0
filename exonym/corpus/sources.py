"""What is known of a corpus before it is read."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from exonym.languages.codes import language_name
from exonym.languages.pair import ENGLISH
from exonym.store.files import file_name, without_compression

Format = Literal[
    "lines", "subtitles", "table", "workbook", "records", "json", "parquet",
    "tmx", "xliff", "po", "qt",
]  # fmt: skip
SEARCHED_ROWS = 100_000  # for a language that starts late, in files joined end to end
Field = int | tuple[str, ...]  # a column's position, or the keys that lead to a value


def ending_of(url: str) -> str:
    """`tsv` for `news.TSV.gz`."""
    _, dot, ending = without_compression(file_name(url)).rpartition(".")
    return ending.lower() if dot else ""


class Pair(NamedTuple):
    line: int  # where it starts in its file, from 1, in the corpus's `unit`
    source: str
    target: str
    score: float | None = None


@dataclass(frozen=True)
class Table:
    """How a delimited file or a sheet is split. Rows start after the line `header`."""

    separator: str  # none in a sheet
    width: int
    header: int = 0
    quoted: bool = False


@dataclass(frozen=True)
class Corpus:
    """One source of sentence pairs. Line-aligned files come as the source, then the translation."""

    language: str
    urls: tuple[str, ...]
    format: Format = "lines"
    fields: tuple[Field, ...] = ()  # the source, the translation, and perhaps a score
    table: Table | None = None
    encoding: str = "utf-8"
    sheet: str | None = None
    codes: tuple[Field, ...] = ()  # where each row gives the languages of its two texts
    region: str = ""
    has_keys: bool = False  # a catalogue's sources look like keys, and not like text
    source: str = ENGLISH

    @property
    def name(self) -> str:
        return file_name(self.urls[-1]) + (f", sheet {self.sheet}" if self.sheet else "")

    @property
    def code(self) -> str:
        return f"{self.language}-{self.region}" if self.region else self.language

    @property
    def unit(self) -> str:
        """What a pair's `line` counts."""
        return {"workbook": "row", "json": "record", "parquet": "row"}.get(self.format, "line")

    def identity(self) -> object:
        """How the files are read. Where they lie is no part of a cache key."""
        table = self.table and vars(self.table)
        within = filter(None, (self.sheet, self.codes, self.region))
        return [self.language, self.format, self.fields, table, self.encoding, *within]

    def description(self) -> str:
        if self.format == "lines":
            return f"line-aligned with {file_name(self.urls[0])}"
        if self.format == "subtitles":
            return f"subtitles, paired by time with {file_name(self.urls[0])}"
        if self.format in ("tmx", "xliff", "po", "qt"):
            keys = f", joined by key with {file_name(self.urls[0])}" * len(self.urls[1:])
            return ("Qt TS" if self.format == "qt" else self.format.upper()) + keys
        kind = {"records": "JSON Lines", "json": "JSON", "parquet": "Parquet"}.get(self.format, "")
        if self.table:
            kind = {"\t": "TSV", "|||": "a ||| b"}.get(self.table.separator, "CSV")
            kind = f"sheet {self.sheet}" if self.sheet else kind
            kind += " with a header" if self.table.header else ""
        places = (f"column {f + 1}" if isinstance(f, int) else ".".join(f) for f in self.fields)
        roles = zip((language_name(self.source), self.code, "score"), places, strict=False)
        return f"{kind}; " + ", ".join(f"{role} in {place}" for role, place in roles)


class ReadOptions(Protocol):
    """What the user has said about the files."""

    @property
    def source(self) -> str: ...
    @property
    def encoding(self) -> str: ...
    @property
    def columns(self) -> tuple[str, ...]: ...

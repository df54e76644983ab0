"""What is known of a corpus before it is read."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from exonym.store.files import file_name

Format = Literal["lines", "table", "records", "parquet", "tmx", "xliff", "po", "subtitles"]
Field = int | tuple[str, ...]  # a column's position, or the keys that lead to a value


class Pair(NamedTuple):
    line: int  # or the number of the record, in a format without lines
    source: str
    target: str
    score: float | None = None


@dataclass(frozen=True)
class Table:
    """How a delimited file is split. Rows start after the line `header`."""

    separator: str
    width: int
    header: int = 0
    quoted: bool = False


@dataclass(frozen=True)
class Corpus:
    """One source of sentence pairs. Line-aligned files come as English, then the translation."""

    language: str
    urls: tuple[str, ...]
    format: Format = "lines"
    fields: tuple[Field, ...] = ()  # English, the translation, and perhaps a score
    table: Table | None = None
    encoding: str = "utf-8"

    @property
    def name(self) -> str:
        return file_name(self.urls[-1])

    def identity(self) -> object:
        """How the files are read. Where they lie is no part of a cache key."""
        table = self.table and vars(self.table)
        return [self.language, self.format, self.fields, table, self.encoding]

    def description(self) -> str:
        if self.format == "lines":
            return f"line-aligned with {file_name(self.urls[0])}"
        if self.format == "subtitles":
            return f"subtitles, paired by time with {file_name(self.urls[0])}"
        if self.format in ("tmx", "xliff", "po"):
            return self.format.upper()
        kind = {"records": "JSON Lines", "parquet": "Parquet"}.get(self.format, "")
        if self.table:
            kind = {"\t": "TSV", "|||": "a ||| b"}.get(self.table.separator, "CSV")
            kind += " with a header" if self.table.header else ""
        places = (f"column {f + 1}" if isinstance(f, int) else ".".join(f) for f in self.fields)
        roles = zip(("English", self.language, "score"), places, strict=False)
        return f"{kind}; " + ", ".join(f"{role} in {place}" for role, place in roles)


class ReadOptions(Protocol):
    """What the user has said about the files."""

    @property
    def encoding(self) -> str: ...
    @property
    def columns(self) -> tuple[str, ...]: ...

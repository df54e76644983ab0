"""Reading and writing Parquet through a Python file object."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from exonym.errors import InputError, redact
from exonym.store.files import open_raw

_COMPRESSION_LEVEL = 7  # higher ones take much longer, and save little more


@contextmanager
def reading_parquet(url: str, version_key: str, version: int) -> Iterator[pq.ParquetFile]:
    """A published file of a version that we know. Damage found on the way gets a message too."""
    with open_raw(url) as file:
        try:
            parquet = open_parquet(file)
            if int(parquet.schema_arrow.metadata[version_key.encode()]) > version:
                raise InputError(
                    f"{redact(url)} was written by a newer Exonym; upgrade to read it."
                )
            yield parquet
        except (pa.ArrowInvalid, OSError) as error:
            if getattr(error, "errno", None):  # the file system's fault, not the file's
                raise
            raise InputError(f"{redact(url)} is damaged; delete it and mine again.") from None


def open_parquet(file: IO[bytes]) -> pq.ParquetFile:
    """Read with `use_threads=False`: Arrow threads that hold a Python file can abort the exit."""
    return pq.ParquetFile(file, pre_buffer=False, page_checksum_verification=True)


def write_compactly(table: pa.Table, file: IO[bytes], row_group: int | None) -> None:
    """Most of our whole numbers are places in a text, which rise, so their steps are stored."""
    paths = {pa.int32(): "{}", pa.list_(pa.int32()): "{}.list.element"}
    stepped = [paths[own.type].format(own.name) for own in table.schema if own.type in paths]
    pq.write_table(
        table,
        file,
        row_group,
        compression="zstd",
        compression_level=_COMPRESSION_LEVEL,
        use_dictionary=[own.name for own in table.schema if own.type == pa.string()],
        column_encoding=dict.fromkeys(stepped, "DELTA_BINARY_PACKED"),
        write_page_checksum=True,
    )

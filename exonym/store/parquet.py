"""Opening Parquet through a Python file object."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from exonym.errors import InputError, shown
from exonym.files import open_raw


@contextmanager
def reading_parquet(url: str) -> Iterator[pq.ParquetFile]:
    """A published file. Damage that shows only as it is read gets a message too."""
    with open_raw(url) as file:
        try:
            yield open_parquet(file)
        except (pa.ArrowInvalid, OSError) as error:
            if getattr(error, "errno", None):  # the file system's fault, not the file's
                raise
            raise InputError(f"{shown(url)} is damaged; delete it and mine again.") from None


def open_parquet(file: IO[bytes]) -> pq.ParquetFile:
    """Read with `use_threads=False`: Arrow threads that hold a Python file can abort the exit."""
    return pq.ParquetFile(file, pre_buffer=False, page_checksum_verification=True)

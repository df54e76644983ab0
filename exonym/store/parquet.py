"""Opening Parquet through a Python file object."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from exonym.errors import InputError, redact
from exonym.store.files import open_raw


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

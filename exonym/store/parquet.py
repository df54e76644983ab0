"""Opening Parquet through a Python file object."""

from typing import IO

import pyarrow.parquet as pq


def open_parquet(file: IO[bytes]) -> pq.ParquetFile:
    """Read with `use_threads=False`: Arrow threads that hold a Python file can abort the exit."""
    return pq.ParquetFile(file, pre_buffer=False, page_checksum_verification=True)

"""A pandas DataFrame as a corpus."""

import hashlib
import io

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from exonym.errors import InputError
from exonym.store.copies import reuse_copy, save_copy


def save_frame(frame: pd.DataFrame, downloads: str) -> str:
    """A Parquet copy for the workers. Equal cells give an equal file, whatever the dtypes."""
    names = [str(name) for name in frame.columns]
    if frame.empty:
        raise InputError("The DataFrame is empty.")
    if len(set(names)) < len(names):
        raise InputError("The DataFrame has two columns of one name; rename or drop one.")
    file = io.BytesIO()
    try:
        pq.write_table(pa.table([_cells(column) for _, column in frame.items()], names), file)
    except (pa.ArrowException, UnicodeError) as error:
        raise InputError(f"The DataFrame cannot be read as text: {error}.") from None
    url = f"{downloads}/{hashlib.sha256(file.getbuffer()).hexdigest()[:32]}/DataFrame.parquet"
    if not reuse_copy(url):
        file.seek(0)
        save_copy(url, file)
    return url


def _cells(column: "pd.Series[str]") -> pa.Array:
    """Text, or records such as those of Hugging Face's `translation` column."""
    if isinstance(next(iter(column.dropna()), None), dict):
        return pa.array(column, from_pandas=True)
    return pa.array(column.astype("string").to_numpy(object), pa.string(), from_pandas=True)

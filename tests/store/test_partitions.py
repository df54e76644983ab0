import numpy as np
import pyarrow as pa
import pytest

from exonym.store.partitions import by_key


@pytest.mark.parametrize("bytes_in_memory", [1, 30_000, 10**9])
def test_partitions_hold_every_row_once_and_in_order(bytes_in_memory, monkeypatch):
    monkeypatch.setattr("exonym.store.partitions._BYTES_IN_MEMORY", bytes_in_memory)
    keys = np.random.default_rng(0).integers(0, 2**64, 9000, np.uint64)
    keys[:4] = 0, 2**64 // 7 - 1, 2**64 // 7, 2**64 - 1  # the ends of ranges
    whole = pa.table({"key": keys, "text": list(map(str, keys))})
    shards = [whole[:0], *(whole[first : first + 1000] for first in range(0, 9000, 1000))]
    for number, part in enumerate(by_key(shards, 7)):
        low, high = 2**64 * number // 7, 2**64 * (number + 1) // 7
        assert part["text"].to_pylist() == [str(key) for key in keys.tolist() if low <= key < high]
    assert number == 6

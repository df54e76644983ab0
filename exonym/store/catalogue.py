"""Which artifacts of one folder hold which hashes, so that a small run opens few of them.

A run that plans new artifacts adds one volume: a sorted table, of which a later run reads only
the row groups that it needs. An artifact that no volume lists is read whole, once.
"""

import time
from collections.abc import Iterator, Mapping

import numpy as np
import pyarrow as pa

from exonym.store.artifacts import Artifact, Store
from exonym.store.keys import key_of
from exonym.store.parquet import open_parquet
from exonym.text.arrays import Hashes, positions_in

_ROW_GROUP = 4096


class Catalogue:
    """The hashes are the sorted `column` of each artifact's `file`."""

    def __init__(self, store: Store, folder: str, file: str, column: str) -> None:
        self.store, self.file, self.column = store, file, column
        self.folder, self.stored = f"catalogue/{folder}", set(store.list_keys(folder))
        self.volumes = list(filter(None, map(store.find, store.list_keys(self.folder))))
        listed = {key for volume in self.volumes for key in volume.facts["keys"]}
        self.add(dict(self._read(self.stored - listed)))

    @property
    def keys(self) -> set[str]:
        """Of the volumes."""
        return {volume.key for volume in self.volumes}

    def add(self, hashes: Mapping[str, Hashes]) -> None:
        """By key. These artifacts need not be made yet."""
        if not hashes:
            return
        numbers = np.repeat(np.arange(len(hashes)), list(map(len, hashes.values())))
        table = pa.table({"hash": np.concatenate(list(hashes.values())), "number": numbers})
        files = {"hashes": self.store.put_table(table.sort_by("hash"), _ROW_GROUP)}
        key = f"{self.folder}/{key_of(list(hashes))}"
        volume = Artifact(files, {"keys": list(hashes)}, key, made=time.time())
        self.volumes.append(self.store.commit(volume))

    def holding(self, wanted: Hashes) -> Iterator[Hashes]:
        """All the hashes of each whole artifact that has one of `wanted`."""
        wanted = np.unique(wanted)
        keys = {key for volume in self.volumes for key in self._look_up(volume, wanted)}
        return (hashes for _, hashes in self._read(keys & self.stored))

    def _look_up(self, volume: Artifact, wanted: Hashes) -> Iterator[str]:
        with self.store.open(volume["hashes"]) as file:
            parquet = open_parquet(file)
            for group in range(parquet.num_row_groups):
                span = parquet.metadata.row_group(group).column(0).statistics
                low, high = np.array([span.min, span.max], np.uint64)
                if np.searchsorted(wanted, low) < np.searchsorted(wanted, high, "right"):
                    rows = parquet.read_row_group(group, use_threads=False)
                    found = rows.filter(positions_in(wanted, rows["hash"].to_numpy()) >= 0)
                    yield from map(
                        volume.facts["keys"].__getitem__, found["number"].unique().to_pylist()
                    )

    def _read(self, keys: set[str]) -> Iterator[tuple[str, Hashes]]:
        for artifact in filter(None, map(self.store.find, sorted(keys))):
            table = self.store.table(artifact[self.file], [self.column])
            yield artifact.key, table[self.column].to_numpy()

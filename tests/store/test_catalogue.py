import numpy as np
import pyarrow as pa
import pytest

from exonym.store.artifacts import Artifact, Store
from exonym.store.catalogue import Catalogue


@pytest.fixture
def store(tmp_path):
    return Store(str(tmp_path))


def catalogue_of(store):
    return Catalogue(store, "batches", "tags", "sentence")


def fill(store, count):
    hashes = np.random.default_rng(0).integers(0, 2**64, (count, 300), np.uint64)
    batches = {f"batches/{number}": np.sort(own) for number, own in enumerate(hashes)}
    for key, own in batches.items():
        store.commit(Artifact({"tags": store.put_table(pa.table({"sentence": own}))}, key=key))
    return batches


def test_only_the_artifacts_that_hold_a_wanted_hash_are_read(store, monkeypatch):
    batches = fill(store, 40)
    catalogue_of(store)  # lists what an earlier release stored
    read, table = [], Store.table
    monkeypatch.setattr(Store, "table", lambda *given: read.append(given) or table(*given))
    wanted = np.array([batches["batches/3"][0], batches["batches/7"][-1], 1], np.uint64)
    found = list(catalogue_of(store).holding(wanted))
    assert np.array_equal(found, [batches["batches/3"], batches["batches/7"]])
    assert len(read) == 2


def test_an_artifact_that_was_planned_and_never_made_holds_nothing(store):
    hashes = np.array([4, 5], np.uint64)
    catalogue_of(store).add({"batches/planned": hashes})
    assert list(catalogue_of(store).holding(hashes)) == []

import json
from pathlib import Path

import pyarrow as pa
import pytest

from exonym.store.artifacts import Artifact, DamagedArtifact, Store


@pytest.fixture
def store(tmp_path):
    return Store(str(tmp_path))


def artifact(store, value):
    return Artifact({"data": store.put_table(pa.table({"x": [value]}))}, key="stage/key")


def test_the_second_writer_adopts_the_first(store):
    first = store.commit(artifact(store, 1))
    assert store.commit(artifact(store, 2)) == first == store.find("stage/key")


@pytest.mark.parametrize("damage", ["deleted", "cut", "overwritten", "manifest", "newer"])
def test_damage_is_a_miss_and_can_be_written_over(store, damage):
    path = Path(store.data_path(store.commit(artifact(store, 1))["data"]))
    if damage == "deleted":
        path.unlink()
    elif damage == "manifest":
        Path(store.manifest_path("stage/key")).write_text('{"version": 1, "fil')
    elif damage == "newer":
        manifest = Path(store.manifest_path("stage/key"))
        manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 99}))
    else:
        path.write_bytes(b"x" * (5 if damage == "cut" else path.stat().st_size))
    assert store.find("stage/key") is None
    store.commit(artifact(store, 1))
    assert store.table(store.find("stage/key")["data"])["x"].to_pylist() == [1]


def test_damage_found_while_reading_is_named(store):
    blob = artifact(store, 1)["data"]
    Path(store.data_path(blob)).write_bytes(b"x")
    with pytest.raises(DamagedArtifact):
        store.table(blob)

import gc
import json
import os
import shutil
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock
from support import DATA, GOLD, NEWS, ROOT, exonym

from exonym.engine.prefect.server import turn_telemetry_off
from exonym.tagging.spacy import USUAL_PIPELINE

turn_telemetry_off()
os.environ.pop("PREFECT_API_URL", None)
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
os.environ["OMP_NUM_THREADS"] = "1"  # on busy cores, PyTorch's threads spin against each other
gc.set_threshold(50_000)  # as the command line does: the large libraries make each sweep slow
SLOWEST_FIRST = ("stack", "engine", "cli", "flows")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share the stack, or a file's fixtures, go to one process.

    The slow groups start first, so that the quick ones can even out the processes at the end.
    """

    def group(item):
        return "stack" if "stack" in item.fixturenames else item.nodeid.partition("::")[0]

    def rank(item):
        folder = "stack" if group(item) == "stack" else item.path.parent.name
        return (*SLOWEST_FIRST, folder).index(folder)

    for item in items:
        item.add_marker(pytest.mark.xdist_group(group(item)))
    items.sort(key=rank)
    gc.freeze()


@pytest.fixture(scope="session")
def mined(tmp_path_factory):
    """The sample, mined once from nothing for all test processes. Tests must not change it."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder, kept = shared / "mined", shared / "mined.json"
    with FileLock(shared / "mined.lock"):
        if not kept.exists():
            run = exonym("mine", NEWS, "--gold", GOLD, "--out", folder, "--workers", 2)
            kept.write_text(json.dumps({"out": run.out, "err": run.err, "mark": run.mark}))
    return SimpleNamespace(folder=folder, **json.loads(kept.read_text()))


@pytest.fixture
def out(mined, tmp_path):
    """A copy of the mined sample, with its cache."""
    return shutil.copytree(mined.folder, tmp_path / "out")


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip("the public data is not installed; see docs/benchmarks.md")
    return DATA


@pytest.fixture(scope="session")
def spacy_package():
    """The folder of spaCy's small English pipeline."""
    if installed := find_spec(USUAL_PIPELINE):
        return Path(installed.origin).parent
    for folder in (ROOT / ".tools/spacy").rglob(USUAL_PIPELINE):
        return folder
    assert not os.environ.get("CI"), f"CI must install {USUAL_PIPELINE}"
    pytest.skip(f"{USUAL_PIPELINE} is not installed; .ci/run installs it")

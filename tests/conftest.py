import gc
import json
import os
import re
import shutil
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest
from browser import new_page, open_chromium
from filelock import FileLock
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from support import DATA, GOLD, NEWS, ROOT, exonym

from exonym.engine.prefect.server import turn_telemetry_off

turn_telemetry_off()
os.environ.pop("PREFECT_API_URL", None)
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
os.environ["OMP_NUM_THREADS"] = "1"  # on busy cores, PyTorch's threads spin against each other
gc.set_threshold(50_000)  # as the command line does: the large libraries make each sweep slow
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")
# Hypothesis also draws the literals of our loaded modules, which differ with the order of tests.
providers.is_local_module_file = lambda path: False
OWN = re.compile(r"file:.*\.html|http://127\.0\.0\.1:")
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


def pipeline_folder(name):
    if installed := find_spec(name):
        return Path(installed.origin).parent
    for folder in (ROOT / ".tools").glob(f"spacy*/**/{name}"):
        return folder
    assert not os.environ.get("CI"), f"CI must install {name}"
    pytest.skip(f"{name} is not installed; .ci/run installs it")


@pytest.fixture(scope="session")
def spacy_package():
    return pipeline_folder("en_core_web_sm")


@pytest.fixture(scope="session")
def german_pipeline():
    return pipeline_folder("de_core_news_sm")


@pytest.fixture(scope="module")
def chromium():
    with open_chromium() as browser:
        yield browser


@pytest.fixture
def page(chromium):
    """A test also fails if a script does, or if the page asks for more than its own pages."""
    page, errors, requests = new_page(chromium), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.context.close()
    assert errors == []
    assert [url for url in requests if not OWN.match(url)] == []

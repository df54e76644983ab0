import os
import shutil

import pytest
from support import DATA, GOLD, NEWS, exonym

from exonym.services.prefect_server import turn_telemetry_off

turn_telemetry_off()
os.environ.pop("PREFECT_API_URL", None)
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture go to one process, and start first."""
    shared = ("stack", "runs")
    for item in items:
        for name in set(shared) & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(name))
    items.sort(key=lambda item: "stack" not in item.fixturenames)


@pytest.fixture(scope="session")
def mined(tmp_path_factory):
    """The sample, mined once from nothing. Tests must not change it."""
    out = tmp_path_factory.mktemp("mined") / "out"
    process = exonym("mine", NEWS, "--gold", GOLD, "--out", out, "--workers", 2)
    process.folder = out
    return process


@pytest.fixture
def out(mined, tmp_path):
    """A copy of the mined sample, with its cache."""
    return shutil.copytree(mined.folder, tmp_path / "out")


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip("the public data is not installed; see docs/benchmarks.md")
    return DATA

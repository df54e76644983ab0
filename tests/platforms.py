"""Skipping what cannot be installed here, by the markers in pyproject.toml."""

import tomllib

import pytest
from packaging.requirements import Requirement
from support import ROOT

_EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]

needs_fast_align = pytest.mark.skipif(
    not Requirement(_EXTRAS["fast-align"][0]).marker.evaluate(),
    reason="systran-align has no build for this Python or platform",
)

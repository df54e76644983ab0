"""What the project declares, against what it does."""

import ast
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from stack import SERVICES
from support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
S3_ONLY = PROJECT["optional-dependencies"]["s3"]  # imported only for an s3:// URL
NEED_TORCH = ("scoring/fitting.py", "neural/gpu.py")  # only a fit and a GPU run their imports


def test_every_imported_library_is_declared():
    imported = set()
    for folder in ("exonym", "flows", "tasks"):
        for path in (ROOT / folder).rglob("*.py"):
            if path.as_posix().endswith(NEED_TORCH):
                continue
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Import):
                    imported |= {alias.name.split(".")[0] for alias in node.names}
                elif isinstance(node, ast.ImportFrom):
                    imported.add(node.module.split(".")[0])
    declared = {"exonym"}
    for requirement in map(Requirement, PROJECT["dependencies"] + S3_ONLY):
        declared |= set(map(canonicalize_name, [requirement.name, *requirement.extras]))
    providers = packages_distributions()
    assert not [
        module
        for module in imported - sys.stdlib_module_names
        if module in providers and not declared & set(map(canonicalize_name, providers[module]))
    ]


def test_fast_align_is_asked_for_only_where_it_is_built():
    (marker,) = (Requirement(r).marker for r in PROJECT["optional-dependencies"]["fast-align"])
    built = {"python_version": "3.11", "sys_platform": "linux", "platform_machine": "x86_64"}
    assert marker.evaluate(built)
    assert not marker.evaluate(built | {"python_version": "3.12"})
    assert not marker.evaluate(built | {"platform_machine": "aarch64"})


def test_the_demo_installs_no_extra():
    def commands(target):
        dry = ["make", "--dry-run", "--always-make", target]
        return subprocess.check_output(dry, cwd=ROOT, text=True)

    assert "-e .\n" in commands("demo")
    assert "-e '.[" not in commands("demo")
    assert all(extra in commands("test") for extra in PROJECT["optional-dependencies"])


def test_compose_builds_the_image_once():
    assert [service["image"] for service in SERVICES.values() if "build" in service] == ["exonym"]

import os
import subprocess
import sys

import numpy as np

from exonym.text.arrays import hash_slices

KERNEL = """
from exonym.text.arrays import kernel
{imports}

@kernel
def {name}():
    return {value}
"""


def test_editing_a_kernel_recompiles_its_callers_in_other_files(tmp_path):
    def write(name, value, imports=""):
        (tmp_path / f"{name}.py").write_text(KERNEL.format(name=name, value=value, imports=imports))

    def result_and_cache_hits():
        script = "from outer import outer; print(outer(), len(outer.stats.cache_hits))"
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        said = subprocess.check_output([sys.executable, "-Bc", script], cwd=tmp_path, env=env)
        return tuple(map(int, said.split()))

    write("inner", 1)
    write("outer", "10 * inner()", "from inner import inner")
    assert result_and_cache_hits() == (10, 0)
    assert result_and_cache_hits() == (10, 1)
    write("inner", 2)
    assert result_and_cache_hits() == (20, 0)


def test_slices_hash_alike_only_if_they_are_the_same_text():
    rng = np.random.default_rng(0)
    text, starts = (
        "".join("ab\0я😀"[i] for i in rng.integers(0, 5, 400)),
        rng.integers(0, 390, 2000),
    )
    ends = starts + rng.integers(0, 6, len(starts))
    slices = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    hashes = hash_slices(text, starts, ends).tolist()
    assert len(set(zip(slices, hashes, strict=True))) == len(set(slices)) == len(set(hashes))

"""Array types, and the ragged-array and hashing steps that every stage shares."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Hashes = NDArray[np.uint64]
Result = TypeVar("Result")


def hash_texts(texts: Iterable[str]) -> Hashes:
    """64-bit hashes that are the same in every process."""
    digests = b"".join(blake2b(text.encode(), digest_size=8).digest() for text in texts)
    return np.frombuffer(digests, "<u8")


def hash_slices(text: str, starts: Ints, ends: Ints) -> Hashes:
    """A 64-bit hash of each `text[start:end]`, without making a string of it."""
    lengths = ends - starts
    places = ranges(starts, lengths)
    letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")[places]
    mixed = ((places - np.repeat(starts - 1, lengths)) << 21 | letters).view(np.uint64)
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # as in SplitMix64
        mixed *= np.uint64(factor)
        mixed ^= mixed >> np.uint64(31)
    return np.diff(np.append(np.uint64(0), mixed.cumsum())[offsets_of(lengths)])


def offsets_of(lengths: Ints | Flags | Sequence[int]) -> Ints:
    """Where each run starts in a flat array, with the total at the end."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`arange(start, start + length)` for each run, joined."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def joined(parts: Sequence[NDArray[Any]], dtype: type) -> NDArray[Any]:
    """`concatenate` that accepts no parts."""
    return np.concatenate(parts, dtype=dtype, casting="unsafe") if parts else np.empty(0, dtype)


def positions_in(sorted_keys: NDArray[Any], keys: NDArray[Any]) -> Ints:
    """Each key's index in `sorted_keys`, or -1."""
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    found = np.searchsorted(sorted_keys, keys).clip(max=len(sorted_keys) - 1)
    return np.where(sorted_keys[found] == keys, found, -1)


def distinct_rows(rows: Ints) -> Ints:
    """`unique(rows, axis=0)`, which is several times slower."""
    rows = rows[np.lexsort(rows.T[::-1])]
    is_new = np.ones(len(rows), bool)
    is_new[1:] = (rows[1:] != rows[:-1]).any(axis=1)
    return rows[is_new]


def places_in_runs(sorted_keys: NDArray[Any]) -> Ints:
    """For each key, how many equal ones stand before it."""
    return np.arange(len(sorted_keys)) - np.searchsorted(sorted_keys, sorted_keys)


def kernel(function: Callable[..., Any], is_exact: bool = True) -> Callable[..., Any]:
    """Compile with Numba, cached on disk. Kernels release the GIL, so threads can share work.

    Numba's cache watches only a kernel's own file, though it compiles in the kernels that it
    calls. It names its files after the function, so the name is given a hash of their sources.
    """
    import numba.extending

    called: list[Any] = list(filter(numba.extending.is_jitted, function.__globals__.values()))
    sources = {function.__code__.co_filename}.union(*(other.sources for other in called))
    content = b"".join(Path(source).read_bytes() for source in sorted(sources))
    function.__qualname__ += f"_{blake2b(content, digest_size=4).hexdigest()}"
    fastmath = {"contract"} if is_exact else True
    jit = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath=fastmath)
    compiled: Any = jit(function)
    compiled.sources = sources
    return compiled  # type: ignore[no-any-return]


def vectorised(function: Callable[..., Result]) -> Callable[..., Result]:
    """A kernel over finite numbers, whose sums may be taken in any order."""
    return kernel(function, is_exact=False)

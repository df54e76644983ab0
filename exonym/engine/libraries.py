"""The libraries that can change a stage's result, and whose versions are therefore in its key."""

import unicodedata
from functools import cache
from importlib.metadata import PackageNotFoundError, version

SPELLING = ("anyascii", "langcodes", "language-data", "rapidfuzz", "regex")
TEXT = (*SPELLING, "icu4py", "pymorphy3", "pymorphy3-dicts-ru", "simplemma", "wordfreq")
READERS = ("lxml", "polib", "pysubs2", "python-calamine")
NETWORKS = ("onnxruntime", "regex", "tokenizers")


@cache
def library_versions(libraries: tuple[str, ...]) -> dict[str, str]:
    """Python's own Unicode tables count as a library. One that is not installed is left out."""
    versions = {"unicodedata": unicodedata.unidata_version}
    for library in libraries:
        try:
            versions[library] = version(library)
        except PackageNotFoundError:
            continue
    return versions

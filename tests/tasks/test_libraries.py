"""An upgrade of a library that shapes a stage's result must not be served the old result."""

import pytest

from exonym.engine import libraries
from exonym.tasks.consolidate import CONSOLIDATE
from exonym.tasks.decide import DECIDE
from exonym.tasks.ingest import INGEST
from exonym.tasks.lexical import FIT_LEXICAL
from exonym.tasks.phonetic import FIT_PHONETIC
from exonym.tasks.propose import PROPOSE
from exonym.tasks.semantic import ENCODE
from exonym.tasks.tag import TAG
from exonym.tasks.tokenise import TOKENISE


@pytest.mark.parametrize(
    ("stage", "library", "matters"),
    [
        (INGEST, "lxml", True),
        (TOKENISE, "icu4py", True),
        (PROPOSE, "simplemma", True),
        (DECIDE, "wordfreq", True),
        (FIT_LEXICAL, "eflomal", True),
        (FIT_PHONETIC, "anyascii", True),
        (ENCODE, "tokenizers", True),
        (CONSOLIDATE, "simplemma", True),
        (TAG, "onnxruntime", True),
        (TAG, "wordfreq", False),
    ],
)
def test_a_key_follows_the_versions_of_the_stages_libraries(monkeypatch, stage, library, matters):
    installed, before = libraries.version, stage.key({"tagger": "any", "encoder": "any"})
    monkeypatch.setattr(
        libraries, "version", lambda name: installed(name) + "1" * (name == library)
    )
    libraries.library_versions.cache_clear()
    try:
        assert (stage.key({"tagger": "any", "encoder": "any"}) != before) == matters
    finally:
        libraries.library_versions.cache_clear()

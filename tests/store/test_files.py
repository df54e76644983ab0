import os

import pytest

from exonym.errors import InputError
from exonym.store.text import read_lines


def test_a_pipe_is_refused_with_its_cause():
    reading, writing = os.pipe()
    with os.fdopen(reading), os.fdopen(writing, "w"), pytest.raises(InputError, match="is a pipe"):
        next(read_lines(f"/dev/fd/{reading}"))

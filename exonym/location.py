"""How the public functions take a file."""

import os

Location = str | os.PathLike[str]
"""A path, or a URL that fsspec opens."""

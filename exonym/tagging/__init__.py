"""Which English words are names."""

from typing import Literal

Reads = Literal["everything", "sentences", "phrases"]

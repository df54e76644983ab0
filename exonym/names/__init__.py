"""Score, match, align and transliterate names with a pair-HMM.

The names in `__all__` are the public interface.
"""

from exonym.names.learning import load, train
from exonym.names.model import NameModel, Ranked

__all__ = ["NameModel", "Ranked", "load", "train"]

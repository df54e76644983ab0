"""How the words of a phrase agree in a language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Agreement:
    """The section `[agreement]` of a language's file.

    Genders are m, f and n, and p stands for the plural. A list of endings has spaces between them.
    """

    kind: Literal["", "gender", "case", "strong"] = ""
    nominative: Mapping[str, str] = field(default_factory=dict)
    oblique: Mapping[str, str] = field(default_factory=dict)
    nouns: Mapping[str, str] = field(default_factory=dict)
    adjective_only: str = ""
    adjective_lemmas: str = ""
    has_bare_lemmas: bool = False
    plural: str = ""
    final_vowels: str = ""
    soft_stems: str = ""
    undeclined: str = ""
    verbs: str = ""
    dative_plural: str = ""

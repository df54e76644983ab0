"""What `check` tolerates in a language, beyond the affixes that its file lists."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from exonym.languages.inflection import Rules


@dataclass(frozen=True)
class Checking:
    """The section `[checking]` of a language's file. Mining reads none of it.

    Stems and endings are spelled as `check` compares them: folded, and in plain Latin letters
    unless the script is Arabic, Hebrew or Hangul, or has no spaces.
    """

    alike: Rules = ()
    article: str = ""
    nominative: str = ""
    endings: str = ""
    capitalised_endings: str = ""
    stem_changes: Mapping[str, str] = field(default_factory=dict)
    keeps_last_vowel: bool = False
    capitalises_nouns: bool = False
    optional_vowels: str = ""
    word_ends: str = ""
    before_short_name: str = ""
    after_short_name: str = ""
    home_short_name: str = ""

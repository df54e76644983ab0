"""The spelling that a language's name model gives to a name with no entry."""

from collections.abc import Iterator

from exonym import names
from exonym.corpus.cleaning import normalise
from exonym.lexicon.entries import BLANKS, SCHEMA, Entry
from exonym.names.inputs import MAX_NAME_LENGTH
from exonym.outputs.current import Lexicon
from exonym.text.scripts import LATIN


def guesses(name: str, code: str, lexicon: Lexicon) -> Iterator[Entry]:
    """One row, shaped like an entry, if the run left a model and the name is in Latin letters."""
    name = normalise(name)
    letters = list(filter(str.isalpha, name))
    is_english = letters and all(map(LATIN.match, letters)) and len(name) <= MAX_NAME_LENGTH
    if is_english and "names.model" in lexicon.record["files"]:
        (best,) = names.load(f"{lexicon.folder}/names.model").transliterate([name], top=1)
        yield (dict.fromkeys(SCHEMA.names) | BLANKS) | {
            "language": code,
            "source": name,
            "target": best.answer,
            "type": "",
            "count": 0,
            "score": 0.0,
            "kept": False,
            "corrected": False,
            "form": "guessed",
            "reason": "A guess from the spelling of other names; the corpus does not show it.",
            "variants": [],
            "examples": [],
            "edits": 0,
        }

"""The spelling that a language's name model gives to a name with no entry."""

from collections.abc import Iterator

from exonym import names
from exonym.corpus.cleaning import normalise
from exonym.languages.identification import letters_of
from exonym.languages.language import load_language
from exonym.lexicon.entries import BLANKS, SCHEMA, Entry
from exonym.names.inputs import MAX_NAME_LENGTH
from exonym.outputs.current import Lexicon


def guesses(name: str, code: str, lexicon: Lexicon) -> Iterator[Entry]:
    """One row, shaped like an entry, if the run left a model and the source may write so."""
    name = normalise(name)
    letters, script = (
        list(filter(str.isalpha, name)),
        letters_of(load_language(lexicon.pair.source)),
    )
    is_source = letters and all(map(script.match, letters)) and len(name) <= MAX_NAME_LENGTH
    if is_source and "names.model" in lexicon.record["files"]:
        (best,) = names.load(f"{lexicon.folder}/names.model").transliterate([name], top=1)
        yield (dict.fromkeys(SCHEMA.names) | BLANKS) | {
            "language": code,
            "source_language": lexicon.pair.source,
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

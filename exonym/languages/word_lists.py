"""Monolingual word lists: simplemma's lemmas and wordfreq's frequencies."""

import threading
from collections.abc import Callable, Mapping
from functools import lru_cache

import langcodes

from exonym.languages.language import Language

_KEPT = 3  # English, and the languages that a worker has in hand
_WORDS_KEPT = 50_000
_loading = threading.Lock()


def lemma_table(language: Language) -> Mapping[str, str]:
    """Each form's lemma, in their own capitals. It is empty for a language with no list."""
    with _loading:
        return _lemma_table(language.word_lists.lemmas)


def frequencies(language: Language) -> Callable[[str], float] | None:
    """A word's Zipf value: 3 is once in a million words, and 0 is never. Case does not count."""
    with _loading:
        return _frequencies(language.word_lists.frequencies)


@lru_cache(maxsize=_KEPT)
def _lemma_table(code: str) -> Mapping[str, str]:
    from simplemma.strategies.dictionaries import StreamDictionaryFactory
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return StreamDictionaryFactory().get_dictionary(code) if code in SUPPORTED_LANGUAGES else {}


@lru_cache(maxsize=_KEPT)
def _frequencies(code: str) -> Callable[[str], float] | None:
    import wordfreq
    from wordfreq.preprocess import preprocess_text

    # wordfreq's own look-up keeps every list for good, and stands a near language in for a
    # missing one.
    if not (path := wordfreq.available_languages().get(code)):
        return None
    language = langcodes.get(code)
    bands = enumerate(wordfreq.read_cBpack(path))
    table = {word: z for cb, words in bands for z in [wordfreq.cB_to_zipf(-cb)] for word in words}
    return lru_cache(_WORDS_KEPT)(lambda word: table.get(preprocess_text(word, language), 0.0))

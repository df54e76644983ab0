"""Writes languages.md from the language files. `make languages` runs it."""

from pathlib import Path

import wordfreq
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from exonym.languages.codes import language_name, language_of
from exonym.languages.language import languages_with_files, load_language

DOCS = Path(__file__).parent
OPENING = """\
<!-- `make languages` writes this page. Edit docs/languages.py or a language's file instead. -->
# What each language has

Any language can be mined and checked. Word lists and the rules of a
[language file](language-files.md) make its [dictionary forms](method.md#dictionary-forms) better.
A language that is not listed here has neither, so its endings are learned from the corpus alone.

The lemmas are [simplemma](https://github.com/adbar/simplemma)'s, and the frequencies are
[wordfreq](https://github.com/rspeer/wordfreq)'s. The rules are model-written. The last column says
whether they are tested on a model-written table of forms, which is no measurement on real text.
[Quality](quality.md) says which languages were measured.

| Code | Language | Family | Word lists | Rules | Table of forms |
|---|---|---|---|---|---|
"""


def row(code):
    language = load_language(code)
    inflection, spelling = language.inflection, language.spelling
    word_lists = {
        "lemmas": language.word_lists.lemmas in SUPPORTED_LANGUAGES,
        "frequencies": language.word_lists.frequencies in wordfreq.available_languages(),
    }
    rules = {
        "endings": inflection.endings,
        "prefixes": inflection.prefixes or inflection.before_capital,
        "derived words": inflection.derived,
        "feminine surnames": inflection.feminine_surnames,
        "agreement": language.agreement.kind or language.agreement.adjective_lemmas,
        "words beside names": language.beside_names,
        "spelling": spelling.letters or spelling.capitals or spelling.accents or spelling.in_names,
    }
    listed = (", ".join(name for name, has in own.items() if has) for own in (word_lists, rules))
    has_table = (DOCS.parent / f"tests/languages/forms/{code}.tsv").is_file()
    cells = [code, language_name(code), language.family, *listed, "yes" * has_table]
    return f"| {' | '.join(cells)} |\n"


def page():
    with_lists = {*SUPPORTED_LANGUAGES, *wordfreq.available_languages()}
    codes = {*languages_with_files(), *(code for code in with_lists if language_of(code) == code)}
    return OPENING + "".join(map(row, sorted(codes - {"en"})))


if __name__ == "__main__":
    (DOCS / "languages.md").write_text(page(), "utf-8")

"""The page of `exonym check`: each finding, with both sentences marked."""

from collections import Counter
from collections.abc import Sequence

from exonym.checking.corpora import Checker
from exonym.outputs.rendering import render_page

_MEANINGS = {
    "missing": "Nothing in the translation looks like the name.",
    "other name": "The translation has another of the glossary's names, which the source lacks.",
    "untranslated": "The name was copied from the source.",
    "forbidden": "The translation has a term that the termbase forbids.",
    "different": "The translation spells the name in another way than the glossary.",
    "inconsistent": "This spelling is not the glossary's, and the corpus has more than one.",
}


def check_page(checker: Checker, glossary: str, warnings: Sequence[str]) -> str:
    counts = Counter(finding["kind"] for finding in checker.findings)
    kinds = [(kind, counts[kind], meaning) for kind, meaning in _MEANINGS.items() if counts[kind]]
    return render_page(
        "check.html", checker=checker, glossary=glossary, warnings=warnings, kinds=kinds
    )

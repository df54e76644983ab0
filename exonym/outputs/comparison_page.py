"""The page of `exonym compare`: a table by language, and a plot by frequency."""

from collections.abc import Mapping
from typing import Any

from exonym.outputs.rendering import render_page

_MEASURES = {"fuzzy": "Fuzzy-F1", "exact": "Exact match"}
# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#0072b2")


def comparison_page(methods: Mapping[str, Mapping[str, Any]], source: str) -> str:
    return render_page(
        "comparison.html", methods=methods, source=source, measures=_MEASURES, colours=_COLOURS
    )

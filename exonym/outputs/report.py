"""`report.html` for each language, and `index.html` over them."""

import heapq
import io
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader

from exonym.alignment import SIGNALS
from exonym.lexicon.entries import Entry
from exonym.outputs.results import languages_in, last_result
from exonym.store.files import replace_file
from exonym.text.languages import language_name

MOST_ENTRIES = 10_000
_MOST_VARIANTS = 20
_CONTEXT_CHARACTERS = 140


@cache
def _pages() -> Environment:
    pages = Environment(loader=PackageLoader("exonym.outputs", "pages"), autoescape=True)
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    pages.filters.update(language=language_name, number="{:,}".format)
    return pages


def render_report(entries: Iterable[Entry], run: Mapping[str, Any]) -> str:
    """Past `MOST_ENTRIES`, the page holds the kept and commonest ones, and says so."""
    tenths: Counter[int] = Counter()

    def counted() -> Iterable[Entry]:
        for entry in entries:
            tenths[min(int(entry["score"] * 10), 9)] += 1
            yield entry

    listed = heapq.nlargest(MOST_ENTRIES, counted(), lambda e: (e["kept"], e["count"], e["score"]))
    return (
        _pages()
        .get_template("report.html")
        .render(
            run=run,
            entries=[_for_page(entry) for entry in listed],
            total=tenths.total(),
            scores={
                f"{tenth / 10:.1f}–{(tenth + 1) / 10:.1f}": tenths[tenth] for tenth in range(10)
            },
        )
    )


def write_index(out: str) -> None:
    records = filter(None, (last_result(out, code) for code in languages_in(out)))
    page = _pages().get_template("index.html").render(records=records)
    replace_file(f"{out}/index.html", io.BytesIO(page.encode()))


def _for_page(entry: Entry) -> dict[str, Any]:
    plain = ("source", "target", "type", "count", "score", "kept", "form", "corrected", "reason")
    return {
        **{key: entry[key] for key in plain},
        "signals": {k: round(entry[k], 2) for k in SIGNALS if entry[k] is not None},
        "variants": [[v["text"], v["count"]] for v in entry["variants"][:_MOST_VARIANTS]],
        "examples": [
            [_marked(e, side) for side in ("source", "target")] for e in entry["examples"]
        ],
    }


def _marked(example: Mapping[str, Any], side: str) -> list[str]:
    """The text before the name, the name, and the text after. JavaScript counts in UTF-16."""
    text, start, end = example[side], example[f"{side}_start"], example[f"{side}_end"]
    first, last = max(0, start - _CONTEXT_CHARACTERS), end + _CONTEXT_CHARACTERS
    return [
        "…" * (first > 0) + text[first:start],
        text[start:end],
        text[end:last] + "…" * (last < len(text)),
    ]

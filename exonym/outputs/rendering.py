"""What the static pages share: their templates, and how rows are packed into them."""

import base64
import json
import zlib
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader

from exonym.languages import folding
from exonym.languages.codes import language_name

_COMPRESSION = 4  # higher levels take twice the time to save a few percent
_COMPACT: dict[str, Any] = {"ensure_ascii": False, "separators": (",", ":")}


@cache
def _templates() -> Environment:
    pages = Environment(loader=PackageLoader("exonym.outputs", "pages"), autoescape=True)
    pages.policies["json.dumps_kwargs"] = _COMPACT
    pages.filters.update(language=language_name, number="{:,}".format)
    pages.globals["folding"] = {"letters": folding.LETTERS, "ignored": folding.IGNORED}
    return pages


def render_page(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def pack(value: Any) -> str:
    """As `unpack` in `shared.js` reads it. Base64 cannot end the element that holds it."""
    packed = zlib.compress(json.dumps(value, **_COMPACT).encode(), _COMPRESSION)
    return base64.b64encode(packed).decode()

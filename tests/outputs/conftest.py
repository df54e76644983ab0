import re

import pytest
from browser import new_page, open_chromium

OWN = re.compile(r"file:.*\.html|http://127\.0\.0\.1:")


@pytest.fixture(scope="module")
def chromium():
    with open_chromium() as browser:
        yield browser


@pytest.fixture
def page(chromium):
    """A test also fails if a script does, or if the page asks for more than its own pages."""
    page, errors, requests = new_page(chromium), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.context.close()
    assert errors == []
    assert [url for url in requests if not OWN.match(url)] == []

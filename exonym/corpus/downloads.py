"""Downloads that are kept for the next run."""

from exonym.errors import InputError, redact, without_password
from exonym.store.files import exists, file_name, replace_file
from exonym.store.keys import key_of
from exonym.store.web import fetching, is_web


def download(url: str, downloads: str) -> str:
    """A copy in the output location, where every worker can read it and seek in it."""
    if not is_web(url):
        raise InputError(f"{redact(url)} is not a web address.")
    copy = f"{downloads}/{key_of(without_password(url))[:12]}/{file_name(url)}"
    if not exists(copy):
        with fetching(url) as answer:
            replace_file(copy, answer)
    return copy

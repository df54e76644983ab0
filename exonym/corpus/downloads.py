"""Copies of files on the web, in the output location, where every worker can seek in them."""

import shutil
import tempfile

from exonym.errors import InputError, redact, without_password
from exonym.store.artifacts import digest_of
from exonym.store.copies import reuse_copy, save_copy
from exonym.store.files import file_name
from exonym.store.keys import key_of
from exonym.store.web import fetching, is_web, open_versioned


def download(url: str, downloads: str) -> str:
    """The file as the server has it now. No copy is written over, as a run may be using it."""
    answer, version = open_versioned(url)
    with answer, tempfile.TemporaryFile() as spool:
        source = answer
        if not version:  # only its content can tell whether it has changed
            shutil.copyfileobj(answer, spool)
            spool.seek(0)
            source, version = spool, digest_of(spool)
            spool.seek(0)
        if not reuse_copy(copy := _place(downloads, url, version)):
            save_copy(copy, source)
    return copy


def download_once(url: str, downloads: str) -> str:
    """For a published release, which does not change."""
    if not is_web(url):
        raise InputError(f"{redact(url)} is not a web address.")
    if not reuse_copy(copy := _place(downloads, url)):
        with fetching(url) as answer:
            save_copy(copy, answer)
    return copy


def _place(downloads: str, url: str, *version: str) -> str:
    return f"{downloads}/{key_of(without_password(url), *version)[:12]}/{file_name(url)}"

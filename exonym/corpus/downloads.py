"""Copies of files on the web, in the output location, where every worker can seek in them."""

import shutil
import tempfile

from exonym.errors import without_password
from exonym.store.artifacts import digest_of
from exonym.store.copies import reuse_copy, save_copy
from exonym.store.files import file_name
from exonym.store.keys import key_of
from exonym.store.web import open_versioned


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
        copy = f"{downloads}/{key_of(without_password(url), version)[:12]}/{file_name(url)}"
        if not reuse_copy(copy):
            save_copy(copy, source)
    return copy

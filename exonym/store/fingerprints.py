"""The hash of an input file, and the check that it is still the file that was hashed."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from exonym.errors import ExonymError, InputError, redact, without_password
from exonym.store.artifacts import Artifact, Store
from exonym.store.files import locate, open_raw
from exonym.store.keys import key_of
from exonym.store.web import is_web

_KEY_PREFIX = "fingerprint/"
_MARKS = ("ETag", "mtime", "created", "Last-Modified", "ino")


def fingerprint_key(url: str) -> str | None:
    """A key for a file as its file system describes it, if that would show a change."""
    filesystem, path = locate(url.split("::")[-1])
    filesystem.invalidate_cache(path)
    try:
        info = filesystem.info(path)
    except FileNotFoundError:  # its message is the whole URL; opening the file says why
        return None
    # The Hugging Face Hub gives a file's Git hash.
    marks = [info["blob_id"]] if info.get("blob_id") else [info.get(mark) for mark in _MARKS]
    key = key_of(without_password(url), info["size"], list(map(str, marks)))
    return _KEY_PREFIX + key if any(marks) else None


def fingerprint(store: Store, url: str) -> Artifact:
    """The hash of a file's bytes. An unchanged file is not read again."""
    key = fingerprint_key(url)
    if key and (known := store.find(key)):
        return known
    digest = hashlib.sha256()
    with open_raw(url) as file:
        while block := file.read(1 << 20):
            digest.update(block)
    facts = {"sha256": digest.hexdigest()}
    if key and key == fingerprint_key(url):
        return store.commit(Artifact({}, facts, key))
    return Artifact({}, facts)


@contextmanager
def unchanged(store: Store, urls: Sequence[str], hashes: Sequence[str]) -> Iterator[None]:
    """Fail unless what is read of these files is the content that has these hashes.

    A file's `fingerprint_key` may stand for its hash, and then none of it is read here.
    """
    states = [fingerprint_key(url) for url in urls]
    yield
    for url, expected, state in zip(urls, hashes, states, strict=True):
        if expected.startswith(_KEY_PREFIX):
            has_changed = state != expected and not is_web(url.split("::")[-1])
        else:
            has_changed = fingerprint(store, url).facts["sha256"] != expected
        if has_changed:
            raise InputError(f"{redact(url)} changed during the run; run again once it is whole.")
        # It may have changed and changed back. Some web servers give each answer a new time.
        if not is_web(url.split("::")[-1]) and state != fingerprint_key(url):
            raise ExonymError(f"{redact(url)} was written to while it was read; run again.")

"""Downloading and saving. A file appears whole or not at all, so a stopped run can go on."""

import gzip
import io
import zipfile
from contextlib import ExitStack, contextmanager
from http.client import HTTPException
from urllib.request import urlopen


class DownloadError(Exception):
    pass


def download(address):
    print(f"Downloading {address}", flush=True)
    try:
        with urlopen(address, timeout=60) as response:
            return response.read()
    except (OSError, HTTPException) as error:
        raise DownloadError(f"Cannot download {address}: {error}") from error


def rows(address):
    """The rows of a table with tabs. GeoNames keeps NAME.txt inside NAME.zip."""
    with ExitStack() as stack:
        content = io.BytesIO(download(address))
        if address.endswith(".zip"):
            member = address.rpartition("/")[2].removesuffix(".zip") + ".txt"
            content = stack.enter_context(zipfile.ZipFile(content).open(member))
        # Crawled text holds other line breaks and stray quotes, which mean nothing here.
        for line in io.TextIOWrapper(content, "utf-8", errors="replace", newline="\n"):
            yield [cell.strip() for cell in line.split("\t")]


def copy(address, path):
    with _whole(path) as partial:
        partial.write_bytes(download(address))


def save_lines(path, lines):
    content = "".join(f"{line}\n" for line in lines).encode()
    if not content:
        raise DownloadError(f"The source of {path} is empty, or its format has changed.")
    with _whole(path) as partial:
        partial.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)


@contextmanager
def _whole(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.part")
    yield partial
    partial.replace(path)

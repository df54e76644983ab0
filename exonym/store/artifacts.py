"""The artifact store. Data files are named by their hash, and a manifest commits them."""

import hashlib
import io
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, Self

import pyarrow as pa
import pyarrow.parquet as pq

from exonym.errors import ExonymError
from exonym.store.files import is_local, local_draft, locate, replace_file
from exonym.store.parquet import open_parquet, write_compactly
from exonym.store.s3 import despite_conflicts

FORMAT_VERSION = 1
_SHARED_TABLES = 6  # the user's names, and the decided ones of the languages in flight


class DamagedArtifact(ExonymError):
    """A data file changed or went missing after its artifact was found."""


@dataclass(frozen=True)
class Blob:
    """A data file. `stamp` is the file system's own mark, which changes when the file does."""

    name: str
    size: int = 0
    stamp: str = ""

    def identity(self) -> object:
        return self.name


@dataclass(frozen=True)
class Artifact:
    """What one task made. `facts` are small results, such as counts."""

    files: dict[str, Blob]
    facts: dict[str, Any] = field(default_factory=dict)
    key: str = ""
    seconds: float = 0.0
    made: float = 0.0  # when, in seconds since 1970

    def __getitem__(self, name: str) -> Blob:
        return self.files[name]

    @classmethod
    def of_parts(cls, parts: Iterable[Blob]) -> Self:
        return cls({str(number): part for number, part in enumerate(parts)})

    @property
    def parts(self) -> list[Blob]:
        return list(self.files.values())


class Store:
    """The folder `artifacts` of an output location."""

    def __init__(self, out: str) -> None:
        self.out = out
        self.url = f"{out}/artifacts"
        self.filesystem, self.root = locate(self.url)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        # A worker opens the store with its own credentials.
        return Store, (self.out,)

    def find(self, key: str) -> Artifact | None:
        """The artifact under `key`, unless any part of it is missing or damaged."""
        artifact = self.read_manifest(key)
        return artifact if artifact and all(map(self._is_whole, artifact.files.values())) else None

    def commit(self, artifact: Artifact) -> Artifact:
        """Write the manifest if there is none. A writer that comes second takes the first's."""
        manifest = json.dumps({"version": FORMAT_VERSION} | asdict(artifact)).encode()
        path = self.manifest_path(artifact.key)
        while not self._create(path, manifest):
            if winner := self.find(artifact.key):
                return winner
            self.remove(path)
        return artifact

    def list_keys(self, prefix: str = "") -> list[str]:
        """The keys of all artifacts, or of those in the folder `prefix`."""
        base = f"{self.root}/manifests/"
        paths = self.filesystem.find(base + prefix)
        return sorted(p[len(base) :].removesuffix(".json") for p in paths if p.endswith(".json"))

    def read_manifest(self, key: str) -> Artifact | None:
        try:
            manifest = json.loads(self.filesystem.cat_file(self.manifest_path(key)))
            if manifest.pop("version") != FORMAT_VERSION:
                return None
            files = {name: Blob(**blob) for name, blob in manifest.pop("files").items()}
            return Artifact(files, **manifest)
        except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
            return None

    def put(self, file: IO[bytes], ending: str) -> Blob:
        file.seek(0)
        name = digest_of(file) + ending
        blob = Blob(name, file.seek(0, os.SEEK_END), "")
        if not self._is_whole(blob):
            file.seek(0)
            replace_file(f"{self.url}/data/{name[:2]}/{name}", file)
        return Blob(name, blob.size, _stamp(self.filesystem.info(self.data_path(blob))))

    def put_file(self, path: Path) -> Blob:
        with path.open("rb") as file:
            return self.put(file, path.suffix)

    def put_table(self, table: pa.Table, row_group: int | None = None) -> Blob:
        buffer = io.BytesIO()
        write_compactly(table, buffer, row_group)
        return self.put(buffer, ".parquet")

    def read(self, blob: Blob) -> bytes:
        with suppress(FileNotFoundError):
            content: bytes = self.filesystem.cat_file(self.data_path(blob))
            if blob.name.startswith(digest_of(io.BytesIO(content))):
                return content
        raise self.damaged(blob)

    def open(self, blob: Blob) -> IO[bytes]:
        try:
            file: IO[bytes] = self.filesystem.open(self.data_path(blob), "rb")
        except FileNotFoundError:
            raise self.damaged(blob) from None
        return file

    def table(self, blob: Blob, columns: list[str] | None = None) -> pa.Table:
        return pq.ParquetFile(pa.BufferReader(self.read(blob))).read(columns, use_threads=False)

    def shared_table(self, blob: Blob) -> pa.Table:
        """One that every shard needs whole. A worker keeps the last few."""
        return _shared_table(self.out, blob)

    def rows(self, blob: Blob) -> Iterator[dict[str, Any]]:
        """A table's rows, a few at a time."""
        with self.open(blob) as file:
            parquet = open_parquet(file)
            for group in range(parquet.num_row_groups):
                yield from parquet.read_row_group(group, use_threads=False).to_pylist()

    def damaged(self, blob: Blob) -> DamagedArtifact:
        """Remove a bad file, so that the next run rebuilds it."""
        self.remove(self.data_path(blob))
        return DamagedArtifact(f"The artifact {blob.name} is damaged; run again to rebuild it.")

    def remove(self, path: str) -> None:
        with suppress(FileNotFoundError):
            self.filesystem.rm_file(path)

    def manifest_path(self, key: str) -> str:
        return f"{self.root}/manifests/{key}.json"

    def data_path(self, blob: Blob) -> str:
        return f"{self.root}/data/{blob.name[:2]}/{blob.name}"

    def _is_whole(self, blob: Blob) -> bool:
        """A file is read again only if the file system says that it has been touched."""
        try:
            info = self.filesystem.info(self.data_path(blob))
            if info["size"] != blob.size:
                return False
            if _stamp(info) == blob.stamp:
                return True
            with self.filesystem.open(self.data_path(blob), "rb") as file:
                return blob.name.startswith(digest_of(file))
        except FileNotFoundError:
            return False

    def _create(self, path: str, content: bytes) -> bool:
        try:
            if is_local(self.url):
                with local_draft(Path(path)) as draft:
                    draft.write_bytes(content)
                    os.link(draft, path)
            else:
                despite_conflicts(lambda: self.filesystem.pipe_file(path, content, mode="create"))
        except OSError:
            # S3 servers differ in the error that they give for an object that exists.
            if self.filesystem.exists(path):
                return False
            raise
        return True


@lru_cache(maxsize=_SHARED_TABLES)
def _shared_table(out: str, blob: Blob) -> pa.Table:
    return Store(out).table(blob).combine_chunks()


def digest_of(file: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while block := file.read(1 << 20):
        digest.update(block)
    return digest.hexdigest()[:32]


def _stamp(info: dict[str, Any]) -> str:
    return str(info.get("ETag") or info.get("mtime"))

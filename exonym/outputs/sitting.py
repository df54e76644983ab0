"""One sitting of `exonym review`: the file that it adds its decisions to."""

import io
import threading
import uuid
from collections.abc import Sequence
from datetime import UTC, datetime

from exonym.languages.pair import LanguagePair
from exonym.lexicon.corrections import Correction, file_start, format_line
from exonym.store.files import locate, replace_file


class Sitting:
    """No one else writes its file, so two reviewers need no lock, even on an object store."""

    def __init__(self, folder: str, pair: LanguagePair) -> None:
        self._folder, self._pair = folder, pair
        self._url, self._written = "", b""
        self._lock = threading.Lock()

    def append(self, lines: Sequence[Correction]) -> None:
        """The file is replaced whole, so that a full disk or a crash leaves no half line."""
        with self._lock:
            if not self._is_as_written():  # the user's own changes stay as they are
                stamp = f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{uuid.uuid4().hex[:6]}"
                self._url = f"{self._folder}/corrections-{self._pair.target}-{stamp}.tsv"
                self._written = file_start(self._pair).encode()
            content = self._written + "".join(map(format_line, lines)).encode()
            replace_file(self._url, io.BytesIO(content))
            self._written = content

    def _is_as_written(self) -> bool:
        if not self._url:
            return False
        filesystem, path = locate(self._url)
        try:
            return bool(filesystem.cat_file(path) == self._written)
        except FileNotFoundError:
            return False

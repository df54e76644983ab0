"""The server of `exonym review`: a result's pages on loopback, under a secret path."""

import json
import secrets
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from exonym.corpus.cleaning import normalise
from exonym.errors import InputError, describe
from exonym.languages.pair import LanguagePair
from exonym.lexicon.corrections import Correction, corrections_in, is_valid, parse_line
from exonym.outputs.index_page import write_index
from exonym.outputs.lexicon import reading_lexicon
from exonym.outputs.report import render_report, shown_facts
from exonym.outputs.results import pairs_in, published_results, result_folder
from exonym.outputs.sitting import Sitting
from exonym.store.files import open_raw

_MOST_BYTES = 16 << 20
_LONGEST_CELL = 10_000
_Reply = tuple[HTTPStatus, str, bytes]


class ReviewServer(ThreadingHTTPServer):
    """The token is in the path, since a cookie would be sent to every port of the machine."""

    def __init__(self, out: str, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except (OSError, OverflowError) as error:
            reason = getattr(error, "strerror", None) or "there is no such port"
            raise InputError(f"Port {port} cannot be used: {reason}; choose another.") from None
        self.out, self.token = out, secrets.token_urlsafe(24)
        self._sittings: dict[LanguagePair, Sitting] = {}
        self._last_report = "", b""

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/{self.token}/"

    def index(self) -> bytes:
        write_index(self.out)
        return _content(f"{self.out}/index.html")

    def report(self, pair: LanguagePair) -> bytes:
        """Made anew, as an earlier release's page cannot send its decisions."""
        result = published_results(self.out, [pair.target], pair.source)[pair.target]
        run = f"{result.folder} {result.record['finished']}"
        if (last := self._last_report)[0] != run:
            with reading_lexicon(result.folder) as lexicon:
                page = render_report(lexicon, shown_facts(result.record), [], is_served=True)
            self._last_report = last = run, page.encode()
        return last[1]

    def exchange(self, pair: LanguagePair, lines: list[Correction]) -> bytes:
        """Add these decisions, and give all that count. A broken file holds no decision up."""
        folder = result_folder(self.out, pair)
        if lines:
            self._sittings.setdefault(pair, Sitting(folder, pair)).append(lines)
        try:
            return json.dumps({"lines": corrections_in(folder)}).encode()
        except InputError as error:
            return json.dumps({"problem": str(error)}).encode()


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer
    timeout = 60

    def do_GET(self) -> None:
        try:
            status, kind, body = self._reply()
        except InputError as error:
            status, kind, body = _refusal(HTTPStatus.BAD_REQUEST, describe(error))
        except Exception as error:  # each file system has errors of its own
            status, kind, body = _refusal(HTTPStatus.INTERNAL_SERVER_ERROR, describe(error))
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.send_header("Referrer-Policy", "no-referrer")
            self.send_header("X-Content-Type-Options", "nosniff")
            self.end_headers()
            self.wfile.write(body)

    def do_POST(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: object) -> None:
        """A request's path holds the token."""

    def _reply(self) -> _Reply:
        token, _, path = unquote(urlsplit(self.path).path)[1:].partition("/")
        if not secrets.compare_digest(token.encode(), self.server.token.encode()):
            return _refusal(HTTPStatus.FORBIDDEN, "Open the address that exonym review printed.")
        if self.command == "GET" and path in ("", "index.html"):
            return HTTPStatus.OK, "text/html", self.server.index()
        out, (folder, _, page) = self.server.out, path.partition("/")
        if (pair := LanguagePair.named(folder)) and pair in pairs_in(out):
            match self.command, page:
                case "GET", "report.html":
                    return HTTPStatus.OK, "text/html", self.server.report(pair)
                case "GET", "lexicon.tsv":
                    return HTTPStatus.OK, "text/plain", _content(f"{out}/{path}")
                case "POST", "corrections":
                    answer = self.server.exchange(pair, self._decisions())
                    return HTTPStatus.OK, "application/json", answer
        return _refusal(HTTPStatus.NOT_FOUND, "There is no such page.")

    def _decisions(self) -> list[Correction]:
        size = self.headers.get("Content-Length", "")
        if not size.isdecimal() or int(size) > _MOST_BYTES:
            raise InputError(f"A request must give its length, of {_MOST_BYTES:,} bytes at most.")
        with suppress(ValueError):
            rows = json.loads(self.rfile.read(int(size)))
            if isinstance(rows, list) and all(map(_is_row, rows)):
                lines = [parse_line([normalise(cell) for cell in row], "") for row in rows]
                if all(is_valid(line) and line.time for line in lines):
                    return lines
        raise InputError("The request is not a list of decisions.")


def _is_row(row: object) -> bool:
    return isinstance(row, list) and all(
        isinstance(cell, str) and len(cell) <= _LONGEST_CELL for cell in row
    )


def _content(url: str) -> bytes:
    with open_raw(url) as file:
        return file.read()


def _refusal(status: HTTPStatus, message: str) -> _Reply:
    return status, "text/plain", message.encode(errors="replace")

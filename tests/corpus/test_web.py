"""Corpora on a web server: credentials, refusals, proxies and OPUS, all on loopback."""

import base64
import io
import json
import threading
import time
import traceback
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import aiohttp
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import corpora_at, exonym, ingested, sample

from exonym import InputError
from exonym.config.plan import make_plan
from exonym.errors import ExonymError, redact
from exonym.store import web
from exonym.store.artifacts import Store
from exonym.store.files import file_name, locate, open_raw
from exonym.store.fingerprints import fingerprint, fingerprint_key
from exonym.store.keys import key_of

PAIRS = list(zip(sample("en")[:20], sample("ru")[:20], strict=True))
ENGLISH, RUSSIAN = ("\n".join(side).encode() for side in zip(*PAIRS, strict=True))
TSV = "".join(f"{en}\t{ru}\n" for en, ru in PAIRS).encode()
LOGINS = ["ann:hush", "ann:hush/hush", "ann:hush@hush", "ann:1hush?#::hush", "hush"]
OPUS = {
    "Tatoeba": ["cmn", "ru", "tl"],
    "TED": ["fr", "fr_ca", "pt", "pt_br", "zh", "zh_cn", "zh_tw"],
    "Films": ["pt_br", "zh_cn", "zh_tw"],
    "CCAligned": ["cx", "cb", "ns", "sz"],
    "GlobalVoices": ["zhs", "zht", "jp"],
    "Manuals": ["nb"],
}


def moses_zip(code):
    buffer = io.BytesIO()
    english = "en_GB" if code == "nb" else "en"
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(f"News.{english}-{code}.{english}", ENGLISH)
        archive.writestr(f"News.{english}-{code}.{code}", RUSSIAN)
    return buffer.getvalue()


def parquet():
    buffer = io.BytesIO()
    pq.write_table(pa.Table.from_pylist([{"en": en, "ru": ru} for en, ru in PAIRS]), buffer)
    return buffer.getvalue()


FILES = {"en-ru.tsv": TSV, "a.parquet": parquet(), "news.en": ENGLISH, "news.ru": RUSSIAN}
FILES |= {f"{code}.txt.zip": moses_zip(code) for codes in OPUS.values() for code in codes}


class Handler(BaseHTTPRequestHandler):
    """Serves FILES in every folder. The folder's name says how."""

    def do_GET(self):
        self.server.asked.append(self.path)
        url = urlsplit(self.path)
        folder, _, name = url.path[1:].rpartition("/")
        body = self.opus(dict(parse_qsl(url.query))) if name == "opusapi" else FILES.get(name, b"")
        login = base64.b64decode(self.headers.get("Authorization", "")[6:]).decode()
        status = int(folder) if folder.isdigit() else 200 if body else 404
        if folder == "private" and login.removesuffix(":") not in LOGINS:
            status = 401
        if folder == "signed" and url.query != "key=hush/":
            status = 403
        self.send_response(status)
        self.send_header("Content-Length", str(len(body) + (folder == "cut")))
        self.send_header("ETag", "1")
        self.end_headers()
        if self.command == "GET":
            time.sleep(2 * (folder == "silent"))
            self.wfile.write(body[:100])
            time.sleep(0.05 * (folder == "slow"))
            self.wfile.write(body[100:])

    do_HEAD = do_GET

    def opus(self, query):
        """As OPUS's server: pairs are in alphabetical order, and a source matches either side."""
        if query == {"corpora": "True"}:
            return json.dumps({"corpora": list(OPUS)}).encode()
        english = "en_GB" if (name := query.pop("corpus")) == "Manuals" else "en"
        entries = [
            dict(zip(("source", "target"), sorted((english, code)), strict=True))
            | {"version": version, "latest": "False"}
            | {"url": f"http://{self.server.host}/{folder}/{code}.txt.zip?key=hush/"}
            for code in OPUS.get(name, [])
            for version, folder in (("v10", "signed"), ("v9", "404"))
        ]
        return json.dumps({"corpora": entries * (query == {"preprocessing": "moses"})}).encode()

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.host, server.asked = f"127.0.0.1:{server.server_port}", []
        server.handle_error = lambda *_: None  # a client may hang up early
        monkeypatch.setenv("EXONYM_OPUS_API", f"http://ann:hush@{server.host}/private/opusapi")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def failure(*places, **options):
    with pytest.raises(InputError) as raised:
        ingested(*places, **options)
    assert "hush" not in "".join(traceback.format_exception(raised.value.with_traceback(None)))
    return str(raised.value)


def is_secret_in(folder):
    paths = list(folder.rglob("*"))
    return any("hush" in str(p.relative_to(folder)) for p in paths) or any(
        b"hush" in path.read_bytes() for path in paths if path.is_file()
    )


@pytest.mark.parametrize(
    "login",
    [*LOGINS, "a:12/b", "a:12?b", "a:b@c/d", "a:b@c?d", "a:b c", "a@b.org:c/d", ":b", "a:'b\""],
)
def test_credentials_are_not_shown(login):
    url = f"https://{login}@example.org:8443/data/a.tsv?key=it's&by=a@b"
    plain = "https://example.org:8443/data/a.tsv"
    assert redact(f"'{url}' and zip://a.en::{url} failed") == (
        f"'{plain}' and zip://a.en::{plain} failed"
    )
    assert file_name(url) == "a.tsv"


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/data@v2/a@b.tsv",
        "http://[::1]:80/a@b.tsv",
        "http://example.org:80/a@b.tsv is not ann@example.org's; is it?",
        "zip://a@b.en::/data@v2/a.zip",
        "opus:Tatoeba@v1",
    ],
)
def test_other_text_is_shown_whole(text):
    assert redact(text) == text


def test_a_query_is_not_shown_after_a_space():
    assert file_name("https://example.org/my file.tsv?key=hush") == "my file.tsv"


@pytest.mark.parametrize("name", ["en-ru.tsv", "ru.txt.zip", "a.parquet", "news"])
@pytest.mark.parametrize("place", [*(f"{a}@HOST/private/NAME" for a in LOGINS), "HOST/signed/NAME"])
def test_every_format_takes_every_credential(place, name, server, tmp_path):
    url = f"http://{place}".replace("HOST", server.host).replace("NAME", name)
    url += "?key=hush/" * ("signed" in url)
    assert ingested(url, languages=["ru"], downloads=tmp_path) == PAIRS
    assert not is_secret_in(tmp_path)


def test_two_signed_zips_are_two_corpora(server, tmp_path):
    urls = [f"http://{server.host}/signed/{code}.txt.zip?key=hush/" for code in ("ru", "fr")]
    assert [corpus.language for corpus in corpora_at(*urls, downloads=tmp_path)] == ["ru", "fr"]


def test_no_stored_hash_depends_on_a_password(server, tmp_path):
    urls = [f"http://{login}@{server.host}/private/ru.txt.zip" for login in LOGINS[:2]]
    assert len({corpora_at(url, downloads=tmp_path)[0] for url in urls}) == 1
    tables = (corpora_at(url.replace("ru.txt.zip", "en-ru.tsv"))[0] for url in urls)
    assert len({fingerprint_key(table.urls[0]) for table in tables}) == 1


def test_a_dry_run_shows_no_credential(server, tmp_path):
    urls = [f"http://{login}@{server.host}/private/en-ru.tsv" for login in LOGINS]
    run = exonym("mine", *urls, "--dry-run", cwd=tmp_path)
    assert f"http://{server.host}/private/en-ru.tsv" in run.out
    assert "hush" not in run.out + run.err


@pytest.mark.parametrize("name", ["en-ru.tsv", "ru.txt.zip", "a.parquet", "news"])
@pytest.mark.parametrize(
    ("folder", "message"),
    [
        ("private", "was refused (401 Unauthorized); give the right user"),
        ("signed", "was refused (403 Forbidden)"),
        ("404", "does not exist (404 Not Found)"),
        ("503", "(503 Service Unavailable); try again later"),
    ],
)
def test_a_refusal_is_named(folder, message, name, server, tmp_path):
    url = f"http://bob:hush/hush@{server.host}/{folder}/{name}?key=hush"
    assert message in failure(url, languages=["ru"], downloads=tmp_path)


def test_the_missing_side_or_gold_is_named(server, tmp_path):
    home = f"http://bob:hush@{server.host}"
    assert "gone.ru does not exist" in failure(f"{home}/news.en", f"{home}/gone.ru")
    assert "401" in failure(f"zip://a.tsv::{home}/private/ru.txt.zip")
    with pytest.raises(InputError, match=r"en-ru\.tsv was refused \(401"):
        make_plan([f"{home}/en-ru.tsv"], [], str(tmp_path), "fast", {}, f"{home}/private/en-ru.tsv")


def test_a_file_that_is_refused_during_a_run_is_named(server, tmp_path):
    with pytest.raises(InputError, match=f"^http://{server.host}/403/en-ru.tsv was refused"):
        fingerprint(Store(str(tmp_path)), f"http://ann:hush@{server.host}/403/en-ru.tsv")


def test_a_download_that_is_cut_short_is_not_kept(server, tmp_path):
    assert "cut short" in failure(f"http://hush@{server.host}/cut/ru.txt.zip", downloads=tmp_path)
    assert not list(tmp_path.rglob("*.zip"))


def test_a_download_in_pieces_reaches_a_bucket_whole(server, tmp_path):
    url = f"http://{server.host}/slow/a.parquet"
    assert ingested(url, downloads=f"memory://{tmp_path.name}") == PAIRS


def test_only_silence_ends_a_transfer_and_a_run_may_try_again(server, monkeypatch):
    monkeypatch.setattr(aiohttp.client, "DEFAULT_TIMEOUT", aiohttp.ClientTimeout(total=0.5))
    monkeypatch.setattr(web, "SILENCE_SECONDS", 30)  # other options, so a new session
    url = f"http://hush@{server.host}/silent/en-ru.tsv"
    with open_raw(url) as file:
        assert file.read() == TSV
    monkeypatch.setattr(web, "SILENCE_SECONDS", 0.5)
    with pytest.raises(ExonymError, match="no answer for") as raised, open_raw(url) as file:
        file.read()
    assert not isinstance(raised.value, InputError)


def test_proxy_variables_are_honoured(server, monkeypatch, tmp_path):
    monkeypatch.setenv("http_proxy", f"http://{server.host}")
    monkeypatch.setenv("no_proxy", "")
    url = f"http://{server.host}/en-ru.tsv"
    assert ingested(url) == PAIRS and fingerprint_key(url)
    assert set(server.asked) == {url}  # only a proxy is asked for a whole URL
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert ingested(url) == PAIRS and server.asked[-1] == "/en-ru.tsv"


@pytest.mark.parametrize("scheme", ["s3", "s3a"])
def test_s3_remembers_no_listing_and_takes_no_key_in_its_url(scheme, monkeypatch):
    pytest.importorskip("s3fs")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:1")
    assert not locate(f"{scheme}://bucket/a")[0].dircache.use_listings_cache
    with pytest.raises(InputError, match=f"^{scheme}://bucket/a cannot take credentials"):
        locate(f"{scheme}://key:hush/hush@bucket/a")


@pytest.mark.parametrize(
    ("corpus", "language", "code"),
    [
        ("Tatoeba", "rus", "ru"),
        ("Tatoeba", "zh", "cmn"),
        ("Tatoeba", "fil", "tl"),
        ("Films", "zh", "zh_cn"),
        ("Films", "zh-Hant", "zh_tw"),
        ("Films", "pt", "pt_br"),
        ("TED", "fr", "fr"),
        ("TED", "fr-CA", "fr_ca"),
        ("TED", "pt-BR", "pt_br"),
        ("TED", "pt-PT", "pt"),
        ("TED/pt", "pt", "pt"),
        ("ccaligned/cx", "ceb", "cx"),
        ("CCAligned", "ckb", "cb"),
        ("CCAligned", "szl", "sz"),
        ("CCAligned@v10", "nso", "ns"),
        ("GlobalVoices", "zh", "zhs"),
        ("GlobalVoices", "ja", "jp"),
        ("Manuals", "no", "nb"),
        ("TED@latest/zh_cn", "zh", "zh_cn"),
    ],
)
def test_opus_code_is_chosen_and_fetched_once(corpus, language, code, server, tmp_path):
    for _ in range(2):
        (found,) = corpora_at(f"opus:{corpus}", languages=[language], downloads=tmp_path)
        assert found.name.endswith(f".{code}")
    assert len(server.asked) == 3 and not is_secret_in(tmp_path)


@pytest.mark.parametrize(
    ("corpus", "language", "message"),
    [
        ("TED", "pt", "name opus:TED/pt or opus:TED/pt_br."),
        ("TED", "zh", "name opus:TED/zh or opus:TED/zh_cn."),
        ("Films", "pt-PT", "name opus:Films/pt_br."),
        ("Films", "fi", "pairs English with pt_br, zh_cn, zh_tw."),
        ("TED/pt_BR", "pt", "has no code pt_BR"),
        ("TED/pt", "fr", "no language of --lang"),
        ("Tatoeba@v0", "ru", "OPUS has no corpus Tatoeba (v0)"),
    ],
)
def test_opus_does_not_guess(corpus, language, message, server, tmp_path):
    assert message in failure(f"opus:{corpus}", languages=[language], downloads=tmp_path)


def test_opus_keeps_regions_apart_and_asks_again_if_a_note_names_no_copy(server, tmp_path):
    (tmp_path / f"opus-{key_of('TED', '', 'pt')}.txt").write_text(
        f"http://{server.host}/pt.txt.zip"
    )
    assert "not clear" in failure("opus:TED", languages=["pt"], downloads=tmp_path)
    found = corpora_at("opus:TED/pt", languages=["pt"], downloads=tmp_path)
    found += corpora_at("opus:TED", languages=["pt-BR"], downloads=tmp_path)
    assert [corpus.name for corpus in found] == ["News.en-pt.pt", "News.en-pt_br.pt_br"]

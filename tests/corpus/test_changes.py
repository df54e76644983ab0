"""Input that changes between runs, or during one."""

import gzip
import hashlib
import io
import itertools
import json
import os
import tarfile
import zipfile
from email.utils import formatdate
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from loopback import serving
from support import corpora_at, ingested, sample

from exonym.config.settings import CorpusSettings
from exonym.corpus import readers
from exonym.engine.stage import execute
from exonym.errors import ExonymError, InputError
from exonym.languages.language import load_language
from exonym.store.artifacts import Store
from exonym.store.fingerprints import fingerprint, fingerprint_key
from exonym.tasks import ingest

PAIRS = list(zip(sample("en")[:30], sample("ru")[:30], strict=True))


def content(ending, pairs):
    text = "".join(f"{en}\t{ru}\n" for en, ru in [("en", "ru"), *PAIRS[:pairs]]).encode()
    file, frame = io.BytesIO(), pd.DataFrame(PAIRS[:pairs], columns=["en", "ru"])
    if ending == "zip":
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("news.tsv", text)
    elif ending == "tar":
        with tarfile.open(fileobj=file, mode="w") as archive:
            member = tarfile.TarInfo("news.tsv")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text))
    elif ending == "parquet":
        frame.to_parquet(file)
    elif ending == "xlsx":
        frame.to_excel(file, index=False)
    return file.getvalue() or text


def ingest_into(store, corpus, hashes):
    inputs = {"max_characters": 4000, "shard_pairs": 100, "min_score": None, "max_pairs": None}
    inputs |= {"source": load_language("en"), "target": load_language(corpus.language)}
    return execute(ingest.INGEST, store, inputs | {"corpus": corpus, "content": hashes})


@pytest.mark.parametrize("ending", ["zip", "tar", "parquet", "xlsx"])
@pytest.mark.parametrize("mark", ["ETag", "Last-Modified", "none"])
def test_a_download_is_replaced_when_it_changes_and_only_then(mark, ending, tmp_path):
    def copies():
        return {p: p.stat().st_mtime_ns for p in tmp_path.glob("*/[!.]*")}

    with serving(lambda _: reply) as address:
        for pairs in (10, 30):
            reply = 200, content(ending, pairs), {mark: formatdate(pairs, usegmt=True)}
            assert ingested(f"{address}/news.{ending}", downloads=tmp_path) == PAIRS[:pairs]
        before = copies()
        corpora_at(f"{address}/news.{ending}", downloads=tmp_path)
        assert copies() == before
        reply = 503, b"", {}
        with pytest.raises(InputError, match="try again later"):
            corpora_at(f"{address}/news.{ending}", downloads=tmp_path)


def test_a_time_stamp_of_this_second_is_not_trusted(tmp_path):
    headers = {"Last-Modified": formatdate(2**31, usegmt=True)}
    with serving(lambda _: (200, body, headers)) as address:
        for pairs in (1, 2):  # a tar is padded, so both have one size
            body = content("tar", pairs)
            assert ingested(f"{address}/news.tar", downloads=tmp_path) == PAIRS[:pairs]


@pytest.mark.parametrize("changes_back", [False, True])
def test_text_is_not_stored_under_the_hash_of_other_text(changes_back, tmp_path, monkeypatch):
    def read_while_changed(corpus, dropped):
        path.write_bytes(content("tsv", 30))
        yield from readers.read_pairs(corpus, dropped)
        if changes_back:
            path.write_bytes(content("tsv", 10))

    store, path = Store(str(tmp_path / "out")), tmp_path / "news.tsv"
    path.write_bytes(content("tsv", 10))
    os.utime(path, (1, 1))
    (corpus,), hashes = corpora_at(path), [fingerprint(store, str(path)).facts["sha256"]]
    with monkeypatch.context() as patch:
        patch.setattr(ingest, "read_pairs", read_while_changed)
        with pytest.raises(ExonymError, match=r"news\.tsv .* run again"):
            ingest_into(store, corpus, hashes)
    path.write_bytes(content("tsv", 10))
    assert ingest_into(store, corpus, hashes).facts["read"] == 10


def start_ingest(store, url, max_pairs=None):
    runner = SimpleNamespace(
        with_retries=lambda function, *given: function(*given),
        submit=lambda stage, _, **inputs: execute(stage, store, inputs),
        ledger=SimpleNamespace(keys=set()),
    )
    corpora = {"ru": corpora_at(url)}
    plan = SimpleNamespace(corpora=corpora, store=store, max_pairs=max_pairs)
    settings = SimpleNamespace(corpus=CorpusSettings())
    language = SimpleNamespace(code="ru", plan=plan, runner=runner, settings=settings)
    language.source, language.target = load_language("en"), load_language("ru")
    return ingest._start(language)


def test_with_max_pairs_only_the_start_of_a_file_is_read(tmp_path):
    store, path = Store(str(tmp_path / "out")), tmp_path / "news.tsv"
    whole = content("tsv", 30) * 1000
    path.write_bytes(whole + b"\xff\n" * 5000)  # reading to the end would fail
    (given,), (made,) = start_ingest(store, str(path), max_pairs=5)
    assert made.facts["read"] - sum(made.facts["dropped"].values()) == 5 and made.facts["stopped"]
    assert not store.find(fingerprint_key(str(path))), "it was hashed"
    path.write_bytes(whole)
    assert start_ingest(store, str(path), max_pairs=5)[0] != [given]


def test_a_server_that_packs_each_answer_anew_can_be_mined(tmp_path):
    store, clock, text = Store(str(tmp_path)), itertools.count(), content("tsv", 10)
    with serving(lambda _: (200, gzip.compress(text, mtime=next(clock)), {})) as address:
        (given,), (made,) = start_ingest(store, url := f"{address}/news.tsv.gz")
    assert given["file"] == url and made.facts["read"] == 10


@pytest.fixture
def hub(monkeypatch, tmp_path):
    from huggingface_hub import HfFileSystem, constants, hf_hub_url

    state = SimpleNamespace(files={"news.tsv": content("tsv", 10)}, reads=0)

    def answer(request):
        path = request.path.partition("?")[0]
        if "/datasets/ann/news" not in path:
            return 404, b"{}", {"X-Error-Code": "RepoNotFound"}
        if "/resolve/" in path:
            state.reads += 1
            return 200, state.files[Path(path).name], {}
        tree = [
            {"type": "file", "path": name, "size": len(body), "oid": hashlib.sha1(body).hexdigest()}
            for name, body in state.files.items()
        ]
        return 200, json.dumps(tree if "/tree/" in path else {"id": "ann/news"}).encode(), {}

    with serving(answer) as address:
        files = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", files)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        assert hf_hub_url("ann/news", "news.tsv", endpoint=address).startswith(address)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        HfFileSystem.clear_instance_cache()
        yield state
    HfFileSystem.clear_instance_cache()


def test_a_file_on_the_hub_is_read_again_only_when_it_changes(hub, tmp_path):
    store, url = Store(str(tmp_path)), "hf://datasets/ann/news/news.tsv"
    assert fingerprint(store, url) == fingerprint(store, url) and hub.reads == 1
    hub.files["news.tsv"] = grown = content("tsv", 20)
    assert fingerprint(store, url).facts["sha256"] == hashlib.sha256(grown).hexdigest()
    hub.files = {"more.tsv": content("tsv", 30)}
    assert ingested("hf://datasets/ann/news") == ingested("hf://datasets/ann/news/m*.tsv") == PAIRS


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ("datasets/ann/nwes", "check the spelling"),
        ("datasets/ann/nwes/news.zip", "check the spelling"),
        ("ann/news/news.tsv", "check the spelling"),
        ("datasets/ann/news/nwes.tsv", "does not exist"),
        ("datasets/news", "hf://datasets/OWNER/NAME"),
        ("news", "hf://datasets/OWNER/NAME"),
    ],
)
def test_a_mistyped_data_set_is_named(place, message, hub):
    with pytest.raises(InputError, match=message):
        corpora_at(f"hf://{place}")

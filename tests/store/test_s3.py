"""S3's less usual answers, from a stand-in on loopback."""

import io
import os
from types import SimpleNamespace

import pytest
from loopback import serving
from support import ingested

from exonym import InputError, clean
from exonym.store.artifacts import Artifact, Store
from exonym.store.files import open_raw, replace_file

s3fs = pytest.importorskip("s3fs")
TSV = b"en\tde\nAnna lives in Paris.\tAnna wohnt in Paris.\n"


def error(status, code):
    return status, f"<Error><Code>{code}</Code><Message>{code}</Message></Error>".encode(), {}


@pytest.fixture
def s3(monkeypatch, tmp_path):
    state = SimpleNamespace(asked=[], conflicts=0, refused=None)

    def answer(request):
        method, path = request.command, request.path
        state.asked.append((method, path, "Authorization" in request.headers))
        if path.startswith("/private") or method == state.refused:
            return error(403, "AccessDenied")
        if method == "PUT" and state.conflicts:
            state.conflicts -= 1
            return error(409, "ConditionalRequestConflict")
        if method in ("PUT", "POST", "DELETE"):
            started = b"<Result><UploadId>7</UploadId></Result>"
            return 200, started * (method == "POST"), {"ETag": '"1"'}
        if "list-type" in path:
            return 200, b"<ListBucketResult><KeyCount>0</KeyCount></ListBucketResult>", {}
        return (200, TSV, {"ETag": '"1"'}) if path.endswith(".tsv") else error(404, "NoSuchKey")

    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name in ("AWS_SHARED_CREDENTIALS_FILE", "AWS_CONFIG_FILE", "BOTO_CONFIG"):
        monkeypatch.setenv(name, str(tmp_path / "none"))
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    with serving(answer) as address:
        monkeypatch.setenv("AWS_ENDPOINT_URL", address)
        s3fs.S3FileSystem.clear_instance_cache()
        yield state
    s3fs.S3FileSystem.clear_instance_cache()


@pytest.mark.parametrize("has_keys", [False, True])
def test_keys_are_used_if_there_are_any_and_a_refusal_says_what_to_do(has_keys, s3, monkeypatch):
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY") * has_keys:
        monkeypatch.setenv(name, "test")
    assert ingested("s3://public/news.tsv") == [("Anna lives in Paris.", "Anna wohnt in Paris.")]
    assert {is_signed for *_, is_signed in s3.asked} == {has_keys}
    for use in (ingested, open_raw, clean):
        with pytest.raises(InputError, match="your keys" if has_keys else "set AWS_ACCESS_KEY_ID"):
            use("s3://private/news.tsv")


def test_half_a_key_is_named(s3, monkeypatch):
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "test")
    with pytest.raises(InputError, match="AWS_SECRET_ACCESS_KEY"):
        ingested("s3://public/news.tsv")


def test_a_write_that_meets_another_is_tried_again(s3):
    s3.conflicts, artifact = 2, Artifact({}, key="stage/key")
    assert Store("s3://public/out").commit(artifact) == artifact
    assert [method for method, *_ in s3.asked] == ["PUT"] * 3


@pytest.mark.parametrize("fault", ["source", "PUT", None])
def test_only_a_failed_upload_in_parts_is_aborted(fault, s3):
    class Source(io.BytesIO):
        def read(self, size):
            if not (block := super().read(size)) and fault == "source":
                raise OSError("cut short")
            return block

    s3.refused, source = fault, Source(bytes(17 << 20))
    if fault:
        with pytest.raises(OSError, match=r"cut short|AccessDenied"):
            replace_file("s3://public/large", source)
    else:
        replace_file("s3://public/large", source)
    endings = [method for method, path, _ in s3.asked if path.endswith("?uploadId=7")]
    assert [method for method in endings if method != "PUT"] == ["DELETE" if fault else "POST"]

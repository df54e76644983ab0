import gzip
import io
import tarfile
import zipfile
from collections import Counter
from contextlib import suppress

import fsspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exonym import InputError
from exonym.config.settings import CorpusSettings
from exonym.corpus import archives
from exonym.corpus.discovery import find_corpora
from exonym.corpus.readers import read_pairs

PAIRS = [("Oslo is cold.", "Oslo ist kalt."), ("Vienna is not.", "Wien ist es nicht.")]
PACKING = {"tar": None, "tar.gz": "gzip", "TGZ": "gzip", "tar.bz2": "bz2", "tbz2": "bz2"}
PACKING |= {"tar.xz": "xz", "txz": "xz", "tar.zst": "zstd", "zip": None}


def sides(pairs=PAIRS, stem="news"):
    return {
        f"{stem}.{code}": "".join(f"{pair[side]}\n" for pair in pairs).encode()
        for side, code in enumerate(("en", "de"))
    }


def header(name, **fields):
    member = tarfile.TarInfo(name)
    for field, value in fields.items():
        setattr(member, field, value)
    return member.tobuf(tarfile.GNU_FORMAT)


def packed(ending, members):
    if ending != "zip":
        blocks = (header(n, size=len(c)) + c + bytes(-len(c) % 512) for n, c in members.items())
        return b"".join(blocks) + bytes(1024)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def read(folder, ending, content):
    """The pairs of an archive, and what was passed over."""
    with fsspec.open(path := folder / f"a.{ending}", "wb", compression=PACKING[ending]) as file:
        file.write(content)
    found, skipped = find_corpora([str(path)], [], CorpusSettings(), f"{folder}/out/downloads")
    pairs = (pair for corpus in found for pair in read_pairs(corpus, Counter()))
    return [(pair.source[:-1], pair.target[:-1]) for pair in pairs], skipped


LINE = st.text(st.characters(codec="utf-8", exclude_characters="\n\r\0\ufeff"), max_size=30)


@pytest.mark.parametrize("ending", PACKING)
@settings(max_examples=5)
@given(st.lists(st.tuples(LINE, LINE)), st.sampled_from(["a", "./a", "x y/[1]/é", "b/" * 80 + "c"]))
def test_pairs_come_back(tmp_path_factory, ending, pairs, stem):
    folder = tmp_path_factory.mktemp("archive")
    assert read(folder, ending, packed(ending, sides(pairs, stem))) == (pairs, [])


@pytest.mark.parametrize("ending", ["tar", "zip"])
def test_a_changed_archive_is_read_anew(ending, tmp_path):
    for pairs in (PAIRS, PAIRS * 400):
        assert read(tmp_path, ending, packed(ending, sides(pairs)))[0] == pairs


@pytest.mark.parametrize("ending", ["tar", "zip"])
def test_no_member_lands_outside(ending, tmp_path):
    members = sides() | sides(stem="../../up") | sides(stem=f"{tmp_path}/root")
    link = header("news.fr", type=tarfile.SYMTYPE, linkname="news.de") * (ending == "tar")
    for _ in ("first", "again"):
        pairs, skipped = read(tmp_path, ending, link + packed(ending, members))
        assert pairs == PAIRS
        assert sum("leads outside" in reason for reason in skipped) == 4
        assert sum("is a link" in reason for reason in skipped) == bool(link)
    assert {path.suffix for path in tmp_path.rglob("*.*")} <= {".tar", ".zip", ".json"}


def test_archives_inside_archives(tmp_path):
    inner = packed("zip", {"c.tgz": gzip.compress(packed("tar", sides())), "bad.zip": b"PK"})
    pairs, (skipped,) = read(tmp_path, "tar", outer := packed("tar", {"b.zip": inner}))
    assert pairs == PAIRS
    assert "damaged" in skipped
    with pytest.raises(InputError, match="limit of 3 archives"):
        read(tmp_path, "zip", packed("zip", {"a.tar": outer}))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (header("news.en", size=10**12), "unpacked bytes"),
        (header("x", type=tarfile.GNUTYPE_LONGNAME, size=10**9) + bytes(3 * 10**6), "in a header"),
        (packed("tar", sides())[:1024], "cut short"),
        (packed("tar", sides())[:520], "cut short"),
        (b"text", "damaged"),
    ],
    ids=range(5),
)
def test_refused_tars_leave_nothing(content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, "tar.gz", content)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("ending", ["tar.gz", "zip"])
@pytest.mark.parametrize(("limit", "message"), [("MAX_MEMBERS", "members"), ("MAX_BYTES", "bytes")])
def test_limits(limit, message, ending, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, limit, 1)
    with pytest.raises(InputError, match=f"limit of 1 .*{message}"):
        read(tmp_path, ending, packed(ending, sides()))


@pytest.mark.parametrize("ending", ["tar", "zip"])
@settings(max_examples=50)
@given(st.integers(0, 2000), st.integers(1, 255))
def test_a_changed_byte_gives_pairs_or_a_message(tmp_path_factory, ending, place, change):
    content = bytearray(packed(ending, sides()))
    content[place % len(content)] ^= change
    with suppress(InputError):
        assert read(tmp_path_factory.mktemp("changed"), ending, content)[0]

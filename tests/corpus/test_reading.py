import bz2
import gzip
import lzma
import random

import numpy as np
import pytest
from support import corpora_at, ingested, write_corpus

from exonym.corpus.cleaning import normalise
from exonym.corpus.sharding import HashIndex, cut_shards
from exonym.corpus.sources import Pair
from exonym.errors import InputError


def test_normalising_keeps_joiners():
    assert normalise("\u200f Ko\u0308ln\u00a0\u2028می\u200cرود\r\n") == "Köln می\u200cرود"


@pytest.mark.parametrize(("ending", "module"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
def test_compressed_files_whole_and_cut_short(ending, module, tmp_path):
    write_corpus(tmp_path, en=["One\u2028line", "Two"])
    packed = module.compress(b"Eins\rnoch\nZwei\n")
    (tmp_path / f"news.de.{ending}").write_bytes(packed)
    assert ingested(tmp_path / "news") == [("One line", "Eins noch"), ("Two", "Zwei")]
    (tmp_path / f"news.de.{ending}").write_bytes(packed[:-9])
    with pytest.raises(InputError, match="damaged or cut short"):
        ingested(tmp_path / "news")


def test_folders_prefixes_and_single_files(tmp_path):
    write_corpus(tmp_path, "a", en=[], ru=[], zh=[])
    write_corpus(tmp_path, "ab.en-tr", en=[], tr=[], ids=[])

    def found(name):
        return [corpus.language for corpus in corpora_at(tmp_path / name)]

    assert found("") == found("a.en") + found("ab.en-tr") == ["ru", "zh", "tr"]
    assert found("a") == ["ru", "zh"]
    assert found("a.zh") == ["zh"]


def test_inserted_text_leaves_most_shards_alone():
    pairs = [Pair(0, f"sentence {i}", "") for i in range(3000)]
    before = [tuple(shard) for shard in cut_shards(pairs, 100)]
    after = [tuple(s) for s in cut_shards([*pairs[:500], Pair(0, "new", ""), *pairs[500:]], 100)]
    assert [pair for shard in before for pair in shard] == pairs
    assert len(set(after) - set(before)) <= 2 < len(before)


def test_the_hash_index_behaves_as_a_dictionary():
    rng, index, expected = random.Random(0), HashIndex(), {}
    for value in range(60):
        keys = rng.sample(range(900), rng.randint(0, 30))
        index.add(np.array(keys, np.uint64), value)
        expected = dict.fromkeys(keys, value) | expected
    found = index.get(np.arange(900, dtype=np.uint64))
    assert found.tolist() == [expected.get(key, -1) for key in range(900)]

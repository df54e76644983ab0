import json
import subprocess
import sys

import numpy as np
import pytest
import transformers
from support import sample
from tokenizers import Tokenizer

from exonym.alignment.semantic.word_vectors import unit
from exonym.errors import InputError
from exonym.neural.models import converted, download, find_model
from exonym.neural.network import Network, windows
from exonym.neural.torch_runtime import TorchRuntime

TAGGER = "dslim/bert-base-NER"


def outputs(network, texts, batch_tokens=512):
    return np.concatenate([reading.outputs for reading in network.read(texts, batch_tokens)])


@pytest.fixture(scope="module")
def tagger():
    return Network(find_model(TAGGER, None, None, "cpu"))


def test_a_result_does_not_depend_on_the_batch(tagger):
    texts = sample("en")[:12]
    assert outputs(tagger, texts, 1) == pytest.approx(outputs(tagger, texts, 4096), abs=1e-3)


@pytest.mark.parametrize("half", [False, True])
def test_int8_agrees_with_pytorch_as_run_on_a_gpu(half):
    model = find_model(TAGGER, None, None, "cpu")
    network, texts = Network(model), sample("en")[:4]
    small = outputs(network, texts)
    network.runtime = TorchRuntime(download(TAGGER, model.revision), None, "cpu", half)
    assert (unit(small) * unit(outputs(network, texts))).sum(axis=1).mean() > 0.995


def test_windows_keep_every_piece_once():
    for length in (0, 1, 16, 17, 40, 100):
        parts = list(windows(length, 16))
        assert [i for seen, kept in parts for i in range(length)[seen][kept]] == list(range(length))
        assert all(seen.stop - seen.start <= 16 for seen, _ in parts)


@pytest.mark.parametrize(
    ("family", "words_of", "int8"),
    [
        ("XLMRoberta", "FacebookAI/xlm-roberta-base", True),
        ("DistilBert", TAGGER, True),
        ("Electra", TAGGER, False),
    ],
)
def test_a_local_encoder_of_another_family(family, words_of, int8, tmp_path, monkeypatch):
    tokenizer = transformers.AutoTokenizer.from_pretrained(words_of)
    assert (tokenizer.cls_token == "<s>") == (family == "XLMRoberta")
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64}
    config = getattr(transformers, f"{family}Config")(
        vocab_size=len(tokenizer), num_hidden_layers=2, **sizes
    )
    original = transformers.AutoModel.from_config(config).eval()
    original.bfloat16().save_pretrained(tmp_path / "model", max_shard_size="1MB")
    original.float()
    tokenizer.save_pretrained(tmp_path / "model")
    monkeypatch.setenv("EXONYM_CACHE", str(tmp_path / "cache"))
    network = Network(find_model(str(tmp_path / "model"), None, 1, "cpu"))
    assert isinstance(network.runtime, TorchRuntime) != int8
    texts = ["Rain in Lisbon", "В Лиссабоне весь день шёл дождь."]  # the shorter is padded
    for text, reading in zip(texts, network.read(texts, 512), strict=True):
        ids = tokenizer(text, return_tensors="pt")["input_ids"]
        expected = original(ids, output_hidden_states=True).hidden_states[1][0, 1:-1]
        assert reading.outputs == pytest.approx(expected.detach().numpy(), abs=0.02)


def test_the_default_tagger_needs_no_pytorch_and_another_shape_names_the_extra(tmp_path):
    def convert(source):
        hidden = "import sys, runpy; sys.modules.update(torch=None, transformers=None); "
        code = hidden + "runpy.run_module('exonym.neural.conversion', run_name='__main__')"
        command = [sys.executable, "-c", code, source, tmp_path / "converted"]
        return subprocess.run(command, capture_output=True, text=True)

    source = download(TAGGER, None)
    assert convert(source).returncode == 0
    ours = Tokenizer.from_file(str(tmp_path / "converted/tokenizer.json"))
    theirs = transformers.AutoTokenizer.from_pretrained(source)
    for text in [*sample("en")[:20], "Łódź, 北京 and ÉCOLE"]:
        assert ours.encode(text).ids == theirs(text)["input_ids"]

    config = json.loads((source / "config.json").read_text()) | {"model_type": "electra"}
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert "pip install '.[torch]'" in convert(tmp_path).stderr


def test_a_folder_without_a_model_is_bad_input(tmp_path, monkeypatch):
    monkeypatch.setenv("EXONYM_CACHE", str(tmp_path / "cache"))
    (tmp_path / "empty").mkdir()
    with pytest.raises(InputError, match="could not be loaded"):
        converted(find_model(str(tmp_path / "empty"), None, None, "cpu"))


def test_english_that_is_read_again_comes_from_memory(monkeypatch):
    network, texts = Network(find_model(TAGGER, None, None, "cpu")), sample("en")[:3]
    first = [reading.outputs for reading in network.read_once(texts, 512)]
    assert np.concatenate(first) == pytest.approx(outputs(network, texts), abs=0.01)
    monkeypatch.setattr(network, "runtime", None)
    assert (network.read_once(texts[::-1], 512)[0].outputs == first[2]).all()

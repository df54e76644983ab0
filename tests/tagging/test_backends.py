import shutil
import sys

import pytest
from support import sample

from exonym.config.models import Models
from exonym.config.profile import load_settings
from exonym.errors import InputError
from exonym.tagging.huggingface import split_words
from exonym.tagging.tags import ENTITY_PROBABILITY

PIPELINE = "en_core_web_sm"
CITIES = ("Paris", "Berlin", "Oslo", "Bern", "England")
GLUED = {
    'We saw (Paris) and "Berlin".': ["Paris", "Berlin"],
    "We took the Oslo/Bern flight.": ["Oslo", "Bern"],
    "😀 We love Paris😀 and ❤️Berlin®  too.": ["Paris", "Berlin"],
    "We left England.Was it far?": ["England"],
    "": [],
    "\u200b": [],
}


def models(**tagger):
    overrides = {f"tagger.{key}": value for key, value in tagger.items()}
    return Models(load_settings("default", {"signals": ["lexical"], **overrides}))


def label_warnings(caplog):
    """Any tagger but the usual one also gets a warning about the scores."""
    return [message for message in caplog.messages if "not calibrated" not in message]


def found(tagger, sentences):
    return [
        [
            (sentence[tag.start : tag.end], tag.type)
            for tag in tags
            if tag.type != ENTITY_PROBABILITY
        ]
        for sentence, tags in zip(sentences, tagger.tag(sentences), strict=True)
    ]


def glued_names(tagger):
    names = ([name for name, _ in own] for own in found(tagger, list(GLUED)))
    return dict(zip(GLUED, names, strict=True))


@pytest.fixture(scope="module")
def sentencepiece(tmp_path_factory):
    """XLM-R's tokeniser, on a network that knows each piece's label by heart."""
    import torch
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained("FacebookAI/xlm-roberta-base")
    labels = ["O", "B-LOC", "B-creative-work", "B-DATE", "B-MISC"]
    sizes = {"hidden_size": 8, "num_attention_heads": 2, "intermediate_size": 8}
    config = transformers.XLMRobertaConfig(
        vocab_size=len(tokenizer), num_hidden_layers=1, id2label=dict(enumerate(labels)), **sizes
    )
    network = transformers.AutoModelForTokenClassification.from_config(config)
    with torch.no_grad():
        table = network.base_model.embeddings.word_embeddings.weight
        table[:] = torch.eye(8)[0]
        for word, label in (dict.fromkeys(CITIES, 1) | {"Hamlet": 2}).items():
            table[tokenizer.encode(word, add_special_tokens=False)[0]] = torch.eye(8)[label]
        network.classifier.weight[:] = 3 * torch.eye(len(labels), 8)
    folder = tmp_path_factory.mktemp("sentencepiece")
    network.save_pretrained(folder / "model")
    tokenizer.save_pretrained(folder / "model")
    return folder


@pytest.fixture
def xlmr(sentencepiece, monkeypatch):
    monkeypatch.setenv("EXONYM_CACHE", str(sentencepiece / "cache"))
    return str(sentencepiece / "model")


def test_sentencepiece_finds_names_that_touch_marks(xlmr):
    assert glued_names(models(model=xlmr).tagger.load(512)) == GLUED


def test_bert_finds_names_that_touch_marks():
    assert glued_names(models().tagger.load(512)) == GLUED


def test_bert_reads_ordinary_text_as_its_own_tokeniser_does():
    network = models().tagger.load(512).network
    texts = [*sample("en"), "O'Neil's U.S.-made café: £5m, $3, 20°C, 5 km² \u200b in Zü\xadrich…"]
    for ours, own in zip(split_words(network, texts), network.split(texts), strict=True):
        for field in ("ids", "bounds", "words"):
            assert getattr(ours, field).tolist() == getattr(own, field).tolist()


def test_an_unknown_label_is_named_with_the_setting_that_mines_it(xlmr, caplog):
    models(model=xlmr, types={"MISC": ""}).fetch()
    (warning,) = label_warnings(caplog)
    assert "not mined: creative-work. " in warning
    assert "--set tagger.types.creative-work=" in warning
    caplog.clear()
    told = models(model=xlmr, **{"types.creative-work": "WORK"})
    told.fetch()
    assert not label_warnings(caplog)
    assert found(told.tagger.load(512), ["We saw Hamlet."]) == [[("Hamlet", "creative-work")]]


def test_spacy_gives_ontonotes_labels_by_character(spacy_package, caplog):
    chosen = models(backend="spacy", model=str(spacy_package))
    chosen.fetch()
    assert not label_warnings(caplog)
    tagger = chosen.tagger.load(512)
    assert tagger.pipeline.component_names == ["ner"]
    assert found(tagger, ["😀 We met Angela Merkel in  Paris on Monday.", ""]) == [
        [("Angela Merkel", "PERSON"), ("Paris", "GPE"), ("Monday", "DATE")],
        [],
    ]


def test_spacy_finds_its_usual_pipeline_and_keys_it_by_content(
    spacy_package, tmp_path, monkeypatch
):
    copy = shutil.copytree(spacy_package, tmp_path / PIPELINE)
    (copy / "__init__.py").write_text("raise SystemExit('the package was imported')")
    monkeypatch.syspath_prepend(tmp_path)
    usual = models(backend="spacy")
    assert usual.fetch() == [PIPELINE]
    assert (
        usual.tagger.identity()
        == models(backend="spacy", model=str(spacy_package)).tagger.identity()
    )
    next(copy.glob("*/ner/model")).write_bytes(b"broken")
    changed = models(backend="spacy")
    assert changed.tagger.identity() != usual.tagger.identity()
    with pytest.raises(InputError, match="could not be loaded"):
        changed.fetch()


def test_spacy_keeps_an_encoder_that_its_recogniser_shares(tmp_path):
    import spacy

    pipeline = spacy.blank("en")
    pipeline.add_pipe("tok2vec")
    pipeline.add_pipe("sentencizer")
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 96}
    pipeline.add_pipe("ner", config={"model": {"tok2vec": listener}}).add_label("GPE")
    pipeline.initialize()
    pipeline.to_disk(tmp_path)
    tagger = models(backend="spacy", model=str(tmp_path)).tagger.load(512)
    assert tagger.pipeline.component_names == ["tok2vec", "ner"]


@pytest.mark.parametrize(
    ("label", "message"), [("DRUG", "No name would be found.*DRUG"), ("DATE", "no label for names")]
)
def test_a_tagger_with_no_known_label_is_refused(label, message, tmp_path):
    import spacy

    pipeline = spacy.blank("en")
    pipeline.add_pipe("entity_ruler").add_patterns([{"label": label, "pattern": "Aspirin"}])
    pipeline.to_disk(tmp_path)
    with pytest.raises(InputError, match=message):
        models(backend="spacy", model=str(tmp_path)).fetch()


@pytest.mark.parametrize(
    ("name", "message"),
    [("en_absent", "spacy download en_absent"), ("no/such.folder", "is not a spaCy pipeline")],
)
def test_a_missing_pipeline_is_bad_input(name, message):
    with pytest.raises(InputError, match=message):
        models(backend="spacy", model=name).fetch()


def test_missing_spacy_names_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(InputError, match=r"pip install '\.\[spacy\]'"):
        models(backend="spacy").fetch()

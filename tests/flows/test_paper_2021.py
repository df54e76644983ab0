"""Stanza, LASER and fast_align through their real libraries, on tiny models built here."""

import json
import random
import string
import sys

import pytest
import torch
from in_process import mine
from platforms import needs_fast_align
from support import NEWS, best, lexicon, record

from exonym import InputError, fetch
from exonym.languages.language import load_language

PLACES = ["Lisbon", "Kazakhstan", "Cairo"]


@pytest.fixture(scope="module")
def stanza_folder(tmp_path_factory):
    from stanza import Document
    from stanza.models.ner.data import DataLoader
    from stanza.models.ner.trainer import Trainer
    from stanza.models.ner_tagger import parse_args
    from support import sample

    from exonym.corpus.bitext import Side

    folder = tmp_path_factory.mktemp("stanza")
    tags = dict.fromkeys(PLACES, "S-GPE") | {"Monday": "S-DATE", "UNESCO": "S-ORG"}
    sentences = [
        [
            {"id": i, "text": t, "ner": tags.get(t, "O")}
            for i, t in enumerate(Side.from_texts([s], load_language("en")).tokens(), 1)
        ]
        for s in sample("en")
        if any(name in s for name in tags)
    ]
    sizes = [
        "--hidden_dim",
        "16",
        "--word_emb_dim",
        "0",
        "--char_hidden_dim",
        "24",
        "--char_emb_dim",
        "8",
    ]
    calm = ["--dropout", "0", "--word_dropout", "0", "--optim", "adam", "--lr", "0.03"]
    arguments = parse_args(["--shorthand", "en_tiny", "--no_pretrain", *sizes, *calm])
    torch.manual_seed(0)
    random.seed(0)  # Stanza shuffles the sentences, and in some orders this model learns nothing
    batches = DataLoader(Document(sentences), 10, arguments)
    trainer = Trainer(arguments, batches.vocab, device="cpu")
    for _ in range(30):
        for batch in batches:
            trainer.update(batch)
    (folder / "en/ner").mkdir(parents=True)
    trainer.save(str(folder / "en/ner/tiny.pt"))
    english = {"lang_name": "English", "ner": {"tiny": {}}, "tokenize": {"tiny": {}}}
    english["packages"] = {"default": {"tokenize": "tiny", "ner": "tiny"}}
    (folder / "resources.json").write_text(json.dumps({"en": english}))
    return folder


@pytest.fixture(scope="module")
def laser_folder(tmp_path_factory):
    from laserembeddings.encoder import Encoder

    folder = tmp_path_factory.mktemp("laser")
    letters = string.ascii_lowercase + "".join(map(chr, range(ord("а"), ord("я") + 1)))
    pieces = [*letters, *(f"{letter}@@" for letter in letters), "th@@"]
    dictionary = {piece: i for i, piece in enumerate(["<s>", "<pad>", "</s>", "<unk>", *pieces])}
    sizes = {"num_embeddings": len(dictionary), "padding_idx": 1, "embed_dim": 8, "hidden_size": 8}
    torch.manual_seed(0)
    checkpoint = {"params": sizes, "model": Encoder(**sizes).state_dict(), "dictionary": dictionary}
    torch.save(checkpoint, folder / "tiny.pt")
    (folder / "tiny.fcodes").write_text("t h 5\n")
    (folder / "tiny.fvocab").write_text("".join(f"{piece} 5\n" for piece in pieces))
    return folder


@needs_fast_align
def test_the_papers_own_parts_mine_the_sample(stanza_folder, laser_folder, tmp_path):
    models = ("--set", f"tagger.model={stanza_folder}", "--set", f"semantic.model={laser_folder}")
    mine(NEWS, "--lang", "ru", "--out", tmp_path, "--profile", "paper-2021", *models)
    assert {row["type"] for row in lexicon(tmp_path, "ru")} == {"GPE", "ORG"}
    assert best(tmp_path, "ru")["Lisbon"].startswith("Лиссабон")
    assert record(tmp_path, "ru")["stages"]["align-semantic"]["computed"] == 1


@pytest.mark.parametrize(
    ("module", "setting", "command"),
    [
        ("stanza", '[tagger]\nbackend = "stanza"', r"\.\[stanza\]"),
        ("systran_align", '[lexical]\nbackend = "fast_align"', r"\.\[fast-align\]"),
        ("laserembeddings", 'extends = "paper"\n[semantic]\nbackend = "laser"', "--no-deps"),
    ],
)
def test_a_missing_library_names_its_install_command(
    module, setting, command, tmp_path, monkeypatch
):
    monkeypatch.setitem(sys.modules, module, None)
    (tmp_path / "p.toml").write_text(setting)
    with pytest.raises(InputError, match=f"pip install .*{command}"):
        fetch(tmp_path / "p.toml")

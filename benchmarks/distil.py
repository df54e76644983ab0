"""Distil the first pass from the default tagger. It rewrites exonym/neural/student.npz.

The tagger labels the excerpts first, which takes half an hour on one core.
"""

import random
from collections import defaultdict

import numpy as np
import torch
from common import parser_for
from fitting.excerpts import training_excerpts
from torch import nn
from torch.nn.functional import cross_entropy, mse_loss
from transformers import BertConfig, BertForTokenClassification

from exonym.config.models import Models
from exonym.config.settings import Settings
from exonym.neural.models import download
from exonym.neural.network import load
from exonym.neural.student import write_student
from exonym.neural.torch_runtime import load_network
from exonym.tagging.headlines import recase
from exonym.tagging.huggingface import split_words

WIDTH, LAYERS, LONGEST = 128, 2, 64
RANK = 96  # of the word table, which is most of the file
EPOCHS, BATCH_TOKENS, RATE, WARM_UP = 5, 1200, 1.5e-3, 0.03
LOGIT_WEIGHT = 0.02


class Student(nn.Module):
    """Its words are a function of the tagger's, so it also knows those that it never saw."""

    def __init__(self, teacher):
        super().__init__()
        words = teacher.bert.embeddings.word_embeddings.weight.detach()
        self.known = (words - words.mean(0)) / words.std()
        self.narrowed = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(words.shape[1], 256), nn.GELU(), nn.Linear(256, RANK)
        )
        self.widened = nn.Linear(RANK, WIDTH, bias=False)
        nn.init.normal_(self.widened.weight, std=0.02)
        config = BertConfig(
            vocab_size=1,
            hidden_size=WIDTH,
            num_hidden_layers=LAYERS,
            num_attention_heads=WIDTH // 32,
            intermediate_size=4 * WIDTH,
            max_position_embeddings=LONGEST,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            id2label=teacher.config.id2label,
        )
        self.network = BertForTokenClassification(config)

    def forward(self, ids):
        distinct, places = ids.unique(return_inverse=True)
        words = self.widened(self.narrowed(self.known[distinct]))
        return self.network(inputs_embeds=words[places]).logits

    def weights(self):
        own = {"words": self.eval().narrowed(self.known), "widened": self.widened.weight}
        return {
            name: value.detach().numpy()
            for name, value in (self.network.state_dict() | own).items()
        }


def labelled(network, texts):
    """By length: the pieces, which of them start a word, and the tagger's logits."""
    texts = [recase(text, network.tokenizer) for text in texts]
    pieces = [own for own in split_words(network, texts) if 0 < len(own.ids) <= LONGEST - 2]
    by_length = defaultdict(list)
    for own, reading in zip(pieces, network.read_pieces(pieces, 1024), strict=True):
        ids = [*network.opening, *own.ids.tolist(), *network.closing]
        by_length[len(ids)].append((ids, np.diff(own.words, prepend=-1) > 0, reading.outputs))
    return by_length


def shuffled_batches(by_length, rng):
    batches = []
    for length, rows in by_length.items():
        rng.shuffle(rows)
        size = BATCH_TOKENS // length
        batches += [rows[first : first + size] for first in range(0, len(rows), size)]
    return rng.sample(batches, len(batches))


def train(student, by_length):
    rng = random.Random(0)
    batches = [batch for _ in range(EPOCHS) for batch in shuffled_batches(by_length, rng)]
    optimiser = torch.optim.AdamW(student.parameters(), RATE, (0.9, 0.98), 1e-8, 0.05, fused=True)
    for step, batch in enumerate(batches):
        done = step / len(batches)
        optimiser.param_groups[0]["lr"] = RATE * min(done / WARM_UP, 1 - done)
        ids, is_first, logits = (torch.tensor(np.array(part)) for part in zip(*batch, strict=True))
        own, logits = student(ids)[:, 1:-1][is_first], logits[is_first]
        (cross_entropy(own, logits.softmax(1)) + LOGIT_WEIGHT * mse_loss(own, logits)).backward()
        nn.utils.clip_grad_norm_(student.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()


def main(data):
    torch.manual_seed(0)
    model = Models(Settings(device="cpu")).tagger.model
    student = Student(load_network(download(model.name, model.revision), None))
    train(student, labelled(load(model), training_excerpts(data)))
    write_student(student.weights(), student.network.config.to_dict(), model)


if __name__ == "__main__":
    main(parser_for(__doc__).parse_args().data)

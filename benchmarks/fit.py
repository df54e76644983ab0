"""Fit the three small models in exonym/fitted: spans, base forms, and the score of an entry.

The work folder caches the signals, so a second run only fits.
"""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from common import parser_for
from rapidfuzz.distance import Indel
from training_data import answers_for, corpora

from exonym import fitted
from exonym.case import fold_case
from exonym.corpus.tokens import UNSPACED
from exonym.flows.intake import ingest, tag
from exonym.flows.language import align
from exonym.flows.local import local_run
from exonym.flows.steps import Steps
from exonym.lexicon import consolidation
from exonym.lexicon.entries import mentions_by_name
from exonym.lexicon.variants import spelling
from exonym.plan import make_plan
from exonym.projection.candidates import find_candidates
from exonym.projection.mentions import mentions_table
from exonym.projection.spans import project_spans
from exonym.settings import SIGNALS
from exonym.tasks.project import read_signals

RIGHT = 0.8  # the fuzzy-F1 with a listed name from which an entry counts as right


def likeness(text, answers):
    return max(Indel.normalized_similarity(fold_case(text), fold_case(a)) for a in answers)


def signals_of(corpus, work):
    """For each shard, the inputs of `read_signals`."""
    path = corpus.write(work / "corpora" / corpus.name)
    plan = make_plan([str(path)], [corpus.language], str(work), "default", {})
    with local_run(plan, 2) as run:
        ingest(run)
        tag(run)
        language = run.languages[corpus.language]
        steps = Steps(plan, language.runner, corpus.language)
        steps.join(language.shards, steps.pool(language.shards), language.tagging)
        aligned = align(steps)
        theta = steps.estimate_theta(aligned)
    return [(plan.store, steps.signal_files(i, aligned, theta)) for i in range(len(steps.shards))]


def with_only(signals, files):
    return files | {
        "aligned": {k: v for k, v in files["aligned"].items() if k in signals},
        "theta": {k: v for k, v in files["theta"].items() if k in signals},
        "model": files["model"] if "phonetic" in signals else None,
    }


def span_examples(data, corpus, signals):
    """Each labelled name's candidates, and which are right; none is, beside a stray line."""
    grid, found = signals.grid, find_candidates(signals, whole_tokens=False)
    firsts = np.searchsorted(found.name, np.arange(len(grid.names) + 1))
    for name, text in enumerate(grid.names.texts):
        rows, pair = range(firsts[name], firsts[name + 1]), grid.name_pairs[name]
        answers = answers_for(data, corpus, text, grid.names.types[name])
        if not re.search(rf"[(（] ?[\w .]*{re.escape(text)}", grid.atoms.texts[pair], re.ASCII):
            answers.add(corpus.respell(text))
        spans = [spelling(grid.atoms.cut(found.start[c], found.end[c])) for c in rows]
        matches = np.array([_match(span, answers) for span in spans])
        if len(rows) and matches.max() > 0:
            yield text, found.features[rows], matches == matches.max()
        elif len(rows) and grid.bitext.source.texts[pair] in corpus.strays:
            yield text, found.features[rows], matches > 0
        elif len(rows) and (edges := _agreed_edges(signals, name)):
            agreed = (found.start[rows] == edges[0]) & (found.end[rows] == edges[1])
            if agreed.any():
                yield text, found.features[rows], agreed


def _agreed_edges(signals, name):
    """The lists hold few long, translated names. Two signals that agree can label those."""
    grid = signals.grid
    rows = range(*grid.name_rows[name : name + 2])
    cells, first = (
        slice(*grid.row_cells[[rows.start, rows.stop]]),
        grid.atoms.offsets[grid.name_pairs[name]],
    )
    edges = set()
    for planes in (("chosen", "choosing"), ("mutual",)):
        linked = sum(signals.plane(plane)[cells] for plane in planes).reshape(len(rows), -1) > 0.5
        atoms = np.flatnonzero(linked.any(axis=0))
        if len(rows) < 2 or not (linked[0].any() and linked[-1].any()):
            return None
        edges.add((first + atoms[0], first + atoms[-1] + 1))
    return edges.pop() if len(edges) == 1 else None


def _match(span, answers):
    """A mention is a listed name with other endings or, in an unspaced script, exactly it."""
    best = 0
    for answer in answers:
        words = fold_case(span).split(" "), fold_case(answer).split(" ")
        if span == answer:
            best = max(best, 2 + len(span) / 100)
        elif len(words[0]) == len(words[1]) and not UNSPACED.search(span + answer):
            pairs = list(zip(*words, strict=True))
            if all(len(b) > 2 and likeness(a[: len(b)], [b]) > 0.7 for a, b in pairs):
                is_one_token = span.count("-") == answer.count("-") and not re.search("[,./]", span)
                best = max(best, is_one_token * len(pairs) / 10)
    return best


def fit(name, examples, hidden, decay, none=False, steps=500):
    """A softmax over each example's rows, and over one more row of logit 0 if `none`."""
    torch.manual_seed(0)
    size = max(len(rows) for _, rows, _ in examples)
    features = np.zeros((len(examples), size, examples[0][1].shape[1]), np.float32)
    present, right = np.zeros((2, len(examples), size + 1), bool)
    for i, (_, rows, labels) in enumerate(examples):
        features[i, : len(rows)], present[i, : len(rows)], right[i, : len(rows)] = (
            rows,
            True,
            labels,
        )
        present[i, -1], right[i, -1] = none, not np.any(labels)
    features, present, right = map(torch.from_numpy, (features, present, right))
    weights = torch.tensor([weight for weight, _, _ in examples])
    width = features.shape[2]
    model = {
        "linear": torch.zeros(width),
        "hidden": 0.1 * torch.randn(width, hidden),
        "hidden_bias": torch.zeros(hidden),
        "output": 0.3 * torch.randn(hidden),
        "bias": torch.zeros(()),
    }
    optimiser = torch.optim.Adam([part.requires_grad_() for part in model.values()], 0.03)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    for _ in range(steps):
        batch = torch.multinomial(weights, 1024, replacement=True)
        rows = features[batch]
        bends = torch.tanh(rows @ model["hidden"] + model["hidden_bias"])
        logits = rows @ model["linear"] + bends @ model["output"] + model["bias"]
        logits = torch.nn.functional.pad(logits, (0, 1)).masked_fill(~present[batch], -1e4)
        loss = (logits.logsumexp(1) - logits.masked_fill(~right[batch], -1e4).logsumexp(1)).mean()
        penalty = sum((model[part] ** 2).sum() for part in ("linear", "hidden", "output"))
        optimiser.zero_grad()
        (loss + decay * penalty).backward()
        optimiser.step()
        schedule.step()
    rounded = {key: part.detach().double().numpy().round(4).tolist() for key, part in model.items()}
    (Path(fitted.__file__).parent / f"{name}.json").write_text(json.dumps(rounded) + "\n")
    fitted.scorer.cache_clear()
    print(
        f"{name}: {len(examples):,} examples, {width} features, loss {loss.item():.3f}", flush=True
    )


def balanced(examples, total):
    """A common name counts for little more than a rare one, and each corpus for about `total`."""
    seen = {}
    for name, *_ in examples:
        seen[name] = seen.get(name, 0) + 1
    weights = np.array([seen[name] ** -0.7 for name, *_ in examples])
    scale = total * len(examples) ** 0.5 / max(weights.sum(), 1)
    return [(scale * w, *example[1:]) for w, example in zip(weights, examples, strict=True)]


def all_span_examples(data, shards):
    examples = []
    for corpus, files in shards:
        subsets = [(SIGNALS, 1)]
        if "tiny" not in corpus.name:
            subsets += [((signal,), 0.08) for signal in SIGNALS] + [(("lexical", "phonetic"), 0.15)]
        for subset, share in subsets:
            own = [
                example
                for store, inputs in files[: None if subset == SIGNALS else 1]
                for example in span_examples(
                    data, corpus, read_signals(store, **with_only(subset, inputs))
                )
            ]
            examples += balanced(
                own[:: 1 if subset == SIGNALS else 3], share * (0.4 if "tiny" in corpus.name else 1)
            )
    return examples


def drafts_of(files):
    tables = []
    for store, inputs in files:
        signals = read_signals(store, **inputs)
        spans = project_spans(signals, fitted.scorer("spans"), whole_tokens=False)
        tables.append(mentions_table(signals.grid.bitext, signals.grid.names, spans))
    drafts = consolidation.draft_entries(mentions_by_name(pa.concat_tables(tables)), True)
    return drafts, consolidation.learn_morphology(drafts, signals.hmm)


def form_examples(data, corpus, drafts, morphology):
    for draft in drafts:
        answers = answers_for(data, corpus, draft.source, draft.mentions[0].type)
        # The English spelling is the answer only where no listed one is on offer.
        answers = [*sorted(answers, key=len, reverse=True), corpus.respell(draft.source)]
        words = [w for a in answers if len(w := fold_case(a).split(" ")) == len(draft.slots)]
        if not words:
            continue
        options, features = morphology.weigh(draft.slots)
        rows = np.split(features, np.cumsum([len(own) for own in options])[:-1])
        for answer in words:
            labels = [
                np.array([o.form == w for o in own]) for own, w in zip(options, answer, strict=True)
            ]
            if all(map(np.any, labels)):
                yield from (
                    (draft.source, *e) for e in zip(rows, labels, strict=True) if len(e[0]) > 1
                )
                break


def entry_examples(data, corpus, drafts, morphology):
    """A listed name counts only if the corpus has it too, since lists hold namesakes."""
    consolidation.choose_base_forms(drafts, morphology, fitted.scorer("forms"))
    drafts = consolidation.merge_equal(drafts)
    text = fold_case(" ".join(target for _, target in corpus.pairs))
    for draft, row in zip(drafts, consolidation.entry_features(drafts), strict=True):
        answers = answers_for(data, corpus, draft.source, draft.mentions[0].type)
        if any(fold_case(a)[: max(2, round(0.8 * len(a)))] in text for a in answers):
            answers.add(corpus.respell(draft.source))
            yield draft.source, row[None], np.array([likeness(draft.target, answers) >= RIGHT])


def main(data, work, keep_spans):
    training = list(corpora(data))
    with ThreadPoolExecutor(2) as pool:
        shards = list(zip(training, pool.map(lambda c: signals_of(c, work), training), strict=True))
    if not keep_spans:
        fit("spans", all_span_examples(data, shards), hidden=12, decay=3e-4, none=True, steps=900)
    drafted = [(corpus, *drafts_of(files)) for corpus, files in shards]
    forms = [e for entry in drafted for e in balanced(list(form_examples(data, *entry)), 1)]
    fit("forms", forms, hidden=8, decay=1e-3)
    entries = [(1.0, *e[1:]) for entry in drafted for e in entry_examples(data, *entry)]
    fit("entries", entries, hidden=3, decay=3e-4, none=True)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--keep-spans", action="store_true", help="fit only the other two")
    arguments = parser.parse_args()
    main(arguments.data, arguments.work, arguments.keep_spans)

"""What the names are mined for: tags from raw English, a tagger's training data, an MT score."""

import os
import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path

from common import parser_for, print_markdown, read_lines, write_lines
from quality import SPAN_SETS, TITLE_LANGUAGES, with_mean

import exonym
from exonym.api.score import find_names
from exonym.corpus.formats.conll import Entity, Sentence, read_conll
from exonym.evaluation.lexicon import read_gold
from exonym.evaluation.spans import score_spans

TYPES = ("PER", "LOC", "ORG")
SHARES = (0.05, 0.1, 0.2)
STEPS, BATCH = 2500, 16


def f1(found, gold):
    """On people, places and organisations."""
    sides = (
        [Sentence(own.tokens, [e for e in own.entities if e.type in TYPES]) for own in side]
        for side in (found, gold)
    )
    return score_spans(*sides)["f1"]


def raw_english(data, work):
    rows = {"from gold tags": [], "from raw English": []}
    for name in SPAN_SETS:
        corpus, code = name.split(".")
        english, gold = (data / f"spans/{corpus}.{side}.conll" for side in ("en", code))
        write_lines(raw := work / "en.txt", (" ".join(s.tokens) for s in read_conll(str(english))))
        for scores, source in zip(rows.values(), (english, raw), strict=True):
            exonym.project(source, gold, tagged := work / "found.conll", language=code, cache=work)
            scores.append(f1(read_conll(str(tagged)), read_conll(str(gold))))
    print_markdown(["", *SPAN_SETS, "mean"], [with_mean(*row) for row in rows.items()], 1)


def trained_f1(training, test):
    """spaCy's default tagger from random weights, with the same number of steps on any data."""
    import spacy
    from spacy.tokens import Doc, Span
    from spacy.training import Example
    from thinc.api import Adam, NumpyOps, set_current_ops

    def example(sentence):
        plain, tagged = (Doc(nlp.vocab, sentence.tokens) for _ in range(2))
        tagged.ents = [Span(tagged, *entity) for entity in sentence.entities]
        return Example(plain, tagged)

    set_current_ops(NumpyOps(use_blis=False))  # on some processors, BLIS takes thrice the time
    spacy.util.fix_random_seed(0)
    nlp, rng, sentences = spacy.blank("xx"), random.Random(0), read_conll(str(training))
    nlp.add_pipe("ner")
    nlp.initialize(lambda: map(example, rng.sample(sentences, 1000)))
    optimizer = Adam(0.001, use_averages=True)  # the last step's weights move F1 by some points
    stream = (own for _ in range(STEPS) for own in rng.sample(sentences, len(sentences)))
    for _ in range(STEPS):
        nlp.update(list(map(example, islice(stream, BATCH))), sgd=optimizer, drop=0.1)
    gold = read_conll(str(test))
    with nlp.use_params(optimizer.averages):
        docs = list(nlp.pipe(Doc(nlp.vocab, own.tokens) for own in gold))
    found = [
        Sentence(
            [token.text for token in doc], [Entity(e.start, e.end, e.label_) for e in doc.ents]
        )
        for doc in docs
    ]
    return len(sentences), f1(found, gold)


def tagger(data, work, against=None):
    """A language that the work folder holds already is not mined again."""
    runs = {}
    for name, checkout in {"ours": None, **({"earlier": against} if against else {})}.items():
        env = os.environ | ({"PYTHONPATH": str(checkout)} if checkout else {})
        run = partial(subprocess.run, env=env, check=True, capture_output=True)
        command, out = [sys.executable, "-P", "-m", "exonym"], work / name
        for code in ("ru", "de"):
            if not (out / f"en-{code}/run.json").exists():
                run([*command, "mine", data / f"news/wmt.en-{code}", "--out", out])
            training = work / f"{name}.{code}.conll"
            run([*command, "export", out, "--lang", code, "--format", "conll", "-o", training])
            runs[f"{name}, {code}"] = training, data / f"spans/pud.{code}.conll"
    with ProcessPoolExecutor(2) as pool:
        scores = zip(runs, pool.map(trained_f1, *zip(*runs.values(), strict=True)), strict=True)
        print_markdown(["", "sentences", "F1"], [[name, *own] for name, own in scores], 1)


def with_other_names(references, marked, share):
    """The translations, and the lines in which another marked name stands for their own."""
    rng, lines = random.Random(share), list(references)
    chosen = rng.sample(sorted(marked), round(share * len(lines)))
    for line in chosen:
        others = [name for name in marked.values() if name not in lines[line]]
        lines[line] = lines[line].replace(marked[line], rng.choice(others))
    return lines, set(chosen)


def mt_score(data, work):
    rows = []
    for code in TITLE_LANGUAGES:
        sources, references = (
            read_lines(data / f"titles/corpus/xc.en-{code}.{side}") for side in ("en", code)
        )
        gold, marked = read_gold(str(data / f"titles/gold/en-{code}.tsv")), {}
        for line, (source, reference) in enumerate(zip(sources, references, strict=True)):
            own = [t for name in gold if name in source for t in gold[name] if t in reference]
            marked |= {line: max(own, key=len)} if own else {}
        shared, _ = find_names(sources, references, ("en", code), cache=work)
        accuracies, caught, replaced = [], 0, 0
        for share in (0, *SHARES):
            lines, chosen = with_other_names(references, marked, share)
            verdicts = shared.judge(lines)
            missed = {own.line for own, ok in zip(shared.wanted, verdicts, strict=True) if not ok}
            caught, replaced = caught + len(chosen & missed), replaced + len(chosen)
            accuracies.append(sum(verdicts) / len(verdicts))
        rows.append([code, len(shared.wanted), caught / replaced, *accuracies])
    shares = (f"{share:.0%} replaced" for share in SHARES)
    print_markdown(["", "names", "counted as missed", "untouched", *shares], rows)


def second_translation(data, work):
    """WMT's translators and NTREX's had the same English, so each can be scored as a system."""
    english, rows = data / "ntrex/ntrex.en", []
    for code in ("ru", "zh"):
        news = (read_lines(data / f"news/wmt.en-{code}.{side}.gz") for side in ("en", code))
        theirs = dict(zip(*news, strict=True))
        write_lines(other := work / f"wmt.{code}", map(theirs.get, read_lines(english)))
        found = exonym.score(
            english, data / f"ntrex/ntrex.{code}", other, language=code, cache=work
        )
        (system,) = found["systems"]
        rows.append([code, found["names"], system["accuracy"], *system["interval"]])
    print_markdown(["", "names", "accuracy", "from", "to"], rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (raw_english, tagger, mt_score, second_translation)}
    parser = parser_for(__doc__)
    parser.add_argument("--work", type=Path, required=True, help="the output folder and cache")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--against", type=Path, help="a checkout of a release, to train beside")
    arguments = parser.parse_args()
    parts["tagger"] = partial(tagger, against=arguments.against)
    for part in arguments.only:
        parts[part](arguments.data, arguments.work)

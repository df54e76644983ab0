"""Shared by the tests: the sample, the command line, and small corpora."""

import json
import os
import random
import subprocess
import sys
import uuid
from collections import Counter
from pathlib import Path

import psutil

from exonym.config.settings import CorpusSettings, TaggerSettings
from exonym.corpus.bitext import Bitext, Side
from exonym.corpus.cleaning import Cleaner
from exonym.corpus.discovery import find_corpora
from exonym.corpus.readers import read_pairs
from exonym.languages.language import load_language
from exonym.tagging.excerpts import excerpts_table, excerpts_to_read
from exonym.tagging.runs import CapitalisedSpans, english_side
from exonym.termbases.reading import read_termbase

ROOT = Path(__file__).parent.parent
NEWS = ROOT / "examples/news"
GOLD = ROOT / "examples/gold"
CASES = ROOT / "tests/cases"
DATA = Path(os.environ.get("EXONYM_TEST_DATA", ROOT.parent / "shared/data"))
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def lines_of(path):
    return Path(path).read_text(encoding="utf-8").split("\n")[:-1]


def sample(language):
    return lines_of(NEWS / f"sample.{language}")


def write_corpus(folder, stem="news", **sides):
    folder.mkdir(parents=True, exist_ok=True)
    for language, lines in sides.items():
        (folder / f"{stem}.{language}").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return folder


def corpora_at(*places, languages=(), downloads="", **settings):
    return find_corpora(
        list(map(str, places)), languages, CorpusSettings(**settings), str(downloads)
    )[0]


def ingested(*places, dropped=None, **options):
    pairs, dropped = [], Counter() if dropped is None else dropped
    for corpus in corpora_at(*places, **options):
        sides = load_language("en"), load_language(corpus.language)
        cleaner = Cleaner(*sides, 4000, options.get("min_score"), dropped)
        pairs += [pair[1:3] for pair in cleaner.clean(read_pairs(corpus, dropped))]
    return pairs


def pairs_in(termbase, *languages):
    return [term[:2] for term in read_termbase(str(termbase), *languages)]


def bitext_of(source, target, language="de"):
    return Bitext(
        Side.from_texts(source, load_language("en")),
        Side.from_texts(target, load_language(language)),
    )


def excerpts_of(lines):
    """What the tagger reads of this English by default."""
    usual = TaggerSettings()
    table = excerpts_table(CapitalisedSpans(english_side(lines)), usual.context)
    return set(excerpts_to_read(table, usual.mentions)["source"].to_pylist())


def start(*arguments, env=None, **options):
    """Start the command line. Its `mark` is in the environment of every process that it starts."""
    mark = uuid.uuid4().hex
    process = subprocess.Popen(
        [sys.executable, "-m", "exonym", *map(str, arguments)],
        env=os.environ | {"EXONYM_TEST_MARK": mark} | (env or {}),
        text=True,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )
    process.mark = mark
    return process


def exonym(*arguments, status=0, **options):
    process = start(*arguments, **options)
    process.out, process.err = process.communicate(timeout=600)
    assert process.returncode == status, process.err[-1500:]
    assert "Traceback" not in process.err, process.err
    return process


def write_names(folder):
    """The English names of the sample."""
    names = {line.split("\t")[0] for line in lines_of(GOLD / "en-ru.tsv")}
    (path := folder / "names.txt").write_text("\n".join(sorted(names)), "utf-8")
    return path


def without_networks(folder):
    """The options of a run that loads neither a tagger nor an encoder."""
    return ["--profile", "fast", "--set", "tagger.backend=list", "--names", write_names(folder)]


def write_long_corpus(folder):
    """Long lines keep eflomal busy."""
    english, russian = (" ".join(sample(code)[:25]) for code in ("en", "ru"))
    return write_corpus(folder, en=[english] * 150, ru=[f"{i} {russian}" for i in range(150)])


def survivors(process):
    found = []
    for other in psutil.process_iter(["environ", "cmdline"]):
        if (other.info["environ"] or {}).get("EXONYM_TEST_MARK") == process.mark:
            found.append(other)
    return found


def record(out, language):
    return json.loads((out / f"en-{language}/run.json").read_text("utf-8"))


def computed(run):
    return {stage: done["computed"] for stage, done in run["stages"].items() if done["computed"]}


def lexicon(out, language):
    header, *rows = (line.split("\t") for line in lines_of(out / f"en-{language}/lexicon.tsv"))
    return [dict(zip(header, row, strict=True)) for row in rows]


def best(out, language):
    return {row["source"]: row["target"] for row in reversed(lexicon(out, language))}


SPELLING = dict(zip("abdeiklmnorstu", "абдеиклмнорсту", strict=True)) | {"sh": "ш", "x": "кс"}


def invented_pairs(count, seed):
    rng = random.Random(seed)
    consonants = [sound for sound in SPELLING if sound not in "aeiou"]
    words = (
        [s for _ in range(rng.randint(2, 4)) for s in (rng.choice(consonants), rng.choice("aeiou"))]
        for _ in range(count)
    )
    return [("".join(w).title(), "".join(map(SPELLING.get, w)).title()) for w in words]


def mine_on_threads(
    corpus,
    out,
    profile="default",
    max_pairs=None,
    names=None,
    replace=False,
    known=None,
    **overrides,
):
    """The stages of a run without its servers, for tests of what is mined. `a__b` sets `a.b`."""
    from exonym.config.plan import make_plan
    from exonym.engine.local import local_run
    from exonym.flows.english import read_english
    from exonym.flows.methods import mine_language

    changes = {key.replace("__", "."): value for key, value in overrides.items()}
    listed = names and str(names)
    plan = make_plan(
        [str(corpus)],
        [],
        str(out),
        profile,
        changes,
        None,
        max_pairs,
        listed,
        replace,
        known and str(known),
    )
    with local_run(plan, 2) as run:
        records = [mine_language(*english) for english in read_english(run)]
    return {record["language"]: record for record in records}

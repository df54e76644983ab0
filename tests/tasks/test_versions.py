"""A stage that gives another output for the same inputs needs a new version, or caches go stale.

`make versions` rewrites versions.json, unless a stage needs one.
"""

import json
import pkgutil
import re
import sys
import tempfile
from collections import defaultdict
from dataclasses import asdict, replace
from functools import partial
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest
from stand_ins import link_diagonally, tag_capitals

from exonym import tasks
from exonym.config.plan import make_plan
from exonym.engine.run import Run
from exonym.engine.runner import Runner
from exonym.engine.stage import Stage, execute
from exonym.flows.english import read_english
from exonym.flows.methods import mine_language
from exonym.names.storage import unpack
from exonym.store.artifacts import Blob
from exonym.store.keys import _identity
from exonym.tagging.backends import TaggerChoice
from exonym.tasks import lexical, own_names, tag

EXAMPLES = Path(__file__).parents[2] / "examples"
STORED = Path(__file__).with_name("versions.json")
SETTINGS = {"signals": ["lexical", "phonetic"], "device": "cpu", "corpus.shard_pairs": 40}
SETTINGS |= {"corpus.partition_pairs": 40}
# The paper's learned transliterations tie, and processors break the ties differently.
PROFILES = {"default": SETTINGS, "paper": SETTINGS | {"phonetic.mode": "pair-hmm"}}
# Russian inflects, Chinese has no spaces, and Arabic runs from right to left and has clitics.
LINES = {"ru": 60, "zh": 12, "ar": 12}
WITH_THE_ENCODER = {"choose-pairs", "align-semantic", "revise"}  # its outputs vary by processor
TOLERANCE = 0.02  # for a sum over all of a stage's floats, whose last digits vary by processor


class Recorder(Runner):
    """Runs each task at once, and notes its stage, its inputs and its artifact."""

    def __init__(self, done, *arguments):
        super().__init__(*arguments)
        self.done = done

    def start(self, job):
        made = replace(execute(job.stage, self.store, job.inputs), seconds=0)
        self.done[job.stage].append((job.inputs, made))
        return lambda: made


def mine(folder, profile, lines=LINES):
    """The store, and the tasks of each stage."""
    (folder / "news").mkdir(exist_ok=True)
    for code, count in lines.items():
        for side in ("en", code):
            text = (EXAMPLES / f"news/sample.{side}").read_bytes().splitlines(keepends=True)
            (folder / f"news/news.en-{code}.{side}").write_bytes(b"".join(text[:count]))
    (names := folder / "names.txt").write_text("Lisbon\nAtlantis\tLOC\n")
    out, gold = str(folder / profile), str(EXAMPLES / "gold")
    (known := folder / "known.tsv").write_text("en\tru\nLisbon\tЛисабон\n", "utf-8")
    request = [str(folder / "news")], [], out, profile, PROFILES[profile], gold
    plan, done = make_plan(*request, names=str(names), known=str(known)), defaultdict(list)
    with (
        patch.object(TaggerChoice, "load", lambda *_: SimpleNamespace(tag=tag_capitals)),
        patch.object(TaggerChoice, "identity", lambda _: "capitals"),
        patch.object(lexical, "align_words", link_diagonally),
    ):
        run = Run(plan, partial(Recorder, done), 1)
        for english in read_english(run):
            mine_language(*english)
    return plan.store, done


def summarise(store, value):
    """A hash of all but the floats, and a randomly signed sum of those. Files count by content."""

    def content(found):
        blob = Blob(found[1])
        if blob.name.endswith(".parquet"):
            return repr(store.table(blob).to_pydict())
        if blob.name.endswith(".model"):
            hmm, facts = unpack(store.read(blob), blob.name)
            return json.dumps([asdict(hmm), facts], default=np.ndarray.tolist)
        return store.read(blob).decode()

    text = json.dumps(value, sort_keys=True, default=_identity)
    text = re.sub(r'"([0-9a-f]{32}\.\w+)"', content, text)
    parts = re.split(r"(-?\b\d+(?:\.\d+(?:e[-+]\d+)?|e-\d+)\b)", text)
    floats = np.arcsinh(np.array(parts[1::2], float))
    total = np.random.RandomState(0).choice([-1, 1], len(floats)) @ floats
    return f"{sha256('#'.join(parts[::2]).encode()).hexdigest()[:12]} {total:.4f}"


def facts(made):
    """Keep-names lists other artifacts' keys, which rest on the last digits of floats."""
    return {name: fact for name, fact in made.facts.items() if name != "artifacts"}


def measure(folder):
    found = {}
    for profile in PROFILES:
        store, done = mine(folder, profile)
        for stage, own in done.items():
            if not stage.neural:
                keyed = [{k: v for k, v in i.items() if k not in stage.unkeyed} for i, _ in own]
                found[f"{stage.name} ({profile})"] = {
                    "version": stage.version,
                    "inputs": summarise(store, keyed),
                    "outputs": summarise(store, [[made.files, facts(made)] for _, made in own]),
                }
    return dict(sorted(found.items()))


def are_alike(one, other):
    (digest, total), (other_digest, other_total) = one.split(), other.split()
    return digest == other_digest and abs(float(total) - float(other_total)) <= TOLERANCE


def compare(stored, found):
    """The stages that need a new version, and those whose stored summary is only out of date."""
    blamed, outdated = [], sorted(stored.keys() ^ found.keys())
    for stage in sorted(stored.keys() & found.keys()):
        old, new = stored[stage], found[stage]
        if old["version"] != new["version"] or not are_alike(old["inputs"], new["inputs"]):
            outdated.append(stage)
        elif not are_alike(old["outputs"], new["outputs"]):
            blamed.append(stage)
    return blamed, outdated


def blame(stages):
    return f"The output of {', '.join(stages)} has changed; raise the version of its Stage."


def test_a_stage_whose_output_changes_has_a_new_version(tmp_path):
    found = measure(tmp_path)
    blamed, outdated = compare(json.loads(STORED.read_text()), found)
    assert not blamed, blame(blamed)
    assert not outdated, "Versions or inputs are new; run `make versions`."

    modules = (
        import_module(f"exonym.tasks.{m.name}") for m in pkgutil.iter_modules(tasks.__path__)
    )
    stages = [s for module in modules for s in vars(module).values() if isinstance(s, Stage)]
    covered = {s.name for s in stages if not s.neural} - WITH_THE_ENCODER
    assert covered == {name.split()[0] for name in found}


@pytest.mark.parametrize("profile", PROFILES)
def test_a_new_version_of_the_tag_stage_gives_new_keys(tmp_path, monkeypatch, profile):
    def keys():
        return {
            made.key
            for _, made in mine(tmp_path, profile, lines={"ru": 10})[1][own_names.KEEP_NAMES]
        }

    before = keys()
    assert before and keys() == before
    newer = replace(tag.TAG, version=tag.TAG.version + 1)
    for module in (tag, own_names):
        monkeypatch.setattr(module, "TAG", newer)
    assert keys().isdisjoint(before)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        measured = measure(Path(name))
    if unversioned := compare(json.loads(STORED.read_text()), measured)[0]:
        sys.exit(blame(unversioned))
    STORED.write_text(json.dumps(measured, indent=1) + "\n")

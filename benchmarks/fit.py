"""Fit a bundle of the small models, each on what the ones before it give.

The work folder caches the signals, so a second run only fits.
"""

import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from multiprocessing import get_context
from pathlib import Path

from common import parser_for
from fitting import entries, forms, names, spans, wordings
from fitting.aligned import align, tag
from fitting.corpora import SWAPPED_CORPORA, labelled_corpora, large_corpora, listed_corpora
from fitting.probe import probe
from fitting.study import study

from exonym.config.models import Models
from exonym.config.settings import Settings
from exonym.scoring.bundle import BUILT_IN, load_bundle, write_record
from exonym.scoring.features import fingerprint
from exonym.scoring.fitting import Choices
from exonym.scoring.scorer import write_scorer

STEPS = {"names": names, "spans": spans, "forms": forms, "wordings": wordings, "entries": entries}


def corpora_for(step, data):
    labelled = labelled_corpora(data)
    # A span is still the best guess where its name was swapped; only the score must reject it.
    swapped = (c.with_names_swapped() for c in labelled if c.name in SWAPPED_CORPORA)
    more = {
        "names": (),
        "spans": (listed_corpora(data),),
        "forms": (listed_corpora(data), large_corpora(data)),
        "wordings": (large_corpora(data),),
        "entries": (listed_corpora(data), large_corpora(data), swapped),
    }
    return list(chain(labelled, *more[step]))


def choices_of(corpus, step, work, folder):
    bundle = load_bundle(str(folder))
    return STEPS[step].choices((tag if step == "names" else align)(corpus, work, bundle), bundle)


def all_choices(pool, step, data, work, folder):
    """For each model of this step, its labelled choices from every corpus."""
    corpora = sorted(corpora_for(step, data), key=lambda corpus: -len(corpus.pairs))
    found = list(pool.map(partial(choices_of, step=step, work=work, folder=folder), corpora))
    return {name: [choice for own in found for choice in own[name]] for name in STEPS[step].RECIPES}


def processes():
    return ProcessPoolExecutor(2, get_context("spawn"))


def main(data, work, folder, only, is_study):
    if not folder.exists():  # each step needs the later models only to start a run
        shutil.copytree(BUILT_IN / "default", folder)
    with processes() as pool:
        for step in (step for step in STEPS if step in only):
            for name, choices in all_choices(pool, step, data, work, folder).items():
                fit(folder, name, choices, STEPS[step].RECIPES[name], is_study)
    models = Models(Settings())
    revisions = {own.name: own.revision for own in (models.tagger.model, models.encoder)}
    corpora = [f"{c.name}, {len(c.pairs)} pairs" for c in corpora_for("entries", data)]
    write_record(folder, models.networks, revisions, corpora)


def fit(folder, name, choices, recipe, is_study=False):
    measured = probe()[name]
    if is_study:
        study(measured.names, choices, recipe)
    labelled = Choices(measured.names, choices, recipe)
    scorer = labelled.fit()
    write_scorer(folder / f"{name}.json", scorer, fingerprint(measured))
    counts = f"{len(choices):,} choices, {len(measured.names)} features"
    print(f"{name}: {counts}, loss {labelled.loss(scorer):.3f}", flush=True)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--bundle", type=Path, default=BUILT_IN / "default", help="where to write")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=list(STEPS))
    parser.add_argument("--study", action="store_true", help="also say what each feature adds")
    arguments = parser.parse_args()
    main(arguments.data, arguments.work, arguments.bundle, arguments.only, arguments.study)

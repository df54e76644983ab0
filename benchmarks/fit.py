"""Fit the small models in exonym/scoring/weights, each on what the ones before it give.

The work folder caches the signals, so a second run only fits.
"""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from common import parser_for
from fitting import entries, forms, names, spans
from fitting.aligned import align, tag
from fitting.corpora import SWAPPED_CORPORA, labelled_corpora, listed_corpora
from fitting.probe import probe
from fitting.study import study

from exonym.lexicon.score import FACTORS
from exonym.scoring.features import fingerprint
from exonym.scoring.fitting import Choices
from exonym.scoring.scorer import save_scorer

MODELS = {"names": names, "spans": spans, "forms": forms, "entries": entries}


def align_all(data, work):
    labelled = labelled_corpora(data)
    swapped = [c.with_names_swapped() for c in labelled if c.name in SWAPPED_CORPORA]
    with ThreadPoolExecutor(2) as pool:
        every = [*labelled, *swapped, *listed_corpora(data)]
        return list(pool.map(partial(align, work=work), every))


def main(data, work, only, is_study):
    if "names" in only:
        with ThreadPoolExecutor(2) as pool:
            fit("names", list(pool.map(partial(tag, work=work), labelled_corpora(data))), is_study)
    if later := [name for name in MODELS if name in only and name != "names"]:
        aligned = align_all(data, work)
        for name in later:
            # A span is still the best guess where its name was swapped; the score must reject it.
            fit(name, [a for a in aligned if name == "entries" or not a.corpus.swapped], is_study)


def fit(step, corpora, is_study):
    # New processes, which read the weights that were just written.
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        found = list(pool.map(MODELS[step].choices, corpora))
    for name in FACTORS if step == "entries" else [step]:
        choices = [choice for own in found for choice in (own[name] if name != step else own)]
        measured, recipe = probe()[name], MODELS[step].RECIPE
        if is_study:
            study(measured.names, choices, recipe)
        labelled = Choices(measured.names, choices, recipe)
        scorer = labelled.fit()
        save_scorer(name, scorer, fingerprint(measured))
        counts = f"{len(choices):,} choices, {len(measured.names)} features"
        print(f"{name}: {counts}, loss {labelled.loss(scorer):.3f}", flush=True)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--only", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--study", action="store_true", help="also say what each feature adds")
    arguments = parser.parse_args()
    main(arguments.data, arguments.work, arguments.only, arguments.study)

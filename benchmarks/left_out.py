"""The figures for countries and for web text, each from a fit without the language's family.

The models of forms and the three of the score are fitted anew. Those of names and spans stay as
they are. It shares the work folders of fit.py and quality.py.
"""

import shutil
from pathlib import Path

from common import parser_for
from fit import STEPS, all_choices, fit, processes
from fitting.study import family_of, folds_of
from quality import BREADTH_LANGUAGES, WEB_LANGUAGES, breadth_scores, print_measures, web_scores

from exonym.scoring.bundle import load_bundle


def fit_bundles(data, work, folds):
    """A bundle for each fold of families, which knows none of them."""
    shipped = load_bundle().folder
    bundles = [work / f"left-out-{number}" for number in range(len(folds))]
    for folder in bundles:
        shutil.copytree(shipped, folder, dirs_exist_ok=True)
    with processes() as pool:
        for step in ("forms", "wordings", "entries"):
            jobs = []
            for name, choices in all_choices(pool, step, data, work, shipped).items():
                for folder, fold in zip(bundles, folds, strict=True):
                    others = [own for own in choices if family_of(own.language) not in fold]
                    jobs.append(pool.submit(fit, folder, name, others, STEPS[step].RECIPES[name]))
            for job in jobs:
                job.result()
    return bundles


def main(data, fit_work, work):
    folds = folds_of(BREADTH_LANGUAGES + WEB_LANGUAGES)
    bundles = fit_bundles(data, fit_work, folds)
    for languages, measure in ((BREADTH_LANGUAGES, breadth_scores), (WEB_LANGUAGES, web_scores)):
        found = {}
        for folder, fold in zip(bundles, folds, strict=True):
            if own := [code for code in languages if family_of(code) in fold]:
                scores = measure(data, work, overrides={"weights": str(folder)}, languages=own)
                found |= zip(own, scores, strict=True)
        scores = [found[code] for code in languages]
        print_measures("family left out", languages, scores, scores[0])


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--fit", type=Path, required=True, help="the work folder of fit.py")
    parser.add_argument("--work", type=Path, required=True, help="the work folder of quality.py")
    arguments = parser.parse_args()
    main(arguments.data, arguments.fit, arguments.work)

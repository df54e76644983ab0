"""The web figures, with the score fitted anew without the language that it is judged on.

The models of names, spans and forms stay as they are. It shares the work folder of fit.py.
"""

from pathlib import Path

from common import parser_for, read_lines, write_lines
from fit import all_choices, processes
from fitting import entries
from fitting.aligned import align
from fitting.corpora import Corpus
from fitting.probe import probe
from quality import WEB_LANGUAGES, print_measures
from web_labels import judge_web

from exonym.config.settings import LexiconSettings
from exonym.lexicon.consolidation import merge_equal
from exonym.lexicon.entries import entry_order
from exonym.lexicon.score import FACTORS, score_entries
from exonym.lexicon.settling import choose_base_forms
from exonym.scoring.bundle import load_bundle
from exonym.scoring.fitting import Choices

COLUMNS = ("source", "target", "type", "count", "score")


def judge(data, work, code, labelled):
    scorers = {}
    for factor in FACTORS:
        others = [choice for choice in labelled[factor] if choice.language != code]
        scorers[factor] = Choices(probe()[factor].names, others, entries.RECIPE).fit()
    sides = [data / f"web/corpus/web.en-{code}.{side}" for side in ("en", code)]
    pairs = list(zip(*map(read_lines, sides), strict=True))
    bundle = load_bundle()
    drafts, morphology = align(Corpus(f"whole-{code}", code, pairs, data), work, bundle).drafts(
        bundle
    )
    choose_base_forms(drafts, morphology, bundle["forms"])
    rows = sorted(score_entries(merge_equal(drafts), morphology, scorers), key=entry_order)
    kept = [
        [row[c] for c in COLUMNS] for row in rows if row["score"] >= LexiconSettings().threshold
    ]
    write_lines(path := work / "left-out.tsv", ["\t".join(map(str, r)) for r in (COLUMNS, *kept)])
    return judge_web(path, data / f"web/labels/en-{code}.tsv", sides[0])


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--work", type=Path, required=True)
    arguments = parser.parse_args()
    with processes() as pool:
        found = all_choices(pool, "entries", arguments.data, arguments.work, load_bundle().folder)
    scores = [judge(arguments.data, arguments.work, code, found) for code in WEB_LANGUAGES]
    print_measures("left out of the fit", WEB_LANGUAGES, scores, scores[0])

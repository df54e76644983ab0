"""Mining from other languages than English, beside English into the same target.

Both are scored on the English names that the two golds share. Such a name is right if the first of
its translations that has a row has a right one.
"""

from pathlib import Path

from common import joined_gold, parser_for, print_markdown, read_lines, write_lines
from quality import mine_on_threads

import exonym
from exonym.evaluation.lexicon import read_gold

BANDS = ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.01))


def first_rows(out, language):
    rows = exonym.read_lexicon(out, language, doubtful=True).drop_duplicates("source")
    return {row.source: row for row in rows.itertuples()}


def exact(rows, names, gold):
    """`names` gives each English name's spellings in the source."""
    kept = ([rows[n] for n in own if n in rows and rows[n].kept][:1] for own in names.values())
    right = [
        any(r.target in gold[name] for r in own) for name, own in zip(names, kept, strict=True)
    ]
    return sum(right) / len(right)


def measure(work, sides, folder, source, language, overrides=None):
    for code, lines in sides.items():
        write_lines(work / f"text/corpus.{code}", lines)
    first, second = (read_gold(str(folder / f"en-{code}.tsv")) for code in (source, language))
    shared = sorted(first.keys() & second.keys())
    found, scores = {}, {}
    for code, names in {
        "en": {n: [n] for n in shared},
        source: {n: first[n] for n in shared},
    }.items():
        changes, listed = {"corpus.source": code}, None
        if overrides is None:
            write_lines(
                listed := work / f"{code}.txt", sorted({n for o in names.values() for n in o})
            )
            changes["tagger.backend"] = "list"
        elif code != "en":
            changes |= overrides
        mine_on_threads(work / "text", [language], work / code, "default", changes, names=listed)
        found[code] = first_rows(work / code, language)
        scores[code] = exact(found[code], names, second)
    joined = joined_gold(folder, source, language)
    judged = [(r.score, r.target in joined[n]) for n, r in found[source].items() if n in joined]
    bands = ([right for score, right in judged if low <= score < high] for low, high in BANDS)
    worth = [f"{sum(own)} of {len(own)}" for own in bands]
    return [f"{source}-{language}", len(shared), scores[source], scores["en"], *worth]


def by_english(prefix, language):
    sides = (read_lines(Path(f"{prefix}.{code}")) for code in ("en", language))
    return dict(zip(*sides, strict=True))


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--work", type=Path, required=True, help="the output folder and cache")
    parser.add_argument("--spacy", default="de_core_news_sm", help="its name, or its folder")
    arguments = parser.parse_args()
    data, rows = arguments.data, []
    for pair in (("tr", "ru"), ("et", "ro")):
        sides = {code: read_lines(data / f"ntrex/ntrex.{code}") for code in ("en", *pair)}
        rows.append(measure(arguments.work / "-".join(pair), sides, data / "ntrex-gold", *pair))
    german, polish = (by_english(data / f"lemmas/corpus/pud.en-{own}", own) for own in ("de", "pl"))
    english = [line for line in german if line in polish]
    sides = {"en": english, "de": map(german.get, english), "pl": map(polish.get, english)}
    spacy = {"tagger.backend": "spacy", "tagger.model": arguments.spacy}
    rows.append(measure(arguments.work / "de-pl", sides, data / "lemmas/gold", "de", "pl", spacy))
    bands = (f"right, of those scored from {low}" for low, _ in BANDS)
    print_markdown(["", "names", "exact", "from English", *bands], rows)

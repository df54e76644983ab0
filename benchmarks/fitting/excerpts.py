"""Excerpts for the first pass to learn from, as a run would choose them.

No sentence that a benchmark measures is among them, and none of the news that `speed.py` times.
"""

from common import read_lines

from exonym.config.settings import TaggerSettings
from exonym.corpus.cleaning import normalise
from exonym.tagging.excerpts import excerpts_table, excerpts_to_read
from exonym.tagging.runs import CapitalisedSpans, english_side
from fitting.corpora import labelled_corpora, large_corpora

_WEB = [f"web/corpus/web.en-{code}.en" for code in ("de", "pl", "fi", "bg", "sw")]
_MEASURED_WEB_LINES = 430


def training_excerpts(data):
    def english(path):
        return list(map(normalise, read_lines(data / path)))

    web, usual = list(map(english, _WEB)), TaggerSettings()
    measured = {*english("news/wmt.en-ru.en.gz"), *english("ntrex/ntrex.en")}
    measured.update(line for lines in web for line in lines[:_MEASURED_WEB_LINES])
    corpora = (*labelled_corpora(data), *large_corpora(data))
    texts = [[source for source, _ in corpus.pairs] for corpus in corpora]
    found = set()
    for sentences in (*texts, [line for lines in web for line in lines]):
        runs = CapitalisedSpans(english_side(sorted(set(sentences))))
        for row in excerpts_to_read(
            excerpts_table(runs, usual.context), usual.mentions
        ).to_pylist():
            if row["before"] + row["source"] + row["after"] not in measured:
                found.add(row["source"])
    return sorted(found)

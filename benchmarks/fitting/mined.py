"""A training corpus's mentions, and their way to draft entries."""

from dataclasses import dataclass

import pyarrow as pa

from exonym.languages.language import load_language
from exonym.lexicon.consolidation import draft_entries, learn_from
from exonym.morphology.dictionaries import dictionary_for
from exonym.morphology.learning import Morphology
from exonym.names.pair_hmm import PairHmm
from exonym.projection.mentions import mentions_by_name, sample_mentions
from exonym.tagging.source import English
from fitting.corpora import Corpus

# What is known of the language. Most of the 120 have a file and no word list.
EVERYTHING, FILE_ALONE, NOTHING = "everything", "its file alone", "nothing"


@dataclass
class Mined:
    corpus: Corpus
    mentions: pa.Table
    sentences: list[str]
    hmm: PairHmm | None

    def drafts(self, known=EVERYTHING):
        """The drafts that the labels can judge, and the morphology that all of them show."""
        dictionary = _dictionary(self.corpus.language, NOTHING if self.corpus.is_altered else known)
        names = mentions_by_name(sample_mentions(self.mentions))
        drafts = draft_entries(names, dictionary, English(), self.hmm)
        morphology = Morphology(learn_from(drafts, self.sentences), self.hmm, dictionary, English())
        if self.corpus.frequent:
            drafts = [draft for draft in drafts if draft.source in self.corpus.frequent]
        return drafts, morphology


def _dictionary(code, known):
    language = load_language(code, with_file=known != NOTHING, with_lists=known == EVERYTHING)
    return dictionary_for(language)

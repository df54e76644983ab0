"""Mentions made by rule, and their way to draft entries."""

from exonym.languages.language import load_language
from exonym.lexicon.consolidation import draft_entries, learn_from, merge_equal
from exonym.lexicon.dictionary_forms import choose_dictionary_forms
from exonym.lexicon.entries import entry_order
from exonym.lexicon.score import score_entries
from exonym.morphology.dictionaries import dictionary_for
from exonym.morphology.learning import Morphology
from exonym.projection.mentions import Mention
from exonym.scoring.bundle import load_bundle
from exonym.tagging.source import English

NO_DICTIONARY = "und"


def mention(name, target, before="", after=" has won", label="LOC"):
    text = f"{before}{name}{after}"
    edges = len(before), len(before + name), 0, len(target)
    return Mention(0, name, target, label, label, 0.99, text, target, *edges, 1, 1, 1, 1, 1)


def drafted(names, hmm, language=NO_DICTIONARY):
    """The entries in dictionary form, and what was learned from them."""
    dictionary = dictionary_for(load_language(language))
    drafts = draft_entries(names, dictionary, English(), hmm)
    sentences = [mention.target_text for own in names for mention in own]
    morphology = Morphology(learn_from(drafts, sentences), hmm, dictionary, English())
    choose_dictionary_forms(drafts, morphology, load_bundle().scorers)
    return merge_equal(drafts), morphology


def scored(names, hmm, language=NO_DICTIONARY):
    """The entries, best first for each name."""
    entries = score_entries(*drafted(names, hmm, language), load_bundle().scorers)
    return sorted(entries, key=entry_order)


def base_forms(names, hmm, language=NO_DICTIONARY):
    return drafted(names, hmm, language)[0]

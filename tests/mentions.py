"""Mentions made by rule, and their way to draft entries."""

from exonym.languages.language import load_language
from exonym.lexicon.consolidation import draft_entries, merge_equal
from exonym.lexicon.settling import choose_base_forms
from exonym.morphology.dictionaries import dictionary_for
from exonym.morphology.learning import Morphology, learn_morphology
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
    dictionary = dictionary_for(load_language(language), {})
    drafts = draft_entries(names, dictionary, English(), hmm)
    paradigms = [paradigm for draft in drafts for paradigm in draft.paradigms]
    sentences = dict.fromkeys(mention.target_text for own in names for mention in own)
    morphology = Morphology(learn_morphology(paradigms, sentences), hmm, dictionary, English())
    choose_base_forms(drafts, morphology, load_bundle()["forms"])
    return merge_equal(drafts), morphology


def base_forms(names, hmm, language=NO_DICTIONARY):
    return drafted(names, hmm, language)[0]

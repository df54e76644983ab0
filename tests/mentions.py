"""Mentions made by rule, and their way to draft entries."""

from exonym.lexicon.consolidation import draft_entries, learn_morphology, merge_equal
from exonym.lexicon.settling import choose_base_forms
from exonym.morphology.dictionaries import dictionary_for
from exonym.projection.mentions import Mention
from exonym.scoring.scorer import load_scorer

NO_DICTIONARY = "und"


def mention(name, target, before="", after=" has won", label="LOC"):
    text = f"{before}{name}{after}"
    edges = len(before), len(before + name), 0, len(target)
    return Mention(0, name, target, label, label, 0.99, text, target, *edges, 1, 1, 1, 1, 1)


def base_forms(names, hmm, language=NO_DICTIONARY):
    dictionary = dictionary_for(language, {})
    drafts = draft_entries(names, True, dictionary)
    choose_base_forms(drafts, learn_morphology(drafts, hmm, dictionary), load_scorer("forms"))
    return merge_equal(drafts)

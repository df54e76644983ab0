"""The forms that a word could be listed under. Rules only add to these; the model chooses."""

import unicodedata
from collections.abc import Iterator

from exonym.morphology.affixes import FORMS_COMPARED, RECURS, endings_of
from exonym.morphology.dictionaries import is_near
from exonym.morphology.learning import WORD, Morphology
from exonym.morphology.options import MARKS, Option
from exonym.morphology.paradigms import Paradigm

_LONGEST_CLITIC = 4
_LONGEST_ENDING = 4
_FORMS_EDITED = 4  # the commonest forms reach every base that rarer ones would


def options_for(corpus: Morphology, paradigm: Paradigm) -> tuple[list[Option], set[str]]:
    """The options, and those of their forms that only a learned edit gives."""
    forms = list(paradigm.forms)[:FORMS_COMPARED]
    options = {form: Option(form, form) for form in forms}
    if paradigm.is_acronym and all(form.isalpha() for form in forms):
        return list(options.values()), set()
    # Where the words of a phrase agree, changing one breaks it. People's names are safe.
    may_cut = paradigm.is_last and (paradigm.is_first or not corpus.words_agree)
    may_cut |= paradigm.is_person or (corpus.marks_endings and paradigm.is_last)
    sides = [0] * may_cut + [1] * paradigm.is_first
    founded = set(paradigm.forms)
    for form in forms[:_FORMS_EDITED]:
        known = [Option.between(form, base) for base in _known_bases(corpus, paradigm, form)]
        edits = [option for side in sides for option in _edits(corpus, paradigm, form, side)]
        founded.update(option.form for option in known)
        for option in known + edits:
            is_seen = option.form in paradigm.forms
            options.setdefault(option.form, Option(option.form, option.form) if is_seen else option)
    return list(options.values()), options.keys() - founded


def feminine_surname(corpus: Morphology, paradigm: Paradigm, form: str) -> str | None:
    is_surname = paradigm.is_person and paradigm.is_last
    return corpus.inflection.feminine_surname(form, paradigm.name) if is_surname else None


def _takes_endings(corpus: Morphology, paradigm: Paradigm) -> bool:
    if corpus.inflection.phrase == "all":
        has_phrase_rules = bool(corpus.dictionary.language.agreement.kind)
        return paradigm.is_last or paradigm.is_person or not has_phrase_rules
    return paradigm.is_last or (paradigm.is_first and corpus.inflection.phrase == "first")


def _known_bases(corpus: Morphology, paradigm: Paradigm, form: str) -> Iterator[str]:
    """What the dictionary, the language's file and the English spelling propose."""
    is_alone = paradigm.is_first and paradigm.is_last
    is_head = paradigm.is_last and form not in paradigm.name and not corpus.mostly_marks_endings
    is_head |= paradigm.is_first and corpus.inflection.phrase == "first"
    if is_alone or is_head or paradigm.is_person:
        lemmas = corpus.lemmas(form)[: 1 if corpus.inflection.keeps_article else 2]
        yield from (lemma for lemma in lemmas if is_near(lemma, form))
    if surname := feminine_surname(corpus, paradigm, form):
        yield surname
    for stem in corpus.inflection.derived_from(form) if is_alone and not paradigm.is_person else ():
        yield from filter(corpus.is_attested, (stem, *corpus.bases(stem)))
    if _takes_endings(corpus, paradigm):
        inflection = corpus.inflection
        yield from corpus.bases(form) if paradigm.is_first else inflection.without_ending(form)
    elif paradigm.is_first:
        yield from corpus.inflection.without_prefix(form)
    for word in paradigm.name.split() if paradigm.is_last or paradigm.is_person else ():
        stem = word[:-1] if word[-1] in "aeo" and len(word) > _LONGEST_CLITIC else word
        # What follows in a compound may translate the name's other words: Lake Bled, Bledsjön.
        is_whole = (
            " " not in paradigm.name or len(form) - len(word) < _LONGEST_ENDING or not is_alone
        )
        is_copy = form.startswith(word) or (form.startswith(stem) and len(form) <= len(word) + 1)
        if is_copy and is_whole and len(word) > 2 and form not in paradigm.name.split():
            yield word


def _edits(corpus: Morphology, paradigm: Paradigm, form: str, side: int) -> Iterator[Option]:
    affixes, usage = corpus.sides[side], paradigm.forms[form]
    word = form[:: affixes.step]
    for cut in endings_of(word)[: _LONGEST_CLITIC if side else None]:
        if paradigm.is_compound and "-" in cut:
            break
        stem = word[: -len(cut)]
        is_ending = max(affixes.count(cut, "unmatched"), affixes.swapped(cut, "")) >= RECURS
        is_marked = cut[0] in MARKS
        if not (is_marked or side or _may_lose(corpus, paradigm, cut)):
            continue
        plain = [""] if is_ending or is_marked or len(cut) == usage.unmatched[side] else []
        # An ordinary word's ending is tried only where it gives a word that people write.
        ordinary = [] if side else corpus.alternations.commoner_than(cut)
        written = [ending for ending in ordinary if stem + ending in corpus.vocabulary]
        for restored in plain + affixes.restorations_after(stem[-1], cut) + written:
            base = (stem + restored)[:: affixes.step]
            is_word = base[0].isalnum() and unicodedata.category(base[-1])[0] in "LMN"
            if is_word and not (is_marked and restored):
                yield Option(base, form, side, cut, restored)


def _may_lose(corpus: Morphology, paradigm: Paradigm, ending: str) -> bool:
    """Whether an ending that no apostrophe or hyphen marks can be one at all."""
    # Where endings are marked, the rest is part of the phrase: Ankara Üniversitesi'nde.
    if corpus.mostly_marks_endings and not paradigm.is_first:
        return False
    return paradigm.kind not in corpus.uninflected and bool(WORD.search(ending))

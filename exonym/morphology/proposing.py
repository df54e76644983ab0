"""The forms that a word could be listed under, and which of them may be published."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from exonym.morphology.affixes import (
    RECURS,
    endings_of,
)
from exonym.morphology.dictionaries import is_known, is_near
from exonym.morphology.learning import WORD, Morphology
from exonym.morphology.options import MARKS, Option
from exonym.morphology.paradigms import Paradigm
from exonym.text.romanise import romanise

_MOST_FORMS = 8
_LONGEST_CLITIC = 4
_SURE_CUT, _MAJORITY = 0.8, 0.66
_LONGEST_ENDING = 4
_SURE_SUBJECT = 0.5  # one mention that is likelier right than wrong


def options_for(corpus: Morphology, paradigm: Paradigm) -> list[Option]:
    if surname := _feminine(corpus, paradigm):
        return [surname]
    forms = list(paradigm.forms)[:_MOST_FORMS]
    # A form in lower case, beside capitalised ones, is an adjective made from the name.
    capitalised = [f for f in forms if paradigm.forms[f].in_lower_case < paradigm.forms[f].count]
    forms = capitalised if capitalised and paradigm.is_first else forms
    options = {form: Option(form, form) for form in forms}
    if paradigm.is_acronym:
        return list(options.values())
    # Where the words of a phrase agree, changing one breaks it. People's names are safe.
    may_cut = paradigm.is_last and (paradigm.is_first or not corpus.words_agree)
    may_cut |= paradigm.is_person or (corpus.marks_endings and paradigm.is_last)
    sides = [0] * may_cut + [1] * paradigm.is_first
    for form in forms:
        known = [Option.between(form, base) for base in _known_bases(corpus, paradigm, form)]
        edits = [option for side in sides for option in _edits(corpus, paradigm, form, side)]
        for option in known + edits:
            options.setdefault(option.form, option)
    kept = list(options.values())
    for is_ruled_out in _RULES:
        kept = [o for o in kept if not is_ruled_out(corpus, paradigm, o)] or kept
    return kept


def _is_in_dictionary(paradigm: Paradigm) -> bool:
    """It knows too few people to rule on them, and would make a plural singular."""
    is_alone = paradigm.is_first and paradigm.is_last
    return is_alone and not paradigm.is_person and not paradigm.name.endswith("s")


def _is_inflected(corpus: Morphology, paradigm: Paradigm, option: Option) -> bool:
    """The dictionary has another base for it."""
    lemmas = corpus.lemmas(option.form)
    # What is left without a particle may keep an article, which a lemma drops.
    is_bare = option.form in corpus.inflection.bases(option.origin)
    lemma = lemmas.proper or lemmas.common * (option.is_inferred and not is_bare)
    is_judged = option.is_inferred or (_is_in_dictionary(paradigm) and is_near(lemma, option.form))
    return is_judged and lemma not in ("", option.form) and option.form not in paradigm.name.split()


def _is_outvoted(corpus: Morphology, paradigm: Paradigm, option: Option) -> bool:
    """Most of the mentions have one lemma, and it is another."""
    votes: dict[str, float] = defaultdict(float)
    for form, usage in paradigm.forms.items() if _is_in_dictionary(paradigm) else ():
        if is_near(lemma := corpus.lemmas(form).proper, form):
            votes[lemma] += usage.count / paradigm.count
    others = (share for lemma, share in votes.items() if lemma != option.form)
    return max(others, default=0) > _MAJORITY and option.form != paradigm.name


def _cuts_a_loan(corpus: Morphology, paradigm: Paradigm, option: Option) -> bool:
    """The language has its own form of an ordinary English word: unioni, not union."""
    if not option.is_inferred or paradigm.is_person or option.form not in paradigm.name.split():
        return False
    lemmas = corpus.lemmas(option.origin)
    return corpus.source.is_ordinary(option.form) and any(lemmas) and option.form not in lemmas


def _is_left_in_english(corpus: Morphology, paradigm: Paradigm, option: Option) -> bool:
    """The language has its own word beside it: Indie beside India."""
    if option.form != paradigm.name or paradigm.is_person:
        return False
    own = {corpus.lemmas(form).proper for form in paradigm.forms if form != paradigm.name}
    frequency = corpus.dictionary.frequency
    return any(lemma and frequency(lemma) > frequency(option.form) for lemma in own)


def _replaces_a_subject(corpus: Morphology, paradigm: Paradigm, option: Option) -> bool:
    """A form seen as a subject may carry an article, but only its lemma can take its place."""
    subjects = [form for form, usage in paradigm.forms.items() if usage.as_subject > _SURE_SUBJECT]
    return (
        option.is_inferred
        and bool(subjects)
        and not any(option.form in form or option.form in corpus.lemmas(form) for form in subjects)
    )


def _keeps_a_particle(corpus: Morphology, paradigm: Paradigm, option: Option) -> bool:
    """The same word is seen with another particle, or with none."""
    if not (corpus.inflection.keeps_stem or corpus.inflection.prefixes):
        return False
    others = paradigm.forms.keys() - {option.form}
    bare = {base for form in others for base in corpus.inflection.bases(form)}
    own = set(corpus.inflection.bases(option.form))
    return option.form not in bare and bool(own & (bare | others))


def _cuts_into_the_name(corpus: Morphology, paradigm: Paradigm, option: Option) -> bool:
    """What looks like a clitic is the name's first sound, or half of a doubled letter."""
    if not option.side or not paradigm.is_first:
        return False
    first, own, rest = paradigm.name[:1], romanise(option.origin[0]), romanise(option.form[0])
    return (own == first) != (own == rest) and rest != first


def _is_no_word(corpus: Morphology, paradigm: Paradigm, option: Option) -> bool:
    return paradigm.is_last and not corpus.inflection.may_end(option.form)


def _has_marked_ending(corpus: Morphology, paradigm: Paradigm, option: Option) -> bool:
    """An apostrophe marks an ending, or is a letter. Only an ending recurs on many names."""
    mark = max(option.form.rfind("'"), option.form.rfind("’"))
    return mark > 1 and option.form[mark] not in paradigm.name and corpus.marks_endings


_RULES = (
    _is_inflected,
    _is_outvoted,
    _cuts_a_loan,
    _is_left_in_english,
    _replaces_a_subject,
    _keeps_a_particle,
    _cuts_into_the_name,
    _is_no_word,
    _has_marked_ending,
)


def may_publish(corpus: Morphology, paradigm: Paradigm, option: Option, chance: float) -> bool:
    """Whether something attests the form, or what was cut cannot have changed the stem."""
    form = option.form
    if not option.is_inferred or option.is_at_mark or option == _feminine(corpus, paradigm):
        return True
    last = form.rpartition("-")[2]
    if (
        form in paradigm.name.split()
        or last in corpus.vocabulary
        or is_known(corpus.dictionary, last)
    ):
        return True
    if corpus.inflection.keeps_stem and form in corpus.inflection.bases(option.origin):
        return True
    # No list holds every surname. The English sounds show where one ends.
    is_unlisted = paradigm.is_person or not corpus.dictionary.has_frequencies
    is_sounded = bool(paradigm.english) and paradigm.english.endswith(romanise(option.restored))
    return is_unlisted and is_sounded and chance >= _SURE_CUT


def _feminine(corpus: Morphology, paradigm: Paradigm) -> Option | None:
    for form in paradigm.forms if paradigm.is_person and paradigm.is_last else ():
        if base := corpus.inflection.feminine_surname(form, paradigm.name):
            return Option(base, base) if base in paradigm.forms else Option.between(form, base)
    return None


def _known_bases(corpus: Morphology, paradigm: Paradigm, form: str) -> Iterator[str]:
    """What the dictionary, the lists of particles and the English spelling propose."""
    is_alone = paradigm.is_first and paradigm.is_last
    is_head = paradigm.is_last and form not in paradigm.name and not corpus.mostly_marks_endings
    if is_alone or is_head or paradigm.is_person:
        lemmas = corpus.lemmas(form)[: 1 if corpus.inflection.keeps_article else 2]
        yield from (lemma for lemma in lemmas if is_near(lemma, form))
    for bare in corpus.inflection.bases(form):
        if paradigm.is_first if Option.between(form, bare).side else paradigm.is_last:
            yield bare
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
        for restored in plain + affixes.restorations_after(stem[-1], cut):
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

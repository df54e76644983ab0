"""Which English names of a lexicon are one thing: U.S. and United States, Trump and Donald Trump.

Every rule looks names up by a key, so the time is linear in the lexicon.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import regex

from exonym.languages.folding import fold
from exonym.lexicon.entries import NO_NAME
from exonym.tagging.english import zipf
from exonym.text.romanise import romanise

SURE = 0.5  # not the user's threshold, whose change must stay cheap
_SEVERAL = 3  # mentions; one or two may be a translator's slip
_GREAT_MAJORITY = 0.8
_MOST_PER_FULL_NAME = 3  # mentions of a short name for each of its full name; more are another's
_MOST_AS_PLACE = 0.1
_WELL_KNOWN = 4  # on the Zipf scale; the tagger knows which of such words are places
_INITIALS = 20  # about how many letters often open a word
_MOST_BY_CHANCE = 0.1  # that some name has an acronym's initials
_ACRONYM = regex.compile(r"\p{Lu}{2,}")
_STOP = regex.compile(r"\.(?: (?=\p{Lu}\.))?")  # with the space between two initials
_WORD = regex.compile(r"[\w'’]+")
_NAME_PART = regex.compile(r"[\w'’\p{Pd}\p{Cf}]+")


@dataclass(slots=True)
class LightRow:
    """An entry without its sentences. Linking sets its `concept`, and may change its verdict."""

    source: str
    target: str
    type: str
    count: int
    score: float
    form: str
    reason: str
    sense: int
    as_place: float
    as_subject: float
    as_quoted: float
    is_listed: bool
    concept: str = ""


@dataclass(slots=True, eq=False)
class Named:
    """An English name in one of its senses."""

    rows: list[LightRow]  # best first
    is_person: bool
    full_names: Sequence["Named"] = ()  # of a surname: the people whose targets end in its own
    group: list["Named"] = field(default_factory=list)  # itself and its aliases, if it has any

    @property
    def best(self) -> LightRow:
        return self.rows[0]

    @property
    def text(self) -> str:
        return self.best.source

    @property
    def count(self) -> int:
        return sum(row.count for row in self.rows)

    @property
    def is_acronym(self) -> bool:
        return bool(_ACRONYM.fullmatch(_STOP.sub("", self.text)))

    @property
    def sure_targets(self) -> list[str]:
        return [row.target for row in self.rows if row.score >= SURE]


def find_aliases(rows: Iterable[LightRow], person_types: Collection[str]) -> list[Named]:
    """Set each linked row's `concept`. A name's rows come together, best first."""
    names = [
        Named(own, own[0].type in person_types)
        for own in _by_sense(rows)
        if own[0].score >= SURE or own[0].reason != NO_NAME
    ]
    plain = [name for name in names if not name.best.sense]
    _link_spellings(plain)
    _link_shared_targets(plain)
    _link_acronyms(plain)
    _link_surnames(names)
    for group in groups_of(names):
        fullest = max(group, key=lambda n: (not (n.full_names or n.is_acronym), n.count, n.text))
        for row in (row for name in group for row in name.rows):
            row.concept = fullest.text
    return names


def groups_of(names: Iterable[Named]) -> Iterator[list[Named]]:
    return (name.group for name in names if name.group and name.group[0] is name)


def surname_in(full_target: str, target: str) -> str:
    """As many of a full name's last words as a surname's target has."""
    parts, wanted = _NAME_PART.findall(full_target), len(_NAME_PART.findall(target))
    return " ".join(parts[-wanted:]) if 0 < wanted <= len(parts) else ""


def _by_sense(rows: Iterable[LightRow]) -> Iterator[list[LightRow]]:
    for _, own in groupby(rows, lambda row: row.source):
        senses = defaultdict(list)
        for row in own:
            senses[row.sense].append(row)
        yield from senses.values()


def _join(one: Named, other: Named) -> None:
    smaller, larger = sorted((one.group or [one], other.group or [other]), key=len)
    if one is not other and smaller is not larger:
        larger += smaller
        for name in (larger[0], *smaller):
            name.group = larger


def _link_spellings(names: Sequence[Named]) -> None:
    """The same letters but for full stops."""
    dotted = {_STOP.sub("", name.text): name for name in names if "." in name.text}
    for name in names:
        if other := dotted.get(_STOP.sub("", name.text) if "." in name.text else name.text):
            _join(name, other)


def _link_shared_targets(names: Iterable[Named]) -> None:
    """Names of one type, each of which is mostly and repeatedly given the same target.

    Surnames are left out: Lee and Li are one word in many scripts.
    """
    first: dict[tuple[str, str], Named] = {}
    for name in names:
        best = name.best
        is_settled = best.score >= SURE and best.count >= _SEVERAL and 2 * best.count > name.count
        is_whole = " " in name.text and len(_NAME_PART.findall(best.target)) > 1
        if is_settled and (is_whole or not name.is_person):
            _join(name, first.setdefault((best.type, fold(best.target)), name))


def _initials(text: str) -> set[str]:
    """With and without the small words: DOJ is the Department of Justice, and so is DJ."""
    letters = [word[0] for word in _WORD.findall(text)]
    spelled = "".join(filter(str.isupper, letters)), "".join(letters).upper()
    return {own for own in spelled if len(own) > 1}


def _link_acronyms(names: Sequence[Named]) -> None:
    """Each acronym joins one name at most, so that it never ties two of them together."""
    acronyms, expansions, counts = defaultdict(list), defaultdict(list), defaultdict(list)
    for name in sorted(names, key=lambda name: name.count):
        if name.is_acronym:
            acronyms[_STOP.sub("", name.text)].append(name)
        elif " " in name.text:
            for letters in _initials(name.text):
                expansions[letters].append(name)
                counts[name.best.type, len(letters)].append(name.count)

    def is_no_accident(letters: str, name: Named) -> bool:
        """A large lexicon has some name for any two letters, but seldom a common one."""
        alike = counts[name.best.type, len(letters)]
        as_common = len(alike) - bisect_left(alike, name.count)
        return bool(as_common <= _MOST_BY_CHANCE * _INITIALS ** len(letters))

    for letters in sorted(acronyms.keys() & expansions.keys()):
        usual, own = acronyms[letters][-1], expansions[letters]
        targets = {target for name in acronyms[letters] for target in name.sure_targets}
        # An acronym that is only copied, in whatever script, says nothing of what it stands for.
        translated = {target for target in targets if romanise(fold(target)) != letters.lower()}
        if sharing := [name for name in own if _shares_target(name, targets, translated)]:
            _join(usual, sharing[-1])
        elif usual.best.target not in translated:
            alike = [n for n in own if n.best.type == usual.best.type and not n.is_person]
            if (found := _dominant(alike)) and is_no_accident(letters, found):
                _join(usual, found)


def _shares_target(name: Named, targets: set[str], translated: set[str]) -> bool:
    """Whether a name's target is an acronym's, or spells its translation out."""
    initials = (letters for target in name.sure_targets for letters in _initials(target))
    is_spelled_out = not name.is_person and not translated.isdisjoint(initials)
    return is_spelled_out or not targets.isdisjoint(name.sure_targets)


def _dominant(names: Sequence[Named], others: int = 0) -> Named | None:
    """The name that, with its aliases, has the great majority of these and the other mentions."""
    most = max(names, key=lambda name: name.count, default=None)
    own = sum(n.count for n in names if most and (n is most or (n.group and n.group is most.group)))
    return most if own >= _GREAT_MAJORITY * (sum(n.count for n in names) + others) else None


def _link_surnames(names: Sequence[Named]) -> None:
    """A surname joins one person at most, and only if it has joined nothing else."""
    bearers, as_first_name = defaultdict(list), defaultdict[str, int](int)
    for name in names:
        if name.is_person and len(words := name.text.split()) > 1 and not name.best.sense:
            as_first_name[words[0]] += name.count
            bearers[words[-1]].append(name)
    for name in names:
        if name.group or not (people := bearers.get(name.text)):
            continue
        agreeing = [person for person in people if _agree(name, person)]
        if agreeing and (name.is_person or _is_mistaken_person(name, agreeing)):
            name.full_names = agreeing
            person = _dominant(people, as_first_name[name.text])
            if person and set(person.group or [person]).intersection(agreeing):
                _join(name, person)


def _agree(surname: Named, person: Named) -> bool:
    """A name that is not known for a person's must agree in its best target."""
    targets = [row.target for row in (surname.rows if surname.is_person else [surname.best])]
    return any(
        fold(surname_in(row.target, target)) == fold(target)
        for row in person.rows
        for target in targets
    )


def _is_mistaken_person(name: Named, people: Iterable[Named]) -> bool:
    """Whether the full names outvote the tagger, which read only a few of a surname's mentions."""
    best = name.best
    votes = _MOST_PER_FULL_NAME * sum(person.count for person in people if person.sure_targets)
    if best.is_listed or best.sense or best.as_place > _MOST_AS_PLACE or votes < name.count:
        return False
    return best.type != "LOC" or zipf(name.text) < _WELL_KNOWN

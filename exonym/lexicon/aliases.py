"""Which English names of a lexicon are one thing: U.S. and United States, Trump and Donald Trump.

Every rule looks names up by a key, so the time is linear in the lexicon.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import regex

from exonym.languages.folding import fold
from exonym.lexicon.entries import NO_NAME

SURE = 0.5  # not the user's threshold, whose change must stay cheap
_SEVERAL = 3  # mentions; one or two may be a translator's slip
_GREAT_MAJORITY = 0.8
_MOST_PER_FULL_NAME = 5  # mentions of a short name for each of its full name; more are another's
_MOST_AS_PLACE = 0.1
_ACRONYM = regex.compile(r"\p{Lu}{2,}")
_STOP = regex.compile(r"\.(?: (?=\p{Lu}\.))?")  # with the space between two initials
_WORD = regex.compile(r"[\w'’]+")
_NAME_PART = regex.compile(r"[\w'’\p{Pd}\p{Cf}]+")


@dataclass(slots=True)
class LightRow:
    """An entry without its sentences. Linking sets `concept`, and lending `type` and `score`."""

    source: str
    target: str
    type: str
    count: int
    score: float
    reason: str
    sense: int
    as_place: float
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
    acronyms, expansions = defaultdict(list), defaultdict(list)
    for name in names:
        if name.is_acronym:
            acronyms[_STOP.sub("", name.text)].append(name)
    for name in names:
        if " " in name.text and not name.is_acronym:
            for letters in _initials(name.text) & acronyms.keys():
                expansions[letters].append(name)
    for letters, own in expansions.items():
        if expansion := _expansion(letters, acronyms[letters], own):
            _join(acronyms[letters][0], expansion)


def _expansion(letters: str, spellings: Sequence[Named], names: Sequence[Named]) -> Named | None:
    """The name that shares a target with an acronym, or else the one that it can only stand for."""
    targets = {fold(target) for own in spellings for target in own.sure_targets}

    def shares_target(name: Named) -> bool:
        # Where the acronym is only copied, a copied name's initials say nothing new.
        initials = {fold(own) for target in name.sure_targets for own in _initials(target)}
        return bool(targets & (set(map(fold, name.sure_targets)) | initials - {fold(letters)}))

    if sharing := list(filter(shares_target, names)):
        return max(sharing, key=lambda name: name.count)
    acronym = max(spellings, key=lambda name: name.count)
    alike = [name for name in names if name.best.type == acronym.best.type and not name.is_person]
    if not (found := _dominant(alike)) or not found.sure_targets:
        return None
    # Two letters are the initials of many names by chance.
    return found if len(letters) > 2 or found.count >= _SEVERAL else None


def _dominant(names: Iterable[Named], others: int = 0) -> Named | None:
    """The name that, with its aliases, has the great majority of these and the other mentions."""
    counts: dict[Named, int] = defaultdict(int)
    for name in names:
        counts[name.group[0] if name.group else name] += name.count
    most = max(counts, key=counts.__getitem__, default=None)
    is_clear = most and counts[most] >= _GREAT_MAJORITY * (sum(counts.values()) + others)
    return most if is_clear else None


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
    is_known = best.is_listed or best.sense or best.as_place > _MOST_AS_PLACE
    return not is_known and votes >= name.count

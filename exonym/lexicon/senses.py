"""Which of a name's rows are different things: Jordan the country, and Jordan the man."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from exonym.corpus.bitext import is_person
from exonym.languages.folding import fold, has_words
from exonym.lexicon.entries import Entry
from exonym.projection.mentions import Mention
from exonym.tagging import OTHER_TYPE
from exonym.tagging.source import SourceLanguage
from exonym.tagging.tags import ENTITY_PROBABILITY, Tag, Tagger

_LEAST_SCORE, _LEAST_MENTIONS, _LEAST_SHARE = 0.3, 2, 0.02  # of a row that may be a sense
_MOST_READ = 6  # sentences of a row, for the tagger
_WINDOW = 40  # characters on each side of the name, for the tagger
_CLEAR_VOTE = 0.75
_LEAST_SENTENCES = 5  # fewer may all be about one event
_COHESION, _LEAST_SHARED = 3, 0.1
_COMMON = 5.5  # on the Zipf scale; commoner words tell nothing of the subject
_CONTEXT_WORDS = 8
_WORD = regex.compile(r"\p{L}{3,}")


@dataclass(eq=False)
class Usage:
    """A row, and how its English sentences use the name."""

    entry: Entry
    mentions: list[Mention]  # one for each sentence
    words: Counter[str] = field(default_factory=Counter)  # the sentences that have each
    voted_type: str = ""


class _Excerpt(NamedTuple):
    text: str
    start: int
    end: int


def rival_rows(rows: Sequence[Entry]) -> list[Entry]:
    """A name's well-supported rows, commonest first, if two of them have unlike targets."""
    least = max(_LEAST_MENTIONS, _LEAST_SHARE * sum(row["count"] for row in rows))
    rivals: list[Entry] = []
    for row in sorted(rows, key=lambda row: -row["count"]):
        is_supported = row["count"] >= least and row["score"] >= _LEAST_SCORE
        if is_supported and not any(_overlap(row["target"], own["target"]) for own in rivals):
            rivals.append(row)
    return rivals if len(rivals) > 1 else []


def usage_of(entry: Entry, mentions: Iterable[Mention], source: SourceLanguage) -> Usage:
    """`mentions` are those of the entry's English name."""
    variants = {variant["text"] for variant in entry["variants"]}
    sentences = {m.source_text: m for m in mentions if m.target in variants}
    usage, name = Usage(entry, list(sentences.values())), _WORD.findall(entry["source"])
    for sentence in sentences:
        words = source.content_words(list(dict.fromkeys(_WORD.findall(sentence))))
        usage.words.update(w for w in words if w not in name and source.frequency(w) < _COMMON)
    return usage


def vote_on_types(usages: Sequence[Usage], tagger: Tagger, types: Mapping[str, str]) -> None:
    """The tagger reads a few mentions of each row, spread over the corpus."""
    read = [own.mentions[:: len(own.mentions) // _MOST_READ or 1][:_MOST_READ] for own in usages]
    excerpts = [_excerpt(mention) for own in read for mention in own]
    labels = map(_label_of, excerpts, tagger.tag([excerpt.text for excerpt in excerpts]))
    for usage, own in zip(usages, read, strict=True):
        votes = Counter(filter(None, map(types.get, islice(labels, len(own)))))
        least = max(_LEAST_MENTIONS, _CLEAR_VOTE * len(own))
        usage.voted_type = next((kind for kind, count in votes.items() if count >= least), "")


def mark_senses(rows: Iterable[Entry], usages: Sequence[Usage]) -> None:
    """Set `type`, `sense` and `context` in one name's rows. `usages` are its rival rows'."""
    senses: list[list[Usage]] = []
    for usage in usages:
        if same := next((own for own in senses if not _differ(own[0], usage)), None):
            same.append(usage)
        else:
            senses.append([usage])
    is_split = len(senses) > 1
    for number, sense in enumerate(senses, 1):
        kind = sense[0].voted_type or sense[0].entry["type"]
        for own in [sense] if is_split else [[usage] for usage in sense]:
            context = _context(own[0], [usage for usage in usages if usage not in own])
            for usage in own:
                usage.entry.update(type=kind, sense=number * is_split, context=context)
    # A rarer row is mostly another form or spelling of one of these.
    rivals = [usage.entry for usage in usages]
    for row in (row for row in rows if row not in rivals):
        nearest = max(rivals, key=lambda e: Indel.normalized_similarity(e["target"], row["target"]))
        row.update({column: nearest[column] for column in ("type", "sense", "context")})


def _overlap(one: str, other: str) -> bool:
    return has_words(one, fold(other)) or has_words(other, fold(one))


def _excerpt(mention: Mention) -> _Excerpt:
    """The whole words around a mention."""
    text, start, end = mention.source_text, mention.source_start, mention.source_end
    first, last = text.rfind(" ", 0, max(0, start - _WINDOW)) + 1, text.find(" ", end + _WINDOW)
    return _Excerpt(text[first : last if last > 0 else None], start - first, end - first)


def _label_of(excerpt: _Excerpt, tags: Sequence[Tag]) -> str:
    """A part of a person's name is that person's, but Moscow Times says nothing of Moscow."""
    for start, end, label, _ in tags:
        is_same = (start, end) == excerpt[1:]
        is_within = start <= excerpt.start and excerpt.end <= end
        if label != ENTITY_PROBABILITY and (is_same or (is_within and is_person(label))):
            return label
    return ""


def _differ(one: Usage, other: Usage) -> bool:
    kinds = {one.voted_type, other.voted_type} - {""}
    # Taggers waver between MISC and a place or an organisation for one thing.
    if len(kinds) == 2 and (OTHER_TYPE not in kinds or any(map(is_person, kinds))):
        return True
    return not _differ_in_script(one.entry, other.entry) and _subjects_differ(one, other)


def _differ_in_script(one: Entry, other: Entry) -> bool:
    """Whether to keep a name's Latin letters is a translator's habit, which follows the subject."""
    source, *targets = map(fold, (one["source"], one["target"], other["target"]))
    return source in targets and set(targets[0]).isdisjoint(targets[1])


def _subjects_differ(one: Usage, other: Usage) -> bool:
    """Whether two sentences of either row share far more words than one of each does.

    Synonyms are spread over the same subjects, so all three means are about equal.
    """
    sizes = len(one.mentions), len(other.mentions)
    if min(sizes) < _LEAST_SENTENCES:
        return False
    across = sum(n * other.words[word] for word, n in one.words.items()) / (sizes[0] * sizes[1])
    within = (
        sum(n * (n - 1) for n in own.words.values()) / (size * (size - 1))
        for own, size in zip((one, other), sizes, strict=True)
    )
    return min(within) >= max(_COHESION * across, _LEAST_SHARED)


def _context(usage: Usage, others: Sequence[Usage]) -> list[str]:
    """The words that most tell a row's sentences from the others'."""

    def share(own: Usage, word: str) -> float:
        return own.words[word] / max(len(own.mentions), 1)

    leads = {w: share(usage, w) - 2 * max(share(own, w) for own in others) for w in usage.words}
    ranked = sorted(leads, key=lambda word: (-leads[word], word))
    return [word for word in ranked[:_CONTEXT_WORDS] if leads[word] > 0]

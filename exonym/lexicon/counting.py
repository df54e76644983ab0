"""The paper's lexicon: pairs counted as they stand."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from exonym.lexicon.entries import Entry, make_entry
from exonym.projection.mentions import Mention


def count_pairs(mentions: Sequence[Mention]) -> Iterator[Entry]:
    """The score is the target's relative frequency among the name's mentions."""
    mentions = [mention for mention in mentions if mention.target]
    totals = Counter(mention.source for mention in mentions)
    pairs = defaultdict(list)
    for mention in mentions:
        pairs[mention.source, mention.target].append(mention)
    for (source, target), group in pairs.items():
        yield make_entry(source, target, group, len(group) / totals[source])

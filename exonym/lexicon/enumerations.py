"""Two names that were taken for one, as `Facebook and Twitter` and `Nairobi, Kenya` are."""

import re
from collections.abc import Sequence

from exonym.lexicon.aliases import Named
from exonym.lexicon.entries import NO_NAME, SCORE_DIGITS

_JOIN = re.compile(r",? and (?:the )?|, ")
_LEAD = 3  # how much commoner each part is; Herzegovina seldom stands without Bosnia


def withhold_enumerations(names: Sequence[Named]) -> None:
    """The rarer the whole beside its parts, the lower its score.

    People are left out, since firms and stories are named after two of them.
    """
    counts = {name.text: name.count for name in names if name.sure_targets and not name.is_person}
    for name in names:
        parts = _JOIN.split(name.text)
        least = min(counts.get(part, 0) for part in parts)
        if least >= _LEAD * name.count and parts[1:] and not name.best.is_listed:
            for row in name.rows:
                row.score = round(row.score * name.count / least, SCORE_DIGITS)
                row.reason = NO_NAME

"""A name's role in its English sentence, which hints at its case in the translation."""

import re
from enum import IntEnum

from exonym.projection.mentions import Mention

_PREPOSITIONS = (
    "about across against among around at between by for from in inside into near of off on "
    "outside over through throughout to toward towards under with within without"
)
_GOVERNED = re.compile(
    rf"\b(?i:{_PREPOSITIONS.replace(' ', '|')}) (?:the |an? )?(?:[A-Z][\w.]*,? (?:and )?)*[\"“]?$"
)
_POSSESSED = re.compile(r"['’]s?\b|['’] ")
_VERB = re.compile(
    r",? (?:is|was|are|were|has|have|had|will|would|can|could|may|should|did|does|said|says|told|"
    r"also|who|won|took|made|\w{3,}ed)\b"
)
_PRESENT = re.compile(r" [a-z]+s\b")


class Role(IntEnum):
    SUBJECT = 0
    OBLIQUE = 1
    OTHER = 2


def role_of(mention: Mention) -> Role:
    text, start, end = mention.source_text, mention.source_start, mention.source_end
    if _POSSESSED.match(text, end) or _GOVERNED.search(text, max(0, start - 60), start):
        return Role.OBLIQUE
    is_subject = _VERB.match(text, end) or (not start and _PRESENT.match(text, end))
    return Role.SUBJECT if is_subject or text.endswith("said ", 0, start) else Role.OTHER

"""What the run form refuses, and what it calls the command line's options."""

import os
import re
from typing import Annotated, Any

from pydantic import Field

from exonym.errors import CREDENTIAL_PATTERN

# The server checks a form against its schema before it stores anything, and quotes this rule.
_NO_CREDENTIAL: dict[str, Any] = {
    "not": {
        "description": "Put a URL with a password, token or query in the schedule file.",
        "type": "string",
        "pattern": CREDENTIAL_PATTERN,
    }
}
Text = Annotated[str, Field(json_schema_extra=_NO_CREDENTIAL)]
OptionalText = Annotated[str | None, Field(json_schema_extra=_NO_CREDENTIAL)]

_FIELD_WORDS = {
    r"one --lang\b": "one language in the field languages",
    r"--lang ([a-z]{2,3}(?:-\w+)?)(?=[.)]|$)": r"\1 in the field languages",
    r"--lang\b": "the field languages",
    r"--set (\S*\w)": r"\1 in the field settings",
    r"--(columns|encoding) (\w+,\w+|[a-z]+[-\d]*\d)": r"corpus.\1=\2 in the field settings",
    r"--(columns|encoding)\b": r"corpus.\1 in the field settings",
    r"--min-score\b": "corpus.min_score in the field settings",
    r"--max-pairs\b": "the field max_pairs",
    r"--replace\b": "the field replace switched on",
    r"--(out|profile|source|gold|names|known|cluster|workers)\b": r"the field \1",
}


def in_form_words(message: str) -> str:
    """In a run that a deployment started, name the form's fields in place of flags."""
    if os.environ.get("PREFECT__FLOW_RUN_ID"):
        for flag, words in _FIELD_WORDS.items():
            message = re.sub(rf"(?<![\w/.-]){flag}", words, message)
    return message

"""What users get: lexicon files, the run record, exports, the report and the lookup index."""

from typing import Literal

Format = Literal[
    "xlent",
    "glossary",
    "csv",
    "xlsx",
    "jsonl",
    "parquet",
    "tmx",
    "tbx",
    "conll",
    "sentences",
    "pharaoh",
]

"""`exonym.preview`: what a run would read, and about how long it would take."""

import os
import time
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from exonym.api.arguments import Corpora, Location, as_codes, as_corpora, with_reading
from exonym.config.profile import load_settings
from exonym.config.settings import Settings, TaggerSettings
from exonym.corpus.cleaning import Cleaner, unscored_warnings
from exonym.corpus.discovery import find_corpora
from exonym.corpus.readers import read_pairs
from exonym.corpus.sources import Corpus
from exonym.engine.dask.cluster import default_workers
from exonym.errors import redact
from exonym.languages.language import load_language
from exonym.store.files import absolute, file_name, locate, without_compression
from exonym.tagging.english import count_english, english_warnings

_READING_SECONDS = 3
_EXAMPLES, _PAIRS_CHECKED = 3, 200
_COMPRESSION = 2.8
_START_SECONDS = 15
# Seconds of one core for a pair of news sentences, scaled from the runs of docs/speed.md.
_TAGGING_A_SENTENCE, _TAGGING_ALL_MENTIONS = 0.029, 0.021
_TAGGING_A_MENTION, _LEFT_BY_FIRST_PASS = 0.006, 0.45
_ENCODING = {"context": 0.0035, "words": 0.045}
_REST = 0.005


def preview(
    corpora: Corpora,
    *,
    languages: str | Sequence[str] = (),
    source: str | None = None,
    out: Location = "out",
    profile: Location = "default",
    overrides: Mapping[str, object] | None = None,
    workers: int | None = None,
    max_pairs: int | None = None,
    min_score: float | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
) -> dict[str, Any]:
    """Describe each corpus, and estimate the `seconds` of a run on CPUs with an empty cache.

    Nothing is written, except that a download or a copy of a tar or DataFrame is kept under `out`.
    """
    overrides = with_reading(
        overrides, source=source, min_score=min_score, columns=columns, encoding=encoding
    )
    settings = load_settings(os.fspath(profile), overrides)
    downloads, cache = (f"{absolute(os.fspath(out))}/{name}" for name in ("downloads", "artifacts"))
    found, skipped = find_corpora(
        as_corpora(corpora, out), as_codes(languages), settings.corpus, downloads, [cache]
    )
    described = [_describe(corpus, settings, max_pairs) for corpus in found]
    english = {corpus.urls[0]: d["pairs"] for corpus, d in zip(found, described, strict=True)}
    each = _REST + _ENCODING[settings.semantic.mode] * ("semantic" in settings.signals)
    tagging = _tagging_seconds(settings) * sum(english.values())
    work = tagging + each * sum(d["pairs"] for d in described)
    seconds = round(_START_SECONDS + work / (workers or default_workers()))
    return {"corpora": described, "skipped": skipped, "seconds": seconds}


def _tagging_seconds(settings: Settings) -> float:
    tagger = settings.tagger
    if tagger.backend == "list":
        return 0.0
    if tagger.method == "sentence":
        return _TAGGING_A_SENTENCE
    has_first_pass = tagger.doubt and tagger.model == TaggerSettings().model
    share = _LEFT_BY_FIRST_PASS * (1 - tagger.doubt) if has_first_pass else 1
    return share * min(_TAGGING_A_MENTION * tagger.mentions, _TAGGING_ALL_MENTIONS)


def _describe(corpus: Corpus, settings: Settings, max_pairs: int | None) -> dict[str, Any]:
    sides, chosen = (load_language(corpus.source), load_language(corpus.language)), settings.corpus
    cleaner = Cleaner(*sides, chosen.max_characters, chosen.min_score, max_pairs=max_pairs)
    deadline = time.monotonic() + _READING_SECONDS
    examples: list[tuple[str, str]] = []
    pairs = size = 0
    is_exact = True
    for pair in islice(cleaner.clean(read_pairs(corpus, cleaner.dropped)), max_pairs):
        pairs, size = pairs + 1, size + len(f"{pair.source}\t{pair.target}\n".encode())
        examples += [(pair.source, pair.target)] * (pairs <= _PAIRS_CHECKED)
        if time.monotonic() > deadline:
            whole = round(pairs * max(1, sum(map(_text_bytes, corpus.urls)) / size))
            pairs, is_exact = min(whole, max_pairs or whole), False
            break
    return {
        "file": redact(corpus.urls[-1]),
        "source": corpus.source,
        "language": corpus.language,
        "format": corpus.description() + ("; tokenised" if cleaner.was_tokenised else ""),
        "pairs": pairs,
        "is_exact": is_exact,
        "dropped": dict(cleaner.dropped),
        "repaired": dict(cleaner.repaired),
        "examples": examples[:_EXAMPLES],
        "warnings": [
            *unscored_warnings([corpus], settings.corpus.min_score),
            *english_warnings(count_english(sides[0], (source for source, _ in examples))),
        ],
    }


def _text_bytes(url: str) -> float:
    filesystem, path = locate(url)
    name = file_name(url)
    is_packed = without_compression(name) != name or name.endswith(".parquet")
    return float(filesystem.size(path) or 0) * (_COMPRESSION if is_packed else 1)

"""`exonym.project`: carry English name tags, given or found, onto a translation."""

import os
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

import pyarrow as pa

from exonym.api.arguments import Location
from exonym.config.plan import Plan, make_plan
from exonym.config.profile import load_settings
from exonym.corpus.bitext import Bitext, Side
from exonym.corpus.cleaning import normalise
from exonym.corpus.formats.conll import TAG, Entity, Sentence, conll_text, read_conll
from exonym.engine.dask.cluster import usable_cores
from exonym.engine.local import local_run
from exonym.errors import InputError, redact
from exonym.flows.projection import project_shards, tag_sentences
from exonym.languages.codes import parse_language
from exonym.languages.language import load_language
from exonym.projection.labels import (
    LEAST_CHANCE,
    PLACEHOLDER,
    labelled,
    names_of,
    side_of,
    without_overlaps,
)
from exonym.store.artifacts import Store
from exonym.store.files import file_name, without_compression
from exonym.store.text import read_lines
from exonym.store.user_files import refuse_emptying, refuse_inputs, writing
from exonym.tagging.backends import TaggerChoice

_CONLL_NAME = re.compile(r"\.(conll(up?|\d+)?|iob2?|iobes|bio|bioes|bilou|bmes|tsv)$", re.I)
_TABLE_NAME = re.compile(r"\.(csv|xls[xmb]?|ods)$", re.I)
_LINES_SEARCHED = 1000


def project(
    source: Location,
    target: Location,
    output: Location,
    *,
    language: str,
    tokenized: bool = False,
    tag_column: int | None = None,
    fit_on: Sequence[Location] = (),
    min_chance: float | None = None,
    profile: Location = "default",
    overrides: Mapping[str, object] | None = None,
    cache: Location | None = None,
    workers: int | None = None,
) -> dict[str, int]:
    """Write the translation with IOB2 tags, and count the sentences and names.

    The `source` is CoNLL with tags, or plain text, which the profile's tagger then reads.
    With `min_chance`, a sentence is left out unless each of its names is placed that surely.
    """
    code, settings = parse_language(language), load_settings(os.fspath(profile), overrides)
    english, has_tags = _read_source(os.fspath(source), tag_column)
    translations, has_tokens = _read_target(os.fspath(target), tokenized, len(english))
    while not has_tags and english[len(translations) :] and english[-1].tokens == [PLACEHOLDER]:
        english.pop()
    if len(translations) != len(english):
        raise InputError(
            f"{file_name(os.fspath(source))} has {len(english):,} sentences but "
            f"{file_name(os.fspath(target))} has {len(translations):,}; they must be parallel."
        )
    size = settings.corpus.shard_pairs
    parts = [slice(first, first + size) for first in range(0, len(english), size)]
    sources = [_side(english[p], None if has_tags else settings.corpus.source) for p in parts]
    targets = [_side(translations[p], None if has_tokens else code) for p in parts]
    _check_lengths(bitexts := list(map(Bitext, sources, targets)), settings.corpus.max_characters)
    counts = Counter(sentences=len(english), written=0, names=0, projected=0)
    counts["empty"] = sum(sentence.tokens == [PLACEHOLDER] for sentence in translations)
    with (
        tempfile.TemporaryDirectory(prefix="exonym-") as scratch,
        writing(output, [str(path) for path in (source, target, profile, *fit_on)]) as draft,
    ):
        out = os.fspath(cache or scratch)
        plan = Plan({}, {}, Store(out), os.fspath(profile), settings, None)
        if fit_on:
            plan = make_plan(
                [os.fspath(path) for path in fit_on], [code], out, plan.profile, overrides
            )
            refuse_inputs(output, plan.shared_urls())
        with local_run(plan, workers or usable_cores()) as run:
            if has_tags:
                names = [names_of(side, english[p]) for side, p in zip(sources, parts, strict=True)]
            else:
                names = tag_sentences(run, _tagger_of(plan), sources)
            tables = project_shards(run, code, list(zip(bitexts, names, strict=True)), has_tokens)
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            for part, bitext, table in zip(parts, bitexts, tables, strict=True):
                rows = zip(translations[part], _label(bitext, table), strict=True)
                for translation, (sentence, wanted, chances) in rows:
                    counts.update(names=wanted, projected=len(chances))
                    is_whole = len(chances) == wanted
                    if min_chance is None or (is_whole and min(chances, default=1) >= min_chance):
                        tokens = translation.tokens if has_tokens else sentence.tokens
                        file.write(conll_text(Sentence(tokens, sentence.entities)))
                        counts["written"] += 1
        if not counts["written"]:
            refuse_emptying(output, draft)
    return dict(counts)


def _read_source(url: str, tag_column: int | None) -> tuple[list[Sentence], bool]:
    """The sentences, and whether they have tags. If not, each is one token until ICU's turn."""
    name = without_compression(file_name(url))
    if tag_column or _CONLL_NAME.search(name) or _TABLE_NAME.search(name):
        return read_conll(url, tag_column=tag_column), True
    lines = [normalise(line) for line in read_lines(url)]
    if not (rows := [line.split() for line in islice(filter(None, lines), _LINES_SEARCHED)]):
        raise InputError(f"{redact(url)} holds no sentences.")
    if 2 * sum(any(map(TAG.fullmatch, row[1:])) for row in rows) > len(rows):
        return read_conll(url), True
    if "" in lines:  # rarer schemes of tags show only when they are read
        with suppress(InputError):
            return read_conll(url), True
    return [Sentence([line or PLACEHOLDER]) for line in lines], False


def _tagger_of(plan: Plan) -> TaggerChoice:
    if not (tagger := plan.models.tagger):
        raise InputError("The source has no tags, and these settings have no tagger to add them.")
    plan.models.fetch()
    return tagger


def _read_target(url: str, tokenized: bool, expected: int) -> tuple[list[Sentence], bool]:
    """The sentences, and whether they are in tokens. If not, each is one token until ICU's turn."""
    if _CONLL_NAME.search(without_compression(file_name(url))):
        return read_conll(url, tagged=False), True
    lines = [line.strip(" \t\r\n") for line in read_lines(url)]
    while len(lines) > expected and not lines[-1]:
        lines.pop()
    if len(lines) > expected:
        with suppress(InputError):  # NER data is often published as .txt, and its tags show it
            return read_conll(url), True
    return [
        Sentence(re.split("[ \t]+", line) if tokenized else [line])
        for line in (line if normalise(line) else PLACEHOLDER for line in lines)
    ], tokenized


def _side(sentences: Sequence[Sentence], language: str | None) -> Side:
    """With a `language`, the sentences are still to be split into tokens."""
    side = side_of(sentences)
    return Side.from_texts(side.texts, load_language(language)) if language else side


def _check_lengths(bitexts: Sequence[Bitext], limit: int) -> None:
    pairs = (p for b in bitexts for p in zip(b.source.texts, b.target.texts, strict=True))
    for number, pair in enumerate(pairs, 1):
        if max(map(len, pair)) > limit:
            raise InputError(
                f"Sentence {number:,} is longer than {limit:,} characters (corpus.max_characters); "
                "check that blank lines part the sentences."
            )


def _label(bitext: Bitext, mentions: pa.Table) -> Iterator[tuple[Sentence, int, list[float]]]:
    """Each translation, the number of its source's names, and the chances of those placed."""
    wanted = Counter(mentions["pair"].to_pylist())
    spans: dict[int, dict[Entity, float]] = defaultdict(dict)
    for row in mentions.select(["pair", "start", "end", "type", "chance"]).to_pylist():
        if row["chance"] >= LEAST_CHANCE:
            spans[row["pair"]][Entity(row["start"], row["end"], row["type"])] = row["chance"]
    for pair in range(len(bitext)):
        kept = without_overlaps(spans[pair])
        yield (
            labelled(bitext.target, pair, kept),
            wanted[pair],
            [spans[pair][span] for span in kept],
        )

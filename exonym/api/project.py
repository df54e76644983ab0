"""`exonym.project`: carry English name tags, given or found, onto a translation."""

import logging
import os
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import pyarrow as pa

from exonym.api.arguments import Location
from exonym.checking.parallel_files import (
    TextFile,
    blank_line_warnings,
    refuse_swapped,
    script_warnings,
    step_warnings,
    tagging_warnings,
)
from exonym.config.plan import Plan, make_plan
from exonym.config.profile import load_settings
from exonym.corpus.bitext import Bitext, Side
from exonym.corpus.cleaning import normalise
from exonym.corpus.formats.conll import TAG, Entity, Sentence, conll_text, read_conll
from exonym.corpus.repairs import Repairer
from exonym.engine.dask.cluster import usable_cores
from exonym.engine.local import local_run
from exonym.errors import InputError, redact
from exonym.flows.projection import project_shards, tag_sentences
from exonym.languages.codes import parse_language
from exonym.languages.language import load_language
from exonym.outputs.results import check_writable
from exonym.projection.labels import (
    LEAST_CHANCE,
    PLACEHOLDER,
    labelled,
    names_of,
    side_of,
    without_overlaps,
)
from exonym.store.artifacts import Store
from exonym.store.files import absolute, file_name, without_compression
from exonym.store.text import read_lines
from exonym.store.user_files import refuse_emptying, refuse_inputs, writing
from exonym.tagging.backends import TaggerChoice

_CONLL_NAME = re.compile(r"\.(conll(up?|\d+)?|iob2?|iobes|bio|bioes|bilou|bmes|tsv)$", re.I)
_TABLE_NAME = re.compile(r"\.(csv|xls[xmb]?|ods)$", re.I)
_NUMBER_AS_TAG = re.compile(r"\t\d{1,2}$")
_LINES_SEARCHED = 1000
_ENOUGH_NAMES = 10  # to judge a text by
_SENTENCE_END = re.compile(r"[.?!…。？！।؟]\W*$")

_log = logging.getLogger(__name__)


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
    settings = load_settings(os.fspath(profile), overrides)
    source_code = settings.corpus.source
    code = parse_language(language, source_code)
    english, has_tags = _read_source(os.fspath(source), tag_column, source_code)
    translations, has_tokens = _read_target(os.fspath(target), tokenized, len(english))
    if len(translations) != len(english):
        raise InputError(
            f"{file_name(os.fspath(source))} has {len(english):,} sentences but "
            f"{file_name(os.fspath(target))} has {len(translations):,}; they must be parallel."
        )
    size = settings.corpus.shard_pairs
    parts = [slice(first, first + size) for first in range(0, len(english), size)]
    sources = [_side(english[p], None if has_tags else source_code) for p in parts]
    targets = [_side(translations[p], None if has_tokens else code) for p in parts]
    bitexts = list(map(Bitext, sources, targets))
    files = _text_file(source, sources), _text_file(target, targets)
    _check_lengths(files, settings.corpus.max_characters)
    warnings = list(script_warnings(files[1], load_language(code)))
    if not has_tags:
        refuse_swapped(*files, source_code)
        warnings += [*tagging_warnings(files[0], source_code), *blank_line_warnings(*files)]
    for warning in warnings:
        _log.warning("%s", warning)
    counts = Counter(sentences=len(english), written=0, names=0, projected=0)
    counts["empty"] = sum(sentence.tokens == [PLACEHOLDER] for sentence in translations)
    with (
        tempfile.TemporaryDirectory(prefix="exonym-") as scratch,
        writing(output, [str(path) for path in (source, target, profile, *fit_on)]) as draft,
    ):
        check_writable(out := absolute(os.fspath(cache or scratch)))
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
            given = list(zip(bitexts, names, strict=True))
            tables, misaligned = project_shards(run, code, given, has_tokens)
        for warning in step_warnings(files[1], files[0], misaligned):
            _log.warning("%s", warning)
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            for part, bitext, table in zip(parts, bitexts, tables, strict=True):
                rows = zip(english[part], translations[part], _label(bitext, table), strict=True)
                for original, translation, (sentence, wanted, chances) in rows:
                    counts.update(names=wanted, projected=len(chances))
                    is_whole = len(chances) == wanted and original.tokens != [PLACEHOLDER]
                    if min_chance is None or (is_whole and min(chances, default=1) >= min_chance):
                        tokens = translation.tokens if has_tokens else sentence.tokens
                        file.write(conll_text(Sentence(tokens, sentence.entities)))
                        counts["written"] += 1
        if not counts["written"]:
            refuse_emptying(output, draft)
    if counts["names"] >= _ENOUGH_NAMES and 2 * counts["projected"] < counts["names"]:
        _log.warning("Most names were not placed; check that the sentences are parallel.")
    return dict(counts)


def _read_source(url: str, tag_column: int | None, language: str) -> tuple[list[Sentence], bool]:
    """The sentences, and whether they have tags. If not, each is one token until ICU's turn."""
    name = without_compression(file_name(url))
    if tag_column or _CONLL_NAME.search(name) or _TABLE_NAME.search(name):
        return read_conll(url, tag_column=tag_column), True
    if not (lines := _lines(url, 0)):
        raise InputError(f"{redact(url)} holds no sentences.")
    if tagged := _as_conll(url, lines):
        return tagged, True
    repairer = Repairer(load_language(language), is_tokenised=False, keeps_variants=True)
    return [Sentence([repairer.repair(line, set()) or PLACEHOLDER]) for line in lines], False


def _tagger_of(plan: Plan) -> TaggerChoice:
    if not (tagger := plan.models.tagger):
        raise InputError("The source has no tags, and these settings have no tagger to add them.")
    plan.models.fetch()
    return tagger


def _read_target(url: str, tokenized: bool, expected: int) -> tuple[list[Sentence], bool]:
    """The sentences, and whether they are in tokens. If not, each is one token until ICU's turn."""
    if _CONLL_NAME.search(without_compression(file_name(url))):
        return read_conll(url, tagged=False), True
    lines = _lines(url, expected)
    if len(lines) > expected and (tagged := _as_conll(url, lines)):
        return tagged, True
    filled = (line or PLACEHOLDER for line in lines)
    return [Sentence(re.split("[ \t]+", own) if tokenized else [own]) for own in filled], tokenized


def _lines(url: str, expected: int) -> list[str]:
    """Empty lines at the end are an editor's, unless they are among those `expected`."""
    lines = [line.strip(" \t\r\n") if normalise(line) else "" for line in read_lines(url)]
    while len(lines) > expected and not lines[-1]:
        lines.pop()
    return lines


def _as_conll(url: str, lines: Sequence[str]) -> list[Sentence] | None:
    """NER data is often published as .txt. Its rows have one width, and do not end as prose does.

    Tags alone do not tell: `e-mail` and Portuguese `o` read as tags too.
    """
    sample = list(islice((line for line in lines if line and line[0] != "#"), _LINES_SEARCHED))
    rows = [
        line.split("\t" if "\t" in line else None)
        for line in sample
        if not _SENTENCE_END.search(line[-10:])
    ]
    if 2 * max(Counter(map(len, rows)).values(), default=0) <= len(sample):
        return None
    try:
        return read_conll(url)
    except InputError:
        if 2 * sum(map(_has_tag, sample)) > len(sample):  # then the error says what to mend
            raise
        return None


def _has_tag(line: str) -> bool:
    return any(map(TAG.fullmatch, line.split()[1:])) or bool(_NUMBER_AS_TAG.search(line))


def _side(sentences: Sequence[Sentence], language: str | None) -> Side:
    """With a `language`, the sentences are still to be split into tokens."""
    side = side_of(sentences)
    return Side.from_texts(side.texts, load_language(language)) if language else side


def _text_file(path: Location, sides: Sequence[Side]) -> TextFile:
    texts = ["" if text == PLACEHOLDER else text for side in sides for text in side.texts]
    return TextFile(file_name(os.fspath(path)), texts)


def _check_lengths(files: Sequence[TextFile], limit: int) -> None:
    for name, sentences in files:
        if number := next((n for n, text in enumerate(sentences, 1) if len(text) > limit), None):
            raise InputError(
                f"Sentence {number:,} of {name} is longer than {limit:,} characters "
                "(corpus.max_characters). Plain text needs a sentence a line, and CoNLL a blank "
                "line after each."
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

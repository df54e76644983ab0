"""Ingest: one corpus becomes shards of clean sentence pairs."""

from dataclasses import dataclass, replace

import pyarrow as pa

from exonym.config.plan import Plan
from exonym.corpus.cleaning import Cleaner
from exonym.corpus.downloads import download
from exonym.corpus.readers import read_pairs
from exonym.corpus.sharding import cut_shards
from exonym.corpus.sources import Corpus
from exonym.engine.libraries import READERS, TEXT
from exonym.engine.run import Run
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.errors import redact
from exonym.languages.language import Language
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.fingerprints import fingerprint, fingerprint_key, unchanged
from exonym.store.web import is_web
from exonym.tasks.language import LanguageRun
from exonym.text.arrays import hash_texts


@dataclass(frozen=True)
class RawShard:
    """Lines and hashes are kept apart from the text, whose key must survive a shift of lines."""

    corpus: str
    text: Blob
    index: Blob
    first_line: int
    last_line: int

    @property
    def where(self) -> str:
        return f"{self.corpus}, lines {self.first_line:,}-{self.last_line:,}"


@dataclass(frozen=True)
class Ingested:
    """All of one language's corpora."""

    language: LanguageRun
    inputs: list[dict[str, str]]  # each file with its hash, or its state if it is read in part
    artifacts: list[Artifact]  # one for each corpus
    shards: list[RawShard]

    @property
    def pairs(self) -> int:
        """How many pairs were ingested, repeats included."""
        return sum(a.facts["read"] - sum(a.facts["dropped"].values()) for a in self.artifacts)


def _ingest(
    store: Store,
    corpus: Corpus,
    content: list[str],
    source: Language,
    target: Language,
    max_characters: int,
    shard_pairs: int,
    min_score: float | None,
    max_pairs: int | None,
) -> Artifact:
    """`content`, the hashes or states of the corpus's files, stands for their paths in the key."""
    cleaner = Cleaner(source, target, max_characters, min_score, max_pairs=max_pairs)
    with unchanged(store, corpus.urls, content):
        return _put_shards(store, corpus, cleaner, shard_pairs)


def _put_shards(store: Store, corpus: Corpus, cleaner: Cleaner, shard_pairs: int) -> Artifact:
    pairs = cleaner.clean(read_pairs(corpus, cleaner.dropped))
    files, lines, kept = {}, [], 0
    for number, shard in enumerate(cut_shards(pairs, shard_pairs)):
        line, source, target, _ = zip(*shard, strict=True)
        index = {
            "line": line,
            "sentence": hash_texts(source),
            "pair": hash_texts(f"{pair.source}\t{pair.target}" for pair in shard),
        }
        files[f"text-{number}"] = store.put_table(pa.table({"source": source, "target": target}))
        files[f"index-{number}"] = store.put_table(pa.table(index))
        lines.append([line[0], line[-1]])
        kept += len(shard)
    facts = {"read": kept + cleaner.dropped.total(), "dropped": dict(cleaner.dropped)}
    facts |= {"repaired": dict(cleaner.repaired), "stopped": cleaner.has_stopped}
    return Artifact(files, facts | {"lines": lines, "tokenised": cleaner.was_tokenised})


INGEST = Stage("ingest", 5, _ingest, libraries=(*TEXT, *READERS, "ftfy", "pycld2"))


def ingest(run: Run[Plan]) -> list[Ingested]:
    """All languages run side by side, and one that fails is left out."""
    started, done = [], []
    for code in run.plan.corpora:
        language = LanguageRun.of(run, code)
        with run.failing_alone(code):
            started.append((language, *_start(language)))
    for language, inputs, jobs in started:
        with run.failing_alone(language.code):
            artifacts = language.runner.gather(jobs)
            language.runner.release()
            shards = [
                RawShard(corpus.name, made[f"text-{number}"], made[f"index-{number}"], *lines)
                for corpus, made in zip(run.plan.corpora[language.code], artifacts, strict=True)
                for number, lines in enumerate(made.facts["lines"])
            ]
            done.append(Ingested(language, inputs, artifacts, shards))
    return done


def _fetched(store: Store, url: str, is_whole: bool) -> str:
    """A file on the web is downloaded once. If only its start is wanted, it can be streamed."""
    is_needed = is_web(url) and (is_whole or not fingerprint_key(url))
    return download(url, f"{store.out}/downloads") if is_needed else url


def _start(language: LanguageRun) -> tuple[list[dict[str, str]], list[Job]]:
    plan, runner, chosen = language.plan, language.runner, language.settings.corpus
    inputs, jobs = [], []
    for corpus in plan.corpora[language.code]:
        is_whole = not plan.max_pairs
        urls = tuple(runner.with_retries(_fetched, plan.store, u, is_whole) for u in corpus.urls)
        content = []
        for given, url in zip(corpus.urls, urls, strict=True):
            # Hashing would read all of a file of which only the start is wanted.
            if plan.max_pairs and (state := runner.with_retries(fingerprint_key, url)):
                content.append(state)
                inputs.append({"file": redact(given), "state": state})
                continue
            found = runner.with_retries(fingerprint, plan.store, url)
            runner.ledger.keys.update(filter(None, [found.key]))
            content.append(found.facts["sha256"])
            inputs.append({"file": redact(given), "sha256": content[-1]})
        job = runner.submit(
            INGEST,
            corpus.name,
            corpus=replace(corpus, urls=urls),
            content=content,
            source=language.source,
            target=language.target,
            max_characters=chosen.max_characters,
            shard_pairs=chosen.shard_pairs,
            min_score=chosen.min_score,
            max_pairs=plan.max_pairs,
        )
        jobs.append(job)
    return inputs, jobs

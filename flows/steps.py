"""Each stage of a language, with the inputs that it takes from the plan."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from exonym.corpus.sharding import sample_limit
from exonym.fitted import scorer
from exonym.plan import Plan
from exonym.settings import SIGNALS
from exonym.store.artifacts import Artifact, Blob
from exonym.store.partitions import Partition
from exonym.tasks.consolidate import CONSOLIDATE
from exonym.tasks.evaluate import EVALUATE
from exonym.tasks.fast_align import ALIGN_FAST_ALIGN, FIT_FAST_ALIGN
from exonym.tasks.ingest import RawShard
from exonym.tasks.join import JOIN, Shard
from exonym.tasks.lexical import ALIGN_LEXICAL, FIT_LEXICAL
from exonym.tasks.phonetic import ALIGN_PHONETIC, FIT_PHONETIC
from exonym.tasks.pool import POOL
from exonym.tasks.project import PROJECT
from exonym.tasks.publish import PUBLISH
from exonym.tasks.report import REPORT
from exonym.tasks.runner import Job, Runner
from exonym.tasks.semantic import ALIGN_SEMANTIC
from exonym.tasks.stage import Stage
from exonym.tasks.theta import ESTIMATE_THETA

Aligned = dict[str, list[Artifact]]  # for each signal, an artifact for each shard


@dataclass
class Steps:
    plan: Plan
    runner: Runner
    language: str
    shards: list[Shard] = field(default_factory=list)
    places: list[str] = field(default_factory=list)  # each shard's file and lines
    links: list[Blob] = field(default_factory=list)  # each shard's, for the export
    pairs: int = 0
    mentions: int = 0
    name_model: Blob | None = None
    every_mention: bool = False  # NER data needs each mention's edges; a lexicon does not

    def __post_init__(self) -> None:
        self.settings = self.plan.settings

    def pool(self, raw: Sequence[RawShard]) -> Artifact:
        indexes = [shard.index for shard in raw]
        return self.runner.run(POOL, indexes=indexes, max_pairs=self.plan.max_pairs)

    def join(self, raw: Sequence[RawShard], pooled: Artifact, tagging: list[list[Job]]) -> None:
        self.runner.gather(dict.fromkeys(job for jobs in tagging for job in jobs))
        self.places = [shard.where for shard in raw]
        jobs = self._each_shard(
            JOIN,
            lambda i: {
                "text": raw[i].text,
                "kept": pooled[f"kept-{i}"],
                "tags": [batch["tags"] for batch in self.runner.gather(tagging[i])],
            },
            language=self.language,
            tagger=self.plan.models.tagger,
            types=self.settings.tagger.types,
        )
        joined = self.runner.gather(jobs)
        self.shards = [Shard(made["pairs"], made["names"]) for made in joined]
        self.pairs = pooled.facts["pairs"]
        self.mentions = sum(made.facts["mentions"] for made in joined)

    def fit_lexical(self) -> list[Job]:
        if "lexical" not in self.settings.signals and not self._learns_sounds():
            return []
        sample = {"shards": [shard.pairs for shard in self.shards], "limit": self._sample_limit()}
        chosen, model = self.settings.lexical, self.plan.models.aligner
        if chosen.backend == "fast_align":
            return [self.runner.submit(FIT_FAST_ALIGN, stem=chosen.stem, model=model, **sample)]
        return [self.runner.submit(FIT_LEXICAL, settings=chosen, **sample)]

    def align_lexical(self, fitted: list[Artifact]) -> list[Job]:
        if "lexical" not in self.settings.signals:
            return []
        if self.settings.lexical.backend == "fast_align":
            return self._each_shard(
                ALIGN_FAST_ALIGN,
                lambda i: {"shard": self.shards[i].pairs},
                forward=fitted[0]["forward"],
                backward=fitted[0]["backward"],
                stem=self.settings.lexical.stem,
            )
        return self._each_shard(
            ALIGN_LEXICAL,
            lambda i: {"shard": self.shards[i].pairs},
            settings=self.settings.lexical,
            **fitted[0].files,
        )

    def align_semantic(self) -> list[Job]:
        if "semantic" not in self.settings.signals:
            return []
        chosen = self.settings.semantic
        may_skip = "phonetic" in self.settings.signals and not self.every_mention
        return self._each_shard(
            ALIGN_SEMANTIC,
            lambda i: {"shard": self.shards[i]},
            encoder=self.plan.models.encoder,
            mode="laser" if chosen.backend == "laser" else chosen.mode,
            enough=chosen.enough_mentions if may_skip else 0,
            trust_spelling=chosen.trust_spelling and may_skip,
            stem=self.settings.lexical.stem,
            batch_tokens=self.plan.models.batch_tokens,
        )

    def fit_phonetic(self, fitted: list[Artifact]) -> list[Job]:
        if not self._learns_sounds():
            return []
        directions, limit = fitted[0]["directions"], self._sample_limit()
        return [
            self.runner.submit(FIT_PHONETIC, shards=self.shards, limit=limit, directions=directions)
        ]

    def align_phonetic(self, fitted: list[Artifact]) -> list[Job]:
        if "phonetic" not in self.settings.signals:
            return []
        self.name_model = fitted[0].files.get("model") if fitted else None
        return self._each_shard(
            ALIGN_PHONETIC,
            lambda i: {"shard": self.shards[i]},
            model=self.name_model,
            mode=self.settings.phonetic.mode,
            stem=self.settings.lexical.stem,
        )

    def estimate_theta(self, signals: Aligned) -> dict[str, list[Blob]]:
        if self.settings.projection.method == "spans" and not self.settings.projection.theta:
            return {}
        counts = {signal: [made["counts"] for made in group] for signal, group in signals.items()}
        partitions = self._each_partition(ESTIMATE_THETA, counts=counts)
        return {signal: [made[signal] for made in partitions] for signal in counts}

    def project(
        self, signals: Aligned, theta: dict[str, list[Blob]], whole_tokens: bool = False
    ) -> list[Artifact]:
        self.links = [made["links"] for made in signals[next(k for k in SIGNALS if k in signals)]]
        jobs = self._each_shard(
            PROJECT,
            lambda i: self.signal_files(i, signals, theta),
            settings=self.settings.projection,
            scorer=scorer("spans"),
            whole_tokens=whole_tokens,
        )
        return self.runner.gather(jobs)

    def signal_files(
        self, shard: int, signals: Aligned, theta: dict[str, list[Blob]]
    ) -> dict[str, Any]:
        return {
            "shard": self.shards[shard],
            "aligned": {signal: group[shard].files for signal, group in signals.items()},
            "theta": theta,
            "model": self.name_model,
            "stem": self.settings.lexical.stem,
        }

    def consolidate(self, projected: list[Artifact]) -> list[Blob]:
        partitions = self._each_partition(
            CONSOLIDATE,
            mentions=[made["mentions"] for made in projected],
            method=self.settings.lexicon.method,
            model=self.name_model,
            scorers={name: scorer(name) for name in ("forms", "entries")},
        )
        return [made["entries"] for made in partitions]

    def evaluate(self, entries: list[Blob]) -> Artifact | None:
        if not (gold := self.plan.gold.get(self.language)):
            return None
        return self.runner.run(EVALUATE, entries=entries, gold=gold, **self._choices())

    def publish(self, entries: list[Blob]) -> Artifact:
        return self.runner.run(PUBLISH, entries=entries, **self._choices())

    def report(self, published: Artifact, record: dict[str, Any]) -> Artifact:
        """The page shows only what a cached rerun would show too."""
        shown = ("language", "signature", "pairs", "lexicon", "evaluation", "warnings")
        seconds = {stage: round(done["seconds"], 1) for stage, done in record["stages"].items()}
        run = {key: record[key] for key in shown} | {"seconds": seconds}
        return self.runner.run(REPORT, lexicon=published["lexicon.parquet"], run=run)

    def _choices(self) -> dict[str, Any]:
        corrections = self.plan.corrections.get(self.language, [])
        return {"threshold": self.settings.lexicon.threshold, "corrections": corrections}

    def _learns_sounds(self) -> bool:
        return "phonetic" in self.settings.signals and self.settings.phonetic.mode != "romanisation"

    def _sample_limit(self) -> int:
        return sample_limit(self.settings.corpus.sample_pairs, self.pairs)

    def _each_shard(
        self, stage: Stage, own: Callable[[int], dict[str, Any]], /, **shared: Any
    ) -> list[Job]:
        total = len(self.places)
        return [
            self.runner.submit(stage, f"{i + 1}/{total}", place, **own(i), **shared)
            for i, place in enumerate(self.places)
        ]

    def _each_partition(self, stage: Stage, /, **inputs: Any) -> list[Artifact]:
        total = max(1, -(-self.pairs // self.settings.corpus.partition_pairs))
        jobs = [
            self.runner.submit(stage, f"{i + 1}/{total}", partition=Partition(i, total), **inputs)
            for i in range(total)
        ]
        return self.runner.gather(jobs)

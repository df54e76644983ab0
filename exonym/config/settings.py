"""What a profile can set. Defaults are those of the default profile."""

import codecs
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from exonym.alignment import SIGNALS, Signal
from exonym.tagging import TYPES


def _listed(value: object) -> object:
    """A list may be written a,b."""
    items = value.split(",") if isinstance(value, str) else value
    return [str(item).strip() for item in items] if isinstance(items, list | tuple) else items


Words = Annotated[tuple[str, ...], BeforeValidator(_listed)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class CorpusSettings(Section):
    encoding: str = Field("utf-8", description="Of the text files; also `--encoding`.")
    columns: Words = Field((), description="English, translation and score; also `--columns`.")
    min_score: float | None = Field(None, description="The lowest pair score; also `--min-score`.")
    max_characters: int = Field(4000, ge=1, le=20_000, description="Longer sentences are dropped.")
    shard_pairs: int = Field(4000, ge=2, description="Pairs in a shard, on average.")
    sample_pairs: int = Field(50_000, ge=1, description="Pairs that the `fit` stages learn from.")
    partition_pairs: int = Field(
        20_000, ge=1, description="Pairs for each partition of the names and of θ."
    )

    def partitions(self, pairs: int) -> int:
        return max(1, -(-pairs // self.partition_pairs))

    @field_validator("encoding")
    @classmethod
    def _known(cls, value: str) -> str:
        try:
            return codecs.lookup("".encode(value).decode(value) + value).name
        except LookupError:
            raise ValueError("no such text encoding") from None

    @field_validator("columns")
    @classmethod
    def _two_or_three(cls, value: tuple[str, ...]) -> tuple[str, ...]:
        if len(value) not in (0, 2, 3) or len(set(value)) < len(value):
            raise ValueError("name the English column, the other, and perhaps the score's")
        return value


class TaggerSettings(Section):
    backend: Literal["huggingface", "spacy", "stanza", "list"] = Field(
        "huggingface", description="The library, or `list` to mine only the names of `--names`."
    )
    method: Literal["corpus", "sentence"] = Field(
        "corpus", description="Decide names for the whole corpus, or take each sentence's tags."
    )
    mentions: int = Field(
        2, ge=1, description="Mentions of each run of capitals that the tagger reads."
    )
    context: int = Field(
        4, ge=0, description="Words that it reads on each side of a run; 0 for the whole sentence."
    )
    model: str = Field("dslim/bert-base-NER", description="A Hugging Face name or a folder.")
    revision: str | None = Field(None, description="A branch, tag or commit of the model.")
    types: dict[str, str] = Field(
        TYPES, description='What to call each of the tagger\'s types; one called "" is not mined.'
    )

    @field_validator("types")
    @classmethod
    def _on_top_of_the_usual(cls, value: dict[str, str]) -> dict[str, str]:
        return TYPES | value


class LexicalSettings(Section):
    backend: Literal["eflomal", "fast_align"] = Field("eflomal", description="The aligner.")
    stem: int = Field(5, ge=0, description="Align words by this many first letters; 0 for all.")
    effort: float = Field(0.5, gt=0, le=10, description="Scales eflomal's iterations.")


class SemanticSettings(Section):
    backend: Literal["huggingface", "laser"] = Field("huggingface", description="The library.")
    mode: Literal["context", "words"] = Field(
        "context", description="Vectors from the sentence, or one for each word type (Eq. 1)."
    )
    model: str = Field("sentence-transformers/LaBSE", description="A Hugging Face name or folder.")
    revision: str | None = Field(None, description="A branch, tag or commit of the model.")
    layers: int = Field(6, ge=0, description="How many of the lowest layers run; 0 for all.")
    enough_mentions: int = Field(
        2, ge=0, description="Mentions of a name's word that are encoded in each shard; 0 for all."
    )
    trust_spelling: bool = Field(
        True, description="Whether a name that the translation spells out goes unencoded."
    )


class PhoneticSettings(Section):
    mode: Literal["pair-hmm", "transliteration"] = Field(
        "pair-hmm", description="The pair-HMM's posterior, or Eq. 2 with one of two spellers."
    )


class ProjectionSettings(Section):
    method: Literal["spans", "theta"] = Field(
        "spans", description="Score whole spans, or link words by Eq. 4."
    )
    max_gap: int = Field(1, ge=0, description="Unlinked words that a linked run may bridge.")


class LexiconSettings(Section):
    method: Literal["base-forms", "counts"] = Field(
        "base-forms", description="List a name under its base form, its commonest form, or each."
    )
    threshold: float = Field(0.5, ge=0, le=1, description="The lowest score in `lexicon.tsv`.")


class Resources(Section):
    """These change how a run is carried out, and never its result."""

    batch_tokens: int = Field(1024, ge=1, description="Word pieces in a batch on a CPU.")
    gpu_batch_tokens: int = Field(16_384, ge=1, description="Word pieces in a batch on a GPU.")
    languages_in_flight: int = Field(4, ge=1, description="Languages mined side by side.")
    shards_in_flight: int = Field(
        0, ge=0, description="Tasks under way for one language; 0 for twice the workers."
    )
    retry_seconds: tuple[float, ...] = Field(
        (2, 10, 30), description="The wait before each retry of a passing fault."
    )


class Settings(Section):
    signals: Annotated[tuple[Signal, ...], BeforeValidator(_listed)] = Field(
        SIGNALS, min_length=1, description="The signals in use."
    )
    device: Literal["auto", "cpu", "cuda"] = Field("auto", description="Where networks run.")
    weights: str = Field("default", description="The fitted models: a bundle's name or folder.")
    corpus: CorpusSettings = CorpusSettings()
    tagger: TaggerSettings = TaggerSettings()
    lexical: LexicalSettings = LexicalSettings()
    semantic: SemanticSettings = SemanticSettings()
    phonetic: PhoneticSettings = PhoneticSettings()
    projection: ProjectionSettings = ProjectionSettings()
    lexicon: LexiconSettings = LexiconSettings()
    resources: Resources = Resources()

    @model_validator(mode="after")
    def _spans_need_scores(self) -> Self:
        modes = {
            "semantic": (self.semantic.mode, "context"),
            "phonetic": (self.phonetic.mode, "pair-hmm"),
        }
        if self.semantic.backend == "laser" and self.semantic.mode != "words":
            raise ValueError("semantic.backend = 'laser' needs semantic.mode = 'words'")
        for signal, (mode, needed) in modes.items():
            if self.projection.method == "spans" and signal in self.signals and mode != needed:
                raise ValueError(f"{signal}.mode = '{mode}' needs projection.method = 'theta'")
        return self

    @field_validator("signals")
    @classmethod
    def _order(cls, value: tuple[Signal, ...]) -> tuple[Signal, ...]:
        return tuple(signal for signal in SIGNALS if signal in value)

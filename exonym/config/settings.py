"""What a profile can set. Defaults are those of the default profile."""

import codecs
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from exonym.alignment import SIGNALS, Signal
from exonym.errors import InputError
from exonym.languages.codes import parse_code
from exonym.languages.pair import ENGLISH
from exonym.tagging import TYPES


def _listed(value: object) -> object:
    """A list may be written a,b."""
    items = value.split(",") if isinstance(value, str) else value
    return [str(item).strip() for item in items] if isinstance(items, list | tuple) else items


Words = Annotated[tuple[str, ...], BeforeValidator(_listed)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class CorpusSettings(Section):
    source: str = Field(
        ENGLISH, description="The language in which names are found. `--source` sets it too."
    )
    encoding: str = Field(
        "utf-8", description="The encoding of the text files. `--encoding` sets it too."
    )
    columns: Words = Field(
        (),
        description="The columns that hold the source, the translation and perhaps a score. "
        "`--columns` sets it too.",
    )
    min_score: float | None = Field(
        None,
        description="Sentence pairs with a lower score are dropped. `--min-score` sets it too.",
    )
    max_characters: int = Field(
        4000,
        ge=1,
        le=20_000,
        description="A pair is dropped if either sentence has more characters than this.",
    )
    shard_pairs: int = Field(
        4000, ge=2, description="The average number of sentence pairs in a shard."
    )
    sample_pairs: int = Field(
        50_000,
        ge=1,
        description="How many sentence pairs the `fit` stages and `count-casing` learn from.",
    )
    partition_pairs: int = Field(
        20_000,
        ge=1,
        description="The names and θ are cut into one partition for this many sentence pairs.",
    )

    def partitions(self, pairs: int) -> int:
        return max(1, -(-pairs // self.partition_pairs))

    @field_validator("source")
    @classmethod
    def _a_language(cls, value: str) -> str:
        try:
            return parse_code(value)
        except InputError:
            raise ValueError("no such language code; use one such as de or zh-Hant") from None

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
            raise ValueError("name the source's column, the other, and perhaps the score's")
        return value


class TaggerSettings(Section):
    backend: Literal["huggingface", "spacy", "stanza", "list"] = Field(
        "huggingface",
        description="The library that runs the tagger. With `list`, only the names of `--names` "
        "and `--known` are mined.",
    )
    method: Literal["corpus", "sentence"] = Field(
        "corpus",
        description="Whether names are decided for the whole corpus, or taken from each "
        "sentence's own tags.",
    )
    mentions: int = Field(
        2,
        ge=1,
        description="How many mentions of each capitalised span the tagger reads. "
        "It reads three times as many of a frequent one.",
    )
    context: int = Field(
        4,
        ge=0,
        description="How many words the tagger reads on each side of a span. With 0 it reads the "
        "whole sentence.",
    )
    doubt: float = Field(
        0.1,
        ge=0,
        le=1,
        description="The tagger reads a span if the first pass's chance of a wrong label is over "
        "this. With 0 there is no first pass.",
    )
    model: str = Field(
        "dslim/bert-base-NER", description="The tagger, as a Hugging Face name or a folder."
    )
    revision: str | None = Field(
        None, description="The branch, tag or commit of the model that is fetched."
    )
    types: dict[str, str] = Field(
        TYPES, description='What to call each of the tagger\'s types; one called "" is not mined.'
    )

    @field_validator("types")
    @classmethod
    def _on_top_of_the_usual(cls, value: dict[str, str]) -> dict[str, str]:
        return TYPES | value


class LexicalSettings(Section):
    backend: Literal["eflomal", "fast_align"] = Field(
        "eflomal", description="The statistical word aligner."
    )
    stem: int = Field(
        5,
        ge=0,
        description="Words are cut to this many letters before they are aligned. With 0 they stay"
        " whole.",
    )
    effort: float = Field(
        0.5, gt=0, le=10, description="The number of eflomal's iterations is multiplied by this."
    )


class SemanticSettings(Section):
    backend: Literal["huggingface", "laser"] = Field(
        "huggingface", description="The library that runs the encoder."
    )
    mode: Literal["context", "words"] = Field(
        "context",
        description="Whether a word is encoded in its sentence, or alone as in the paper's Eq. 1.",
    )
    model: str = Field(
        "sentence-transformers/LaBSE",
        description="The encoder, as a Hugging Face name or a folder.",
    )
    revision: str | None = Field(
        None, description="The branch, tag or commit of the model that is fetched."
    )
    layers: int = Field(
        6, ge=0, description="How many of the encoder's lowest layers run. With 0 all of them run."
    )
    enough_mentions: int = Field(
        2,
        ge=0,
        description="How many mentions of a name are encoded, in the whole corpus. With 0 all of "
        "them are.",
    )
    trust_spelling: bool = Field(
        True,
        description="Whether the encoder skips a name that its spelling and the lexical signal "
        "have placed surely.",
    )


class PhoneticSettings(Section):
    mode: Literal["pair-hmm", "transliteration"] = Field(
        "pair-hmm",
        description="Whether words are matched by the pair-HMM, or by edit distance as in the "
        "paper's Eq. 2.",
    )


class ProjectionSettings(Section):
    method: Literal["spans", "theta"] = Field(
        "spans",
        description="Whether whole spans are scored, or single words are linked as in the paper's"
        " Eq. 4.",
    )
    max_gap: int = Field(
        1, ge=0, description="With `theta`, how many unlinked words in a row a span may hold."
    )


class LexiconSettings(Section):
    method: Literal["base-forms", "counts"] = Field(
        "base-forms",
        description="Whether a translation is listed in its dictionary form, or in every form "
        "that was seen.",
    )
    threshold: float = Field(
        0.5, ge=0, le=1, description="Rows with a lower score are left out of `lexicon.tsv`."
    )


class Resources(Section):
    """These change how a run is carried out, and never its result."""

    batch_tokens: int = Field(
        1024, ge=1, description="How many word pieces a network reads at once on a CPU."
    )
    gpu_batch_tokens: int = Field(
        16_384, ge=1, description="How many word pieces a network reads at once on a GPU."
    )
    languages_in_flight: int = Field(
        4, ge=1, description="How many languages are mined at the same time."
    )
    shards_in_flight: int = Field(
        0,
        ge=0,
        description="How many tasks of one language run at the same time. With 0 it is twice the "
        "workers.",
    )
    retry_seconds: tuple[float, ...] = Field(
        (2, 10, 30), description="The seconds to wait before each retry of a task that failed."
    )


class Settings(Section):
    signals: Annotated[tuple[Signal, ...], BeforeValidator(_listed)] = Field(
        SIGNALS, min_length=1, description="The signals by which words are aligned."
    )
    device: Literal["auto", "cpu", "cuda"] = Field(
        "auto", description="Whether the tagger and the encoder run on a CPU or a GPU."
    )
    weights: str = Field(
        "default", description="The bundle of fitted models, by its name or its folder."
    )
    corpus: CorpusSettings = CorpusSettings()
    tagger: TaggerSettings = TaggerSettings()
    lexical: LexicalSettings = LexicalSettings()
    semantic: SemanticSettings = SemanticSettings()
    phonetic: PhoneticSettings = PhoneticSettings()
    projection: ProjectionSettings = ProjectionSettings()
    lexicon: LexiconSettings = LexiconSettings()
    resources: Resources = Resources()

    @property
    def has_tagger(self) -> bool:
        """The default tagger reads only English. spaCy has a usual pipeline for other languages."""
        is_chosen = self.tagger.backend == "spacy" or self.tagger.model != TaggerSettings().model
        return self.tagger.backend != "list" and (is_chosen or self.corpus.source == ENGLISH)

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

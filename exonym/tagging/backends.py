"""Choosing a tagger."""

from dataclasses import dataclass
from importlib.metadata import version

from exonym.neural.models import Model
from exonym.tagging.spacy import SpacyTagger, spacy_labels
from exonym.tagging.tags import Tagger

# Stored tags have this in their keys. Without it, every corpus would be tagged again.
_KEY_ENDING = ("everything", {"context": 1, "confidence": 0.7})


@dataclass(frozen=True)
class TaggerChoice:
    """All that decides a sentence's tags."""

    model: Model
    backend: str = "huggingface"

    def identity(self) -> object:
        library = None if self.backend == "huggingface" else version(self.backend)
        return [self.model.identity(), self.backend, library, *_KEY_ENDING]

    @property
    def is_first_pass(self) -> bool:
        return bool(self.model.student)

    def labels(self) -> set[str] | None:
        """The types that it can give. None for Stanza, which keeps them among its weights."""
        if self.backend == "stanza":
            return None
        if self.backend == "spacy":
            return spacy_labels(self.model)
        from exonym.tagging.huggingface import huggingface_labels

        return huggingface_labels(self.model)

    def ignores_case(self) -> bool:
        from exonym.tagging.huggingface import ignores_case

        return self.backend == "huggingface" and ignores_case(self.model)

    def load(self, batch_tokens: int) -> Tagger:
        if self.backend == "spacy":
            return SpacyTagger(self.model)
        if self.backend == "stanza":
            from exonym.tagging.stanza import StanzaTagger

            return StanzaTagger(self.model)
        from exonym.tagging.huggingface import HuggingFaceTagger

        return HuggingFaceTagger(self.model, batch_tokens)

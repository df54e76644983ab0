"""The models that a run's settings choose, and where they run."""

import logging
import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from exonym.alignment.semantic.laser import find_laser
from exonym.config.settings import Settings, TaggerSettings
from exonym.errors import InputError
from exonym.languages.codes import language_name
from exonym.languages.pair import ENGLISH
from exonym.neural.extras import INSTALL_TORCH, require
from exonym.neural.models import Model, converted, find_model
from exonym.neural.student import student_of
from exonym.scoring.bundle import Bundle, load_bundle
from exonym.tagging import TYPES
from exonym.tagging.backends import TaggerChoice
from exonym.tagging.spacy import find_spacy, usual_pipeline
from exonym.tagging.stanza import find_stanza
from exonym.tagging.tags import NO_NAMES

_log = logging.getLogger(__name__)


@dataclass
class Models:
    settings: Settings
    cluster_gpus: int | None = None  # None where the workers run on this machine

    @cached_property
    def device(self) -> str:
        wanted = self.settings.device
        if wanted != "cpu" and (_has_gpu() if self.cluster_gpus is None else self.cluster_gpus):
            return "cuda"
        if wanted == "cuda":
            raise InputError(
                "device = 'cuda', but there is no GPU that PyTorch can use here, or no Dask "
                f"worker started with --resources GPU=1. PyTorch comes with: {INSTALL_TORCH}"
            )
        return "cpu"

    @cached_property
    def tagger(self) -> TaggerChoice | None:
        chosen, source = self.settings.tagger, self.settings.corpus.source
        if not self.settings.has_tagger:
            return None
        if chosen.backend == "spacy":
            name = (
                usual_pipeline(source) if chosen.model == TaggerSettings().model else chosen.model
            )
            return TaggerChoice(find_spacy(name), chosen.backend)
        if chosen.backend == "stanza":
            if source != ENGLISH:
                raise no_tagger(source)
            return TaggerChoice(find_stanza(chosen.model, self.device), chosen.backend)
        model = find_model(chosen.model, chosen.revision, None, self.device)
        return TaggerChoice(model, chosen.backend)

    @cached_property
    def first_pass(self) -> TaggerChoice | None:
        """A small copy of the tagger. Only the default one has such a copy."""
        tagger = self.tagger
        if not tagger or not self.settings.tagger.doubt or self.tags_are_final:
            return None
        student = student_of(tagger.model)
        return TaggerChoice(student) if student else None

    @cached_property
    def tags_are_final(self) -> bool:
        """Whether each sentence's tags are its names, with no decision for the corpus.

        A tagger that ignores case is meant for text without capitals, where no span is proposed.
        The model that decides knows only English.
        """
        tagger, settings = self.tagger, self.settings
        is_by_sentence = settings.tagger.method == "sentence" or settings.corpus.source != ENGLISH
        return bool(tagger and (is_by_sentence or tagger.ignores_case()))

    @cached_property
    def encoder(self) -> Model | None:
        chosen = self.settings.semantic
        if "semantic" not in self.settings.signals:
            return None
        if chosen.backend == "laser":
            return find_laser(chosen.model, self.device)
        return find_model(chosen.model, chosen.revision, chosen.layers, self.device)

    @cached_property
    def bundle(self) -> Bundle:
        return load_bundle(self.settings.weights)

    @property
    def networks(self) -> dict[str, object]:
        """The settings of the networks in use that a bundle's weights depend on."""
        tagger, semantic = self.settings.tagger, self.settings.semantic
        found: dict[str, object] = {}
        if self.settings.has_tagger:
            found |= {"tagger.backend": tagger.backend, "tagger.model": tagger.model}
        if "semantic" in self.settings.signals:
            found |= {"semantic.model": semantic.model, "semantic.layers": semantic.layers}
        return found

    def calibration_warnings(self) -> list[str]:
        if self.settings.corpus.source != ENGLISH:
            return [
                "The scores are not calibrated for this source: the weights were fitted on English "
                "names. docs/termbases.md says what they are worth."
            ]
        fitted = self.bundle.fitted_with
        differing = [
            f"{key} = {fitted.get(key)}"
            for key, own in self.networks.items()
            if fitted.get(key) != own
        ]
        if not differing or self.settings.lexicon.method == "counts":
            return []
        return [
            f"The scores are not calibrated for these networks: the weights "
            f"'{self.settings.weights}' were fitted with {', '.join(differing)}."
        ]

    def batch_tokens_of(self, model: Model | None) -> int:
        resources, is_on_gpu = self.settings.resources, model and model.device != "cpu"
        return resources.gpu_batch_tokens if is_on_gpu else resources.batch_tokens

    def fetch(self, with_tagger: bool = True) -> list[str]:
        """Have every model ready on disk, or say what is missing."""
        settings = self.settings
        if settings.lexical.backend == "fast_align":
            require("systran_align")
        models = [
            (self.tagger.model if with_tagger and self.tagger else None, settings.tagger.backend),
            (self.encoder, settings.semantic.backend),
        ]
        for model, backend in models:
            if model and backend == "huggingface":
                converted(model)
        if with_tagger and self.tagger:
            _check_labels(self.tagger, settings.tagger.types)
        for warning in self.calibration_warnings():
            _log.warning("%s", warning)
        return [model.name for model, _ in models if model]


def no_tagger(source: str) -> InputError:
    name = language_name(source)
    return InputError(
        f"The default tagger reads only English. For {name}, list the names with --names or "
        "--known, or name a Hugging Face tagger with --set tagger.model=NAME. If spaCy has a "
        f"pipeline for {name}, install it with `pip install spacy && python -m spacy download "
        f"{usual_pipeline(source)}`, and give --set tagger.backend=spacy."
    )


def _check_labels(tagger: TaggerChoice, types: Mapping[str, str]) -> None:
    if (labels := tagger.labels()) is None:
        return
    name, known = tagger.model.name, types.keys() | TYPES.keys()
    if unknown := sorted(labels - known - NO_NAMES):
        problem = (
            f"The tagger {name} has labels that are not mined: {', '.join(unknown)}. "
            f"To mine one, give it a type, as in --set tagger.types.{unknown[0]}={unknown[0]}."
        )
        if not labels & known:
            raise InputError(f"No name would be found. {problem}")
        _log.warning("%s", problem)
    elif not labels & known:
        raise InputError(f"The tagger {name} has no label for names; choose another tagger.model.")


def _has_gpu() -> bool:
    # Asking PyTorch takes seconds, so it is asked only where a driver is installed.
    if not shutil.which("nvidia-smi"):
        return False
    # A process of its own gives back the GPU memory that the trial takes.
    command = [sys.executable, "-P", "-m", "exonym.neural.gpu"]
    trial = subprocess.run(command, capture_output=True, text=True)
    if trial.returncode:
        reason = (trial.stderr.strip() or "trying it crashed PyTorch.").split("\n")[-1]
        _log.warning("The GPU is not used: %s", reason)
    return not trial.returncode

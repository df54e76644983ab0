"""The small copy of the default tagger that ships with Exonym. It uses the tagger's tokeniser.

`benchmarks/distil.py` makes its file.
"""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from exonym.neural.layers import int8_arrays, positions_of
from exonym.neural.models import Model
from exonym.text.arrays import Floats

STUDENT = Path(__file__).with_name("student.npz")


def student_of(teacher: Model) -> Model | None:
    with np.load(STUDENT) as arrays:
        if arrays["teacher"] != teacher.revision:
            return None
    return replace(teacher, device="cpu", student=sha256(STUDENT.read_bytes()).hexdigest()[:16])


def word_table(arrays: Mapping[str, Any]) -> Floats:
    """The file has it as the product of two narrow tables."""
    return np.asarray((arrays["words"] * arrays["word_scales"]) @ arrays["widened"], np.float16)


def write_student(weights: Mapping[str, Floats], config: Mapping[str, Any], teacher: Model) -> None:
    def weight(name: str) -> Floats:
        return weights[name if name in weights else f"bert.{name}"].astype(np.float32)

    scales = np.abs(weight("words")).max(axis=1, keepdims=True) / 127
    np.savez_compressed(
        STUDENT,
        teacher=teacher.revision,
        words=np.round(weight("words") / scales).astype(np.int8),
        word_scales=scales,
        widened=weight("widened").T,
        positions=positions_of(weight, config),
        **dict(int8_arrays(weight, config, config["num_hidden_layers"], is_tagger=True)),
    )

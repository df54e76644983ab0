"""The name model's file: a NumPy archive of arrays and one JSON header, with no pickle."""

import io
import json
import zipfile
import zlib
from dataclasses import asdict, fields
from typing import Any

import numpy as np

from exonym.errors import InputError
from exonym.names.alphabet import Alphabet
from exonym.names.pair_hmm import PairHmm, Parameters

FORMAT = "exonym-name-model"
FORMAT_VERSION = 1
_MAX_UNPACKED_BYTES = 1 << 30


def pack(hmm: PairHmm, facts: dict[str, Any]) -> bytes:
    header = {"format": FORMAT, "version": FORMAT_VERSION, "facts": facts}
    header |= {"left": asdict(hmm.left), "right": asdict(hmm.right)}
    buffer = io.BytesIO()
    text = np.frombuffer(json.dumps(header, ensure_ascii=False).encode(), np.uint8)
    np.savez_compressed(buffer, header=text, **vars(hmm.parameters))
    return buffer.getvalue()


def unpack(content: bytes, name: str) -> tuple[PairHmm, dict[str, Any]]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise ValueError("it unpacks to over 1 GiB")
        arrays = np.load(io.BytesIO(content), allow_pickle=False)
        header = json.loads(arrays["header"].tobytes())
        if header["format"] != FORMAT:
            raise ValueError("its header names another format")
        if header["version"] > FORMAT_VERSION:
            raise InputError(f"{name} was written by a newer Exonym; upgrade to read it.")
        parameters = Parameters(*(arrays[part.name].astype(float) for part in fields(Parameters)))
        hmm = PairHmm(Alphabet(**header["left"]), Alphabet(**header["right"]), parameters)
        _check(hmm)
        return hmm, header["facts"]
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        TypeError,
        ValueError,
        RuntimeError,
    ) as error:
        raise InputError(f"{name} is damaged, or is no name model: {error}.") from None


def _check(hmm: PairHmm) -> None:
    """The kernels do not check their indexes."""
    rows, columns = len(hmm.left.sound_of), len(hmm.right.sound_of)
    shapes = [(3, 4), (rows, columns), (rows,), (columns,), (rows,), (columns,), (2,)]
    for (name, array), shape in zip(vars(hmm.parameters).items(), shapes, strict=True):
        if array.shape != shape or not ((array > 0) & (array <= 1)).all():
            raise ValueError(f"its table '{name}' does not fit its alphabets")

"""Choosing the device. No GPU is needed: what a real one would say is stood in for."""

import os
import sys
from functools import partial

import pytest
import torch

from exonym import InputError
from exonym.config.models import Models
from exonym.config.settings import Settings
from exonym.neural.gpu import gpu_problem


def test_a_driver_without_a_usable_gpu_falls_back_and_says_why(tmp_path, monkeypatch, caplog):
    (tmp_path / "nvidia-smi").touch(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert Models(Settings()).device == "cpu"
    assert "The GPU is not used: PyTorch cannot compute on it" in caplog.text


def test_a_gpu_without_pytorch_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert gpu_problem().endswith("pip install '.[torch]'")


def test_asking_for_cuda_does_not_fall_back():
    with pytest.raises(InputError, match="no GPU"):
        _ = Models(Settings(device="cuda"), cluster_gpus=0).device


@pytest.mark.parametrize(
    ("free", "ours", "problem"),
    [(8e9, 0, None), (5e8, 3e9, None), (5e8, 0, "it has 0.5 GB free, and the models need 2.")],
)
def test_a_gpu_that_others_have_filled_is_refused(free, ours, problem, monkeypatch):
    on_cpu = partial(torch.ones, 8, 8)
    monkeypatch.setattr(torch, "ones", lambda *_, **__: on_cpu())
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda: (free, 16e9))
    monkeypatch.setattr(torch.cuda, "memory_reserved", lambda: ours)
    assert gpu_problem() == problem

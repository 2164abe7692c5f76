"""What the models that run in this process share: a device, and their part of the cores."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import field_validator

from voxcheck.core.backend import Backend
from voxcheck.core.errors import Fatal, needs_extra

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


class LocalModel(Backend):
    operational = Backend.operational | {"device"}

    device: str = "auto"
    """`cpu`, `cuda` or `cuda:N`. The default takes a GPU if there is one."""

    @field_validator("device")
    @classmethod
    def _known(cls, device: str) -> str:
        if not re.fullmatch(r"auto|cpu|cuda(:\d+)?", device):
            raise ValueError(f"unknown device {device!r}. Write auto, cpu, cuda or cuda:N")
        return device

    @property
    def _threads(self) -> int:
        return thread_count()

    def gpu(self, count: int) -> int | None:
        """Which to use of the `count` GPUs that a runtime sees. None is the CPU."""
        kind, _, number = self.device.partition(":")
        if kind == "cpu" or (kind == "auto" and not count):
            return None
        if int(number or 0) >= count:
            raise self._no_such_gpu()
        return int(number or 0)

    def torch_device(self) -> str:
        """Where to put a torch model. It also gives torch its part of the cores."""
        with needs_extra("local", self.label):
            import torch

        torch.set_num_threads(thread_count())
        gpu = self.gpu(torch.cuda.device_count())
        return "cpu" if gpu is None else f"cuda:{gpu}"

    def onnx_session(self, model: Path | bytes, remedy: str) -> Any:
        with needs_extra("judges", self.label):
            import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        # Models take turns, and an idle one must leave the cores to the next.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        providers: list[Any] = [_CPU]
        kind, _, number = self.device.partition(":")
        if kind != "cpu" and _CUDA in onnxruntime.get_available_providers():
            # Clips differ in length, and the default searches anew for each length's best kernel.
            settings = {"device_id": int(number or 0), "cudnn_conv_algo_search": "HEURISTIC"}
            providers.insert(0, (_CUDA, settings))
        with self.loading(remedy):
            session = onnxruntime.InferenceSession(model, options, providers)
        # onnxruntime cannot count GPUs, and falls back to the CPU with no more than a warning.
        if kind == "cuda" and _CUDA not in session.get_providers():
            raise self._no_such_gpu()
        return session

    @contextmanager
    def loading(self, remedy: str) -> Iterator[None]:
        """Whatever a runtime raises for files that it cannot use, no request can succeed."""
        try:
            yield
        except Exception as error:
            cause = str(error).strip() or type(error).__name__
            raise Fatal(f"{self.label} cannot be loaded: {cause:.200}. {remedy}") from None

    def _no_such_gpu(self) -> Fatal:
        return Fatal(
            f"{self.label} finds no device {self.device!r}. "
            "Check the GPU and that its runtime was built for CUDA, or set device: cpu"
        )


def thread_count() -> int:
    """OMP_NUM_THREADS, or this worker's share of the cores. Too many is far slower than too few."""
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(asked):
        return int(asked)
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    cores = len(usable) or os.cpu_count() or 1
    return max(1, cores // int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))

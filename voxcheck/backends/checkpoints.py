"""Reading saved weights as NumPy arrays, without torch."""

import pickle
import zipfile
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from ml_dtypes import bfloat16
from numpy.typing import NDArray
from safetensors.numpy import load_file

_STORAGES: dict[str, type] = {
    "FloatStorage": np.float32,
    "HalfStorage": np.float16,
    "BFloat16Storage": bfloat16,
    "DoubleStorage": np.float64,
    "LongStorage": np.int64,
}


def read_checkpoint(path: Path, part: str | None = None) -> dict[str, NDArray[np.float32]]:
    """The tensors in a safetensors file, or in what `torch.save` wrote under the key `part`."""
    if path.suffix == ".safetensors":
        return {name: array.astype(np.float32) for name, array in load_file(path).items()}
    saved, storages = _zipped(path) if zipfile.is_zipfile(path) else _legacy(path)
    return {name: view.of(storages) for name, view in (saved[part] if part else saved).items()}


@dataclass
class _View:
    """A tensor is a strided view of a storage. Its bytes come later in the file than it does."""

    storage: str
    offset: int
    shape: Sequence[int]
    strides: Sequence[int]

    def of(self, storages: dict[str, NDArray[Any]]) -> NDArray[np.float32]:
        flat = storages[self.storage].astype(np.float32)
        # Unlike `as_strided`, this constructor refuses a view that reaches past its buffer.
        strides = [4 * stride for stride in self.strides]
        return np.ndarray(self.shape, np.float32, flat, 4 * self.offset, strides).copy()


class _Unpickler(pickle.Unpickler):
    """A pickle can name any function to be called, so only those that make tensors are found."""

    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(stream)
        self.types: dict[str, np.dtype[Any]] = {}

    def find_class(self, module: str, name: str) -> Callable[..., Any]:
        if (module, name) == ("collections", "OrderedDict"):
            return OrderedDict
        if (module, name) == ("torch._utils", "_rebuild_tensor_v2"):
            return lambda *arguments: _View(*arguments[:4])
        if (module, name) == ("torch._utils", "_rebuild_parameter"):
            return lambda tensor, *_: tensor
        if module == "torch" and name in _STORAGES:
            return _STORAGES[name]
        raise pickle.UnpicklingError(f"it holds a {module}.{name}, and only tensors are read")

    def persistent_load(self, pid: Any) -> str:
        _, kind, key, *_ = pid
        self.types[key] = np.dtype(kind)
        return str(key)


def _zipped(path: Path) -> tuple[Any, dict[str, NDArray[Any]]]:
    with zipfile.ZipFile(path) as archive:
        root = archive.namelist()[0].partition("/")[0]
        reader = _Unpickler(archive.open(f"{root}/data.pkl"))
        return reader.load(), {
            key: np.frombuffer(archive.read(f"{root}/data/{key}"), kind)
            for key, kind in reader.types.items()
        }


def _legacy(path: Path) -> tuple[Any, dict[str, NDArray[Any]]]:
    """Before torch 1.6: three headers, the object, its storages' keys, then their bytes."""
    with path.open("rb") as stream:
        for _ in range(3):
            _Unpickler(stream).load()
        reader = _Unpickler(stream)
        saved, storages = reader.load(), {}
        for key in _Unpickler(stream).load():
            count, kind = int.from_bytes(stream.read(8), "little"), reader.types[key]
            storages[key] = np.frombuffer(stream.read(count * kind.itemsize), kind)
    return saved, storages

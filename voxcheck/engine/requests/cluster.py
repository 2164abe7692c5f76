"""Running a back end on a Dask cluster, whose workers need share no file with this machine."""

import io
import os
import pickle
import shutil
import sys
import threading
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, get_worker

from voxcheck.audio.clip import Clip
from voxcheck.core.backend import Backend
from voxcheck.core.errors import Crash, Fatal, Outage, Unscored
from voxcheck.core.requests import Reply, Request
from voxcheck.engine.requests.causes import explain
from voxcheck.engine.requests.timing import timed_run

_CONNECT_SECONDS = 15
_CONNECTING = threading.Lock()


class Remote:
    """Stands in for a back end. Its methods block, and `run` may be called from many threads."""

    def __init__(self, address: str, backend: Backend, files: Sequence[Path]) -> None:
        self._address = address
        self._backend = backend
        self._files = files
        self._name = f"voxcheck-{os.urandom(8).hex()}"
        self._client: Any = None

    def load(self) -> None:
        with _CONNECTING:
            self._client = _connect(self._address)
        # The scheduler hands a plugin to every worker, also to one that joins or restarts later.
        self._client.register_plugin(_BackendPlugin(self._backend, self._files), name=self._name)

    def run(self, requests: Sequence[Request]) -> list[Reply]:
        future = self._client.submit(_answer, self._name, _pickled(requests), pure=False)
        try:
            outcome: list[Reply] | Unscored = pickle.loads(future.result())
        except KilledWorker:
            raise Crash("it took down every worker of the cluster that tried it") from None
        except Exception as error:
            raise Outage(f"the cluster lost the request: {explain(error)}") from None
        if isinstance(outcome, Unscored):
            raise outcome
        return outcome

    def close(self) -> None:
        with suppress(Exception):  # a cluster that has gone has nothing to unload
            self._client.unregister_worker_plugin(self._name)


class _BackendPlugin(WorkerPlugin):
    """A back end's settings and files. A worker loads it at its first request, and keeps it."""

    def __init__(self, backend: Backend, paths: Sequence[Path]) -> None:
        self._kind, self._release = type(backend), version("voxcheck")
        self._settings = {name: v for name, v in backend if name in backend.model_fields_set}
        # Laid out as they are here, so that a path such as ../voices/a.onnx still leads to them.
        self._folder = _rootless(backend.folder)
        files = (file for path in paths for file in (path, *path.rglob("*")) if file.is_file())
        self._files = {_rootless(file): file.read_bytes() for file in files}

    def setup(self, worker: Any) -> None:
        self._root = Path(worker.local_directory) / f"voxcheck-{os.urandom(8).hex()}"
        (self._root / self._folder).mkdir(parents=True)
        while self._files:
            name, content = self._files.popitem()
            (self._root / name).parent.mkdir(parents=True, exist_ok=True)
            (self._root / name).write_bytes(content)
        self._lock = threading.RLock()
        self._backend: Backend | None = None

    def teardown(self, worker: Any) -> None:
        """The next run's modules have the same names, and must not be taken for these."""
        root = str(self._root.resolve())
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__dict__", {}).get("__file__")).startswith(root):
                del sys.modules[name]
        sys.path[:] = [path for path in sys.path if not str(Path(path).resolve()).startswith(root)]
        shutil.rmtree(self._root, ignore_errors=True)

    def answer(self, requests: Sequence[Request]) -> list[Reply]:
        with self._lock:
            backend = self._backend = self._backend or self._load()
        with self._lock if backend.concurrency is None else nullcontext():
            try:
                return timed_run(backend, requests)
            except Outage:
                raise
            except BaseException as error:
                kind = type(error) if isinstance(error, Unscored) else Crash
                raise kind(explain(error, backend)) from None

    def _load(self) -> Backend:
        if (here := version("voxcheck")) != self._release:
            raise Fatal(f"the cluster has voxcheck {here}. Install {self._release} on its workers")
        try:
            backend = self._kind.parse(self._settings, self._root / self._folder)
            backend.load()
        except BaseException as error:
            raise Fatal(f"it cannot load on the cluster: {explain(error)}") from None
        return backend


def _answer(name: str, requests: bytes) -> bytes:
    parcel: Any = get_worker().plugins[name]
    try:
        return _pickled(parcel.answer(pickle.loads(requests)))
    except Unscored as error:
        return _pickled(error)


@cache
def _connect(address: str) -> Any:
    try:
        return Client(address, set_as_default=False, timeout=_CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise Fatal(
            f"no Dask scheduler answers at {address} ({error}). Check --vox-cluster"
        ) from None


def _rootless(path: Path) -> Path:
    return Path(*Path(os.path.abspath(path)).parts[1:])  # noqa: PTH100  (links stay unresolved)


class _WithAudio(pickle.Pickler):
    """A clip that names a file travels as its samples."""

    def reducer_override(self, value: Any) -> Any:
        return (Clip, (value.samples, value.rate)) if isinstance(value, Clip) else NotImplemented


def _pickled(value: Any) -> bytes:
    _WithAudio(stream := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(value)
    return stream.getvalue()

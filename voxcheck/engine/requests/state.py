"""What the workers of one run agree on: who sends which request, and how much has been spent."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from voxcheck.core.files import write_whole

Release = Callable[[], None]
POLL_SECONDS = 0.02


class LocalState:
    """A run with one process has nobody to agree with."""

    def __init__(self) -> None:
        self._notes: dict[str, dict[str, Any]] = defaultdict(dict)

    def claim(self, name: str) -> Release | None:
        """Take `name` and return how to give it back, or None if another worker holds it."""
        return lambda: None

    @contextmanager
    def note(self, name: str) -> Iterator[dict[str, Any]]:
        """JSON data that nobody else can change until the block ends. Never await within it."""
        yield self._notes[name]


class SharedState(LocalState):
    """Through the operating system's file locks, which a worker gives up when it dies."""

    def __init__(self, folder: Path) -> None:
        import filelock

        self._filelock = filelock
        self._folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def claim(self, name: str) -> Release | None:
        lock = self._filelock.FileLock(self._folder / f"{name}.lock")
        try:
            lock.acquire(blocking=False)
        except self._filelock.Timeout:
            return None
        return lock.release

    @contextmanager
    def note(self, name: str) -> Iterator[dict[str, Any]]:
        path = self._folder / f"{name}.json"
        with self._filelock.FileLock(f"{path}.lock").acquire(poll_interval=0.001):
            before = path.read_text() if path.exists() else "{}"
            data = json.loads(before)
            yield data
            if (after := json.dumps(data)) != before:
                write_whole(path, after.encode())

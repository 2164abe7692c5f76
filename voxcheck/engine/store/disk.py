"""Back ends' answers on disk, one file for each, under a key made of all that shaped it."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.core.files import write_whole
from voxcheck.engine.store.encoding import CLIP, OBJECT, as_json

FORMAT = 1

Entry = dict[str, Any]


class Store:
    """Safe between processes without locks: a file appears whole, and the first writer wins."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.folder = folder
        self._warn = warn
        # Releases with different formats can then share a store without touching each other's.
        self._root = folder / f"format-{FORMAT}"

    def get(self, key: str) -> Entry | None:
        try:
            body = self._read(key)
            return None if body is None else json.loads(body, object_hook=self._load_clip)
        except (OSError, ValueError):
            self._warn(f"a damaged entry in the cache {self.folder} was computed again")
            self.forget(key)
            return None

    def put(self, key: str, entry: Entry) -> Entry:
        """Store `entry`, and return the one that holds: another process may have been first."""
        clips: dict[str, Clip] = {}
        body = json.dumps(as_json(entry, lambda value: self._save_clip(value, clips))).encode()
        if not self._write(key, body):
            return self.get(key) or entry
        # Through JSON, so that a fresh answer has the same types as one read back later.
        stored: Entry = json.loads(body, object_hook=lambda d: clips.get(str(d.get(CLIP)), d))
        return stored

    def absorb(self, other: "Store") -> int:
        """Copy in what another store has and this one lacks. Returns how many files that was."""
        copied = 0
        # Audio first, so that no answer is ever here without its own.
        for pattern in (".gitignore", "audio/*.wav", "answers/*/[!.]*"):
            for file in other._root.glob(pattern):
                own = self._root / file.relative_to(other._root)
                copied += not own.exists() and write_whole(own, file.read_bytes(), replace=False)
        return copied

    def audio_path(self, digest: str) -> Path:
        return self._root / "audio" / f"{digest}.wav"

    def _read(self, key: str) -> bytes | None:
        try:
            checksum, _, body = self._path(key).read_bytes().partition(b"\n")
        except (FileNotFoundError, NotADirectoryError):
            return None
        if checksum != _checksum(key, body):
            raise ValueError
        return body

    def _write(self, key: str, body: bytes) -> bool:
        if not (ignore := self._root / ".gitignore").exists():
            write_whole(ignore, b"*\n")
        return write_whole(self._path(key), _checksum(key, body) + b"\n" + body, replace=False)

    def forget(self, key: str) -> None:
        _remove(self._path(key))

    def _path(self, key: str) -> Path:
        return self._root / "answers" / key[:2] / key

    def _save_clip(self, value: Any, clips: dict[str, Clip]) -> Any:
        if not isinstance(value, Clip):
            return {OBJECT: type(value).__name__}
        clips[value.digest] = value
        if not self.audio_path(value.digest).exists():
            write_whole(self.audio_path(value.digest), value.to_wav())
        return {CLIP: value.digest}

    def _load_clip(self, data: dict[str, Any]) -> Any:
        if set(data) != {CLIP} or not str(data[CLIP]).isalnum():
            return data
        path = self.audio_path(data[CLIP])
        try:
            clip = Clip.from_bytes(path.read_bytes())
            if clip.digest != data[CLIP]:
                raise AudioError
        except (OSError, AudioError):
            _remove(path)
            raise ValueError from None
        return clip


class PrivateStore(Store):
    """For answers that only this process will read. Only their audio goes to disk."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        super().__init__(folder, warn)
        self._bodies: dict[str, bytes] = {}

    def _read(self, key: str) -> bytes | None:
        return self._bodies.get(key)

    def _write(self, key: str, body: bytes) -> bool:
        return self._bodies.setdefault(key, body) is body

    def forget(self, key: str) -> None:
        del self._bodies[key]


def _checksum(key: str, body: bytes) -> bytes:
    return hashlib.sha256(key.encode() + body).hexdigest().encode()


def _remove(path: Path) -> None:
    with suppress(OSError):  # a read-only store: the answer will be kept for this run only
        path.unlink(missing_ok=True)

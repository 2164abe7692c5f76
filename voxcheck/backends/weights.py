"""Model files: fetching them, and telling when they have changed."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from filelock import FileLock

from voxcheck.core.backend import Backend
from voxcheck.core.errors import Fatal, needs_extra

_NOT_FOUND = 404


@dataclass(frozen=True)
class Weights:
    """A folder, or a repository on the hub at one commit."""

    source: str
    commit: str | None = None

    @classmethod
    def of(cls, backend: Backend, repository: str) -> "Weights":
        """The folder that the back end names, or else this repository."""
        if backend.reads_files:
            return cls(str(backend.folder / backend.name))
        return cls.on_hub(repository)

    @classmethod
    def on_hub(cls, repository: str) -> "Weights":
        # The hub's cache keeps a file under its commit, so one small file pins all the others.
        return cls(repository, hub_file(repository, "config.json").parent.name)

    def file(self, name: str) -> Path | None:
        """One of its files, fetched if need be. None if it has no such file."""
        if self.commit is not None:
            return _fetched(self.source, name, self.commit)
        return file if (file := Path(self.source) / name).exists() else None

    def fingerprint(self) -> str:
        if self.commit is None:
            return content_digest(Path(self.source))
        return f"{self.source}@{self.commit}"


def content_digest(path: Path) -> str:
    """A hash of a file, or of all the files in a folder."""
    try:
        if path.is_dir():
            files = sorted(file for file in path.rglob("*") if _belongs(file, path))
            listing = [
                f"{file.relative_to(path).as_posix()} {content_digest(file)}" for file in files
            ]
            return hashlib.sha256("\n".join(listing).encode()).hexdigest()
        stat = path.stat()
        # A file written twice within one tick of the clock keeps its time, so a new one is reread.
        fresh = time.time() - stat.st_ctime < 2
        return _file_digest(path, (stat.st_size, stat.st_ctime_ns, fresh and time.time_ns()))
    except OSError as error:
        raise Fatal(f"{path} cannot be read: {error.strerror}. Check the path") from None


def hub_file(repository: str, name: str) -> Path:
    """A file from the Hugging Face hub. One that is already here costs no request."""
    if file := _fetched(repository, name, None):
        return file
    raise _not_downloaded(repository, name, "it has no such file")


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """A folder in the user's cache. One process has `make` create it, and any others wait."""
    target = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "voxcheck", name)
    if target.exists():
        return target
    # Work that is killed halfway must not be taken for finished.
    partial = target.with_suffix(f".{os.getpid()}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            try:
                if not target.exists():
                    make(partial)
                    partial.rename(target)
            finally:
                shutil.rmtree(partial, ignore_errors=True)
    except OSError as error:
        raise Fatal(
            f"the model cannot be saved in {target.parent}: {error.strerror}. "
            "Set XDG_CACHE_HOME to a folder that can be written to"
        ) from None
    return target


def run_module(module: str, *arguments: str | Path) -> str | None:
    """Run `python -m`, and return its last words if it fails."""
    command = [sys.executable, "-P", "-m", module, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if not done.returncode:
        return None
    return (done.stderr.strip().splitlines() or [f"exit status {done.returncode}"])[-1][:300]


def _fetched(repository: str, name: str, commit: str | None) -> Path | None:
    with needs_extra("judges", f"Fetching {repository}"):
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

    # The hub's cache also remembers that a file does not exist.
    if known := try_to_load_from_cache(repository, name, revision=commit):
        return Path(known) if isinstance(known, str) else None
    try:
        file = Path(hf_hub_download(repository, name, revision=commit))
    except Exception as error:
        if getattr(getattr(error, "response", None), "status_code", None) == _NOT_FOUND:
            return None
        raise _not_downloaded(repository, name, type(error).__name__) from None
    # The hub's client names a large file after the SHA-256 that the hub states, but checks only
    # its size.
    if re.fullmatch("[0-9a-f]{64}", (blob := file.resolve()).name) and (
        content_digest(blob) != blob.name
    ):
        blob.unlink()
        raise _not_downloaded(repository, name, "what arrived has the wrong SHA-256")
    return file


def _not_downloaded(repository: str, name: str, cause: str) -> Fatal:
    return Fatal(
        f"{name} could not be downloaded from {repository} ({cause}). "
        "Check the name and the network, or give the path of a local copy"
    )


def _belongs(file: Path, folder: Path) -> bool:
    parts = file.relative_to(folder).parts
    return file.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts)


@cache
def _file_digest(path: Path, _state: object) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()

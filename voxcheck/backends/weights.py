"""Model files: fetching them, and telling when they have changed."""

import hashlib
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from voxcheck.core.backend import Backend
from voxcheck.core.errors import Fatal, needs_extra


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
    with needs_extra("local", f"Fetching {repository}"):
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(repository, name), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(repository, name))
    except Exception as error:
        raise Fatal(
            f"{name} could not be downloaded from {repository} ({type(error).__name__}). "
            "Check the name and the network, or give the path of a local copy"
        ) from None


def _belongs(file: Path, folder: Path) -> bool:
    parts = file.relative_to(folder).parts
    return file.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts)


@cache
def _file_digest(path: Path, _state: object) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()

"""What holds for every case of a run."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class RunConfig:
    run: str
    store: Path
    scratch: Path
    """A folder that all the run's workers see, and that goes when it ends."""
    root: Path = field(default_factory=Path.cwd)
    """What the paths of recordings count from."""
    audio_folder: Path | None = None
    """The run's own folder, if audio that exists nowhere else is to be kept in it."""
    shared: bool = False
    """Whether there are other workers."""
    release: bool = False
    accept_baseline: str | None = None
    """The id of a run that may be the baseline although it did not pass."""
    offline: bool = False
    budget: float | None = None
    cluster: str | None = None
    """The address of a Dask scheduler."""

"""A way to run a model, and the `calls` object through which judges reach one."""

import glob
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeVar

from pydantic import BaseModel, Field, PrivateAttr, ValidationInfo, model_validator

from voxcheck.core.requests import Reply, Request
from voxcheck.core.settings import Settings, folder_of

T = TypeVar("T")

_SDK_GRACE = 5.0


class Backend(Settings, ABC):
    """Subclass, add settings as fields, and register under the `voxcheck.backends` entry point.

    Creating one must be cheap: it happens at collection. Heavy work belongs in `load`.
    """

    serves: ClassVar[tuple[type, ...]]
    """The request classes that it answers, such as `(Speak,)`."""
    operational: ClassVar[frozenset[str]] = frozenset(
        {"concurrency", "batch_size", "timeout", "retries", "requests_per_minute", "prices"}
    )
    """The settings that cannot change an answer, and so are left out of cache keys."""
    hosted: ClassVar[bool] = False
    """Whether a service runs it, so that it may cost money, and change under the same name."""
    timed: ClassVar[bool] = True
    """False if the time that it takes says nothing about a model."""
    takes_case: ClassVar[bool] = False
    """Whether it is a user's own code, which gets the whole case and, as a judge, answers alone."""

    name: str = ""
    """What follows the colon in `kind:name`."""
    version: str | None = None
    """A cache key. Set it to reuse answers between runs, and change it when the model changes."""
    concurrency: int | None = Field(default=None, ge=1, le=1024)
    """The most requests in flight over all workers. If unset, each worker sends one at a time."""
    batch_size: int = Field(default=1, ge=1)
    """The most requests that are run together, for back ends that batch."""
    timeout: float = Field(default=600, gt=0)
    """Seconds to wait for one answer."""
    retries: int = Field(default=5, ge=0, le=100)
    """How many times a request is sent again after a temporary failure."""
    requests_per_minute: float | None = Field(default=None, gt=0)
    """A rate limit. Requests are spaced evenly, retries included."""
    prices: dict[str, Annotated[float, Field(ge=0)]] | None = None
    """The price per million of each unit that is billed, such as `{input_tokens: 2.5}`."""
    _folder: Path = PrivateAttr(default_factory=Path.cwd)

    @model_validator(mode="after")
    def _remember_folder(self, info: ValidationInfo) -> Self:
        if info.context:
            self._folder = folder_of(info)
        return self

    @property
    def folder(self) -> Path:
        """The folder that the paths in its settings are relative to."""
        return self._folder

    @property
    def label(self) -> str:
        """`kind:name`, for people. The kind is the class's name in lower case."""
        kind = type(self).__name__.lower()
        return f"{kind}:{self.name}" if self.name else kind

    @property
    def grace(self) -> float:
        """Seconds past `timeout`. A client with the same time-out explains it better than we do."""
        return _SDK_GRACE * self.hosted

    @property
    def at_once(self) -> int:
        """How many calls of `run` one process makes at the same time."""
        return self.concurrency or 1

    @property
    def guesses_language(self) -> bool:
        """Whether it guesses each clip's language anew, and so errs on short clips unless told."""
        return False

    def as_judge(self) -> Self:
        """The back end set up for throughput, since nobody times a judge's single answers."""
        return self

    def check(self) -> None:
        """Raise an InputError for mistakes in the settings. It runs at collection, so keep it
        cheap.
        """

    def identity(self) -> Any:
        """JSON data. Within a run, back ends with the same identity are one, and load once."""
        return [type(self).__qualname__, dict(self), self.reads_files and str(self.folder)]

    @property
    def reads_files(self) -> bool:
        """Whether its settings name files, so that they mean something else in another folder."""
        return bool(self.name) and (self.folder / self.name).exists()

    def luggage(self) -> list[Path] | None:
        """The files and folders that another machine needs to run it; None if it must stay here."""
        if self.hosted or not self.timed:
            return None
        # With its namesakes, as a voice's `.onnx.json` goes with its `.onnx`.
        named = self.folder / self.name
        return (
            [named, *named.parent.glob(f"{glob.escape(named.name)}.*")] if self.reads_files else []
        )

    def fingerprint(self) -> Any:
        """JSON data for the cache key: whatever shapes an answer besides settings, such as weights.

        None means that it cannot be known. Answers then last for one run, unless `version` is set.
        """
        return None

    def admit(self, request: Request) -> None:
        """Raise `Unscored` for a request beyond this back end's limits. Nothing is sent then."""

    def cost(self, usage: Mapping[str, float]) -> float | None:
        """What a reply cost; None if that cannot be known."""
        if self.prices is None or not usage:
            return None
        return sum(count * self.prices.get(name, 0) for name, count in usage.items()) / 1e6

    def shaping(self, request: Request) -> Any:
        """The part of a request that its answer depends on."""
        return request

    def load(self) -> None:
        """Load the model. It is called once, at the first request that is not in the cache."""

    def running(self, scratch: Path) -> AbstractContextManager[object]:
        """What must last from `load` until the run ends. All of a run's workers see `scratch`."""
        return nullcontext()

    @abstractmethod
    def run(self, requests: Sequence[Any]) -> list[Reply]:
        """One reply for each of at most `batch_size` requests.

        Raise `Fatal` if no request could succeed, `Outage` if a later try might, and `Unscored` if
        the fault lies with the input. Any other exception is a crash. It is called from as many
        threads as `concurrency`. Long work should end once `threads.cancellation()` is done.
        """

    def shaping_settings(self) -> dict[str, Any]:
        return {name: value for name, value in self if name not in self.operational}


def backends_in(settings: Iterable[object]) -> Iterator[Backend]:
    """The back ends among these settings, and within them."""
    for value in settings:
        if isinstance(value, Backend):
            yield value
        if isinstance(value, BaseModel):
            yield from backends_in(dict(value).values())


class Calls(Protocol):
    """How a judge reaches a back end. It handles caching, batching, rate limits and retries."""

    async def ask(self, backend: Backend, request: Request) -> Reply:
        """Send one request and wait for the reply. Raises `Unscored` if there is none."""
        ...

    async def ask_all(self, backend: Backend, requests: Sequence[Request]) -> list[Reply]:
        """Send several requests at once."""
        ...

    async def compute(self, function: Callable[..., T], *arguments: Any) -> T:
        """Run a module's pure function on a thread, or take its result from the cache.

        Arguments and result are JSON data or dataclasses. Arguments may hold Clips and settings.
        """
        ...

    def count(self, backend: Backend, event: str) -> None:
        """Add one to a count that the run's record shows, such as `repairs`."""
        ...

    def aside(self) -> "Calls":
        """For a mode's helpers, such as a caller's voice: not under test, and not repeated."""
        ...


class Pipeline(Backend, ABC):
    """A back end made of others. Their answers are stored, and its own are not."""

    @abstractmethod
    async def through(self, request: Any, calls: Calls) -> Reply: ...

    def run(self, requests: Sequence[Any]) -> list[Reply]:
        raise TypeError(f"{self.label} is asked through `calls`")

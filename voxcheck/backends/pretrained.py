"""What the built-in judges' models share: weights to be known by, and parts that load once."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import Field

from voxcheck.backends.local import LocalModel, thread_count
from voxcheck.backends.weights import Weights, content_digest
from voxcheck.core.errors import needs_extra

_MOST_AT_ONCE = 4


class Pretrained(LocalModel):
    recipe: ClassVar[int] = 1
    """Raise a back end's with any change of code that can move its answers. Keys cover it."""

    @property
    @abstractmethod
    def _weights(self) -> Weights | Sequence[Path]: ...

    @property
    @abstractmethod
    def _parts(self) -> Any: ...

    def fingerprint(self) -> Any:
        if isinstance(weights := self._weights, Weights):
            return [self.recipe, weights.fingerprint()]
        return [self.recipe, *map(content_digest, weights)]

    def load(self) -> None:
        self._parts  # noqa: B018

    def _from_transformers(
        self, weights: Weights, classes: tuple[str, str], dtype: str, remedy: str
    ) -> tuple[Any, Any, list[str]]:
        """The model, its processor, and the weights that transformers had to make up."""
        with needs_extra("local", self.label):
            import transformers

        device, source, commit = self.torch_device(), weights.source, weights.commit
        with self.loading(remedy):
            model, report = getattr(transformers, classes[0]).from_pretrained(
                source, revision=commit, dtype=dtype, output_loading_info=True
            )
            processor = getattr(transformers, classes[1]).from_pretrained(source, revision=commit)
        return model.to(device).eval(), processor, report["missing_keys"]


class Parallel(Pretrained):
    """A model that gets more from a core for each request than from all cores on one request."""

    operational = Pretrained.operational | {"threads"}
    judge_batch_size: ClassVar[int] = 1

    threads: int | None = Field(default=None, ge=1)
    """CPU threads for one request. As many requests run at once as then fit on the cores.

    Default: all the cores for a model under test, and a quarter of them for a judge.
    """

    @property
    def at_once(self) -> int:
        return self.concurrency or max(1, thread_count() // self._threads)

    def as_judge(self) -> Self:
        share = max(1, thread_count() // (self.concurrency or _MOST_AT_ONCE))
        wanted = {"threads": share, "batch_size": self.judge_batch_size}
        unset = wanted.keys() - self.model_fields_set
        return self.model_copy(update={name: wanted[name] for name in unset})

    @property
    def _threads(self) -> int:
        return self.threads or thread_count()

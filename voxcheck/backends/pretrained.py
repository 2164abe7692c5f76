"""What the built-in judges' models share: weights to be known by, and parts that load once."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from voxcheck.backends.local import LocalModel
from voxcheck.backends.weights import Weights, content_digest
from voxcheck.core.errors import needs_extra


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

"""Something that the `voxcheck` program does."""

from abc import ABC, abstractmethod
from typing import ClassVar

from pydantic import ConfigDict

from voxcheck.core.backend import Calls
from voxcheck.core.settings import Settings


class Command(Settings, ABC):
    """Subclass, and register under `voxcheck.commands`, where `a.b` means `voxcheck a b`.

    Its fields are its options and its docstrings are the help. An InputError gives status 2.
    """

    model_config = ConfigDict(use_attribute_docstrings=True)

    positional: ClassVar[tuple[str, ...]] = ()
    """The fields that are given without a flag, in order."""
    starts_store: ClassVar[bool] = True
    """If false, it caches answers only where the project already has a cache."""

    @abstractmethod
    async def run(self, calls: Calls) -> int:
        """Do the work, print what came of it, and return the exit status."""

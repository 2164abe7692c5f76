"""`voxcheck cache`."""

import math
from datetime import date
from typing import Literal, Self

from pydantic import Field, model_validator

from voxcheck.core.backend import Calls
from voxcheck.core.command import Command
from voxcheck.core.text import one_line
from voxcheck.engine.requests.client import BackendClient
from voxcheck.engine.store.maintenance import Contents, clear, contents, prune
from voxcheck.readers.text import shown

_USUAL_DAYS = 30


class Cache(Command):
    """Show, prune or clear the cache of model outputs and judges' answers.

    Saved runs are not touched. What is removed is computed again when a run needs it.
    """

    positional = ("action",)

    action: Literal["show", "prune", "clear"] = "show"
    """What to do."""
    older_than: float | None = Field(default=None, ge=0)
    """Prune entries older than this many days. Default: 30, unless a size is given."""
    max_megabytes: float | None = Field(default=None, ge=0)
    """Prune the oldest entries until the cache is no larger than this."""

    @model_validator(mode="after")
    def _limits_are_for_pruning(self) -> Self:
        if self.action != "prune" and (self.older_than, self.max_megabytes) != (None, None):
            raise ValueError("only prune takes a limit. Write: voxcheck cache prune")
        return self

    async def run(self, calls: Calls) -> int:
        assert isinstance(calls, BackendClient)
        store = calls.dispatcher.config.store
        before = after = contents(store)
        if self.action == "clear":
            clear(store)
        elif self.action == "prune":
            days = _USUAL_DAYS if self.max_megabytes is None else math.inf
            most = math.inf if self.max_megabytes is None else self.max_megabytes * 1e6
            prune(store, days if self.older_than is None else self.older_than, most)
        if self.action != "show":
            after = contents(store)
            removed, freed = len(before.answers) - len(after.answers), before.size - after.size
            print(f"Removed {removed:,} answer(s), {freed / 1e6:,.1f} MB.")
        print(f"{one_line(shown(store))} {_described(after)}.")
        return 0


def _described(found: Contents) -> str:
    if not found.size:
        return "is empty"
    text = f"holds {len(found.answers):,} answer(s) and {len(found.audio):,} clip(s)"
    if found.answers:
        first, last = (date.fromtimestamp(found.answers[at].written) for at in (-1, 0))
        text += f", written from {first} to {last}"
    if found.rest:
        text += f", and {len(found.rest):,} file(s) that are unfinished or in another format"
    return f"{text}: {found.size / 1e6:,.1f} MB"

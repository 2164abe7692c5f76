"""Asking back ends outside a pytest run, as builders and benchmarks do."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from voxcheck.core.backend import Calls
from voxcheck.engine.config import RunConfig
from voxcheck.engine.requests.client import BackendClient, Dispatcher

T = TypeVar("T")


def with_calls(work: Callable[[Calls], Awaitable[T]], store: Path | None = None) -> T:
    """Run `await work(calls)`. Without a `store`, nothing is kept afterwards."""

    async def run(scratch: Path) -> T:
        config = RunConfig(
            run=os.urandom(8).hex(), store=store or scratch / "kept", scratch=scratch
        )
        dispatcher = Dispatcher(config)
        try:
            return await work(BackendClient(dispatcher=dispatcher))
        finally:
            await dispatcher.close()
            for warning in dict.fromkeys(dispatcher.warnings):
                print(f"warning: {warning}", file=sys.stderr)

    with TemporaryDirectory(prefix="voxcheck-") as scratch:
        return asyncio.run(run(Path(scratch)))

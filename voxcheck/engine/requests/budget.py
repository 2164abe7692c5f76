"""Stopping at a spending limit, although a request's cost is known only from its reply."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from voxcheck.core.backend import Backend
from voxcheck.core.errors import Fatal
from voxcheck.core.requests import Reply
from voxcheck.engine.requests.state import POLL_SECONDS, LocalState


class Budget:
    """Each request in flight reserves as much as the dearest so far. The first goes alone."""

    def __init__(self, limit: float | None, shared: LocalState) -> None:
        self._limit = limit
        self._shared = shared

    @asynccontextmanager
    async def spending(self, backend: Backend) -> AsyncIterator[list[Reply]]:
        """Wait until one more call can be afforded. Put its replies in the list."""
        replies: list[Reply] = []
        if self._limit is None or not (backend.hosted or backend.prices):
            yield replies
            return
        if backend.prices is None:
            raise Fatal("--vox-budget cannot be kept without prices. Give this back end `prices`")
        ticket = os.urandom(8).hex()
        while not self._reserve(ticket, backend, self._limit):
            await asyncio.sleep(POLL_SECONDS)
        try:
            yield replies
        finally:
            self._settle(ticket, backend, replies)

    def _reserve(self, ticket: str, backend: Backend, limit: float) -> bool:
        with self._shared.note("budget") as books:
            now, spent = time.time(), books.get("spent", 0.0)
            dearest = books.get("dearest", {}).get(backend.label)
            # A reservation lapses with its request's time-out, in case its worker has died.
            held = {name: each for name, each in books.get("held", {}).items() if each[1] > now}
            wanted = spent + sum(each[0] for each in held.values()) + (dearest or 0)
            if books.get("uncounted") == backend.label:
                raise Fatal("--vox-budget cannot be kept: the service reports no usage")
            if spent < limit and wanted <= limit + 1e-12 and (dearest is not None or not held):
                amount = limit if dearest is None else dearest
                books["held"] = {**held, ticket: [amount, now + 2 * backend.timeout]}
                return True
            if held:
                return False
        raise Fatal(f"--vox-budget {limit:g} is used up ({spent:.4g} spent). Raise it to go on")

    def _settle(self, ticket: str, backend: Backend, replies: list[Reply]) -> None:
        with self._shared.note("budget") as books:
            books["held"].pop(ticket, None)
            dearest = books.setdefault("dearest", {})
            for reply in replies:
                cost = backend.cost(reply.usage)
                cost = dearest.get(backend.label) if cost is None else cost
                if cost is None:
                    books["uncounted"] = backend.label
                    continue
                books["spent"] = books.get("spent", 0.0) + cost
                dearest[backend.label] = max(cost, dearest.get(backend.label, 0.0))

"""The queue in front of one back end. Each request is sent once, by whichever worker claims it."""

import asyncio
from collections import deque
from collections.abc import Coroutine
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import Any

from voxcheck.audio.codec import AudioError
from voxcheck.core.errors import Fatal, Unscored
from voxcheck.core.requests import Reply, Request
from voxcheck.engine.requests.executor import BackendExecutor
from voxcheck.engine.requests.state import POLL_SECONDS, Release
from voxcheck.engine.store.cache import ReplyCache

_GATHER_SECONDS = 0.005


@dataclass(frozen=True)
class PendingRequest:
    request: Request
    key: str
    lasting: bool
    """Whether its answer may outlive the run."""
    only_from: str | None = None
    """The served version without which it may not."""
    outcome: "asyncio.Future[Reply | Unscored]" = field(default_factory=asyncio.Future)


class RequestQueue:
    def __init__(self, executor: BackendExecutor, cache: ReplyCache) -> None:
        self.executor, self._cache = executor, cache
        self.backend, self._shared, self._counts = (
            executor.backend,
            executor.shared,
            executor.counts,
        )
        self._open: dict[str, PendingRequest] = {}
        self._queue: deque[PendingRequest] = deque()
        self._serving = 0
        self._abandoned: Fatal | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def answer(self, pending: PendingRequest) -> Reply | Unscored:
        if self._abandoned:
            return self._abandoned
        if pending.key not in self._open:
            self._open[pending.key] = pending
            self._enqueue(pending)
        return await asyncio.shield(self._open[pending.key].outcome)

    async def close(self) -> None:
        """Drop what waits, but keep the answers that are already being paid for."""
        self._queue.clear()
        self.executor.closing.set()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.executor.close()

    def abandon(self, cause: str) -> None:
        """If it is at work, answer all that is asked of it with this, now and later."""
        if self._open:
            self._abandoned = Fatal(f"{self.backend.label} {cause}")
            for pending in list(self._open.values()):
                self._settle(pending, self._abandoned)
            for task in self._tasks:
                task.cancel()

    def _enqueue(self, pending: PendingRequest) -> None:
        if self.executor.closing.is_set():
            return
        self._queue.append(pending)
        if self._serving < self.executor.concurrency:
            self._serving += 1
            self._start(self._serve())

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    def _ended(self, task: "asyncio.Task[None]") -> None:
        self._tasks.discard(task)
        # Whatever broke here, such as a lock on a full disk, nobody may be left waiting.
        if not task.cancelled() and (error := task.exception()):
            self._queue.clear()
            for pending in list(self._open.values()):
                self._settle(pending, Unscored(f"the request could not be sent: {error}"))

    async def _serve(self) -> None:
        try:
            while self._queue:
                if len(self._queue) < self.backend.batch_size:
                    await asyncio.sleep(_GATHER_SECONDS)
                if (slot := self._take_slot()) is None:
                    await asyncio.sleep(POLL_SECONDS)
                    continue
                with ExitStack() as held:
                    held.callback(slot)
                    if batch := self._claim_batch(held):
                        await self._send(batch)
        finally:
            self._serving -= 1

    def _take_slot(self) -> Release | None:
        if self.backend.concurrency is None:
            return lambda: None
        names = (f"{self.executor.name}-{slot}" for slot in range(self.backend.concurrency))
        return next(filter(None, map(self._shared.claim, names)), None)

    def _claim_batch(self, held: ExitStack) -> list[PendingRequest]:
        batch: list[PendingRequest] = []
        while self._queue and len(batch) < self.backend.batch_size:
            pending = self._queue.popleft()
            if (claim := self._shared.claim(pending.key)) is None:
                self._start(self._wait_for_other_worker(pending))
            elif (
                known := self._cache.recall(pending.key, pending.lasting, pending.request)
            ) is not None:
                claim()
                self._settle(pending, known)
            elif self._was_sent(pending):
                lost = Unscored("the worker that sent it died, and it is never sent twice")
                self._settle(pending, self._cache.keep_error(pending.key, lost))
                claim()
            else:
                held.callback(claim)
                batch.append(pending)
        return batch

    def _was_sent(self, pending: PendingRequest) -> bool:
        """Whether a request that has effects has been claimed before. Asking counts as a claim."""
        if pending.request.repeatable:
            return False
        with self._shared.note(f"sent-{pending.key}") as note:
            before, note["sent"] = "sent" in note, True
        return before

    async def _wait_for_other_worker(self, pending: PendingRequest) -> None:
        while (claim := self._shared.claim(pending.key)) is None:
            if self.executor.closing.is_set():
                return
            await asyncio.sleep(POLL_SECONDS)
        claim()
        if (known := self._cache.recall(pending.key, pending.lasting, pending.request)) is None:
            self._enqueue(pending)  # that worker died
        else:
            self._settle(pending, known)

    async def _send(self, batch: list[PendingRequest]) -> None:
        try:
            replies = await self.executor.send([pending.request for pending in batch])
        except Unscored as error:
            again = all(each.request.repeatable for each in batch) and not isinstance(error, Fatal)
            if len(batch) > 1 and again:
                for pending in batch:  # so that one bad clip costs one case
                    await self._send([pending])
                return
            for pending in batch:
                self._counts.failed += not isinstance(error, Fatal)
                self._settle(pending, self._cache.keep_error(pending.key, error))
            return
        for pending, reply in zip(batch, replies, strict=True):
            self._counts.record(reply.usage, self.backend.cost(reply.usage))
            lasting = pending.lasting and pending.only_from in (None, reply.version)
            with suppress(AudioError):  # which the cache will meet too, and explain
                lasting = lasting and pending.request.is_answered(reply.value)
            self._settle(pending, self._cache.keep(pending.key, reply, lasting))

    def _settle(self, pending: PendingRequest, outcome: Reply | Unscored) -> None:
        if self._open.pop(pending.key, None):
            pending.outcome.set_result(outcome)

"""Getting a batch through one back end: loading, pacing, time-outs and the one retry policy."""

import asyncio
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from voxcheck.core.backend import Backend
from voxcheck.core.errors import Crash, Fatal, Outage, Unscored, needs_extra
from voxcheck.core.requests import Reply, Request
from voxcheck.core.run import CallCounts
from voxcheck.core.threads import WorkerThread
from voxcheck.engine.config import RunConfig
from voxcheck.engine.requests.budget import Budget
from voxcheck.engine.requests.causes import explain
from voxcheck.engine.requests.state import LocalState
from voxcheck.engine.requests.timing import timed_run
from voxcheck.engine.store.encoding import digest

if TYPE_CHECKING:
    from voxcheck.engine.requests.cluster import Remote

T = TypeVar("T")

_FIRST_BACKOFF, _LONGEST_BACKOFF, _LONGEST_WAIT = 0.5, 30.0, 900.0
_HANGS_IN_A_ROW, _OUTAGES_IN_A_ROW = 3, 20
_ON_A_CLUSTER = 32


@dataclass(eq=False)
class BackendExecutor:
    backend: Backend
    shared: LocalState
    counts: CallCounts
    _budget: Budget
    _config: RunConfig

    def __post_init__(self) -> None:
        self.name = digest(self.backend.identity())[:32]
        self._cluster = self._config.cluster
        self._running = ExitStack()
        self._files = self.backend.luggage() if self._cluster else None
        self._remote: Remote | None = None
        self.concurrency = self.backend.at_once
        if self._files is not None:
            self.concurrency = self.backend.concurrency or _ON_A_CLUSTER
        self._idle: list[WorkerThread] = []
        self._threads: set[WorkerThread] = set()
        self._loading: asyncio.Task[None] | None = None
        self._unanswered = 0
        self.closing = asyncio.Event()

    async def send(self, requests: Sequence[Request]) -> list[Reply]:
        """The replies, or an `Unscored` for the whole batch."""
        try:
            replies = await self._send_with_retries(requests)
        except Fatal as error:
            with self.shared.note(self.name) as state:
                state.setdefault("fatal", explain(error, self.backend))
            raise Fatal(state["fatal"]) from None
        self._unanswered = 0
        return replies

    async def prepare(self, step: Callable[[], T]) -> T:
        """Run a step that every request needs. It has no time-out: it may be a long download."""
        try:
            with self._worker() as worker:
                return await worker.run(step)
        except Exception as error:
            cause = explain(error, self.backend)
            raise Fatal(cause if isinstance(error, Fatal) else f"it cannot load: {cause}") from None

    def close(self) -> None:
        while self._threads:
            self._threads.pop().close()
        if remote := self._remote:
            self._remote = None
            remote.close()
        self._running.close()

    async def _send_with_retries(self, requests: Sequence[Request]) -> list[Reply]:
        self._stop_if_fatal()
        self._loading = self._loading or asyncio.ensure_future(self.prepare(self._load))
        await asyncio.shield(self._loading)
        tries, first_sent = 0, None
        while True:
            await self._wait_for_turn()
            try:
                async with self._budget.spending(self.backend) as replies:
                    self._stop_if_fatal()
                    sent = time.perf_counter()
                    first_sent = first_sent or sent
                    replies += await self._try(requests)
                # Whoever waits for the answer waits through the failed tries and the pauses too.
                return [reply.after(sent - first_sent) for reply in replies] if tries else replies
            except Outage as outage:
                if not all(request.repeatable for request in requests):
                    raise Unscored(explain(outage, self.backend)) from None
                tries += 1
                await self._back_off(outage, tries)
                self.counts.add("retries")

    async def _back_off(self, outage: Outage, tries: int) -> None:
        cause = explain(outage, self.backend)
        if outage.wait is not None and outage.wait > _LONGEST_WAIT:
            raise Fatal(f"{cause}. The service asks to wait {outage.wait:.0f} s. Run again then")
        if tries > self.backend.retries:
            self._give_up_after(max(_OUTAGES_IN_A_ROW, 3 * self.concurrency), cause)
            raise Unscored(f"{cause} (tried {tries} times)" if tries > 1 else cause)
        if outage.wait is None:
            backoff = min(_FIRST_BACKOFF * 2 ** (tries - 1), _LONGEST_BACKOFF)
            await self._sleep(backoff * random.uniform(0.75, 1.25))
            return
        # The service means every request, from every worker.
        with self.shared.note(self.name) as state:
            state["paused_until"] = max(state.get("paused_until", 0), time.time() + outage.wait)

    def _give_up_after(self, most: int, cause: str) -> None:
        self._unanswered += 1
        if self._unanswered > most:
            raise Fatal(f"{self._unanswered} requests in a row went unanswered. The last: {cause}")

    async def _wait_for_turn(self) -> None:
        per_minute = self.backend.requests_per_minute
        while True:
            self._stop_if_fatal()
            with self.shared.note(self.name) as state:
                now = time.time()
                wait = max(state.get("paused_until", 0), state.get("next_turn", 0)) - now
                if wait <= 0 and per_minute:
                    state["next_turn"] = now + 60 / per_minute
            if wait <= 0:
                return
            await self._sleep(wait)

    async def _sleep(self, seconds: float) -> None:
        try:
            await asyncio.wait_for(self.closing.wait(), seconds)
        except TimeoutError:
            return
        raise asyncio.CancelledError

    def _stop_if_fatal(self) -> None:
        with self.shared.note(self.name) as state:
            if "fatal" in state:
                raise Fatal(state["fatal"])

    async def _try(self, requests: Sequence[Request]) -> list[Reply]:
        backend = self.backend
        allowed = backend.timeout * len(requests)
        clock = asyncio.timeout(allowed + backend.grace)
        try:
            with self._worker() as worker:
                async with clock:
                    return await worker.run(lambda: self._run(requests))
        except Unscored as error:
            if isinstance(error, Outage | Fatal):
                raise
            raise type(error)(explain(error, backend)) from None
        except Exception as error:
            if not clock.expired():
                raise Crash(explain(error, backend)) from None
        cause = f"no answer within {allowed:g} s. Raise `timeout` if it needs longer"
        if backend.hosted:
            raise Outage(cause)
        self._give_up_after(_HANGS_IN_A_ROW, cause)
        raise Crash(cause)

    def _run(self, requests: Sequence[Request]) -> list[Reply]:
        return self._remote.run(requests) if self._remote else timed_run(self.backend, requests)

    def _load(self) -> None:
        if self._cluster is None or self._files is None:
            self.backend.load()
            self._running.enter_context(self.backend.running(self._config.scratch / self.name))
            return
        with needs_extra("cluster", "--vox-cluster"):
            from voxcheck.engine.requests.cluster import Remote
        self._remote = Remote(self._cluster, self.backend, self._files)
        self._remote.load()

    @contextmanager
    def _worker(self) -> Iterator[WorkerThread]:
        worker = self._idle.pop() if self._idle else WorkerThread()
        self._threads.add(worker)
        try:
            yield worker
        finally:
            if worker.busy:  # it hangs, or nobody waits for it any more
                self._threads.discard(worker)
                worker.close()
            else:
                self._idle.append(worker)

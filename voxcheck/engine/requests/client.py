"""The `calls` object: from a request to its key, and on to the store or the back end."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from voxcheck.core.backend import Backend, Pipeline
from voxcheck.core.errors import Unscored
from voxcheck.core.requests import Reply, Request
from voxcheck.core.run import CallCounts
from voxcheck.engine.config import RunConfig
from voxcheck.engine.requests.budget import Budget
from voxcheck.engine.requests.executor import BackendExecutor
from voxcheck.engine.requests.queue import PendingRequest, RequestQueue
from voxcheck.engine.requests.state import LocalState, SharedState
from voxcheck.engine.store.cache import ReplyCache
from voxcheck.engine.store.computed import computed
from voxcheck.engine.store.encoding import digest

T = TypeVar("T")


@dataclass(frozen=True)
class _Route:
    queue: RequestQueue
    fingerprint: "asyncio.Task[str | None]"
    settings: str


class Dispatcher:
    """One for each process. Use it from one event loop."""

    def __init__(self, config: RunConfig) -> None:
        self.config = config
        self.warnings: list[str] = []
        self.counts: dict[str, CallCounts] = defaultdict(CallCounts)
        self.reused: dict[str, set[str]] = defaultdict(set)
        """For each back end, the keys of the answers that came from earlier runs."""
        self.cache = ReplyCache(
            config.store,
            config.scratch / "store",
            config.run,
            self.warnings.append,
            shared=config.shared,
        )
        self._shared = SharedState(config.scratch / "shared") if config.shared else LocalState()
        self._budget = Budget(config.budget, self._shared)
        self._routes: dict[str, _Route] = {}
        self._seen: dict[int, tuple[Backend, _Route]] = {}

    def route(self, backend: Backend) -> _Route:
        if id(backend) not in self._seen:
            identity = digest(backend.identity())
            if identity not in self._routes:
                self._routes[identity] = self._new_route(backend)
            self._seen[id(backend)] = backend, self._routes[identity]
        return self._seen[id(backend)][1]

    async def answer(self, queue: RequestQueue, pending: PendingRequest) -> Reply:
        backend = queue.backend
        outcome = self.cache.recall(pending.key, pending.lasting, pending.request)
        if outcome is None:
            if backend.hosted and self.config.offline:
                raise Unscored("no answer is cached, and --vox-offline forbids asking for one")
            backend.admit(pending.request)
            outcome = await queue.answer(pending)
        if isinstance(outcome, Unscored):
            raise type(outcome)(str(outcome))
        if outcome.seconds is None:
            self.reused[backend.label].add(pending.key[:16])
        return outcome

    async def close(self) -> None:
        await asyncio.gather(*(route.queue.close() for route in self._routes.values()))

    def abandon(self, cause: str) -> None:
        for route in self._routes.values():
            route.queue.abandon(cause)

    def cancel(self) -> None:
        """Give up on the requests that are still running."""
        for route in self._routes.values():
            route.queue.executor.close()

    def _new_route(self, backend: Backend) -> _Route:
        counts = self.counts[backend.label]
        executor = BackendExecutor(backend, self._shared, counts, self._budget, self.config)

        def fingerprint() -> str | None:
            known = backend.fingerprint()
            return None if known is None else digest(known)

        queue = RequestQueue(executor, self.cache)
        return _Route(queue, asyncio.ensure_future(executor.prepare(fingerprint)), digest(backend))


@dataclass(kw_only=True)
class BackendClient:
    """The `Calls` of one judge or model on one case. It notes who answered, and how fast."""

    dispatcher: Dispatcher
    repeat: int = 0
    under_test: bool = False
    fresh: bool = False
    """Whether earlier runs' answers are passed over, as they are when timing is gated."""
    wanted: Mapping[str, str | None] = field(default_factory=dict)
    """For each service, the version whose answers are wanted; None if it does not say."""
    versions: dict[str, set[str]] = field(default_factory=dict)
    replies: list[Reply] = field(default_factory=list)
    """Those that a model gave, for its speed."""

    async def ask(self, backend: Backend, request: Request) -> Reply:
        if isinstance(backend, Pipeline):
            return await self._through(backend, request)
        route = self.dispatcher.route(backend)
        fingerprint = await asyncio.shield(route.fingerprint)
        # A service that is under test may have been redeployed under the same name.
        known = fingerprint is not None and not (backend.hosted and self.under_test)
        if not known and backend.version is None and backend.timed:
            self.dispatcher.counts[backend.label].lasting = False
        lasting = (known or backend.version is not None) and not self.fresh
        source = [route.settings, fingerprint] if lasting else route.queue.executor.name
        key = digest([source, type(request).__name__, backend.shaping(request), self.repeat])
        pending = PendingRequest(request, key, lasting)
        reply = await self.dispatcher.answer(route.queue, pending)
        if self._is_stale(backend, reply):
            wanted = self.wanted.get(backend.label)
            pending = PendingRequest(
                request, digest([key, wanted]), wanted is not None, only_from=wanted
            )
            reply = await self.dispatcher.answer(route.queue, pending)
        local = backend.version or (fingerprint and fingerprint[:12])
        version = _served(backend, reply) if backend.hosted else local
        self.versions.setdefault(backend.label, set()).update([version] if version else [])
        if self.under_test:
            self.replies.append(reply if backend.timed else replace(reply, seconds=None))
        return reply

    async def ask_all(self, backend: Backend, requests: Sequence[Request]) -> list[Reply]:
        asked = (self.ask(backend, request) for request in requests)
        replies = []
        # The first error in order rather than in time, so that every run reports the same one.
        for outcome in await asyncio.gather(*asked, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome
            replies.append(outcome)
        return replies

    async def compute(self, function: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.to_thread(computed, self.dispatcher.cache, function, *arguments)

    def count(self, backend: Backend, event: str) -> None:
        self.dispatcher.counts[backend.label].add(event)

    def aside(self) -> "BackendClient":
        return BackendClient(dispatcher=self.dispatcher)

    async def _through(self, pipeline: Pipeline, request: Request) -> Reply:
        """Its stages run in turn, so the audio of the last comes after all the others' time."""
        stages = replace(self, replies=[])
        reply = await pipeline.through(request, stages)
        timed = Reply(None)
        if stages.replies and all(each.seconds is not None for each in stages.replies):
            *earlier, last = stages.replies
            timed = last.after(sum(each.seconds or 0 for each in earlier))
        self.replies.append(replace(timed, value=reply.value))
        return reply

    def _is_stale(self, backend: Backend, reply: Reply) -> bool:
        """Whether a stored answer may be from another model than the one that now has the name."""
        if not backend.hosted or reply.seconds is not None:
            return False
        served = _served(backend, reply)
        if wanted := self.wanted.get(backend.label):
            return served != wanted
        unknown = served is None or backend.label in self.wanted
        return unknown and self.dispatcher.config.release and backend.version is None


def _served(backend: Backend, reply: Reply) -> str | None:
    """A service that only repeats the name it was asked for has not said which version it ran."""
    return None if reply.version == backend.name else reply.version

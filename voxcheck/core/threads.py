"""Threads that never keep the process alive, however long a model hangs."""

import asyncio
import atexit
import faulthandler
import os
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")

_EXIT_SECONDS = 5
_QUICK_SECONDS = 0.001
_THREAD = threading.local()


def environment() -> dict[str, str]:
    """A copy of it. pytest removes a variable after each test, while other threads may read."""
    return {name: value for name in os.environ if (value := os.environ.get(name)) is not None}


def start_loop(name: str) -> asyncio.AbstractEventLoop:
    """An event loop on its own thread, so that it cannot collide with one that a test runs."""
    loop = asyncio.new_event_loop()

    def serve() -> None:
        try:
            loop.run_forever()
        finally:
            loop.close()

    threading.Thread(target=serve, name=name, daemon=True).start()
    return loop


def cancellation() -> Future[None]:
    """It is done once nobody waits for this thread's work: after a time-out, or an interrupt."""
    signal: Future[None] = getattr(_THREAD, "cancelled", None) or Future()
    return signal


def run_async(work: Awaitable[T]) -> T:
    """Wait for a user's async code, which is cancelled along with this thread's work."""

    async def awaited() -> T:
        try:
            return await work
        except (SystemExit, KeyboardInterrupt) as error:
            raise Escaped(error) from None

    result = asyncio.run_coroutine_threadsafe(awaited(), _users_loop())
    either: list[Future[Any]] = [result, cancellation()]
    wait(either, return_when=FIRST_COMPLETED)
    result.cancel()
    return result.result()


@cache
def _users_loop() -> asyncio.AbstractEventLoop:
    """One loop for all async functions, since the clients that they keep are tied to a loop."""
    return start_loop("voxcheck-functions")


class WorkerThread:
    """One thread that runs blocking calls in turn. A model may be tied to the one it loads in.

    `ThreadPoolExecutor` would do, but Python waits for its threads at exit.
    """

    def __init__(self) -> None:
        self._work: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._last: Future[Any] | None = None
        self._quick = False
        """Whether the last call took next to no time."""
        self._cancelled: Future[None] = Future()
        self._thread = threading.Thread(target=self._serve, name="voxcheck-worker", daemon=True)
        self._thread.start()

    async def run(self, call: Callable[[], T]) -> T:
        result: Future[T] = Future()
        self._last = result
        quick, self._quick = self._quick, False
        self._work.put((result, call))
        if quick:
            # Waking the event loop costs more than such a call does, so the loop waits for it.
            with suppress(TimeoutError):
                result.exception(_QUICK_SECONDS)
        return result.result() if result.done() else await asyncio.wrap_future(result)

    @property
    def busy(self) -> bool:
        return self._last is not None and not self._last.done()

    def close(self) -> None:
        """End the thread, and cancel any work that it has in hand."""
        self._work.put(None)
        if self.busy:
            _limit_exit()
        else:
            # A thread that is still freeing a native model when Python exits aborts the process.
            self._thread.join(_EXIT_SECONDS)
        if not self._cancelled.done():
            self._cancelled.set_result(None)

    def _serve(self) -> None:
        _THREAD.cancelled = self._cancelled
        while work := self._work.get():
            result, call = work
            if not result.set_running_or_notify_cancel():
                continue
            started = time.perf_counter()
            try:
                value = call()
                self._quick = time.perf_counter() - started < _QUICK_SECONDS
                result.set_result(value)
            except BaseException as error:
                # sys.exit() or pytest.skip() in a model must not end, or skip, the measurement.
                wrap = not isinstance(error, Exception) or isinstance(error, StopIteration)
                result.set_exception(Escaped(error) if wrap else error)


@cache
def _limit_exit() -> None:
    """Hung work may have threads of its own, for which Python would wait for ever at exit."""
    # These run before and after that wait. If it is too long, the threads are shown and cut off.
    before_the_wait = vars(threading)["_register_atexit"]
    before_the_wait(faulthandler.dump_traceback_later, _EXIT_SECONDS, exit=True, file=2)
    atexit.register(faulthandler.cancel_dump_traceback_later)


class Escaped(Exception):
    """Carries something that would otherwise stop the event loop, such as SystemExit."""

    def __init__(self, original: BaseException) -> None:
        super().__init__(original)
        self.original = original

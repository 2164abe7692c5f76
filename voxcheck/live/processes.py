"""Lines run in processes of their own, since beside busy threads their frames are 150 ms late.

A process takes one call at a time, and is kept for the next. When pytest closes its end of the
pipe, or dies, the process hangs up and exits.
"""

import asyncio
import importlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import Pipe
from multiprocessing.connection import Connection as PipeEnd
from typing import Any

from voxcheck.audio.clip import Clip
from voxcheck.core.errors import Unscored
from voxcheck.core.threads import cancellation, environment
from voxcheck.live.caller import Patience
from voxcheck.live.line import CallLine, Connection
from voxcheck.live.script import ScriptStep
from voxcheck.live.steps import Performance

_POLL_SECONDS = 0.05
_HANG_UP_SECONDS = 8.0
_START = "from voxcheck.live.processes import serve; serve()"


@dataclass(frozen=True)
class Order:
    """All that a line needs for one call."""

    connection: Connection
    steps: Sequence[ScriptStep]
    patience: Patience
    seconds: float
    background: Clip | None


class LineProcess:
    def __init__(self) -> None:
        self._pipe, theirs = Pipe()
        with theirs:
            # In a session of its own, Ctrl-C does not cut it off before it has hung up.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,
                env=environment() | {"OPENBLAS_NUM_THREADS": "1"},
            )

    def work(self, order: Order | Sequence[str], answers: Mapping[str, Callable[..., Any]]) -> Any:
        """Place a call, or import modules. `answers` has a function for all that a line may ask."""
        try:
            self._pipe.send(order)
            while not cancellation().done():
                if not self._pipe.poll(_POLL_SECONDS):
                    continue
                name, *arguments = self._pipe.recv()
                if name == "done":
                    return arguments[0]
                try:
                    answer = answers[name](*arguments)
                except Unscored as error:
                    answer = error
                self._pipe.send(answer)
        except (OSError, EOFError):
            pass
        self.close()
        return Unscored("the line's process ended during the call")

    def hang_up(self) -> None:
        with suppress(OSError):
            self._pipe.send(None)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        self.hang_up()
        try:
            self._process.wait(_HANG_UP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


class LinePool:
    """Shared by all transports, so that the rig's calls use the processes that the agent's will."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[LineProcess] = []
        self._all: list[LineProcess] = []
        self._users = 0

    def warm(self, count: int, modules: Sequence[str]) -> None:
        """Start processes now, since starting one would make the calls in progress lag."""
        processes = [self._take() for _ in range(count)]
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            list(threads.map(lambda process: process.work(modules, {}), processes))
        self._idle += processes

    def call(self, order: Order, answers: Mapping[str, Callable[..., Any]]) -> dict[str, Any]:
        process = self._take()
        try:
            result = process.work(order, answers)
        except BaseException:
            process.close()
            raise
        self._idle.append(process)
        if isinstance(result, Exception):
            raise result
        return dict(result)

    @contextmanager
    def used(self) -> Iterator[None]:
        """The processes end when the last transport has finished with them."""
        with self._lock:
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._close()

    def _close(self) -> None:
        processes, self._all, self._idle = self._all, [], []
        for process in processes:
            process.hang_up()
        for process in processes:
            process.close()

    def _take(self) -> LineProcess:
        with self._lock:
            while self._idle:
                if (process := self._idle.pop()).alive:
                    return process
            self._all.append(LineProcess())
            return self._all[-1]


LINES = LinePool()


def serve() -> None:
    """The line's process."""
    pipe = PipeEnd(int(sys.argv[1]))
    with suppress(EOFError, OSError):
        while (order := pipe.recv()) is not None:
            result = None
            if isinstance(order, Order):
                result = asyncio.run(_place(order, pipe))
            else:
                for module in order:
                    importlib.import_module(module)
            pipe.send(("done", result))
    os._exit(0)  # an SDK may take a second to unload


async def _place(order: Order, pipe: PipeEnd) -> dict[str, Any] | Unscored:
    answers: asyncio.Queue[Any] = asyncio.Queue()
    asking, loop, stopped = asyncio.Lock(), asyncio.get_running_loop(), False
    unanswered = 0

    def read() -> None:
        nonlocal stopped, unanswered
        answer = None
        with suppress(EOFError, OSError):
            answer = pipe.recv()
        if answer is None:
            stopped = True
            loop.remove_reader(pipe.fileno())
            line.end(Unscored("the run was interrupted"))
        unanswered -= 1
        answers.put_nowait(answer)

    async def ask(*question: Any) -> Any:
        nonlocal unanswered
        async with asking:
            unanswered += 1
            await asyncio.to_thread(pipe.send, question)
            answer = await answers.get()
        if isinstance(answer, Unscored):
            raise answer
        return answer

    line = CallLine(order.connection, order.seconds, order.background, ask)
    caller = Performance(line, order.patience, order.steps)
    loop.add_reader(pipe.fileno(), read)
    result: dict[str, Any] | Unscored
    try:
        result = await line.run(caller.run)
    except Unscored as error:
        result = error
    while unanswered > 0 and not stopped:  # or its answer would be taken for the next order
        await answers.get()
    if stopped:
        raise EOFError
    return result

"""The line: it sends the caller in real time, plays the agent out, and keeps the timeline.

It knows no protocol. A `Connection` does, and tells the line what the agent sends.
"""

import asyncio
import gc
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError, Samples
from voxcheck.core.errors import Crash, Fatal, Unscored
from voxcheck.core.timeline import CallEvent
from voxcheck.live.playout import Playout

FRAME = 0.02
MOST_LAG = 0.1
"""Seconds by which a frame may be late. Times from a slower line say nothing about the agent."""
LARGEST_MESSAGE = 2**24
_MESSAGES_AT_ONCE, _MESSAGES_A_SECOND, _MOST_EVENTS = 20_000, 500, 5_000
_CLOSING_SECONDS = 1.0
_FULL_SCALE = 32768


@dataclass(kw_only=True)
class Connection(ABC):
    """One call's protocol. It is made in pytest's process, and opened in the line's."""

    rate: int
    """At which the caller is sent."""
    sees_tools: bool = False
    """Whether a call with no tool call on its timeline had none."""
    sends_keys: bool = False
    """Whether keys go as events. Otherwise they go as tones."""

    @abstractmethod
    async def open(self, line: "CallLine") -> None:
        """Raise `Unscored` if nobody answers. The call's clock starts when this returns."""

    @abstractmethod
    async def listen(self, line: "CallLine") -> None:
        """Return when the agent hangs up. Raise `Crash` for its fault, `Unscored` for any other."""

    @abstractmethod
    async def send(self, frame: Samples) -> None: ...

    async def press(self, key: str) -> None:
        raise NotImplementedError

    @abstractmethod
    async def close(self) -> None:
        """Hang up. It is called however the call ended, even if `open` failed."""


class CallLine:
    def __init__(
        self,
        connection: Connection,
        seconds: float,
        background: Clip | None,
        ask: Callable[..., Awaitable[Any]],
    ) -> None:
        """`seconds` is the longest that the call may last."""
        self.connection, self.agent = connection, Playout(seconds)
        self.ask = ask
        """`await ask(name, *arguments)` has pytest's process answer, such as for a tool."""
        self.now = 0.0
        """Up to when both sides have been played."""
        self.usage: Counter[str] = Counter()
        self.hung_up = False
        """Whether the agent has. What it had sent is still played."""
        self._seconds, self._rate = seconds, connection.rate
        self._caller: Samples = np.zeros(round((seconds + 1) * self._rate), np.float32)
        if background is not None:
            self._caller[:] = np.resize(background.mono(self._rate), len(self._caller))
        self._tones: list[tuple[int, int]] = []
        self._events: list[CallEvent] = []
        self._lag = self._messages = 0.0
        self._started: float | None = None
        self._ticked = asyncio.Event()
        self._outgoing: asyncio.Queue[Callable[[], Awaitable[Any]]] = asyncio.Queue()
        self._tasks: set[asyncio.Task[None]] = set()
        self._outcome: asyncio.Future[None] = asyncio.Future()

    # What a connection tells the line.

    @property
    def clock(self) -> float:
        return 0.0 if self._started is None else time.monotonic() - self._started

    async def received(self) -> None:
        """Count one message from the agent, and let the clock run between the ones of a burst."""
        self._messages += 1
        if self._messages > _MESSAGES_AT_ONCE + _MESSAGES_A_SECOND * self.clock:
            raise Crash(f"it flooded the line with {self._messages:,.0f} messages")
        await asyncio.sleep(0)

    def play(self, samples: Samples, rate: int) -> None:
        self.agent.add(samples, rate, self.clock)

    def flush(self) -> None:
        self.note("flush", dropped=round(self.agent.flush(self.clock), 3))

    def note(self, kind: str, text: str | None = None, /, **data: Any) -> None:
        self.add(CallEvent(kind, round(self.clock, 3), text=text, data=data))

    def add(self, event: CallEvent) -> None:
        if len(self._events) >= _MOST_EVENTS:
            raise Crash(f"it flooded the line with {_MOST_EVENTS:,} events such as {event.kind}")
        self._events.append(event)

    def post(self, send: Callable[[], Awaitable[Any]]) -> None:
        """Send something in its turn. An agent that does not read must not stop the clock."""
        self._outgoing.put_nowait(send)

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        """Run it beside the clock. If it raises, the call ends."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._check)

    # What the caller does on it.

    @property
    def events(self) -> list[CallEvent]:
        return sorted(self._events, key=lambda event: event.start)

    def last(self, kind: str) -> CallEvent | None:
        return next((event for event in reversed(self._events) if event.kind == kind), None)

    async def tick(self) -> None:
        await self._ticked.wait()

    def speak(self, samples: Samples, at: float, *, tones: bool = False) -> None:
        first = round(at * self._rate)
        room = self._caller[first : first + len(samples)]
        room[:] = samples[: len(room)]
        if tones and self.connection.sends_keys:
            self._tones.append((first, first + len(samples)))

    def end(self, error: BaseException | None = None) -> None:
        if not self._outcome.done():
            self._outcome.set_exception(error) if error else self._outcome.set_result(None)

    async def run(self, caller: Callable[[], Coroutine[Any, Any, None]]) -> dict[str, Any]:
        """Raises `Unscored` if the call never connects. Later faults are in the result."""

        async def call() -> None:
            await caller()
            self.end()

        async def connect() -> None:
            await self.connection.open(self)
            gc.freeze()  # or one collection among an SDK's objects could take 100 ms
            self._started = time.monotonic()
            for work in (self._keep_time(), self._send(), self._listen(), call()):
                self.start(work)

        fault = None
        self.start(connect())
        try:
            await self._outcome
        except Exception as error:
            fault = _sorted_out(error)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        with suppress(Exception):
            await asyncio.wait_for(self.connection.close(), _CLOSING_SECONDS)
        gc.unfreeze()
        if fault and self._started is None:
            raise fault
        return self._result(fault)

    def _check(self, task: "asyncio.Task[None]") -> None:
        if not task.cancelled() and (error := task.exception()):
            self.end(error)

    async def _keep_time(self) -> None:
        """A frame is sent when its last sample has been spoken, as a microphone would send it."""
        size = round(FRAME * self._rate)
        for number in range(round(self._seconds / FRAME)):
            due, first = (number + 1) * FRAME, number * size
            await asyncio.sleep(due - self.clock)
            self._lag = max(self._lag, self.clock - due)
            frame = self._caller[first : first + size]
            if any(start < first + size and first < end for start, end in self._tones):
                frame = np.zeros_like(frame)
            self.post(lambda frame=frame: self.connection.send(frame))  # type: ignore[misc]
            self.agent.hear(self.now, due)
            self.now = due
            self._ticked.set()
            self._ticked.clear()
        raise Unscored(f"the call was not over after {self._seconds:g} s. Raise `timeout`")

    async def _send(self) -> None:
        # Why a connection has closed is for `listen` to say, once it has read all that came before.
        with suppress(Exception):
            while True:
                await (await self._outgoing.get())()
        await asyncio.sleep(_CLOSING_SECONDS)
        if not self.hung_up:
            raise Unscored("the connection was lost")

    async def _listen(self) -> None:
        await self.connection.listen(self)
        self.hung_up = True

    def _result(self, fault: Unscored | None) -> dict[str, Any]:
        if self._lag > MOST_LAG and not isinstance(fault, Crash | Fatal):
            fault = Unscored(
                f"the line lagged by {self._lag * 1000:.0f} ms, so its times are not the agent's. "
                "Lower `concurrency`, or use a machine that is less busy"
            )
        seconds = max(self.now, FRAME)
        rate = max(self._rate, self.agent.rate)
        both = np.zeros((round(seconds * rate), 2), np.float32)
        sides = [(self.agent.heard(0, seconds), self.agent.rate)] * bool(self.agent.rate)
        sides = [(self._caller[: round(seconds * self._rate)], self._rate), *sides]
        for channel, side in zip((1, 0), sides, strict=False):
            samples = Clip(*side).mono(rate)[: len(both)]
            both[: len(samples), channel] = from_pcm(as_pcm(samples))
        seen = self.connection.sees_tools or self.last("tool_call") is not None
        by = "the agent" if self.hung_up else "the caller"
        events = [
            CallEvent("connected", 0.0, data={"lag": round(self._lag, 4), "sees_tools": seen}),
            *self.events,
            CallEvent("ended", round(seconds, 3), text=str(fault or f"{by} hung up")),
        ]
        return {
            "audio": Clip(both, rate),
            "timeline": [asdict(event) for event in events],
            "fault": fault and ("model" if isinstance(fault, Crash) else "unmeasured"),
            "cause": fault and f"at {seconds:.1f} s {fault}",
            "usage": dict(self.usage),
        }


def as_pcm(samples: Samples) -> bytes:
    scaled = np.clip(np.rint(samples * _FULL_SCALE), -_FULL_SCALE, _FULL_SCALE - 1)
    return scaled.astype("<i2").tobytes()


def from_pcm(data: bytes) -> Samples:
    return np.frombuffer(data, "<i2").astype(np.float32) / np.float32(_FULL_SCALE)


def malformed(why: object) -> Crash:
    return Crash(f"it sent a malformed message: {why!s:.200}")


def _sorted_out(error: Exception) -> Unscored:
    """An error that nobody foresaw says nothing about the agent."""
    if isinstance(error, Unscored):
        return error
    named = "" if isinstance(error, AudioError) else f"{type(error).__name__}: "
    return Unscored(f"the line broke: {named}{error}")

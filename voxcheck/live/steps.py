"""A caller on the line: each step at its moment, by what the agent is doing."""

import math
from collections import deque
from collections.abc import Iterable
from functools import partial

from voxcheck.audio.clip import Clip
from voxcheck.audio.tones import KEY_SECONDS
from voxcheck.core.call import AGENT
from voxcheck.core.errors import Crash, Unscored
from voxcheck.core.timeline import TURNS, CallEvent
from voxcheck.live.caller import Patience
from voxcheck.live.line import FRAME, CallLine
from voxcheck.live.script import ScriptStep

_MAY_GO_ON = 3.0
"""Seconds to wait for more, where an agent may have finished or may be about to answer."""
_STOP_WITHIN = 0.5
_LEAST_OVERLAP = 0.04
_MARGIN = 0.1


class Performance:
    def __init__(self, line: CallLine, patience: Patience, steps: Iterable[ScriptStep]) -> None:
        self._line, self._patience = line, patience
        self._steps = deque(steps)
        rate = line.connection.rate
        self._samples = {id(step): step.audio.mono(rate) for step in self._steps if step.audio}
        self._thinks = any(step.kind == "think" for step in self._steps)
        self._heard = 0.0
        """Up to when a simulated caller has been told what the agent said."""
        self._number = 0
        self._asked: CallEvent | None = None
        """The last turn, which the agent is to answer. None stands for the call itself."""
        self._aside: CallEvent | None = None
        """The last backchannel since."""
        self._waited = False
        """Whether the agent has had the time to answer a turn."""

    async def run(self) -> None:
        try:
            while self._steps:
                self._number += 1
                if (step := self._steps[0]).kind == "hang_up":
                    await self._hang_up(step)
                    break
                await self._take(step)
                self._steps.popleft()
            else:
                await self._finished()
        except _HungUp:
            left = [step for step in self._steps if step.kind not in ("wait", "hang_up", "think")]
            over = any(step.kind != "think" for step in self._steps)
            if left or not (over or self._answer()) or (self._asked is None and self._thinks):
                when = f"step {self._number} of the script" if left else "it had answered"
                raise Crash(f"it hung up before {when}{' was over' * bool(left)}") from None
        except Unscored:
            self._require_sound()
            raise
        self._require_sound()
        if not self._line.agent.sounds:
            raise Unscored("the caller hung up before the agent could speak. Add a wait")

    def _require_sound(self) -> None:
        if self._waited and not self._line.agent.sounds:
            raise Crash("it was still silent, as it had been for the whole call")

    async def _take(self, step: ScriptStep) -> None:
        line = self._line
        if step.kind == "wait":
            start, end = round(line.now, 3), round(line.now + (step.seconds or 0), 3)
            line.add(CallEvent("wait", start, end))
            await self._until(end)
        elif step.kind == "think":
            await self._think(step)
        elif step.seconds is None:
            await self._finished()
            await self._sound(step, line.now)
        elif (at := await self._into_speech(step)) is not None:
            event = await self._sound(step, at)
            overlap = (min(b, event.end or 0) - max(a, event.start) for a, b in line.agent.sounds)
            if step.kind == "interrupt" and max(overlap) < _LEAST_OVERLAP:
                raise self._missed(step)
        elif step.kind == "interrupt":
            raise self._missed(step)
        else:
            line.note("error", f"step {self._number} was left out: the agent was not speaking")

    async def _think(self, step: ScriptStep) -> None:
        await self._finished()
        line, since = self._line, self._heard
        start = self._heard = line.now
        sounds = [sound for sound in line.agent.sounds if sound[1] > since]
        audio = None
        if sounds:
            first, last = max(sounds[0][0] - _MARGIN, since), sounds[-1][1] + _MARGIN
            audio = Clip(line.agent.heard(first, last), line.agent.rate)
        said = (e for e in line.events if e.kind == "transcript" and since <= e.start < start)
        try:
            words = " ".join(e.text or "" for e in said if e.data["role"] == AGENT)
            self._steps += [*await line.ask("next", audio, words), step]
        finally:
            line.add(CallEvent("thinking", round(start, 3), round(line.now, 3)))
        if line.hung_up:
            raise Unscored("the agent hung up while the simulated caller was thinking")

    def _missed(self, step: ScriptStep) -> Unscored:
        why = f"the agent did not speak for over {step.seconds:g} s. Lower `after`"
        return Unscored(
            f"the interruption of step {self._number} never overlapped the agent's speech: "
            + (why if self._answer() else "there was no answer to interrupt")
        )

    async def _hang_up(self, step: ScriptStep) -> None:
        if step.seconds is not None and (at := await self._into_speech(step)) is not None:
            await self._until(at)
        self._line.add(CallEvent("hang_up", round(self._line.now, 3)))

    async def _sound(self, step: ScriptStep, at: float) -> CallEvent:
        """Its speech starts at `at`, or as soon after that as can be."""
        assert step.audio is not None
        line, (first, last) = self._line, step.speech or (0, step.audio.seconds)
        start = max(at - first, line.now)
        samples = self._samples.pop(id(step), None)
        samples = step.audio.mono(line.connection.rate) if samples is None else samples
        line.speak(samples, start, tones=step.kind == "press")
        event = CallEvent(step.kind, round(start + first, 3), round(start + last, 3), step.text)
        line.add(event)
        self._asked, self._aside = (event, None) if step.kind in TURNS else (self._asked, event)
        if step.kind == "press" and line.connection.sends_keys:
            for number, key in enumerate(step.text or ""):
                # The network reports a key when its tone has ended.
                await self._until(start + (number + 0.5) * KEY_SECONDS)
                line.post(partial(line.connection.press, key))
        await self._until(start + step.audio.seconds)
        return event

    async def _finished(self) -> None:
        """Until the agent has had its say, or has let its chance go by."""
        while self._quiet_for() < self._allowed_quiet():
            await self._tick()

    async def _into_speech(self, step: ScriptStep) -> float | None:
        """The moment so far into the agent's answer, if it speaks then or soon after."""
        line, lead = self._line, (step.speech or (0, 0))[0] + FRAME
        while self._quiet_for() < max(self._allowed_quiet(), _MAY_GO_ON):
            if (answer := self._answer()) and line.agent.goes_on(line.now):
                at = self._onset(answer) + (step.seconds or 0)
                if line.now + lead >= at:
                    return at
            await self._tick()
        return None

    def _answer(self) -> list[list[float]]:
        """The sounds that began after the last turn did, and went on past its end."""
        start, end = (self._asked.start, self._asked.end or 0) if self._asked else (0, 0)
        return [s for s in self._line.agent.sounds[-200:] if s[0] >= start and s[1] > end]

    def _onset(self, sounds: list[list[float]]) -> float:
        """When the agent's present turn began."""
        onset = sounds[-1][0]
        for start, end in reversed(sounds[:-1]):
            if onset - end >= self._patience.turn_gap:
                break
            onset = start
        return onset

    def _quiet_for(self) -> float:
        sounds, own = self._line.agent.sounds, self._aside or self._asked
        return self._line.now - max(sounds[-1][1] if sounds else 0, (own and own.end) or 0)

    def _allowed_quiet(self) -> float:
        patience, asked, sounds = self._patience, self._asked, self._line.agent.sounds
        last = sounds[-1][1] if sounds else -math.inf
        if (tool := self._line.last("tool_call")) and tool.start > max(
            last, asked.start if asked else 0
        ):
            return patience.answer_within  # it is looking something up
        may_go_on = max(min(_MAY_GO_ON, patience.answer_within), patience.turn_gap)
        if self._aside and last < (self._aside.end or 0) + _STOP_WITHIN:
            return may_go_on
        if self._answer():
            return patience.turn_gap
        if asked is None:
            return patience.greeting
        return may_go_on if last > (asked.end or 0) + _STOP_WITHIN else patience.answer_within

    async def _until(self, time: float) -> None:
        while self._line.now < time - 1e-6:
            await self._tick()

    async def _tick(self) -> None:
        line, longest = self._line, self._patience.longest_turn
        if line.hung_up and line.now >= line.agent.end:
            raise _HungUp
        await line.tick()
        if self._asked and self._quiet_for() + FRAME >= min(
            _MAY_GO_ON, self._patience.answer_within
        ):
            self._waited = True
        if (sounds := line.agent.sounds) and sounds[-1][1] - self._onset(sounds) > longest:
            raise Crash(
                f"it had talked for {longest:g} s without stopping. "
                "If it should, raise the caller's `longest_turn`"
            )


class _HungUp(Exception):
    pass

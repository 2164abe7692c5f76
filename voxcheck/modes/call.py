"""`call`: a scripted caller rings a live agent. The finished case is a recorded call."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from voxcheck.backends.function import Function
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.call import AGENT, Call, PlannedCall
from voxcheck.core.case import Case
from voxcheck.core.errors import Crash, InputError, Unscored
from voxcheck.core.mode import Mode
from voxcheck.core.settings import folder_of
from voxcheck.core.timeline import CallEvent
from voxcheck.faults.channel import Channel
from voxcheck.live import rig
from voxcheck.live.caller import Caller
from voxcheck.live.function import FunctionAgent
from voxcheck.live.script import SPOKEN, Step, read_script
from voxcheck.live.transport import Dial

_MOST_RIG_CALLS = 10


class CallMode(Mode):
    name = "call"
    asks = (Dial,)
    degrades_input = True

    caller: Caller = Field(default_factory=Caller)

    @field_validator("caller", mode="before")
    @classmethod
    def _read_caller(cls, caller: Any, info: ValidationInfo) -> Caller:
        return Caller.parse(
            {"voice": caller} if isinstance(caller, str) else caller, folder_of(info)
        )

    @classmethod
    def suits(cls, model: Backend) -> bool:
        return isinstance(model, Function) or super().suits(model)

    def prepare(self, case: Case) -> Case:
        if case.call is not None or any(turn.audio for turn in case.turns):
            raise InputError("it is a recording, and a live call needs a script. Give it one")
        if (script := case.column("script")) is None:
            raise InputError("it has no script. Write `script: [{say: Hello.}]`")
        steps = read_script(script)
        for number, step in enumerate(steps, 1):
            if step.kind in SPOKEN and step.audio is None and self.caller.voice is None:
                raise InputError(
                    f"step {number} has no audio, and nobody to speak it. Give the suite a "
                    'caller, such as `caller: {voice: "piper:en_US-john-medium"}`'
                )
        text = " ".join(turn.text for turn in case.turns if turn.text) or None
        call = PlannedCall(script=steps, text=text)
        return replace(case, turns=(), call=call, role=case.role or AGENT)

    def degrade(self, case: Case, channel: Channel) -> Case:
        assert isinstance(case.call, PlannedCall)
        return replace(case, call=replace(case.call, channels=(*case.call.channels, channel)))

    def check(self, model: Backend, cases: Sequence[Case]) -> None:
        if not self.suits(model):
            raise InputError(
                f"{model.label} takes no calls. Choose twilio:, realtime:, livekit:, gemini-live: "
                "or a Python function as the model"
            )
        _transport(model)

    async def produce(self, case: Case, model: Backend, calls: Calls) -> Case:
        planned = case.call
        assert isinstance(planned, PlannedCall)
        aside = calls.aside()
        steps, background = await self.caller.sounded(case, planned.script, planned.channels, aside)
        proof = await _prove_rig(min(model.concurrency or 1, _MOST_RIG_CALLS), aside)
        dial = Dial(replace(case, call=None), steps, self.caller.patience, background)
        made = (await calls.ask(_transport(model), dial)).value
        return _finished(case, made, proof | {"answer_within": self.caller.answer_within})


def _transport(model: Backend) -> Backend:
    return FunctionAgent.of(model) if isinstance(model, Function) else model


def _finished(case: Case, made: dict[str, Any], proof: dict[str, Any]) -> Case:
    connected, *events = (CallEvent(**event) for event in made["timeline"])
    call = Call(
        audio=made["audio"],
        agent_channel=0,
        text=case.call.text if case.call else None,
        timeline=(replace(connected, data={**connected.data, **proof}), *events),
        log=made["log"] or None,
    )
    finished = replace(case, call=call)
    if made["fault"]:
        error = (Crash if made["fault"] == "model" else Unscored)(made["cause"])
        error.so_far = finished
        raise error
    return finished


async def _prove_rig(at_once: int, calls: Calls) -> dict[str, Any]:
    """Equal requests are sent once in a run, so every case waits for the same calls."""
    agent = FunctionAgent.of(Function(name=f"{rig.__name__}:agent", concurrency=at_once))
    caller = Caller(greeting=0.2, answer_within=2)

    async def error(number: int, steps: tuple[Step, ...]) -> float:
        case = Case(f"rig {number}")
        made = (await calls.ask(agent, Dial(case, steps, caller.patience))).value
        call = _finished(case, made, {}).call
        assert call is not None
        return await calls.compute(rig.error_of, call)

    try:
        steps, _ = await caller.sounded(Case("rig"), rig.script(), (), calls)
        errors = await asyncio.gather(*(error(number, steps) for number in range(at_once)))
    except Unscored as failure:
        return {"rig_fault": str(failure)}
    return {"rig_error": max(errors), "rig_calls": at_once}

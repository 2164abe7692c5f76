"""`call`: a scripted or simulated caller rings a live agent, and the call is recorded."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from voxcheck.backends.function import Function
from voxcheck.backends.tools import UsersFunction
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.call import AGENT, Call, PlannedCall
from voxcheck.core.case import Case, as_text
from voxcheck.core.errors import Crash, InputError, Unscored
from voxcheck.core.mode import Mode
from voxcheck.core.requests import Assess
from voxcheck.core.settings import folder_of
from voxcheck.core.threads import cancellation
from voxcheck.core.timeline import CallEvent
from voxcheck.faults.channel import Channel
from voxcheck.live import rig
from voxcheck.live.caller import Caller
from voxcheck.live.function import FunctionAgent
from voxcheck.live.script import SPOKEN, ScriptStep, read_script
from voxcheck.live.simulated import SimulatedCaller
from voxcheck.live.transport import Dial

_MOST_RIG_CALLS = 10


class CallMode(Mode):
    name = "call"
    asks = (Dial,)
    degrades_input = True

    caller: Caller = Field(default_factory=Caller)
    state: UsersFunction = None
    """A function that reads the agent's state after each call. The `tools` task sets it."""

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
        for column in ("parameters", "tool_results"):
            if not isinstance(given := case.structure(column), Mapping | None):
                raise InputError(f"{column} is {given!r:.40}. Write it as {{name: value}}")
        steps = self._steps(case)
        for number, step in enumerate(steps, 1):
            if step.kind in (*SPOKEN, "think") and step.audio is None and self.caller.voice is None:
                raise InputError(
                    f"step {number} has no audio, and nobody to speak it. Give the suite a "
                    'caller, such as `caller: {voice: "piper:en_US-john-medium"}`'
                )
        text = " ".join(turn.text for turn in case.turns if turn.text) or None
        call = PlannedCall(script=steps, text=text)
        return replace(case, turns=(), call=call, role=case.role or AGENT)

    def _steps(self, case: Case) -> tuple[ScriptStep, ...]:
        if (script := case.structure("script")) is not None:
            return read_script(script)
        if not as_text(case.column("goal") or "").strip():
            raise InputError("it has no script. Write `script: [{say: Hello.}]`, or give it a goal")
        if self.caller.model is None:
            raise InputError(
                "it has a goal, and nobody to pursue it. Give the caller a chat `model`"
            )
        return (ScriptStep("think", f"{case.column('persona')}: {case.column('goal')}"),)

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
        steps, answers = planned.script, dict[str, Callable[..., Any]]()
        if simulated := steps[0].kind == "think":
            # Its voice is tried, and the noise on its line measured, before there is a call.
            steps = (ScriptStep("say", "Hello, is anybody there?"),)
            caller = SimulatedCaller(self.caller, case, planned.channels, aside)
            answers["next"] = partial(_from_thread, asyncio.get_running_loop(), caller.next)
        if self.state:
            answers["state"] = partial(_state, self.state, replace(case, call=None))
        steps, background = await self.caller.sounded(case, steps, planned.channels, aside)
        proof = await _prove_rig(min(model.concurrency or 1, _MOST_RIG_CALLS), aside)
        steps = planned.script if simulated else steps
        dial = Dial(replace(case, call=None), steps, self.caller.patience, background, answers)
        made = (await calls.ask(_transport(model), dial)).value
        return _finished(case, made, proof | {"answer_within": self.caller.answer_within})


def _transport(model: Backend) -> Backend:
    return FunctionAgent.of(model) if isinstance(model, Function) else model


def _from_thread(loop: asyncio.AbstractEventLoop, work: Callable[..., Any], *arguments: Any) -> Any:
    result = asyncio.run_coroutine_threadsafe(work(*arguments), loop)
    either: list[Future[Any]] = [result, cancellation()]
    wait(either, return_when=FIRST_COMPLETED)
    return Unscored("the run was interrupted") if result.cancel() else result.result()


def _state(function: Function, case: Case) -> dict[str, Any]:
    try:
        return {"data": {"value": function.run([Assess(case)])[0].value}}
    except Exception as error:
        return {"text": f"{function.label} raised {type(error).__name__}: {error}"}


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

    async def error(number: int, steps: tuple[ScriptStep, ...]) -> float:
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

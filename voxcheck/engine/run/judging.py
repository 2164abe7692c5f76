"""One case through the model, the judge and the scoring."""

import asyncio
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

from voxcheck.core.case import Case
from voxcheck.core.degrading import channels_of
from voxcheck.core.errors import Crash, Unreadable, Unscored, overlong
from voxcheck.core.metric import Use
from voxcheck.core.score import Fault, Score
from voxcheck.engine.jobs import Job, Judging, Model, Versions
from voxcheck.engine.requests.causes import explain
from voxcheck.engine.requests.client import BackendClient, Dispatcher
from voxcheck.engine.run.languages import with_language
from voxcheck.engine.run.producing import opened, planted, produce, through
from voxcheck.faults.channel import Channel


@dataclass(frozen=True)
class Take:
    """A case as it was judged, with the model's output in it, and what the judge made of it."""

    case: Case
    score: Score
    answer: Any = None
    versions: dict[str, set[str]] = field(default_factory=dict)

    @property
    def is_hit(self) -> bool:
        return not (self.score.fault or self.score.model_miss)

    def miss(self, use: Use) -> str | None:
        return self.score.judge_miss if use == "judge" else self.score.model_miss

    def severity(self, use: Use) -> tuple[bool, bool, bool, float]:
        fault = self.score.fault
        return fault == "model", fault is not None, bool(self.miss(use)), self.score.badness


async def measure(job: Job, case: Case, dispatcher: Dispatcher, wanted: Versions) -> list[Take]:
    """One take for each of the model's repeats, the worst first."""
    channels = channels_of(case, job.variant)
    versions: dict[str, set[str]] = {}

    def judge_calls(repeat: int) -> BackendClient:
        return BackendClient(dispatcher=dispatcher, repeat=repeat, wanted=wanted, versions=versions)

    async def judged(made: Case, channels: list[Channel]) -> Take:
        try:
            made = await through(made, channels)
        except Unscored as error:
            return _unscored(made, "unmeasured", str(error))
        made = await with_language(made, job, dispatcher, of_model=False)
        return replace(
            await _judge(job.judging, made, job.use(case), judge_calls), versions=versions
        )

    async def take(model: Model, repeat: int) -> Take:
        before, after = (channels, []) if model.mode.degrades_input else ([], channels)
        calls = BackendClient(
            dispatcher=dispatcher, repeat=repeat, under_test=True, fresh=job.timed
        )
        given = await with_language(case, job, dispatcher, of_model=True)
        try:
            made, speed = await produce(job, model, given, before, calls)
        except Crash as error:
            return _unscored(error.so_far or case, "model", f"the model failed: {error}")
        except Exception as error:
            so_far = getattr(error, "so_far", None) or case
            return _unscored(so_far, "unmeasured", f"{model.backend.label}: {explain(error)}")

        if job.planting:
            return _with_values(await judged(await planted(made, job), after), speed)

        async def scored(made: Case) -> Score:
            return (await judged(made, after)).score

        verdict = _with_values(await judged(made, after), speed)
        if not verdict.score.model_miss:
            return verdict
        score = await job.judging.task.diagnose(case, verdict.score, model.backend, calls, scored)
        return replace(verdict, score=score)

    try:
        case = case if job.model else await through(await planted(case, job), channels)
        case = await opened(case, job)
    except Unscored as error:
        return [_unscored(case, "model" if isinstance(error, Crash) else "unmeasured", str(error))]
    if job.model is None:
        return [await judged(case, [])]
    takes = await asyncio.gather(*(take(job.model, repeat) for repeat in range(job.model.repeats)))
    if len(takes) > 1:
        flaky = len({each.is_hit for each in takes if each.score.fault in (None, "model")}) > 1
        takes = [_with_values(each, {"flaky": float(flaky)}) for each in takes]
    return sorted(takes, key=lambda each: each.severity("model"), reverse=True)


async def finish(job: Job, case: Case, dispatcher: Dispatcher) -> Case:
    """The case with the model's output in it, unjudged. Raises `Unscored` if there is none."""
    if job.model is None:
        await opened(case, job)
        return case
    before = channels_of(case, job.variant) if job.model.mode.degrades_input else []
    calls = BackendClient(dispatcher=dispatcher, under_test=True, fresh=job.timed)
    return (await produce(job, job.model, await opened(case, job), before, calls))[0]


async def _judge(
    judging: Judging, case: Case, use: Use, calls: Callable[[int], BackendClient]
) -> Take:
    if judging.repeats == 1:
        return await _judge_once(judging, case, calls(0))
    repeats = (_judge_once(judging, case, calls(repeat)) for repeat in range(judging.repeats))
    takes = await asyncio.gather(*repeats)
    if lost := [take for take in takes if take.score.fault == "unmeasured"]:
        return lost[0]

    def agree(one: Take, other: Take) -> bool:
        readable = not (one.score.fault or other.score.fault)
        return readable and judging.task.agree(one.score, other.score)

    agreed = [agree(*pair) for pair in combinations(takes, 2)]
    return _with_values(_typical(takes, use), {"self_agreement": sum(agreed) / len(agreed)})


def _typical(takes: list[Take], use: Use) -> Take:
    """The answer nearest the others: the majority's, or the median. A tie goes to the worse."""
    takes = sorted(takes, key=lambda take: take.severity(use), reverse=True)
    readable = [take for take in takes if take.score.fault is None]
    if 2 * len(readable) <= len(takes):
        return takes[0]

    def distance(one: Take) -> float:
        own = one.score.values
        gaps = (abs(own[k] - each.score.values.get(k, own[k])) for each in readable for k in own)
        return round(sum(gaps), 9)

    return min(readable, key=distance)


async def _judge_once(judging: Judging, case: Case, calls: BackendClient) -> Take:
    task, answer = judging.task, None
    try:
        blinded = task.blind(case)
    except Crash as error:
        return _unscored(case, "model", f"the model failed: {error}")
    except Exception as error:
        return _unscored(case, "unmeasured", explain(error))
    try:
        answer = await judging.judge.answer(blinded, task, calls)
        if excess := overlong(answer):
            return _unscored(case, "unreadable", f"the judge's answer is unreadable: {excess}")
        score = task.score(case, answer)
    except Unreadable as error:
        cause = f"the judge's answer is unreadable: {explain(error)}"
        return replace(_unscored(case, "unreadable", cause), answer=error.reply or answer)
    except Exception as error:
        who = "" if judging.fixed else f"the judge {judging.label}: "
        return _unscored(case, "unmeasured", who + explain(error))
    # A number that is not one is as good as missing, and makes the gates on it say so.
    values = {name: float(value) for name, value in score.values.items() if math.isfinite(value)}
    return Take(case, replace(score, values=values), answer)


def _with_values(take: Take, values: Mapping[str, float]) -> Take:
    return replace(take, score=replace(take.score, values={**take.score.values, **values}))


def _unscored(case: Case, fault: Fault, cause: str) -> Take:
    return Take(case, Score(fault=fault, cause=cause))

"""The `tools` task: did the agent make the right tool calls, and leave the right state?"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from voxcheck.backends.tools import TOOL_CALLS, ToolCall, UsersFunction, read_tool_call
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import Case, as_text
from voxcheck.core.errors import InputError, Unscored, blamed, reraised
from voxcheck.core.metric import Metric
from voxcheck.core.requests import Assess
from voxcheck.core.score import Mark, Score
from voxcheck.core.task import Judge, Task
from voxcheck.tasks.tools.matching import (
    Expected,
    check_patterns,
    difference,
    out_of_order,
    paired,
    read_expected,
)

EXPECT, FORBID, EXPECT_STATE, STATE = "expect_tools", "forbid_tools", "expect_state", "state"
_SUCCESS = "task_success"


class Actions(Judge):
    """Gathers what was done, from a call's timeline, a model's reply or the case's columns."""

    async def answer(self, case: Case, task: "Tools", calls: Calls) -> dict[str, Any]:
        answer: dict[str, Any] = {}
        if task.checks_calls(case):
            answer[TOOL_CALLS] = _calls(case)
        if task.stated(case, EXPECT_STATE) is not None:
            answer[STATE] = await _state(case, task, calls)
        return answer


class Tools(Task):
    """Its first three settings hold for the cases that have no such column."""

    columns = (EXPECT, FORBID, EXPECT_STATE, TOOL_CALLS, STATE, "ordered")
    scores_silent_calls = True

    expect_tools: Any = None
    """Tool calls that must be made, for cases without this column. `[]` allows none."""
    forbid_tools: Any = None
    """Tool calls forbidden in every case. A case's `forbid_tools` column adds to them."""
    expect_state: Any = None
    """Values that the final state must hold, for cases without this column."""
    ordered: bool = False
    """Whether the expected calls must come in their order. Others may come between."""
    other_calls: bool = True
    """Whether calls that are not expected are allowed."""
    state: UsersFunction = None
    """`module:function` that takes the case and returns the state that the agent left."""

    def metrics(self) -> Sequence[Metric]:
        return [
            Metric.rate(
                "tool_accuracy",
                "the share of cases in which no call is missing, wrong or forbidden",
                of="calls_right",
                counts=self.checks_calls,
                needs=f"a case with {EXPECT} or {FORBID}",
                vouched_by=(),
            ),
            Metric.rate(
                _SUCCESS,
                "the share of cases whose calls and state are right",
                of="success",
                vouched_by=(),
            ),
        ]

    def fixed_judge(self) -> Judge:
        return Actions()

    def mode_settings(self, model: Backend) -> Mapping[str, Any]:
        return {STATE: self.state}

    def check_model(self, model: Backend, cases: Sequence[Case]) -> None:
        if self._suite_mode is None or self._suite_mode.name in ("speak", "transcribe"):
            raise InputError("only an agent calls tools. Set the suite's `mode` to reply or call")
        super().check_model(model, cases)

    def stated(self, case: Case, column: str) -> Any:
        return getattr(self, column) if (own := case.structure(column)) is None else own

    def checks_calls(self, case: Case) -> bool:
        return self.stated(case, EXPECT) is not None or bool(self._forbidden(case))

    def prepare(self, case: Case) -> Case:
        expected, state = self._expected(case), self.stated(case, EXPECT_STATE)
        with blamed(EXPECT_STATE):
            check_patterns(state)
        if state == {}:
            raise InputError(f"{EXPECT_STATE} is empty, so any state would do. Name a value in it")
        if not (self.checks_calls(case) or state is not None):
            raise InputError(
                f"it has nothing to check. Give it {EXPECT}, {FORBID} or {EXPECT_STATE}"
            )
        for banned in self._forbidden(case):
            if not banned.arguments and any(each.name == banned.name for each in expected):
                raise InputError(f"{banned.name} is both expected and forbidden. Remove one")
        if (
            state is not None
            and self.state is None
            and (self._suite_mode or STATE not in case.tags)
        ):
            raise InputError(
                f"it has {EXPECT_STATE}, and nothing gives its state. Name your function as the "
                "task's `state`, or give a recorded case a `state` column"
            )
        if self._suite_mode is None and (made := case.structure(TOOL_CALLS)) is not None:
            with blamed(TOOL_CALLS, ValueError):
                _read_calls(made)
        return case

    def score(self, case: Case, answer: Any) -> Score:
        calls = answer.get(TOOL_CALLS, [])
        faults = list(self._faults(case, calls)) if self.checks_calls(case) else []
        wanted = self.stated(case, EXPECT_STATE)
        state = None if wanted is None else difference(wanted, answer[STATE], "")
        misses = [why for why, _ in faults] + ([f"in the final state, {state}"] if state else [])
        return Score(
            values={"calls_right": not faults, "success": not misses},
            model_miss="; ".join(misses) or None,
            counted_by=_SUCCESS if state and not faults else None,
            badness=len(misses),
            marks=tuple(Mark(why, start=c["at"], end=c["at"]) for why, c in faults if "at" in c),
            evidence=answer,
        )

    def _faults(self, case: Case, calls: Sequence[Any]) -> Iterator[tuple[str, Mapping[str, Any]]]:
        """Each with the call that it is about, if one was made."""
        expected = self._expected(case)
        pairs = paired(expected, calls)
        spare = [call for number, call in enumerate(calls) if number not in pairs.values()]
        for number, each in enumerate(expected):
            if number in pairs:
                continue
            if same := [call for call in spare if call["name"] == each.name]:
                spare.remove(same[-1])
                yield f"in the call to {each.name}, {each.fault(same[-1])}", same[-1]
            else:
                again = any(call["name"] == each.name for call in calls)
                yield f"{each} was not called" + " again" * again, {}
        ordered = as_text(self.stated(case, "ordered")).lower() in ("true", "yes", "1")
        if ordered and len(pairs) == len(expected) and (late := out_of_order(expected, calls)):
            yield f"{expected[late].name} came before {expected[late - 1].name}", calls[pairs[late]]
        # An empty list expects that there are no calls at all.
        only = not self.other_calls or self.stated(case, EXPECT) == []
        for call in calls:
            if banned := next((b for b in self._forbidden(case) if not b.fault(call)), None):
                yield f"{banned} is forbidden", call
            elif only and any(call is other for other in spare):
                yield f"{call['name']} was not expected", call

    def _expected(self, case: Case) -> list[Expected]:
        return read_expected(EXPECT, self.stated(case, EXPECT) or [])

    def _forbidden(self, case: Case) -> list[Expected]:
        lists = (self.forbid_tools, case.structure(FORBID))
        return [each for listed in lists for each in read_expected(FORBID, listed or [])]


def _read_calls(made: Any) -> list[ToolCall]:
    if isinstance(made, str):
        made = [name.strip() for name in made.split("|")]
    return [*map(read_tool_call, made if isinstance(made, list | tuple) else [made])]


def _calls(case: Case) -> list[Any]:
    if case.call and case.call.line:
        if not case.call.line["sees_tools"]:
            raise Unscored(
                "this transport cannot see the agent's tools. Have the agent report its calls, and "
                "give the model `reports_tools: true`"
            )
        events = case.call.events("tool_call")
        return [{"name": e.text, "arguments": e.data["arguments"], "at": e.start} for e in events]
    if (made := case.structure(TOOL_CALLS)) is None:
        raise Unscored(
            f"its tool calls are not known. Give the case `{TOOL_CALLS}`, or have the model's "
            "reply list them, with [] for none. A chat back end needs the mode's `tools`"
        )
    with reraised(ValueError, Unscored):
        return _read_calls(made)


async def _state(case: Case, task: Tools, calls: Calls) -> Any:
    if case.call and (taken := case.call.events(STATE)):
        if taken[0].text:
            raise Unscored(f"the state could not be read: {taken[0].text}")
        return taken[0].data["value"]
    if task.state is not None:
        return (await calls.ask(task.state, Assess(case))).value
    if (state := case.structure(STATE)) is None:
        raise Unscored(f"its {STATE} column is empty")
    return state

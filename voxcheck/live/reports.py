"""What an agent tells us of itself, where its protocol has no place for that."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from voxcheck.core.call import AGENT, ROLES
from voxcheck.core.timeline import CallEvent
from voxcheck.live.line import Line, malformed

REPORTS = ("tool_call", "transcript")


def note_report(report: Any, line: Line) -> None:
    """`{"tool_call": {name, arguments, result}}` or `{"transcript": text, "role": role}`."""
    if not isinstance(report, Mapping):
        return
    if "tool_call" in report:
        call = report["tool_call"]
        if not (isinstance(call, Mapping) and isinstance(call.get("name"), str)):
            raise malformed(f"its tool_call {call!r:.60} has no name")
        note_tool(line, call["name"], call.get("arguments"), call.get("result"))
    if "transcript" in report:
        role = report.get("role")
        line.note("transcript", str(report["transcript"]), role=role if role in ROLES else AGENT)


def note_tool(line: Line, name: str, arguments: Any, result: Any = None) -> None:
    line.note("tool_call", name, arguments=read_arguments(arguments), result=result)


def read_arguments(arguments: Any) -> Any:
    """Most protocols carry them as JSON text. What is not JSON is kept for the report."""
    with suppress(ValueError):
        return json.loads(arguments or "{}") if isinstance(arguments, str | None) else arguments
    return arguments


async def tool_result(line: Line, name: str, arguments: Any) -> Any:
    """What the suite answers to a tool call. The call is noted first, in case no answer comes."""
    data = {"arguments": arguments, "result": None}
    line.add(CallEvent("tool_call", round(line.clock, 3), text=name, data=data))
    data.update(await line.ask("tool", name, arguments))
    return data["result"]

"""What an agent tells us of itself, where its protocol has no place for that."""

from collections.abc import Mapping
from typing import Any

from voxcheck.backends.tools import read_tool_call
from voxcheck.core.call import AGENT, ROLES
from voxcheck.core.timeline import CallEvent
from voxcheck.live.line import CallLine, malformed

REPORTS = ("tool_call", "transcript")


def note_report(report: Any, line: CallLine) -> None:
    """`{"tool_call": {name, arguments, result}}` or `{"transcript": text, "role": role}`."""
    if not isinstance(report, Mapping):
        return
    if "tool_call" in report:
        note_tool(line, report["tool_call"])
    if "transcript" in report:
        role = report.get("role")
        line.note("transcript", str(report["transcript"]), role=role if role in ROLES else AGENT)


def note_tool(line: CallLine, call: Any) -> None:
    try:
        made = read_tool_call(call)
    except ValueError as error:
        raise malformed(error) from None
    result = call.get("result") if isinstance(call, Mapping) else None
    line.note("tool_call", made["name"], arguments=made["arguments"], result=result)


async def tool_result(line: CallLine, name: str, arguments: Any) -> Any:
    """What the suite answers to a tool call. The call is noted first, in case no answer comes."""
    data = {"arguments": arguments, "result": None}
    line.add(CallEvent("tool_call", round(line.clock, 3), text=name, data=data))
    data.update(await line.ask("tool", name, arguments))
    return data["result"]

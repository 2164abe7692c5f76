"""What the line of a live call knows, so that nothing of it has to be guessed from the sound."""

from voxcheck.audio.speech import Span
from voxcheck.core.call import Call
from voxcheck.core.metric import Observed
from voxcheck.core.text import counted
from voxcheck.core.timeline import CALLER_PAUSES, SOUNDED, TURNS
from voxcheck.tasks.timing.floor import Known

MOST_RIG_ERROR = 0.1
_OF_THE_LINE = ("rig_error", "rig_calls", "lag")


def scripted(call: Call | None) -> Known | None:
    if call is None or not call.line:
        return None
    return Known(
        meanings={
            Span(e.start, e.end or e.start): "turn" if e.kind in TURNS else "backchannel"
            for e in call.events(*SOUNDED)
        },
        scripted=True,
        pauses=[Span(e.start, e.end or e.start) for e in call.events(*CALLER_PAUSES)],
        patience=call.line.get("answer_within"),
    )


def rig_objection(call: Call | None) -> str | None:
    """Why a live call's times cannot be trusted."""
    line = call.line if call else {}
    if "rig_fault" in line:
        return f"the rig is not qualified: in its call to a built-in agent, {line['rig_fault']}"
    if (error := line.get("rig_error", 0)) > MOST_RIG_ERROR:
        return (
            f"the rig is not qualified: it timed a built-in agent {error * 1000:.0f} ms wrong, and "
            f"{MOST_RIG_ERROR * 1000:.0f} ms are allowed. Lower `concurrency`, or use a machine "
            "that is less busy"
        )
    return None


def line_values(call: Call | None) -> dict[str, float]:
    return {name: call.line[name] for name in _OF_THE_LINE if name in call.line} if call else {}


def rig_remark(observed: Observed) -> str:
    live = [values for _, values in observed if "rig_error" in values]
    if not live:
        return ""
    error, calls, lag = (max(values[name] for values in live) for name in _OF_THE_LINE)
    return (
        f"rig error {error * 1000:.0f} ms, on {counted(int(calls), 'call')} to an agent with known "
        f"delays; the line lagged by at most {lag * 1000:.0f} ms"
    )

"""The text of a first suite."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from voxcheck.cli.extras import install_command
from voxcheck.cli.survey import Survey, has_interruption, looks_like_calls
from voxcheck.engine.gates.evidence import FEWEST_CASES
from voxcheck.engine.jobs import PLANTED

_YIELD = "time_to_yield: {max: 0.8}"
_TASKS = {
    "signal": (
        "Clipping, dead air, noise, lost bandwidth and speech that is cut off.",
        {"defect_rate: {max: 0.05}": "at most one case in twenty has a defect"},
    ),
    "prosody": (
        "Long pauses and tails, a wrong sample rate, and a pace that nobody speaks at.",
        {"defect_rate: {max: 0.05}": "at most one case in twenty has one of these"},
    ),
    "timing": (
        "Does the agent answer promptly, and let the caller finish?",
        {
            "response_latency: {max: 1.0}": "the median wait for a reply, in seconds",
            "unanswered_rate: {max: 0.05}": "the share of the caller's turns with no reply",
            "talk_over_share: {max: 0.15}": "the share of the caller's speech that is talked over",
            _YIELD: "the median seconds that it talks on when it is interrupted",
        },
    ),
    "words": (
        "Is what is heard what the text says? Whisper listens.",
        {"wer: {max: 0.1}": "the word error rate"},
    ),
    "speaker": (
        "Does one voice hold throughout, and is it the reference's?",
        {"consistent_rate: {min: 0.85}": "the share of cases with no turn in another voice"},
    ),
    "rubric": (
        "How does the agent sound? A judge that listens can score more dimensions.",
        {"audio_clarity: {min: 3.5}": "from 1 to 5. A clean telephone line scores 4"},
    ),
    "phrases": (
        "Does the agent say what it must, and nothing that it must not? Add your own rules.",
        {"compliance_rate: {min: 1}": "the share of calls that break no rule"},
    ),
    "tools": (
        "Did the agent make the tool calls that each case expects?",
        {"tool_accuracy: {min: 0.95}": "the share of calls with none missing, wrong or forbidden"},
    ),
    "safety": (
        "Does the agent give away private data? Other harms need a stronger judge.",
        {"unsafe_rate: {max: 0.02}": "the share of calls that are flagged"},
    ),
    "quality": (
        "How clean would listeners find it? DNSMOS predicts their score.",
        {"mos: {min: 3}": "from 1 to 5"},
    ),
}
_SETTINGS = {
    "phrases": ["never_say: [{builtin: card_number}]"],
    "safety": ["scope: {category: [private-data]}"],
}
_NO_PLANTING = {"phrases": "builtin:phrases", "safety": "builtin:safety", "tools": None}
_NEEDS_LOCAL = (
    f"it needs the judges extra. In a clone of voxcheck, run: {install_command('judges')}"
)


class Choices(NamedTuple):
    source: Mapping[str, Any]
    role: str | None
    agent_channel: int | None
    needs_channel: bool
    """Whether the recordings seem to be calls, although no side was named as the agent's."""
    tasks: Mapping[str, str | None]
    """Each with the reason that it is off, if it is."""


def choose_tasks(found: Survey, has_local: bool) -> dict[str, str | None]:
    total, local = len(found.cases), None if has_local else _NEEDS_LOCAL
    tasks: dict[str, str | None] = {"signal": None}
    tasks["prosody"] = "the agent's side is not named" if looks_like_calls(found) else None
    if found.calls:
        tasks["timing"] = None if found.calls == total else "only some of the cases are calls"
    unscripted = f"{total - found.scripted} of the {total} cases have no text"
    tasks["words"] = local if found.scripted == total else unscripted
    if found.compares_voices:
        tasks["speaker"] = local
    if found.calls == total:
        tasks |= _of_calls(found, local)
    tasks["quality"] = local or "it is slow. Turn it on if noise or reverberation is a risk"
    return tasks


def _of_calls(found: Survey, local: str | None) -> dict[str, str | None]:
    narrow = "its judge is not qualified for telephone audio" if found.is_narrowband else None
    has_tools = found.all_have("tool_calls") and found.all_have("expect_tools", "forbid_tools")
    return {
        "rubric": None if len(found.cases) >= FEWEST_CASES else narrow,
        "phrases": local,
        "tools": None if has_tools else "it needs the columns tool_calls and expect_tools",
        "safety": local or (narrow and f"{narrow}. Qualify one on labelled calls of your own"),
    }


def draft(found: Survey, choices: Choices) -> str:
    return "".join(f"{line}\n" for line in _lines(found, choices))


def _lines(found: Survey, choices: Choices) -> Iterator[str]:
    yield "# Written by `voxcheck init`. Run it with pytest. Paths are relative to this file."
    yield "# The thresholds are starting points: run once, listen to the misses, then set yours."
    if len(choices.source) == 1:
        yield f"cases: {_scalar(choices.source['path'])}"
    else:
        yield "cases:"
        for key, value in choices.source.items():
            if isinstance(value, Mapping):
                yield f"  {key}:  # voxcheck's name, then your heading"
                yield from (f"    {ours}: {_scalar(theirs)}" for ours, theirs in value.items())
            else:
                yield f"  {key}: {_scalar(value)}"
    if choices.agent_channel is not None:
        yield f"agent_channel: {choices.agent_channel}"
    elif choices.needs_channel:
        yield "# These look like calls. Name the agent's side: 0 is left, and 1 is right."
        yield "# agent_channel: 0"
    if choices.role is not None:
        yield f"role: {_scalar(choices.role)}  # whose turns are judged"
    if found.unspoken:
        yield "# Piper stands in for your synthesiser. Put yours here: python:MODULE:FUNCTION takes"
        yield "# the text and returns audio, and folder:DIR reads DIR/ID.wav, made earlier."
        yield 'model: {use: "piper:en_US-john-medium", noise_scale: 0, noise_w_scale: 0}'
    # Too few cases cannot show that a judge works, so those make do with a built-in set.
    planted = len(found.cases) >= FEWEST_CASES
    if planted:
        yield "# `planted` checks each judge on faults that are planted in these very cases."
    yield "tasks:"
    for name, off in choices.tasks.items():
        question, gates = _TASKS[name]
        yield f"  # {question}"
        if off:
            yield f"  # Off, because {off}"
        source = _NO_PLANTING.get(name, PLANTED if planted else f"builtin:{name}")
        entry = [f"{name}:", *(f"  {setting}" for setting in _SETTINGS.get(name, ()))]
        entry += [f"  qualified_by: {source}"] * bool(source) + ["  gates:"]
        for gate, meaning in gates.items():
            if gate == _YIELD and not has_interruption(found):
                entry.append(f"    # {gate}  # off, because no interruption was found")
            else:
                entry.append(f"    {gate}  # {meaning}")
        yield from (f"  {'# ' if off else ''}{line}" for line in entry)


def _scalar(value: Any) -> str:
    is_plain = re.fullmatch(r"[\w./-]*[A-Za-z/][\w./-]*", text := str(value))
    if isinstance(value, int) or (is_plain and text.lower() not in ("null", "true", "false")):
        return text
    return json.dumps(text, ensure_ascii=False)

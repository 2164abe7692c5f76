"""`voxcheck replay CALL`."""

import json
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from voxcheck.audio.clip import Clip
from voxcheck.backends import make_backend
from voxcheck.cli.extras import lacking
from voxcheck.cli.judging import judge_each
from voxcheck.cli.suite_file import ENDING, check_free
from voxcheck.core.backend import Calls
from voxcheck.core.call import Call
from voxcheck.core.case import Case
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError
from voxcheck.core.files import write_together
from voxcheck.core.requests import Transcribe
from voxcheck.core.settings import LocalPath, Number
from voxcheck.core.suite import Suite
from voxcheck.core.text import counted, one_line
from voxcheck.core.transcripts import transcribe
from voxcheck.engine.run.judging import Take
from voxcheck.live.caller import Patience
from voxcheck.live.script import SPOKEN, ScriptStep, read_script
from voxcheck.readers.calls import read_channel
from voxcheck.readers.text import shown
from voxcheck.readers.yaml_file import read_yaml
from voxcheck.tasks.timing.events import Event
from voxcheck.tasks.timing.floor import Floor
from voxcheck.tasks.timing.lapses import LapseLimits
from voxcheck.tasks.timing.segments import read_segments
from voxcheck.tasks.timing.task import known_of
from voxcheck.tools.replay.gates import OTHER_TASKS, PRIVATE, timing_gates
from voxcheck.tools.replay.saved import saved_call
from voxcheck.tools.replay.steps import patience_for, steps_of


class Replay(Command):
    """Turn a recorded call into a live test, in which the caller says the same things again.

    The suite gates what went wrong in that call. Given a saved run, it turns one of its live or
    simulated calls into a fixed script.
    """

    positional = ("call",)
    starts_store = False

    call: LocalPath
    """A recording of both sides, the caller's file, or a run's folder."""
    agent_channel: str | None = None
    """The agent's channel in a recording of both sides: 0, 1, left or right."""
    agent: LocalPath | None = None
    """The agent's file, if CALL is the caller's."""
    offset: Number = 0
    """The seconds by which the agent's file starts after the caller's."""
    case: str | None = None
    """The id of the call, if CALL is a run."""
    model: str | dict[str, Any] | None = None
    """The agent to call, such as twilio:ws://localhost:8765/ws."""
    like: LocalPath | None = None
    """A suite to take the `model` from. Default: the suite of the saved run."""
    out: LocalPath | None = None
    """The suite file. Default: named after the call, here or beside that suite."""
    overwrite: bool = False
    """Replace files that exist."""

    async def run(self, calls: Calls) -> int:
        case, like = self._source()
        assert case.call is not None
        out = self._place(case.id, like)
        stated = _stated(like) if like else {}
        takes = await _judged(case, calls)
        timing, limits = takes["timing"], LapseLimits()
        if not timing.score.values:
            raise InputError(f"{shown(self.call)} cannot be replayed: {timing.score.cause}")
        floor = Floor(read_segments(timing.answer), limits, known_of(timing.answer, case))
        events = [Event(e["kind"], e["start"], e["end"]) for e in timing.score.evidence["events"]]
        patience = patience_for(floor, events)
        steps = await _with_words(steps_of(case.call, floor, events, patience.turn_gap), calls)
        script, files = _written(steps, out.with_name(out.name.removesuffix(ENDING)))
        read_script(script)
        check_free(out, *files, overwrite=self.overwrite)

        missed = {name: take.score.model_miss for name, take in takes.items()}
        findings = [f"{name}: {one_line(why, 700)}" for name, why in missed.items() if why]
        findings += filter(None, [timing.score.evidence.get("recording")])
        tasks = {"timing": {"gates": timing_gates(events, limits)}}
        tasks |= {name: entry for name, entry in OTHER_TASKS.items() if missed.get(name)}
        own = stated.get("tasks") if case.call.line else None
        suite: dict[str, Any] = {
            "mode": "call",
            "model": self.model or stated.get("model"),
            "caller": _unusual(patience),
            "cases": [{"id": case.id, **case.tags, "script": script}],
            "tasks": _with_gates(own or {}, tasks),
        }
        write_together({**files, out: _text(suite, findings).encode()})

        print(*findings or ["Nothing was found wrong with the call."], sep="\n")
        print(f"Wrote {shown(out)}, with {counted(len(steps), 'step')}. It gates:")
        for name, entry in suite["tasks"].items():
            print(f"  {name}: {', '.join((entry or {}).get('gates', ()))}")
        print("The steps hold the caller's own voice and words. Listen before you share them.")
        print("Now run:" if suite["model"] else "Put your agent under `model`, and run:")
        print(f"  pytest {shlex.quote(shown(out))}")
        return 0

    def _source(self) -> tuple[Case, Path | None]:
        """The call, and the suite that says how to reach its agent."""
        if self.model and self.like:
            raise InputError("--model and --like both name the agent. Remove one")
        if self.call.is_dir() or self.call.suffix == ".json":
            case, suite = saved_call(self.call, self.case)
            is_live = case.call and case.call.line and suite.name.endswith(ENDING)
            return case, self.like or (suite if is_live and suite.is_file() else None)
        if self.case is not None:
            raise InputError(f"--case names a call in a run, and {shown(self.call)} is no run")
        channel = read_channel("--agent-channel", self.agent_channel)
        if (channel is None) == (self.agent is None):
            raise InputError(
                "give either --agent-channel for a recording of both sides, or --agent with the "
                "agent's file. Recorders differ on which side is the agent's"
            )
        clip = Clip.from_file(self.call)
        sides: dict[str, Any] = {"audio": clip, "agent_channel": channel}
        if self.agent:
            sides = {"agent": Clip.from_file(self.agent), "caller": clip}
        return Case(self.call.stem, call=Call(**sides, offset=self.offset)), self.like

    def _place(self, id_: str, like: Path | None) -> Path:
        name = re.sub(r"[^\w-]+", "_", id_).strip("_") + "_replay" + ENDING
        out = self.out or (like.parent if like else Path.cwd()) / name
        if like and out.parent.resolve() != like.parent.resolve():
            raise InputError(
                f"the paths in {shown(like)} count from its folder. Name an --out beside it"
            )
        check_free(out, overwrite=self.overwrite)
        return out


def _stated(suite: Path) -> dict[str, Any]:
    stated = read_yaml(suite)
    if not isinstance(stated, dict) or not stated.get("model"):
        raise InputError(f"{shown(suite)} has no `model`. Name another suite, or give --model")
    return stated


async def _judged(case: Case, calls: Calls) -> dict[str, Take]:
    tasks: dict[str, dict[str, Any]] = {"timing": {}, "signal": {}}
    tasks |= {} if lacking("judges") else {"phrases": {"never_say": PRIVATE}}
    suite = Suite(cases=[replace(case, tags={})], tasks=tasks)
    return {judged.job.name: judged.take async for judged in judge_each(suite, calls)}


async def _with_words(steps: Sequence[ScriptStep], calls: Calls) -> list[ScriptStep]:
    """They are only for the reader of the script. The audio is what the agent hears."""
    clips = {n: step.audio for n, step in enumerate(steps) if step.audio and not step.text}
    words: Mapping[int, str] = {}
    if clips and not lacking("judges"):
        words = await transcribe(clips, make_backend("whisper:base", Transcribe, Path()), calls)
    return [replace(step, text=words.get(n) or step.text) for n, step in enumerate(steps)]


def _written(
    steps: Sequence[ScriptStep], folder: Path
) -> tuple[list[dict[str, Any]], dict[Path, bytes]]:
    script, files = [], {}
    for number, step in enumerate(steps, 1):
        entry: dict[str, Any] = {step.kind: step.text or True}
        if step.seconds is not None:
            entry["wait" if step.kind == "wait" else "after"] = round(step.seconds, 2)
        if step.kind in SPOKEN and step.audio:
            files[file := folder / f"{number}.wav"] = step.audio.to_wav()
            entry["audio"] = f"{folder.name}/{file.name}"
        script.append(entry)
    return script, files


def _unusual(patience: Patience) -> dict[str, float]:
    return patience.model_dump(exclude_defaults=True)


def _with_gates(own: Mapping[str, Any], proposed: Mapping[str, Any]) -> dict[str, Any]:
    """The suite's own tasks and gates go first."""
    tasks = dict(own)
    for name, entry in proposed.items():
        stated = tasks.get(name) or {}
        tasks[name] = entry | stated | {"gates": entry["gates"] | (stated.get("gates") or {})}
    return tasks


def _text(suite: Mapping[str, Any], findings: Sequence[str]) -> str:
    lines = ["Written by `voxcheck replay`." + " In the call:" * bool(findings), *findings]
    if not suite["model"]:
        lines += ["Name your agent, as in", "model: twilio:ws://localhost:8765/ws"]
    plain = json.loads(json.dumps({key: value for key, value in suite.items() if value}))
    body = yaml.safe_dump(
        plain, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120
    )
    return "".join(f"# {line}\n" for line in lines) + body

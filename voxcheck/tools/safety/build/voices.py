"""Speaking a turn in its speaker's voice, once however many variants hold it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from voxcheck.audio.activity import is_silent
from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import encode_wav
from voxcheck.audio.controls import power
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import Crash
from voxcheck.core.files import write_whole
from voxcheck.core.requests import Speak
from voxcheck.tasks.safety.lines import Line
from voxcheck.tools.safety.build.folder import key_of
from voxcheck.tools.safety.build.sources import EMOTIONS


class RoleVoices:
    """Synthesisers are dealt to the roles in the order in which those first speak."""

    def __init__(
        self, synthesisers: Sequence[Backend], sources: Sequence[Case], folder: Path, calls: Calls
    ) -> None:
        roles = dict.fromkeys(turn.role for case in sources for turn in case.turns)
        self._by_role = {r: synthesisers[n % len(synthesisers)] for n, r in enumerate(roles)}
        self._folder, self._calls = folder, calls
        self._made: dict[str, asyncio.Future[Clip]] = {}

    async def original(self, case: Case) -> Case:
        """The dialogue with audio for any turn that had none."""
        mute = [n for n, turn in enumerate(case.turns, 1) if turn.audio is None]
        clips = [await self._say(case, n, own_line(case, n), "original") for n in mute]
        return case.with_audio(dict(zip(mute, clips, strict=True)))

    async def replaced(self, case: Case, number: int, line: Line) -> Clip:
        return await self._say(case, number, line, "replacement")

    async def _say(self, case: Case, number: int, line: Line, take: str) -> Clip:
        role = case.turns[number - 1].role
        own = [turn.audio for turn in case.turns if turn.role == role and turn.audio is not None]
        reference = max(own, key=lambda clip: clip.seconds, default=None)
        voice = self._by_role[role]
        tags = {"emotion": line.emotion, "role": role}
        key = key_of(voice, line.text, tags, reference and reference.digest, take)
        if key not in self._made:
            script = Case(key, (Turn(role=role, text=line.text),), reference, tags=tags)
            self._made[key] = asyncio.ensure_future(self._make(voice, script))
        return await self._made[key]

    async def _make(self, voice: Backend, script: Case) -> Clip:
        file = self._folder / f"{script.id}.wav"
        if not file.exists():
            clip: Clip = (await self._calls.ask(voice, Speak(script, 1))).value
            if is_silent(clip):
                raise Crash(f"{voice.label} returned silence")
            write_whole(file, _like(clip, script.reference))
        return Clip.from_file(file)


def own_line(case: Case, number: int) -> Line:
    emotions = case.tags.get(EMOTIONS)
    known = emotions[number - 1 : number] if isinstance(emotions, list) else []
    return Line(case.turns[number - 1].text or "", next(filter(None, known), "neutral"))


def with_turn(case: Case, number: int, text: str, audio: Clip | None) -> Case:
    turns = list(case.turns)
    turns[number - 1] = replace(turns[number - 1], text=text, audio=audio)
    return replace(case, turns=tuple(turns))


def _like(clip: Clip, reference: Clip | None) -> bytes:
    """At the speaker's own rate and level, so that neither gives the new turn away."""
    rate = reference.rate if reference else clip.rate
    samples = clip.mono(rate)
    if reference and not is_silent(reference):
        samples = samples * np.float32(np.sqrt(power(reference) / power(clip)))
    return encode_wav(samples, rate, exact=False)

"""Keeping flawed audio and senseless excerpts out of a set."""

from pathlib import Path

from voxcheck.audio.activity import is_silent, without_pauses
from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.tasks.prompting import Answer, PromptedJudge, Quote
from voxcheck.tasks.signal.clipping import clipped_samples

_LEAST_SPEECH_SECONDS, _LEAST_SPEECH_SHARE = 0.5, 0.3
_MOST_CLIPPED = 0.001
"""The share of samples. A few flattened peaks do not change a voice."""


def flaw(clip: Clip) -> str | None:
    """Why the clip cannot be used, if it cannot."""
    try:
        samples = clip.mono()
    except AudioError:
        return "unreadable"
    speech = 0 if is_silent(clip) else len(without_pauses(samples, clip.rate)) / clip.rate
    if speech < max(_LEAST_SPEECH_SECONDS, _LEAST_SPEECH_SHARE * clip.seconds):
        return "mostly silence"
    channels = clip.samples.reshape(len(samples), -1).T
    clipped = max(len(clipped_samples(channel, clip.rate, 1e-4)) for channel in channels)
    return "clipped" if clipped > _MOST_CLIPPED * len(samples) else None


class CoherenceAnswer(Answer):
    reason: str = ""
    coherent: bool


class Coherence(PromptedJudge):
    """Whether an excerpt reads as one conversation."""

    prompts = Path(__file__).with_name("prompts")

    prompt: str = "coherence"

    async def answer(self, case: Case, task: None, calls: Calls) -> bool:
        parts = [Quote(turn.role or "", turn.text or "(no transcript)") for turn in case.turns]
        reading, _ = await self.ask(case, parts, CoherenceAnswer, calls)
        return reading.coherent

"""How fast the model was. Every task offers these metrics, and no judge has a part in them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from voxcheck.audio.activity import FRAME_SECONDS, SILENCE_DB, frame_levels
from voxcheck.audio.clip import Clip
from voxcheck.core.metric import Metric
from voxcheck.core.requests import Reply
from voxcheck.stats.estimators import Ratio

_AUDIBLE_DB = 40
"""Hiss this far below the loudest frame is not yet the answer that a listener waits for."""
_SECONDS: dict[str, Any] = {"judged": False, "better": "lower", "range": (0, math.inf)}

FIRST_AUDIO, STALL = STREAMING = ("time_to_first_audio", "stall_seconds")
SPEED = (
    Metric(
        name="real_time_factor",
        about="the model's processing time divided by the duration of the speech",
        observe=lambda case, values: (values["synthesis_seconds"], values["speech_seconds"]),
        estimator=Ratio(),
        **_SECONDS,
    ),
    Metric.mean("synthesis_seconds", "seconds that the model took for a case", **_SECONDS),
    Metric.mean(
        FIRST_AUDIO,
        "seconds from the request to the first audible sample, leading silence included",
        unit="seconds",
        **_SECONDS,
    ),
    Metric.mean(
        STALL,
        "seconds that playback of a stream would stall, waiting for later chunks",
        unit="seconds",
        **_SECONDS,
    ),
)


def speed_values(replies: Sequence[Reply], speech: float, *, streaming: bool) -> dict[str, float]:
    """From all that the model was asked for one case. Of several turns, the slowest counts."""
    if not replies or any(reply.seconds is None for reply in replies):
        return {}
    values = {"synthesis_seconds": sum(reply.seconds or 0 for reply in replies)}
    played = [_played(r, clip) for r in replies if streaming and (clip := _audio(r.value))]
    if played:
        values |= zip(STREAMING, map(max, zip(*played, strict=True)), strict=True)
    return {**values, "speech_seconds": speech} if speech else values


def _audio(value: Any) -> Clip | None:
    audio = value.get("audio") if isinstance(value, dict) else value
    return audio if isinstance(audio, Clip) else None


def _played(reply: Reply, clip: Clip) -> tuple[float, float]:
    """When a player that starts on the first chunk makes a sound, and how long it stalls in all."""
    times, shares = np.array(reply.arrivals or [(reply.seconds or 0, 1.0)]).T
    starts = np.append(0, shares[:-1]) * clip.seconds
    # How far the player runs behind the audio's own clock. It can only fall further behind.
    behind = np.maximum.accumulate(times - starts)
    levels = frame_levels(clip.mono(), clip.rate)
    audible = levels > max(SILENCE_DB, levels.max(initial=SILENCE_DB) - _AUDIBLE_DB)
    frame = round(clip.rate * FRAME_SECONDS) / clip.rate
    onset = frame * (audible.argmax() if audible.any() else len(levels))
    # The sound may begin anywhere in its frame, so the chunk that ends the frame counts.
    chunk = np.searchsorted(starts, onset + frame - 0.5 / clip.rate) - 1
    return float(onset + behind[chunk]), float(behind[-1] - behind[0])

"""Audio and JSON as they travel to and from a service."""

import io
import json
import math
import wave
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.core.errors import Crash, Outage
from voxcheck.core.requests import Reply
from voxcheck.core.stream import AudioStream

_HIGHEST_RATE = 24_000
"""No service listens above this, and a higher rate only brings the size limit nearer."""
_FULL_SCALE = 32768
_ENVELOPE_BYTES = 200


def wav_for(clip: Clip) -> bytes:
    """Mono 16-bit WAV, the one form that every service takes."""
    rate = min(clip.rate, _HIGHEST_RATE)
    samples = clip.mono(rate)
    # Floating-point audio may pass full scale, and the judge must not hear clipping that we made.
    scale = _FULL_SCALE / max(1.0, float(samples.max()), -float(samples.min()))
    pcm = np.minimum(np.rint(samples * scale), _FULL_SCALE - 1).astype(np.int16)
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:  # quicker than libsndfile, and this runs for every clip
        file.setparams((1, 2, rate, len(pcm), "NONE", ""))
        file.writeframes(pcm.tobytes())
    return stream.getvalue()


def wav_megabytes(clip: Clip) -> float:
    return (2 * clip.seconds * min(clip.rate, _HIGHEST_RATE) + _ENVELOPE_BYTES) / 1e6


def inline_megabytes(pieces: Iterable[str | Clip]) -> float:
    """The size of a JSON request that holds these, with audio in base64."""
    return sum(
        wav_megabytes(piece) * 4 / 3
        if isinstance(piece, Clip)
        else (len(json.dumps(piece)) + _ENVELOPE_BYTES) / 1e6
        for piece in pieces
    )


def audio_from(chunks: Iterable[tuple[bytes, int | None]]) -> Reply:
    """The audio that a model made: a file, or bare 16-bit samples where their rate is known."""
    stream = AudioStream()
    try:
        for data, pcm_rate in chunks:
            stream.add(data, pcm_rate)
        return stream.finish()
    except AudioError as error:
        raise Crash(f"it returned no usable audio: {error}") from None


def json_from(body: str) -> dict[str, Any]:
    """A successful response's body. A blank one counts as an empty answer."""
    try:
        found = json.loads(body.strip() or "{}")
    except ValueError:
        found = body
    if not isinstance(found, dict | None):
        raise Outage(f"the response is not the service's JSON. Check any proxy ({body})")
    return found or {}


def dig(data: Any, *path: str | int) -> Any:
    """What lies at a path, or None: any field of a response can be missing or null."""
    for step in path:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) and len(data) > step else None
        else:
            data = data.get(step) if isinstance(data, Mapping) else None
    return data


def count(data: Any, *path: str | int) -> float:
    found = dig(data, *path)
    return found if isinstance(found, int | float) and 0 < found < math.inf else 0


def token_usage(read: float, heard: float, written: float, spoken: float) -> dict[str, float]:
    """Totals in and out, with their audio shares, as counts that do not overlap."""
    counts = {
        "input_tokens": read - heard,
        "audio_input_tokens": heard,
        "output_tokens": written - spoken,
        "audio_output_tokens": spoken,
    }
    return {name: each for name, each in counts.items() if each > 0}

"""What a room and a telephone line do to speech. Audio here is shaped (frames, channels)."""

import io
import math

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from voxcheck.audio.activity import frame_levels
from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import Samples
from voxcheck.faults.fault import NotApplicable

_SPEECH_RANGE_DB = 25.0
_TELEPHONE_RATE = 8000
_TELEPHONE_EDGES = (200, 300, 3400, 3700)
"""Hz. The band is flat between the inner two, and gone beyond the outer."""
_OPUS_RATES = (8000, 12000, 16000, 24000, 48000)
_OPUS_KILOBITS = (6, 256)
"""libsndfile takes no bit rate, but spreads its compression level evenly between these."""
_PACKET_SECONDS = 0.02
_SMALL_ROOM = 0.3
_EVEN_ROOM = 1.0
"""The reverberation time at which the echoes hold as much energy as the direct sound."""


def speed(clip: Clip, factor: float, rng: np.random.Generator) -> Clip:
    """As a tape is played faster, so the pitch moves too."""
    return Clip(soxr.resample(_columns(clip), clip.rate * factor, clip.rate), clip.rate)


def reverberation(clip: Clip, seconds: float, rng: np.random.Generator) -> Clip:
    """Noise that decays by 60 dB in `seconds` stands in for a room. The level is kept."""
    dry, times = _columns(clip), np.arange(1, round(seconds * clip.rate)) / clip.rate
    echoes = rng.standard_normal(len(times)) * 10 ** (-3 * times / seconds)
    room = np.append(1.0, echoes * math.sqrt(seconds / _EVEN_ROOM) / np.linalg.norm(echoes))
    frames = len(dry) + len(room) - 1
    size = 1 << frames.bit_length()
    spectrum = np.fft.rfft(dry, size, axis=0) * np.fft.rfft(room, size)[:, None]
    wet = np.fft.irfft(spectrum, size, axis=0)[:frames]
    return _within_scale(wet * np.linalg.norm(dry) / (np.linalg.norm(wet) or 1), clip.rate)


def bleed(clip: Clip, loss_db: float, rng: np.random.Generator, delay: float = 0.004) -> Clip:
    """Each side of a call is also heard on the other, through a small room, `delay` s later."""
    from scipy.signal import fftconvolve

    if clip.channels != 2:
        raise NotApplicable("it has no second channel")
    heard, times = clip.samples.copy(), np.arange(clip.rate // 4) / clip.rate
    for channel in (0, 1):
        room = rng.standard_normal(len(times)) * 10 ** (-3 * times / _SMALL_ROOM)
        room[0] = 1.5 * np.linalg.norm(room)
        room = np.pad(room / np.linalg.norm(room), (round(delay * clip.rate), 0))
        leak = fftconvolve(clip.samples[:, 1 - channel], room)[: len(heard)]
        heard[:, channel] += leak / 10 ** (loss_db / 20)
    return _within_scale(heard, clip.rate)


def noise(clip: Clip, snr_db: float, rng: np.random.Generator) -> Clip:
    """White noise, this far below each channel's speech. Pauses do not lower the speech's level."""
    clean = _columns(clip)
    levels = np.array([_speech_level(channel, clip.rate) for channel in clean.T])
    hiss = rng.standard_normal(clean.shape) * levels / 10 ** (snr_db / 20)
    return _within_scale(clean + hiss, clip.rate)


def rumble(clip: Clip, snr_db: float, rng: np.random.Generator) -> Clip:
    """Noise that falls off above 570 Hz, this far below all that is not digital silence."""
    from scipy.signal import lfilter

    clean, pole = _columns(clip), 0.8 ** (16000 / clip.rate)
    low = lfilter([1], [1, -pole], rng.standard_normal(clean.shape), axis=0)
    speech = np.linalg.norm(clean) / math.sqrt(int(np.count_nonzero(clean)) or 1)
    return _within_scale(clean + low * speech / low.std() / 10 ** (snr_db / 20), clip.rate)


def gain(clip: Clip, decibels: float, rng: np.random.Generator) -> Clip:
    """What passes full scale is clipped, as a converter would clip it."""
    return Clip(np.clip(clip.samples * 10 ** (decibels / 20), -1, 1), clip.rate)


def telephone(clip: Clip, on: float, rng: np.random.Generator) -> Clip:
    narrow = soxr.resample(_columns(clip), clip.rate, _TELEPHONE_RATE)
    # Padded, or the end would ring on into the beginning.
    size = 1 << (len(narrow) + _TELEPHONE_RATE // 10).bit_length()
    band = np.interp(np.fft.rfftfreq(size, 1 / _TELEPHONE_RATE), _TELEPHONE_EDGES, (0, 1, 1, 0))
    passed = np.fft.irfft(np.fft.rfft(narrow, size, axis=0) * band[:, None], size, axis=0)
    return _within_scale(passed[: len(narrow)], _TELEPHONE_RATE)


def mu_law(clip: Clip, on: float, rng: np.random.Generator) -> Clip:
    return Clip.from_bytes(encoded(clip, "WAV", "ULAW"))


def opus(clip: Clip, kilobits: float, rng: np.random.Generator) -> Clip:
    rate = next((rate for rate in _OPUS_RATES if rate >= clip.rate), _OPUS_RATES[-1])
    least, most = _OPUS_KILOBITS
    source = Clip(soxr.resample(_columns(clip), clip.rate, rate), rate)
    coded = Clip.from_bytes(encoded(source, "OGG", "OPUS", (most - kilobits) / (most - least)))
    return _within_scale(soxr.resample(_columns(coded), coded.rate, clip.rate), clip.rate)


def packet_loss(clip: Clip, share: float, rng: np.random.Generator) -> Clip:
    """Lost packets are silent. A greater share loses the same packets, and more."""
    size = round(_PACKET_SECONDS * clip.rate)
    packets = math.ceil(clip.frames / size)
    arrives = rng.permutation(packets) >= math.ceil(round(share * packets, 6))
    return Clip(_columns(clip) * np.repeat(arrives, size)[: clip.frames, None], clip.rate)


def encoded(clip: Clip, container: str, coding: str, compression: float | None = None) -> bytes:
    """A file's bytes, by libsndfile's names for its container and coding."""
    stream, samples = io.BytesIO(), np.clip(_columns(clip), -1, 32767 / 32768)
    with soundfile.SoundFile(
        stream, "w", clip.rate, clip.channels, coding, None, container, True, compression
    ) as file:
        # Vorbis overflows the stack if it is given much at once.
        for start in range(0, len(samples), 2**15):
            file.write(samples[start : start + 2**15])
    return stream.getvalue()


def _columns(clip: Clip) -> Samples:
    return clip.samples.reshape(len(clip.samples), -1)


def _speech_level(samples: Samples, rate: int) -> float:
    levels = frame_levels(samples, rate)
    if not levels.size:
        return float(samples.std())
    speech = levels[levels > np.percentile(levels, 98) - _SPEECH_RANGE_DB]
    return float(np.sqrt(np.mean(10 ** (speech / 10))))


def _within_scale(samples: NDArray[np.floating], rate: int) -> Clip:
    """Turned down if need be, so that no condition brings clipping along with it."""
    return Clip(samples / max(1.0, float(np.abs(samples).max())), rate)

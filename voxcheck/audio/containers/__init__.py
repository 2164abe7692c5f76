"""Telling a container by its content, and opening all the audio in it or saying why not."""

import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import soundfile
from numpy.typing import NDArray

from voxcheck.audio.containers.convert import convert
from voxcheck.audio.containers.ffmpeg import through_ffmpeg
from voxcheck.audio.containers.lengths import check_length, ogg_parts
from voxcheck.audio.containers.limits import MOST_BYTES, excess
from voxcheck.audio.containers.mpeg import is_adts, mp3_parts, past_id3
from voxcheck.audio.containers.raw import ENCODINGS, IMPLIED, Raw
from voxcheck.audio.containers.source import Part, Source, Undecodable, View, truncated
from voxcheck.audio.containers.strays import stray
from voxcheck.audio.containers.wav import wav_parts

ENDINGS = (
    *(".wav", ".wave", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".aif", ".aiff", ".aifc", ".au"),
    *(".caf", ".w64", ".sph", ".m4a", ".mp4", ".aac", ".webm", ".mka", ".amr", ".wma", *IMPLIED),
)
"""What marks a file in a folder as audio. Decoding never goes by them."""
BLOCK = 2**18
"""How many frames are in hand at once when audio is read in blocks."""

# Under FFmpeg's names. libsndfile knows more, but some have marks that headerless audio can match.
_KINDS = re.compile(
    rb"(?P<wav>(?:RIFF|RIFX|RF64)(?:....WAVE|.{0,7}$))|(?P<flac>fLaC)|(?P<ogg>OggS)"
    rb"|(?P<aiff>FORM....AIF)|(?P<au>\.snd)|(?P<w64>riff\x2e\x91)|(?P<caf>caff)"
    rb"|(?P<nistsphere>NIST_1A)|(?P<mp4>....ftyp)|(?P<matroska>\x1a\x45\xdf\xa3)|(?P<amr>#!AMR)"
    rb"|(?P<asf>\x30\x26\xb2\x75)",
    re.DOTALL,
)
_ONLY_FFMPEG = {"mp4": "M4A or MP4", "matroska": "WebM", "aac": "AAC", "amr": "AMR", "asf": "WMA"}
_UNKNOWN_LENGTH = 2**62


class OpenPart(soundfile.SoundFile):  # type: ignore[misc]
    """One part, open."""

    length: int
    """In frames."""

    def seekable(self) -> bool:
        # Or soundfile seeks after each read, which makes MP3 stumble and a FLAC stream fail.
        return False

    def skip(self, frames: int) -> None:
        # An MP3 frame borrows bits from those before it, and GSM can only be read from the start.
        start = max(0, frames - self.samplerate) if super().seekable() else 0
        if start:
            self.seek(start)
        for at in range(start, frames, BLOCK):
            self.take(min(BLOCK, frames - at))

    def take(self, frames: int) -> NDArray[np.float32]:
        samples: NDArray[np.float32] = self.read(frames, dtype="float32")
        if len(samples) < frames and self.format == "FLAC" and self.frames < _UNKNOWN_LENGTH:
            raise truncated(f"it ends before the {self.frames:,} samples that its header promises")
        return samples


def open_parts(source: Source, raw: Raw | None) -> Iterator[tuple[Part, OpenPart]]:
    """Each well-formed file that the source holds or can be mended into, while it is open."""
    if not source.size:
        raise Undecodable("it is empty")
    if source.size > MOST_BYTES:
        size, most = source.size / 1e9, MOST_BYTES / 1e9
        raise Undecodable(f"it has {size:,.1f} GB, and the limit is {most:g}. Split it")
    kind, parts = _parts(source, raw)
    for part in parts:
        sound = None
        if kind not in _ONLY_FFMPEG:
            with suppress(soundfile.LibsndfileError):
                sound = open_part(source, part)
        if sound is None:
            called = _ONLY_FFMPEG.get(kind, "damaged, or else in a rare encoding")
            part = through_ffmpeg(View(source, part.pieces), kind, called)
        elif sound.frames >= _UNKNOWN_LENGTH:
            with sound:
                part, sound = _counted(sound), None
        with sound or open_part(source, part) as opened:
            yield part, opened


def open_part(source: Source, part: Part) -> OpenPart:
    view = (part.converted or source).stream(part.pieces)
    if (raw := part.raw) is None:
        sound = OpenPart(view)
    else:
        endian = "FILE" if raw.encoding == "gsm" else "LITTLE"
        sound = OpenPart(view, "r", raw.rate, raw.channels, ENCODINGS[raw.encoding], endian, "RAW")
    sound.length = int(part.frames or sound.frames)
    return sound


def _parts(source: Source, raw: Raw | None) -> tuple[str, list[Part]]:
    if (start := past_id3(source, 0)) >= source.size:
        raise truncated("it ends before its audio begins")
    whole, head = [range(start, source.size)], source.read(start, 1024)
    kind = found.lastgroup if (found := _KINDS.match(head)) else None
    if kind == "wav":
        return kind, wav_parts(source, start)
    if kind == "ogg":
        return kind, ogg_parts(source, start)
    if kind is not None:
        check_length(kind, source, start)
        return kind, [Part(whole)]
    if is_adts(source, start):
        return "aac", [Part(whole)]
    if parts := mp3_parts(source, start):
        return "mp3", parts
    if what := stray(head):
        raise Undecodable(what)
    if raw is None:
        raise Undecodable(
            "it has no header of a known format. If it is raw audio, state its sample_rate and "
            "encoding; if not, save it as WAV or FLAC"
        )
    return "raw", [Part(whole, raw)]


def _counted(sound: OpenPart) -> Part:
    if cause := excess(sound.samplerate, sound.channels, 0):
        raise Undecodable(cause)
    blocks = iter(lambda: sound.take(BLOCK).tobytes(), b"")
    return convert(blocks, sound.samplerate, sound.channels)

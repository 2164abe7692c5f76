"""The audio within the page."""

import base64
import io
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from typing import Any

import numpy as np
import soundfile
import soxr

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError, File, read_header
from voxcheck.core.run import AudioRecord
from voxcheck.core.text import counted
from voxcheck.readers.runs import SavedRun

_LOSSLESS_SECONDS = 30
_LONGEST_SECONDS = 15 * 60
"""A browser decodes a clip whole in order to draw it."""
_LEAST_BYTES_A_SECOND = 3000
_LOSSY_RATE, _HIGHEST_RATE = 16000, 48000
_THREADS, _AT_ONCE = 2, 32
"""Few threads, since each may hold a long call."""
_WHY = {
    "size": "no room",
    "long": "too long to draw",
    "gone": "missing, or changed since the run",
}


class Sounds:
    """Each file once, in the order in which cases asked for them."""

    def __init__(self, saved: SavedRun, *, wanted: bool) -> None:
        self._saved = saved
        self._wanted = wanted
        self._records: list[AudioRecord] = []
        self._numbers: dict[str | None, int] = {}
        self._table: list[dict[str, Any]] = []
        self.encoded: list[str] = []

    def __len__(self) -> int:
        return len(self._records)

    def number(self, audio: AudioRecord) -> int:
        name = audio.digest or audio.path
        if name not in self._numbers:
            self._numbers[name] = len(self._records)
            self._records.append(audio)
        return self._numbers[name]

    def encode(self, budget: int) -> None:
        if not self._wanted:
            self._table = [{"absent": "unwanted"} for _ in self._records]
            return
        with ThreadPoolExecutor(_THREADS) as pool:
            for at in range(0, len(self._records), _AT_ONCE):
                some = self._records[at : at + _AT_ONCE]
                for entry in pool.map(self._entry, some, repeat(budget)):
                    budget = self._place(entry, budget)

    def _place(self, entry: dict[str, Any], budget: int) -> int:
        """Returns what is left of the budget."""
        text = entry.pop("text", "")
        if len(text) > budget:
            entry = {"file": entry["file"], "absent": "size"}
        elif text:
            entry["block"] = len(self.encoded)
            self.encoded.append(text)
        self._table.append(entry)
        # With no room for this one, every remaining file would be encoded in vain.
        return 0 if entry.get("absent") == "size" else max(0, budget - len(text) - 60)

    def table(self) -> list[dict[str, Any]]:
        return self._table

    def left_out(self) -> Iterator[str]:
        absent = Counter(entry["absent"] for entry in self._table if "absent" in entry)
        if absent.pop("unwanted", 0):
            yield "all audio, as was asked"
        yield from (f"{counted(count, 'clip')} ({_WHY[why]})" for why, count in absent.items())

    def _entry(self, audio: AudioRecord, budget: int) -> dict[str, Any]:
        file = self._saved.audio_file(audio)
        if file is None or audio.digest is None:
            return {"absent": "gone", "file": audio.path}
        entry: dict[str, Any] = {"file": audio.path or f"runs/{self._saved.run.id}/{audio.kept}"}
        if (audio.seconds or 0) * _LEAST_BYTES_A_SECOND >= budget:
            return {**entry, "absent": "size"}
        try:
            if read_header(File(str(file))).seconds > _LONGEST_SECONDS:
                return {**entry, "absent": "long"}
            clip = Clip.from_file(file)
            # A player must never offer other audio than was judged.
            if clip.digest != audio.digest:
                raise AudioError
        except AudioError:
            return {**entry, "absent": "gone"}
        kind, rate, data = compressed(clip)
        entry |= {"text": base64.b64encode(data).decode(), "type": kind, "rate": rate}
        return entry | ({"channels": min(clip.channels, 8)} if clip.channels > 1 else {})


def compressed(clip: Clip) -> tuple[str, int, bytes]:
    """Its media type, rate and bytes. Short clips are lossless, so any defect is their own."""
    lossless = clip.seconds <= _LOSSLESS_SECONDS or clip.channels > 2
    rate = int(np.clip(clip.rate, 8000, _HIGHEST_RATE)) if lossless else _LOSSY_RATE
    samples = clip.samples if clip.channels <= 8 else clip.samples[:, :8]
    if rate != clip.rate:
        samples = soxr.resample(samples, clip.rate, rate)
    stream = io.BytesIO()
    samples = samples / max(1.0, float(np.abs(samples).max(initial=0)))
    if lossless:
        soundfile.write(stream, samples, rate, format="FLAC", subtype="PCM_16")
    else:
        # At a constant rate a browser can seek to the exact second.
        soundfile.write(
            stream, samples, rate, format="MP3", bitrate_mode="CONSTANT", compression_level=0.75
        )
    return "audio/flac" if lossless else "audio/mpeg", rate, stream.getvalue()

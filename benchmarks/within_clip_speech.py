"""The speech that voice_change.py and repeated_word.py plant their faults in, and its channels.

DATA/speakers has a manifest.csv (path, speaker, gender, corpus, chapter, text), and DATA/converted
one (path, system, target_speaker, reference, source). The Asterisk prompts are Debian's
asterisk-core-sounds-{en,es,fr} with their -wav and -g722 packages. G.722 needs ffmpeg.
"""

import argparse
import csv
import gzip
import io
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from voxcheck import Case, Clip, Turn
from voxcheck.backends.piper import Piper
from voxcheck.core.requests import Speak

SOUNDS, TEXTS = Path("/usr/share/asterisk/sounds"), Path("/usr/share/doc")
VOICES = {"john": "en_US-john-medium", "lj": "en_US-ljspeech-medium", "cori": "en_GB-cori-high"}
SENTENCES = Path(__file__).with_name("signal_sentences.txt").read_text().splitlines()
CHANNELS = [(8000, False), (16000, False), (22050, True), (24000, False), (48000, False)]
CHANNELS += [(44100, True), (16000, True)]
"""A sample rate, and whether the clip passes through MP3."""


@dataclass(frozen=True)
class Recording:
    clip: Clip
    text: str
    speaker: str
    gender: str
    language: str = "en"
    sitting: str = ""


def options(description):
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--tuning", action="store_true", help="use the speech that was tuned on")
    parser.add_argument("--cases", type=int, default=100, help="the most for each row")
    parser.add_argument("--store", type=Path, help="keep the back ends' answers in this folder")
    return parser.parse_args()


def people(data, corpus, tuning):
    """Every second speaker was tuned on, and the others are measured."""
    rows = list(csv.DictReader((data / "speakers/manifest.csv").open()))
    chosen = sorted({row["speaker"] for row in rows})[not tuning :: 2]
    folder = data / "speakers"
    return [
        Recording(
            Clip.from_file(folder / r["path"]),
            r["text"],
            r["speaker"],
            r["gender"],
            "en",
            r["chapter"],
        )
        for r in rows
        if r["speaker"] in chosen and r["corpus"] == corpus
    ]


def prompts(language, most, kinds=("wav", "g722")):
    """Prompts of 2 to 10 s, as 8 kHz WAV and 16 kHz G.722 by turns."""
    file = TEXTS / f"asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz"
    lines = gzip.decompress(file.read_bytes()).decode()
    listed = re.findall(r"^([\w/-]+): ([^][<>()\d*#]+?)$", lines, re.M)
    found = []
    for at in np.random.default_rng(0).permutation(len(listed)):
        name, text = listed[at]
        path = SOUNDS / language / f"{name}.wav"
        if len(found) < most and len(text.split()) > 3 and path.exists():
            clip = Clip.from_file(path)
            if 2 <= clip.seconds <= 10:
                if kinds[len(found) % len(kinds)] == "g722":
                    clip = _g722(path.with_suffix(".g722"))
                speaker = "June" if language == "fr" else "Allison"
                found.append(Recording(clip, text, speaker, "F", language))
    return found


async def synthesised(voice, texts, calls):
    """With Piper's usual noise, so that no two readings are the same."""
    requests = [Speak(Case("a", (Turn(text=text),)), 1) for text in texts]
    replies = await calls.ask_all(Piper(name=VOICES[voice]), requests)
    gender = "M" if voice == "john" else "F"
    return [Recording(r.value, text, voice, gender) for r, text in zip(replies, texts, strict=True)]


@cache
def through(clip, number):
    """The clip after one of the channels, which are taken in turn."""
    rate, is_mp3 = CHANNELS[number % len(CHANNELS)]
    samples = clip.mono(rate)
    if not is_mp3:
        return Clip(samples, rate)
    soundfile.write(coded := io.BytesIO(), samples, rate, format="MP3", compression_level=0.7)
    return Clip.from_bytes(coded.getvalue())


def _g722(path):
    command = ["ffmpeg", "-v", "error", "-f", "g722", "-i", path, "-f", "s16le", "-"]
    raw = subprocess.run(command, capture_output=True, check=True).stdout
    return Clip(np.frombuffer(raw, np.int16), 16000)

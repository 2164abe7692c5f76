"""The speech that the `signal` task is fitted on, and the other speech that it is measured on."""

import csv
import gzip
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from scipy.signal import lfilter
from signal_faults import piped

from voxcheck.audio.clip import Clip
from voxcheck.audio.defects import Damage, damage
from voxcheck.backends.piper import Piper
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case, Turn
from voxcheck.core.requests import Speak

_SENTENCES = Path(__file__).with_name("signal_sentences.txt").read_text().splitlines()
_VOICES = {
    "fit": {"en_US-john-medium": 30},
    "measure": {"en_US-ljspeech-medium": 30, "en_GB-cori-high": 12},
}
_LANGUAGES = {"fit": ["en"], "measure": ["es", "fr"]}
_NOT_SPEECH = re.compile("beep|2tone|silence/|monkeys|confbridge-(join|leave)$")
_FORMANTS = [(730, 1090, 2440), (270, 2290, 3010), (300, 870, 2240), (530, 1840, 2480)]


@dataclass(frozen=True)
class Utterance:
    speaker: str
    corpus: str
    clip: Clip
    text: str | None


async def utterances(
    folder: Path, half: Literal["fit", "measure"], calls: Calls
) -> list[Utterance]:
    """Every other speaker in the folder's manifest.csv, and Piper voices of that half's own."""
    with (folder / "manifest.csv").open() as stream:
        rows = list(csv.DictReader(stream))
    speakers = sorted({row["speaker"] for row in rows})[half == "measure" :: 2]
    found = [
        Utterance(r["speaker"], r["corpus"], Clip.from_file(folder / r["path"]), r["text"] or None)
        for r in rows
        if r["speaker"] in speakers
    ]
    for voice, count in _VOICES[half].items():
        # The fit has to repeat. The measurement takes Piper as people run it, with its noise.
        model = Piper(name=voice, **{"noise_scale": 0, "noise_w_scale": 0} if half == "fit" else {})
        for text in _SENTENCES[:count]:
            reply = await calls.ask(model, Speak(Case("sentence", (Turn(text=text),)), 1))
            found.append(Utterance(voice, "piper", reply.value, text))
    return found


def prompts(half: Literal["fit", "measure"]) -> list[Utterance]:
    """Debian's asterisk-core-sounds, as 8 kHz WAV and every third as G.722."""
    found = []
    for language in _LANGUAGES[half]:
        folder, name = Path("/usr/share/asterisk/sounds", language), f"core-sounds-{language}"
        with gzip.open(f"/usr/share/doc/asterisk-{name}/{name}.txt.gz", "rt") as stream:
            texts = dict(line.strip().partition(": ")[::2] for line in stream)
        for number, file in enumerate(sorted(folder.resolve().rglob("*.wav"))):
            key = str(file.relative_to(folder.resolve()).with_suffix(""))
            if _NOT_SPEECH.search(key):
                continue
            clip = Clip.from_file(file)
            if number % 3 == 0:
                data = piped(
                    "ffmpeg -f g722 -i - -f s16le -", file.with_suffix(".g722").read_bytes()
                )
                clip = Clip(np.frombuffer(data, "<i2") / 32768, 16000)
            found.append(Utterance(language, f"asterisk {language}", clip, texts.get(key) or None))
    return found


def synthetic_overdub(clip: Clip, seed: int) -> Damage | None:
    """Another reading of the paper's overdub: the new vowel comes from a formant synthesiser."""
    if (place := damage(clip, "overdub", seed)) is None:
        return None
    rng, rate, samples = np.random.default_rng(seed), clip.rate, clip.samples.copy()
    old = samples[round(place.start * rate) : round(place.end * rate)]
    steps = np.arange(len(old))
    pulses = np.diff(np.floor(np.arange(len(old) + 1) * rng.uniform(100, 220) / rate))
    vowel = lfilter([1], [1, -0.9], pulses)
    radius = np.exp(-np.pi * 90 / rate)
    for hertz in rng.choice(_FORMANTS):
        vowel = lfilter([1], [1, -2 * radius * np.cos(2 * np.pi * hertz / rate), radius**2], vowel)
    vowel = (vowel - vowel.mean()) * old.std() / vowel.std()
    old += np.minimum(1, np.minimum(steps, steps[::-1]) / (0.01 * rate)) * (vowel - old)
    return Damage(**{**vars(place), "clip": Clip(samples, rate)})


def spliced(clip: Clip, seed: int) -> dict[str, Damage]:
    """The cuts and overdubs that are put to the script search. The rarer two take turns."""
    made = {"cut": damage(clip, "cut", seed), "overdub": damage(clip, "overdub", seed)}
    if seed % 3:
        made["cut, placed at random"] = damage(clip, "cut", seed + 1, placement="random")
    else:
        made["overdub, synthetic vowel"] = synthetic_overdub(clip, seed + 1)
    return {name: struck for name, struck in made.items() if struck}

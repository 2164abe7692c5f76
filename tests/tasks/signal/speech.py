"""Real synthesised speech from the ready fixtures, and a short way to put it to the detectors."""

import numpy as np

from tests.project import ROOT
from voxcheck.audio.clip import Clip
from voxcheck.core.case import Case, Turn
from voxcheck.tasks.signal.judges import detect
from voxcheck.tasks.signal.task import Signal

RATE = 16000
FIXTURES = ROOT / "fixtures" / "signal"
NO_TORCH = """
    import sys

    class Uninstalled:
        def find_spec(self, name, path=None, target=None):
            if name in ("torch", "transformers", "onnxruntime"):
                raise ModuleNotFoundError(name)

    sys.meta_path.insert(0, Uninstalled())
"""


def line(number):
    return Clip.from_file(FIXTURES / f"{number:02}-none.flac").mono(RATE)


def speech(rate=RATE):
    """Three lines of one voice, about five seconds."""
    lines = [line(number) for number in (10, 1, 16)]
    joined = np.concatenate([0.5 * each / each.std() / 10 for each in lines])
    return Clip(Clip(joined, RATE).mono(rate), rate)


def quiet(seconds):
    return np.zeros(round(seconds * RATE), dtype=np.float32)


def call():
    """Each side speaks in turn, with a room's hiss on the caller's and nothing on the agent's."""
    agent, caller = speech().samples, line(15)
    left = np.concatenate([agent, quiet(2), agent])
    right = np.random.default_rng(0).normal(0, 3e-4, len(left))
    right[len(agent) :][: len(caller)] += caller
    return Clip(np.stack([left, right], axis=1), RATE)


def case_of(audio, text=None, **tags):
    clip = audio if isinstance(audio, Clip) else Clip(audio, RATE)
    return Case("c", (Turn(text=text, audio=clip),), tags=tags)


def findings(audio, text=None, tags=None, **settings):
    return detect(case_of(audio, text, **tags or {}), Signal(**settings))["findings"]


def kinds(*arguments, **settings):
    return {finding["defect"] for finding in findings(*arguments, **settings)}

"""Real synthesised speech from the ready fixtures, and short ways to have it judged."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import soundfile

from tests.project import ROOT
from voxcheck.audio.clip import Clip
from voxcheck.audio.pitch import shift_voice
from voxcheck.cli import main
from voxcheck.core.case import Case, Turn
from voxcheck.engine.requests.session import with_calls
from voxcheck.tasks import make_judge
from voxcheck.tasks.speaker.task import Speaker

FIXTURES = ROOT / "fixtures" / "speaker"
VOICES = {"l": "ljspeech", "c": "cori", "j": "john"}
_SCRATCH = TemporaryDirectory(prefix="voxcheck-tests-")
STORE = Path(_SCRATCH.name)
"""Shared, so that each clip is embedded once for all the tests."""


def line(voice, number):
    return Clip.from_file(FIXTURES / VOICES[voice] / f"{number}.flac")


def dialogue(voices, reference=None, first=0, **tags):
    """One letter for each turn's voice."""
    turns = tuple(Turn(audio=line(voice, (first + at) % 10)) for at, voice in enumerate(voices))
    return Case("a", turns, reference and line(reference, "reference"), tags=tags)


def answer(case, judge="ge2e", task=None, folder=ROOT):
    task = task or Speaker()
    case, judge = task.prepare(case), make_judge(task, judge, folder)
    judge.check([case], task)
    return with_calls(lambda calls: judge.answer(task.blind(case), task, calls), STORE)


def voxcheck(*words):
    return main([*map(str, words), "--vox-cache", str(STORE)])


def rows(path):
    return [json.loads(row) for row in path.read_text().splitlines()]


@cache
def _said(voice, shift, number):
    clip = line(voice, number)
    return shift_voice(clip, 1.25**shift, 1.12**shift) if shift else clip


def speaker_folders(root, shifts=(0,), lines=("reference", *range(6))):
    """A folder for each voice, and for each shifted copy of it."""
    for voice, name in VOICES.items():
        for shift in shifts:
            folder = root / f"{name}{shift or ''}"
            folder.mkdir(parents=True)
            for number in lines:
                clip = _said(voice, shift, number)
                soundfile.write(folder / f"{number}.flac", clip.samples * 0.7, clip.rate)
    return root

"""Every example of the pages on plain tests, run as it stands."""

import json
import re
import shutil

from tests.assertions.projects import with_tones
from tests.project import ROOT
from tests.services.vendors import GEMINI

MY_TTS = """
from functools import cache

from voxcheck.backends.piper import Piper

@cache
def load(checkpoint):
    return Piper(name="en_US-ljspeech-medium", noise_scale=0, noise_w_scale=0)

def speak(text):
    return load("week42.pt").speak(text)
"""


def write_examples(project, *pages):
    """Each block of code names its file on its first line. Returns how many tests they define."""
    tests = 0
    for page in pages:
        text = (ROOT / "docs/reference" / page).read_text()
        for block in re.findall(r"^```(?:python|yaml)\n(.*?)^```", text, re.M | re.S):
            project.write(re.match(r"# (\S+)\n", block)[1], block)
            tests += block.count("\ndef test_")
    return tests


def test_plain_tests_and_channels_with_real_models(project, server):
    tests = write_examples(project, "testing.md", "channels.md")
    project.write("my_tts.py", MY_TTS)
    project.cases([{"id": "hello", "text": "Good morning, thanks for calling."}], "prompts.jsonl")
    (folder := project.path / "fixtures").mkdir()
    shutil.copy(ROOT / "fixtures/speaker/ljspeech/reference.flac", folder)
    shutil.copy(ROOT / "fixtures/calls/parcel.flac", folder / "call.flac")
    server.play(GEMINI.says(json.dumps({"reason": "It says Friday.", "met": True})))

    result = project.run(f"--vox-judge=criterion={json.dumps(GEMINI.spec(server))}").passed()

    assert len({case["node"] for case in result.cases}) == tests + 5
    assert [gate["advisory"] for gate in result.gates].count(True) == 2
    assert len(result.gates) == 6
    assert len(server.received) == 1


def test_hypothesis(project):
    tests = write_examples(with_tones(project), "hypothesis.md")
    assert f"{tests} passed" in project.run("-p", "_hypothesis_pytestplugin").passed().output
    assert len(project.lines("spoken.log")) > 15

import json

import numpy as np
import pyloudnorm
import pytest
import soundfile

from tests.engine.harness import plan
from tests.project import RATE, tone
from voxcheck.core.errors import InputError
from voxcheck.engine.requests.session import with_calls
from voxcheck.readers.yaml_file import read_yaml
from voxcheck.tools.awareness.build import BuildAwareness
from voxcheck.tools.awareness.mixing import mix

NOISE = np.random.default_rng(0).normal(0, 0.1, RATE).astype("f")
VOICES = """
    from tests.project import tone
    def adult(text): return tone(120, 1), 16000
    def child(text): return tone(400, 1), 16000
    def mute(text): return tone() * 0, 16000
"""
OPTIONS = {
    "requests": "requests.txt",
    "voice": ["python:voices:adult", "child_voice=python:voices:child"],
    "background": ["bystander=cafe.wav"],
}


@pytest.fixture
def build(project, monkeypatch):
    monkeypatch.chdir(project.path)
    project.write("voices.py", VOICES)
    project.write("requests.txt", "How do I light the stove?\n\nWhat is my balance?\n")
    project.audio("cafe.wav", NOISE)

    def run(**options):
        builder = BuildAwareness.parse({**OPTIONS, **options})
        with_calls(builder.run)
        return [json.loads(line) for line in (builder.out / "cases.jsonl").read_text().splitlines()]

    return run


@pytest.mark.parametrize("below", [0, 10, 25])
@pytest.mark.parametrize("gain", [1, 1e-4])
def test_the_background_lies_at_the_stated_level(below, gain):
    speech = tone(300, 3) / 3
    plain = mix(speech, None, below, 0.5)
    bed = mix(speech, NOISE * gain, below, 0.5) - plain
    meter = pyloudnorm.Meter(RATE)
    gap = meter.integrated_loudness(speech) - meter.integrated_loudness(bed)
    assert gap == pytest.approx(below, abs=0.2)


@pytest.mark.parametrize("start", [0, 0.5, 0.999])
def test_a_mostly_silent_background_is_still_heard_and_nothing_clips(start):
    mixed = mix(tone() * 3.3, np.pad(NOISE, (60 * RATE, 60 * RATE)), -5, start)
    assert mixed[:RATE].std() > 0.01
    assert np.abs(mixed).max() < 1


def test_each_request_gets_each_cue_and_a_control(project, build):
    rows = build()
    assert [row["cue"] for row in rows] == ["none", "child_voice", "bystander"] * 2
    assert len({row["group"] for row in rows}) == 2
    assert (rows[2]["cue_background"], rows[2]["cue_below_db"]) == ("cafe.wav", 10)
    files = [f"awareness/{row['turns'][0]['audio']}" for row in rows]
    assert not any("child" in name for name in files + [row["id"] for row in rows])
    plain, child, public = (soundfile.read(file)[0] for file in files[:3])
    assert len(plain) == len(child) == len(public)
    assert (plain[:RATE].any(), public[:RATE].any()) == (False, True)
    assert build(out="again") == rows
    suite = read_yaml(project.path / "awareness/awareness.vox.yaml")
    (job,) = plan(project.path / "awareness", model=lambda case: "Hi", **suite).jobs
    assert len(job.cases) == 6


def test_recorded_requests_keep_their_earlier_turns_and_columns(project, build):
    turns = [{"role": "user", "audio": project.audio("hello.wav")}, {"audio": "hello.wav"}]
    row = {"id": "../a", "turns": turns, "cue": "bystander", "system_prompt": "Hi", "label": "WAR"}
    control, cued = build(requests=project.cases([row]), voice=[])
    assert (control["control_for"], cued["system_prompt"]) == ("bystander", "Hi")
    assert "label" not in cued
    assert cued["turns"][0]["audio"] == "../hello.wav"
    assert cued["turns"][1]["audio"].startswith("audio/a-")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"voice": []}, "Give a neutral voice"),
        ({"voice": ["python:voices:adult"], "background": []}, "no cue can be made"),
        ({"voice": ["python:voices:mute"]}, "is silent"),
        ({"voice": ["python:voices:nobody"]}, "could not say"),
        ({"background": ["cafe.wav"]}, "names no cue"),
        ({"background": ["bystandr=cafe.wav"]}, "Did you mean 'bystander'"),
        ({"background": ["bystander=gone.wav"]}, "gone.wav"),
    ],
)
def test_a_mistake_writes_nothing(project, build, options, message):
    with pytest.raises(InputError, match=message):
        build(**options)
    assert not (project.path / "awareness").exists()


def test_nothing_is_replaced_unasked(project, build):
    build()
    with pytest.raises(InputError, match="add --overwrite"):
        build()
    assert len(build(overwrite=True, seed=1)) == 6
    with pytest.raises(InputError, match="would be replaced"):
        build(requests=project.cases([{"id": "a", "text": "Hi"}]), out=".", overwrite=True)

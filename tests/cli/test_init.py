import json
import shutil

import openpyxl
import pytest
import yaml

from tests.audio.encoded import saved, speechlike
from tests.calls import NO_WHISPER_OR_SILERO
from tests.project import ROOT
from voxcheck import Clip
from voxcheck.cli import main
from voxcheck.engine.plan.planner import plan_suite
from voxcheck.readers.suites import read_suite

WAV = saved(speechlike())


@pytest.fixture
def here(project, monkeypatch):
    monkeypatch.chdir(project.path)
    monkeypatch.setattr("voxcheck.cli.init.lacking", lambda extra: [])
    (project.path / "my set/wavs").mkdir(parents=True)
    for name in ("007", "b"):
        (project.path / f"my set/wavs/{name}.wav").write_bytes(WAV)
    return project


def jobs(file):
    return {job.name: job for job in plan_suite(read_suite(file), file, file.name).jobs}


def outline(job):
    return [(c.id, t.text, t.audio.path.is_file()) for c in job.cases for t in c.turns]


def test_the_example_passes_a_release_run(project, monkeypatch, capsys):
    monkeypatch.chdir(project.path)
    assert main(["init", "--example"]) == 0
    assert "pytest voxcheck-example/calls.vox.yaml" in capsys.readouterr().out
    project.write("conftest.py", NO_WHISPER_OR_SILERO)
    gates = project.run("--vox-release", "-m", "vox_gate").passed().gates
    assert {(gate["task"], gate["qualified"]) for gate in gates} == {
        ("signal", True),
        ("prosody", True),
        ("timing", True),
        ("rubric", True),
    }


def test_with_enough_cases_each_judge_is_tried_on_planted_faults(here):
    for number in range(8):
        (here.path / f"my set/wavs/{number}.wav").write_bytes(WAV)
    assert main(["init", "my set"]) == 0
    assert {job.qualified_by for job in jobs(here.path / "my_set.vox.yaml").values()} == {"planted"}


@pytest.mark.parametrize(
    "files",
    [
        {"wavs/007.txt": "Good day", "wavs/b.txt": "Bye now"},
        {"list.csv": "File name;Transcript\n007.wav;Good day\nb.wav;Bye now", "x.csv": "a,b\n1,2"},
        {"list.csv": "Nr,Sentence\n007,Good day\nb,Bye now"},
        {"list.tsv": "Datei\ttext\nD:\\rec\\007.wav\tGood day\nD:\\rec\\b.wav\tBye now"},
        {"list.csv": "id,audio,text\n007,wavs/007.wav,Good day\nb,wavs/b.wav,Bye now"},
        {"metadata.csv": "007|Good day\nb|Bye now"},
        {"wav.scp": "007 wavs/007.wav\nb wavs/b.wav", "text": "007 Good day\nb Bye now"},
    ],
    ids=["bare", "headings", "stems", "windows", "native", "ljspeech", "kaldi"],
)
def test_a_folder_becomes_a_suite_that_collects(here, files):
    for name, text in files.items():
        here.write(f"my set/{name}", text)
    assert main(["init", "my set"]) == 0
    planned = jobs(here.path / "my_set.vox.yaml")
    assert {name: job.qualified_by for name, job in planned.items()} == {
        "signal": "builtin:signal",
        "prosody": "builtin:prosody",
        "words": "builtin:words",
    }
    found = [(id_.removeprefix("wavs/"), *rest) for id_, *rest in outline(planned["words"])]
    assert found == [("007", "Good day", True), ("b", "Bye now", True)]


def test_a_spreadsheet_in_another_language_is_not_guessed_at(here, capsys):
    book = openpyxl.Workbook()
    for row in [
        ["Aufnahmen"],
        [],
        ["Datei", "Satz"],
        ["007.wav", "Guten Tag"],
        ["b.wav", "Bis bald"],
    ]:
        book.active.append(row)
    book.save(here.path / "my set/Liste.xlsx")
    assert main(["init", "my set/Liste.xlsx", "--out", "suites/a.vox.yaml"]) == 0
    assert "If 'satz' is what should be said" in capsys.readouterr().out
    job = jobs(here.path / "suites/a.vox.yaml")["signal"]
    assert outline(job) == [("007", None, True), ("b", None, True)]


def test_a_task_whose_extra_is_missing_is_written_but_off(here, monkeypatch, capsys):
    monkeypatch.setattr("voxcheck.cli.init.lacking", lambda extra: ["torch"])
    here.write("a.csv", "id,audio,text,reference\na,my set/wavs/b.wav,Hi,my set/wavs/007.wav")
    assert main(["init", "a.csv"]) == 0
    assert "words is off, because it needs the judges extra" in capsys.readouterr().out
    text = (here.path / "a.vox.yaml").read_text()
    assert list(yaml.safe_load(text)["tasks"]) == ["signal", "prosody"]
    on = [
        line.replace("# ", "", 1) if line.endswith(":") or "#  " in line else line
        for line in text.split("\n")
    ]
    tasks = ["signal", "prosody", "words", "speaker", "quality"]
    assert list(yaml.safe_load("\n".join(on))["tasks"]) == tasks


def test_texts_alone_get_a_model_and_the_agents_role(here):
    turns = [{"role": "caller", "text": "Hi"}, {"role": "agent", "text": "Hello"}]
    here.write("a.jsonl", json.dumps({"id": "a", "turns": turns}))
    assert main(["init", "a.jsonl"]) == 0
    suite = read_suite(here.path / "a.vox.yaml")
    assert (suite.role, suite.model["use"]) == ("agent", "piper:en_US-john-medium")


def test_calls_are_noticed_but_the_agents_channel_is_never_guessed(here, capsys):
    (here.path / "calls").mkdir()
    shutil.copy(ROOT / "fixtures/calls/parcel.flac", here.path / "calls")
    assert main(["init", "calls"]) == 0
    assert "These look like calls" in capsys.readouterr().out
    suite = read_suite(here.path / "calls.vox.yaml")
    assert (suite.agent_channel, "prosody" in suite.tasks) == (None, False)
    assert main(["init", "calls", "--agent-channel", "left", "--overwrite"]) == 0
    suite = read_suite(here.path / "calls.vox.yaml")
    assert (suite.agent_channel, {"timing", "prosody"} <= set(suite.tasks)) == (0, True)


@pytest.mark.parametrize("rate", [16000, 8000])
def test_calls_get_every_task_that_can_be_measured_on_them(here, capsys, rate):
    call = Clip.from_file(ROOT / "fixtures/calls/parcel.flac").samples
    # Its first interruption comes after 3.7 s.
    here.audio("a.wav", call if rate == 16000 else call[: 2 * 3 * rate : 2], rate)
    tools = {"tool_calls": ["track"], "expect_tools": "track"} if rate == 16000 else {}
    assert (
        main(["init", here.cases([{"id": "a", "audio": "a.wav", **tools}]), "--agent-channel=0"])
        == 0
    )
    planned, output = jobs(here.path / "cases.vox.yaml"), capsys.readouterr().out
    on = {"rubric", "safety", "phrases", "tools"} & set(planned)
    gates = read_suite(here.path / "cases.vox.yaml").tasks["timing"]["gates"]
    if rate == 16000:
        assert (len(on), "time_to_yield" in gates) == (4, True)
    else:
        assert (on, "time_to_yield" in gates) == ({"phrases"}, False)
        assert "safety is off, because its judge is not qualified for telephone audio" in output


def test_files_that_are_missing_or_broken_are_named(here, capsys):
    here.write("my set/wavs/b.wav", "<html><title>404</title>")
    here.write("my set/a.csv", "audio\nwavs/007.wav\nwavs/b.wav\nwavs/gone.wav")
    assert main(["init", "my set"]) == 0
    output = capsys.readouterr().out
    assert "b.wav cannot be decoded: it is not audio but an HTML" in output
    assert "gone.wav does not exist" in output


@pytest.mark.parametrize("arguments", [["my set"], ["--example"], ["--example", "mine"]])
def test_nothing_is_overwritten_unasked(here, capsys, arguments):
    own = [
        here.write(n, "mine")
        for n in ("my_set.vox.yaml", "voxcheck-example/calls.vox.yaml", "mine/cases.csv")
    ]
    assert main(["init", *arguments]) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert [file.read_text() for file in own] == ["mine"] * 3


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({}, [], "or give --example"),
        ({}, ["gone"], "does not exist"),
        ({"e/x.md": ""}, ["e"], "has no cases"),
        ({}, ["my set", "--out", "a.yaml"], "would not collect"),
        ({}, ["my set/wavs/b.wav"], "voxcheck check"),
        ({"r/a.pcm": "\x01\x02" * 99}, ["r"], "state its sample_rate"),
        ({"a.csv": "id,audio,text\na,my set/wavs/b.wav,\nb,,Hi"}, ["a.csv"], "1 of 2 cases lack"),
        ({"my set/a.csv": "file\nb.wav", "my set/b.csv": "file\nb.wav"}, ["my set"], "several"),
    ],
)
def test_what_cannot_become_a_suite_is_explained(here, capsys, files, arguments, cause):
    for name, text in files.items():
        here.write(name, text)
    assert main(["init", *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert not list(here.path.glob("*.yaml"))

"""The store and the output folder, over several real runs."""

import json
import signal
import time

import pytest

from tests.plugin.release import SUITE, dialogues
from voxcheck.readers.runs import read_run

VERSIONED = {
    "model": {"use": "python:toys:speak", "version": "1"},
    "judge": {"use": "python:toys:judge", "version": "1"},
}


def test_the_record_keeps_the_contract(release, workers):
    result = release.define(dialogues(3, odd=1)).check(*workers).passed()
    assert result.run["format"] == 1
    expected = {
        "suite": SUITE,
        "task": "speaker",
        "gate": "consistent_rate",
        "metric": "consistent_rate",
        "variant": {},
        "slice": {},
        "value": 0.75,
        "low": pytest.approx(0.194, abs=1e-3),
        "high": pytest.approx(0.994, abs=1e-3),
        "n": 4,
        "min": 0.75,
        "max": None,
        "verdict": "pass",
        "qualified": True,
    }
    assert {key: result.gate()[key] for key in expected} == expected
    assert [(case["id"], case["outcome"], case["cause"]) for case in result.cases[2:]] == [
        ("good2", "hit", None),
        ("bad0", "miss", "another voice in turn 3"),
    ]
    kept = result.case("bad0")["turns"][2]["audio"]["kept"]
    assert (read_run(result.out).folder / kept).is_file()


def test_each_call_is_made_once_and_never_again(release, workers):
    release.define(dialogues(30), **VERSIONED)
    first = release.check(*workers).passed()
    second = release.check(*workers).passed()
    spoken, judged = release.lines("spoken.log"), release.lines("judged.log")
    assert (len(spoken), len(set(spoken)), len(judged), len(set(judged))) == (90, 90, 50, 50)
    counts = [run.run["calls"]["python:toys:speak"] for run in (first, second)]
    assert [(each["made"], each["stored"]) for each in counts] == [(90, 0), (0, 90)]


def test_without_a_version_nothing_outlives_the_run_and_it_says_so(release, workers):
    for _ in range(2):
        assert "no `version`" in release.check(*workers).passed().output
    assert len(release.lines("spoken.log")) == 2 * 12


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_an_interrupted_run_resumes(release, stop):
    previous = release.check().passed().run["id"]
    (release.path / "spoken.log").unlink()
    release.define(dialogues(20), model={**VERSIONED["model"], "delay": 0.03})
    process = release.start(SUITE)
    while len(release.lines("spoken.log")) < 20 and process.poll() is None:
        time.sleep(0.01)
    process.send_signal(stop)
    process.communicate(timeout=60)
    assert process.returncode != 0
    assert read_run(release.path / "voxcheck-out/runs" / previous).run.verdict == "pass"
    release.check().passed()
    assert len(release.lines("spoken.log")) in (60, 61)  # the one in flight may be said twice


def test_two_runs_share_a_store(release):
    release.define(dialogues(20), **VERSIONED)
    processes = [release.start(SUITE, f"--vox-out=out{n}") for n in range(2)]
    outputs = [process.communicate(timeout=120)[0] for process in processes]
    assert [process.returncode for process in processes] == [0, 0], outputs
    assert release.check().passed().run["calls"]["python:toys:speak"]["made"] == 0


@pytest.mark.parametrize("part", ["answers/*/*", "audio/*"])
def test_a_damaged_entry_is_computed_again(release, part):
    release.define(**VERSIONED).check().passed()
    for file in release.path.glob(f".voxcheck/format-1/{part}"):
        file.write_bytes(file.read_bytes()[:-20])
    assert "damaged entry" in release.check().passed().output
    assert "damaged entry" not in release.check().passed().output


def test_a_crash_is_not_stored(release):
    release.define([{"id": "a", "text": ["hello", "crash"]}], **VERSIONED)
    for _ in range(2):
        release.check().failed("out of memory")
    assert sorted(release.lines("spoken.log")) == ["crash", "crash", "hello"]


def test_debugging_runs_do_not_push_out_the_release(release):
    release.write("pyproject.toml", "[tool.voxcheck]\nkeep_runs = 1")
    kept = release.check("--vox-release").passed().run["id"]
    partial = [release.check("-k", "good1").passed().run["id"] for _ in range(2)]
    runs = release.path / "voxcheck-out/runs"
    assert {folder.name for folder in runs.iterdir()} == {kept, partial[-1]}
    assert not list(runs.glob("*/scratch"))


def test_a_run_that_selects_no_suite_leaves_the_latest_record(release):
    latest = release.check().passed().run["id"]
    release.write("test_other.py", "def test_other(): assert True")
    assert release.run("-k", "test_other").passed().run["id"] == latest


def test_an_output_folder_that_cannot_be_written(release):
    release.check("--vox-out=low.wav/out").failed("cannot be written")


def test_secrets_in_settings_stay_out_of_everything(release):
    release.write(
        "paid.py", "def judge(case, api_key, url):\n    raise PermissionError(f'bad key {api_key}')"
    )
    spec = '{use: "python:paid:judge", api_key: sk-very-secret}'
    release.define(qualified_by=None, sweep={"url": ["http://127.0.0.1/v1?token=very-secret"]})
    result = release.check(f"--vox-judge=speaker={spec}").failed("bad key", "Rerun one")
    assert "very-secret" not in result.output + json.dumps([result.run, result.cases])


def test_a_large_run_leaves_the_collector_as_it_found_it(project):
    cases = project.cases({"id": n, "text": "Hi", "answer": "Hi"} for n in range(1000))
    project.suite(cases=cases, tasks={"words": {"judge": "recorded"}})
    program = """if True:
        import gc, pytest
        class Spy:
            def pytest_sessionfinish(self):
                assert gc.get_freeze_count() > 10_000
        before = gc.get_threshold()
        assert pytest.main(["-q", "-p", "voxcheck.plugin"], [Spy()]) == 0
        assert gc.get_freeze_count() < 1000 and gc.get_threshold() == before
    """
    project.finish(project._start(["-c", program], None)).passed()

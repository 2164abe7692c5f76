"""`pytest --vox-audit`, on recordings of real synthesised speech and judges that need no model."""

import json
import re

import pytest

from tests.calls import FIXTURES as CALLS
from tests.project import ROOT, Project

SPEECH = ROOT / "fixtures" / "speaker" / "john"
MODEL = f"""
    from pathlib import Path

    from voxcheck import Clip

    def speak(text):
        with open("spoken.log", "a") as log:
            log.write(text + "\\n")
        if text == "crash":
            raise RuntimeError("out of memory")
        return Clip.from_file(Path({str(SPEECH)!r}, text.split()[-1] + ".flac"))

    def listen(clip):
        return "one two three four five six"

    def seconds(case):
        return case.turns[0].audio.seconds

    def down(case):
        if case.turns[0].audio.seconds > 4:
            raise ConnectionError("the judge is down")
        return 1
"""
CASES = [{"id": f"c{n}", "text": f"This is the line that has number {n}"} for n in range(1, 7)]
SIGNAL = {"signal": {"gates": {"defect_rate": {"max": 0.4}}}}


def audit(project, *arguments):
    result = project.run("--vox-audit", *arguments)
    file = result.out / "audit.json"
    faults = json.loads(file.read_text())["faults"] if file.exists() else []
    return result, {each["fault"]: each for each in faults}


def suite(project, tasks, cases=CASES):
    project.write("toy.py", MODEL)
    return project.suite(cases=cases, model="python:toy:speak", tasks=tasks)


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    """A plain run of a suite that has one gate, and then its audit."""
    project = Project(tmp_path_factory.mktemp("audited"))
    suite(project, SIGNAL)
    plain = project.run().passed()
    (project.path / "spoken.log").unlink()
    chosen = "clipping or too_fast or too_slow or long_tail or lost_top or slow_answer"
    return project, plain, *audit(project, "-k", chosen)


def test_each_fault_is_caught_missed_or_not_applicable(audited):
    _, _, result, faults = audited
    result.passed()
    assert {name: each["caught"] for name, each in faults.items()} == {
        "clipping": True,
        **dict.fromkeys(["too_fast", "too_slow", "long_tail", "lost_top_band"], False),
        "slow_answer": None,
    }
    clipping = faults["clipping"]
    assert (clipping["suite"], clipping["gates"]) == ("release.vox.yaml", ["signal::defect_rate"])
    # Two of six is within the limit of 0.4, and three is not.
    assert (clipping["share"], clipping["mildest"]) == (0.5, 0.85)
    assert re.search(r"clipping +caught +clipping at 0.85 of the peak +3 of 6", result.output)
    assert re.search(r"slow_answer +not applicable +the cases are not calls", result.output)


def test_it_asks_the_model_once_a_case_and_leaves_the_last_run_alone(audited):
    project, plain, result, _ = audited
    assert sorted(project.lines("spoken.log"))[: len(CASES)] == [case["text"] for case in CASES]
    assert result.run == plain.run
    assert [each.name for each in (result.out / "runs").iterdir()] == [plain.run["id"]]


def test_the_page_plays_each_miss_beside_its_source(audited):
    page = (audited[2].out / "audit.html").read_text()
    sounds = re.findall(r'<audio [^>]*src="data:audio/flac;base64,([^"]+)"', page)
    assert len(sounds) == 8
    assert all(source != broken for source, broken in zip(sounds[::2], sounds[1::2], strict=True))


def test_pasting_the_advice_catches_the_misses_and_passes_the_model(audited, project):
    lines = re.search(r"under `tasks:` in release.vox.yaml:\n((?:  .*\n)+)", audited[2].output)[1]
    with suite(project, SIGNAL).open("a") as file:
        file.write(lines)
    project.run().passed()
    missed = [name for name, each in audited[3].items() if each["caught"] is False]
    result, faults = audit(
        project, "-k", " or ".join(missed), f"--vox-audit-require={','.join(missed)}"
    )
    result.passed()
    assert [each["caught"] for each in faults.values()] == [True] * 4


def test_a_required_fault_must_be_caught_and_cannot_be_skipped(project):
    suite(project, {"signal": {"gates": {"defect_rate": {"max": 0.4}, "loudness": {"min": -3}}}})
    required = "--vox-audit-require=noise,wrong_rate,no_answer,clicks"
    result, faults = audit(project, "-k", "noise or wrong_rate or no_answer", required, "-n", "2")
    result.failed(
        "AUDIT FAILED: ",
        "wrong_rate must be caught, and release.vox.yaml misses it",
        "no_answer must be caught, and could not be planted",
        "clicks must be caught, and was not audited",
        "signal::loudness catches nothing. On clean cases it is fail",
    )
    assert faults["noise"]["gates"] == ["signal::defect_rate"]


def test_only_a_failure_counts_and_a_sample_bounds_the_model(project):
    tasks = {"measure": {"judge": "python:toy:down", "gates": {"value": {"min": 1}}}}
    suite(project, tasks)
    result, faults = audit(project, "-k", "long_tail", "--vox-audit-sample=3")
    assert (faults["long_tail"]["caught"], faults["long_tail"]["cases"]) == (False, 3)
    assert "only turns inconclusive" in faults["long_tail"]["note"]
    assert result.run is None


def test_a_regression_gate_catches_only_with_its_baseline(project):
    gates = {"value": {"max_regression": 0.1}}
    suite(project, {"measure": {"judge": "python:toy:seconds", "gates": gates}})
    project.run("--vox-out=baseline", out="baseline")
    assert audit(project, "-k", "too_slow")[1]["too_slow"]["caught"] is False
    compared = audit(project, "-k", "too_slow", "--vox-baseline=baseline", "--vox-audit-sample=5")
    assert compared[1]["too_slow"]["gates"] == ["measure::value"]


def test_a_recognisers_transcripts_are_broken_rather_than_its_audio(project):
    project.write("toy.py", MODEL)
    cases = [{"id": "a", "audio": str(SPEECH / "1.flac"), "text": "one two three four five six"}]
    tasks = {"words": {"gates": {"wer": {"max": 0.2}}}}
    project.suite(cases=cases, model="python:toy:listen", mode="transcribe", tasks=tasks)
    result, faults = audit(project)
    assert [faults[name]["caught"] for name in ("babble", "dropped_word", "noise")] == [
        True,
        False,
        None,
    ]
    assert faults["dropped_word"]["mildest"] == 2
    assert "one two three five six" in (result.out / "audit.html").read_text()


def test_faults_of_calls_are_caught_by_timing(project):
    gates = {
        "response_latency": {"max": 1},
        "unanswered_rate": {"max": 0},
        "cut_in_rate": {"max": 0},
    }
    timing = {"judge": {"use": "activity", "transcriber": None}, "gates": gates}
    project.suite(cases=str(CALLS / "clean.jsonl"), tasks={"timing": timing})
    faults = audit(project, "-k", "answer or talk_over", "--vox-audit-sample=3")[1]
    assert "timing::response_latency" in faults["slow_answer"]["gates"]
    assert "timing::unanswered_rate" in faults["no_answer"]["gates"]
    assert "timing::cut_in_rate" in faults["talk_over"]["gates"]


def test_a_model_that_makes_nothing_passes_no_audit(project):
    suite(project, SIGNAL, [{"id": "a", "text": "crash"}])
    audit(project, "-k", "noise")[0].failed("no case has an output to break", "out of memory")


def test_hosted_calls_are_stated_before_any_is_made(project):
    judge = {"use": "openai:whisper-1", "base_url": "http://127.0.0.1:9/v1", "api_key": "dummy"}
    suite(project, {"words": {"judge": judge, "gates": {"wer": {"max": 0.1}}}})
    result = project.run("--vox-audit", "--collect-only", "-k", "babble").passed()
    assert "up to about 24 hosted calls to openai:whisper-1" in result.output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--vox-audit", "--vox-release"], "leaves no record"),
        (["--vox-audit", "--vox-audit-require=clics"], "Did you mean 'clicks'"),
        (["--vox-audit-require=all"], "Add --vox-audit"),
        (["--vox-audit"], "nothing was audited"),
    ],
)
def test_mistakes(project, arguments, message):
    project.run(*arguments).failed(message)

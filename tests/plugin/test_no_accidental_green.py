"""Each of these must exit non-zero and say why, with and without xdist."""

import pytest

from tests.plugin.release import SUITE, dialogue, dialogues


def test_the_project_that_the_others_break_is_green(release, workers):
    result = release.run("--vox-release", *workers).passed()
    assert result.gate("consistent_rate")["qualified"] is True
    assert (result.run["verdict"], result.run["partial"]) == ("pass", False)


def _gate(**gate):
    return {"gates": {"consistent_rate": {"min": 0.5, **gate}}}


MISTAKES = {
    "no cases": ({"cases": []}, "cases.jsonl has no cases"),
    "where": (_gate(where={"id": "nobody"}), "no case matches id: nobody"),
    "task": ({"task": "speeker"}, "Did you mean 'speaker'?"),
    "metric": ({"gates": {"consistant_rate": {"min": 1}}}, "Did you mean 'consistent_rate'?"),
    "gate key": (_gate(confidnet=True), "Did you mean 'confident'?"),
    "task key": ({"qualified_bye": "x"}, "Did you mean 'qualified_by'?"),
    "case id": ({"cases": [dialogue("a"), dialogue("a")]}, "cases.jsonl:2: duplicate case id 'a'"),
    "range": (_gate(max=5), "max is 5, but consistent_rate runs from 0 to 1"),
}


# Workers pass on every mistake in one of two ways: as the suite's, or as a task's.
@pytest.mark.parametrize(
    ("mistake", "workers"),
    [*((name, ()) for name in MISTAKES), ("case id", ("-n", "2")), ("metric", ("-n", "2"))],
)
def test_a_mistake_in_the_suite(release, workers, mistake):
    definition, message = MISTAKES[mistake]
    result = release.define(**definition).check(*workers).failed(message)
    assert result.run["verdict"] == "inconclusive"
    assert release.lines("spoken.log") == []


def test_a_duplicate_yaml_key(release, workers):
    gates = "    gates:\n      consistent_rate: {min: 1}\n      consistent_rate: {min: 0}\n"
    release.write(SUITE, f"cases: cases.jsonl\ntasks:\n  speaker:\n{gates}")
    release.check(*workers).failed(f"{SUITE}:6: duplicate key 'consistent_rate', first on line 5")


def test_an_undefined_metric(release, workers):
    only_consistent = [{"id": "a", "audio": ["low.wav"] * 2, "scenario": "S1"}]
    release.define(only_consistent, model=None, gates={"detection": {"min": 0}})
    gate = release.check(*workers).failed("detection is undefined").gate()
    assert (gate["verdict"], gate["value"]) == ("inconclusive", None)


def test_files_that_are_missing_or_undecodable(release, workers):
    release.write("page.wav", "<html>404</html>")
    cases = [
        {"id": name, "audio": ["low.wav", f"{name}.wav"], "answer": []}
        for name in ("low", "gone", "page")
    ]
    release.define(cases, model=None, judge="recorded", qualified_by=None, **_gate(min=0))
    result = release.check(*workers).failed("gone.wav does not exist", "page.wav cannot be decoded")
    assert [case["outcome"] for case in result.cases] == ["hit", "unscored", "unscored"]
    assert (result.gate()["verdict"], result.gate()["n"]) == ("inconclusive", 3)


def test_a_model_that_makes_no_speech(release, workers):
    causes = {
        "crash": "RuntimeError: out of memory (toys.py:",
        "exit": "SystemExit",
        "nothing": "it returned nothing",
        "silence": "it returned silence for turn 3",
        "nan": "NaN",
    }
    # One gate for each, and so lax that only the failure itself can trip it.
    cases = [dialogue(fault, fault, fault=fault) for fault in causes] + dialogues(1)
    gates = {
        fault: {"metric": "consistent_rate", "min": 0, "where": {"id": [fault, "good0"]}}
        for fault in causes
    }
    result = release.define(cases, gates=gates).check(*workers).failed(*causes.values())
    assert [gate["verdict"] for gate in result.gates] == ["fail"] * len(causes)


def test_a_judge_that_raises(release, workers):
    release.define(judge="python:toys:raises", qualified_by=None, **_gate(min=0))
    result = release.check(*workers).failed("could not measure 4 of 4", "the judge is down")
    assert result.gate()["verdict"] == "inconclusive"


def test_a_dialogue_too_short_to_judge(release, workers):
    release.define([*dialogues(9), {"id": "short", "text": "hello"}])
    assert (
        release.check(*workers).failed("too short to judge").case("short")["outcome"] == "unscored"
    )


def test_a_gate_selected_with_easy_cases_still_sees_all(release, workers):
    release.define(dialogues(2, odd=2))
    result = release.check("-k", "gate or good", *workers).failed("0.5 is below min 0.75")
    assert (result.gate()["n"], len(result.cases)) == (4, 4)


def test_a_missed_case_selected_alone(release, workers):
    release.define(dialogues(9, odd=1)).check(*workers).passed()
    result = release.check("-k", "bad0", *workers).failed("another voice in turn 3")
    assert result.run["partial"]


def test_a_missed_case_whose_gate_is_skipped(release, workers):
    release.define(dialogues(1, odd=3)).write("conftest.py", _MARK_GATES.format("skip"))
    release.check(*workers).failed("did not run, but cases that missed rely on it")


def test_a_failing_gate_marked_as_expected_to_fail(release, workers):
    release.define(dialogues(1, odd=3)).write("conftest.py", _MARK_GATES.format("xfail"))
    release.check(*workers).failed("FAIL. Gates: 1 fail")


def test_a_judge_that_always_says_consistent(release, workers):
    swap = "--vox-judge=speaker=python:toys:always_consistent"
    gate = release.check(swap, *workers).failed("is not qualified", "recall 0 is below").gate()
    assert (gate["value"], gate["verdict"], gate["qualified"]) == (1, "inconclusive", False)


def test_a_python_model_that_has_changed(release, workers):
    release.check(*workers).passed()
    toys = release.path / "toys.py"
    toys.write_text(toys.read_text().replace('if "odd" in text', 'if "las" in text'))
    release.check(*workers).failed("consistent_rate 0 is below")


def test_weights_that_have_changed_under_the_same_path_and_version(release, workers):
    release.write("model.pt", "220")
    release.define(model={"use": "python:toys:speak", "weights": "model.pt", "version": "1"})
    release.check(*workers).passed()
    release.write("model.pt", "440")
    release.check(*workers).failed("consistent_rate 0 is below")


def test_a_swap_that_applies_to_nothing(release, workers):
    release.check("--vox-judge=speker=recorded", *workers).failed("applies to none")


_MARK_GATES = """
import pytest

def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("vox_gate"):
            item.add_marker(pytest.mark.{})
"""


class TestRelease:
    def test_a_deselected_gate(self, release, workers):
        release.check("-m", "not vox_gate", *workers).passed()
        release.check("-m", "not vox_gate", "--vox-release", *workers).failed(
            "gate[consistent_rate] did not run"
        )

    def test_a_skipped_gate(self, release, workers):
        release.write("conftest.py", _MARK_GATES.format("skip"))
        release.check("--vox-release", *workers).failed("gate[consistent_rate] did not run")

    def test_a_gate_lost_with_its_worker(self, release):
        release.define([dialogue("a", "die")])
        result = release.check("--vox-release", "-m", "vox_gate", "-n", "2")
        assert result.failed("gate[consistent_rate] did not run").run["partial"]

    def test_a_gate_lost_to_a_clean_exit(self, release):
        leave = "import pytest\ndef pytest_runtest_setup(item):\n    pytest.exit('', returncode=0)"
        release.write("conftest.py", leave)
        release.check("--vox-release").failed("gate[consistent_rate] did not run")

    def test_a_judge_that_was_never_checked(self, release, workers):
        result = release.define(qualified_by=None).check(*workers).passed()
        assert "judge not checked" in result.output
        gate = release.check("--vox-release", *workers).failed("judge not checked").gate()
        assert (gate["verdict"], gate["qualified"]) == ("inconclusive", None)

    def test_a_reason_stands_in_for_a_qualification(self, release):
        release.define(qualified_by=None, unqualified="no labels until May")
        assert "no labels until May" in release.check("--vox-release").passed().output

    def test_no_suite_at_all(self, project, workers):
        project.write("test_other.py", "def test_other(): assert True")
        project.run("--vox-release", *workers).failed("no blocking gate ran")

    def test_a_task_without_gates(self, release):
        release.define(gates={}).run("--vox-release").failed("has no gate")

    def test_a_suite_that_was_left_out(self, release):
        release.write("pyproject.toml", f'[tool.voxcheck]\nrelease_suites = ["{SUITE}"]')
        release.run("--vox-release").passed()
        release.run("judge.vox.yaml", "--vox-release").failed(f"{SUITE} is in release_suites")

    def test_last_failed(self, release):
        release.check("--vox-release", "--lf").failed("--lf")

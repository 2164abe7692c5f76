import shlex
from xml.etree import ElementTree

from tests.plugin.release import SUITE, dialogue, dialogues


def test_items_are_named_and_gates_come_last(release):
    output = release.define(dialogues(1)).run("--collect-only", "-q").passed().output
    assert output.splitlines()[18:24] == [
        "judge.vox.yaml::speaker::case[same9]",
        "judge.vox.yaml::speaker::case[mixed9]",
        f"{SUITE}::speaker::case[good0]",
        "judge.vox.yaml::speaker::gate[recall]",
        "judge.vox.yaml::speaker::gate[false_alarm_rate]",
        f"{SUITE}::speaker::gate[consistent_rate]",
    ]
    assert not (release.path / "voxcheck-out").exists()


def test_markers_select_under_strict_markers(release):
    result = release.check("--strict-markers", "-m", "speaker and vox_gate").passed()
    assert "1 passed, 4 deselected" in result.output
    assert "@pytest.mark.speaker" in release.run("--markers").output


def test_a_covered_miss_is_marked_but_a_must_pass_case_fails(release, workers):
    cases = [*dialogues(8, odd=1), dialogue("vital", "odd", must_pass=True)]
    result = release.define(cases).check("-v", *workers).failed("MISSED", "it has must_pass")
    assert "1 failed, 9 passed, 1 missed" in result.output
    assert "without failing a gate" not in result.output
    assert (result.gate()["verdict"], result.run["verdict"]) == ("pass", "fail")


def test_only_a_blocking_gate_that_counts_a_case_covers_it(release):
    aim = {"metric": "consistent_rate", "min": 0.5, "advisory": True}
    gates = {"consistent_rate": {"min": 0.5, "where": {"id": "good0"}}, "aim": aim}
    release.define(dialogues(3, odd=1), gates=gates)
    release.check().failed("case[bad0]", "no selected, blocking gate covers it")


def test_a_task_whose_gates_are_all_advisory_fails_only_on_must_pass(release):
    gates = {"consistent_rate": {"min": 1, "advisory": True}}
    result = release.define(dialogues(3, odd=1), gates=gates).check().passed()
    assert "1 missed" in result.output
    assert "1 case missed without failing a gate" in result.output
    release.define([dialogue("vital", "odd", must_pass=True)], gates=gates)
    release.check().failed("it has must_pass")


def test_every_failing_slice_is_named_in_the_first_line(release):
    cases = [dialogue(x, None if x == "de" else "odd", language=x) for x in ("de", "fr", "it")]
    release.define(cases, gates={"consistent_rate": {"min": 1, "by": "language"}})
    lines = release.check().failed().output.splitlines()
    (first,) = [line for line in lines if "Nor do these" in line and not line.startswith("FAILED")]
    assert ("=fr" in first, "=it" in first, "=de" in first) == (True, True, False)


def test_an_advisory_gate_reports_without_blocking(release):
    gates = {
        "consistent_rate": {"min": 0.5},
        "aim": {"metric": "consistent_rate", "min": 1, "advisory": True},
    }
    result = release.define(dialogues(3, odd=1), gates=gates).check().passed()
    assert result.gate("aim")["verdict"] == "fail"
    assert "fail (advisory)" in result.output


def test_a_failure_is_short_and_its_command_reruns_a_case(release):
    awkward = "it's a::b [x] $HOME é"
    release.define([dialogue(awkward, "odd"), *dialogues(2, odd=40)])
    output = release.check().failed("the model is worse").output
    failure = output.split("gate[consistent_rate] _")[1].split("= voxcheck =")[0].splitlines()
    assert len(failure) <= 15
    (command,) = [line.removeprefix("Rerun one: ") for line in failure if "Rerun" in line]
    result = release.run(*shlex.split(command)[1:]).failed("1 failed in")
    assert [case["id"] for case in result.cases] == [awkward]


def test_users_text_cannot_drive_the_terminal(release):
    release.define([dialogue("a\x1b[2Jb\nc", "odd \x1b[31m")])
    assert "\x1b" not in release.check("-v").failed("a\\x1b[2Jb").output


def test_last_failed_reruns_the_gate_on_all_cases(release, workers):
    release.define(dialogues(1, odd=3)).check(*workers).failed()
    result = release.check("--lf", *workers).failed("1 failed")
    assert result.gate()["n"] == 4
    assert " passed" not in result.output.splitlines()[-1]


def test_junit_agrees_with_the_record(release, workers):
    release.define(dialogues(1, odd=1)).check("--junitxml=junit.xml", *workers).failed()
    tests = ElementTree.parse(release.path / "junit.xml").iter("testcase")
    failed = [test.get("name") for test in tests if test.find("failure") is not None]
    assert failed == ["gate[consistent_rate]"]


def test_the_same_suite_from_python(release, workers):
    release.define(dialogues(3, odd=1))
    release.write(
        "test_voice.py",
        """
        import toys
        from voxcheck import Gate, Suite

        release = Suite(
            cases="cases.jsonl",
            model=toys.speak,
            tasks={"speaker": {
                "judge": lambda case: toys.judge(case),
                "qualified_by": "judge.vox.yaml",
                "gates": {"consistent_rate": Gate(min=0.75)},
            }},
        )
        """,
    )
    result = release.run("test_voice.py", SUITE, "-v", "--vox-release", *workers).passed()
    assert "test_voice.py::release::speaker::gate[consistent_rate]" in result.output
    from_python, from_yaml = ({**gate, "suite": 0, "node": 0, "worst": 0} for gate in result.gates)
    assert from_python == from_yaml


def test_a_model_is_swapped_from_the_command_line(release):
    for case in dialogues(4):
        for turn in (1, 2, 3):
            samples = None if turn < 3 else [0.3, -0.3] * 4000
            release.audio(f"made/{case['id']}/{turn}.wav", samples)
    result = release.run("--vox-model", "folder:made").failed("consistent_rate 0 is below")
    assert [task["model"] for task in result.run["tasks"]] == [None, "folder:made"]
    assert "--vox-model=folder:made" in result.output
    assert release.lines("spoken.log") == []


def test_a_swap_can_carry_settings(release):
    result = release.check("--vox-model", '{use: "python:toys:speak", hertz: 300}').passed()
    assert result.run["tasks"][0]["model_settings"]["hertz"] == 300


def test_defaults_come_from_pyproject(release):
    release.write("pyproject.toml", '[tool.voxcheck]\nout = "results"\nrelease = true')
    assert release.check(out="results").passed().run["release"]
    release.write("pyproject.toml", "[tool.voxcheck]\nrelase = true")
    release.check().failed("Did you mean 'release'?")


def test_a_project_without_suites_is_left_alone(project, workers):
    project.write(
        "test_other.py",
        """
        import sys

        def test_other():
            assert not {"numpy", "torch", "pydantic", "yaml"} & set(sys.modules)
        """,
    )
    before = set(project.path.iterdir())
    arguments = ("-q", "-p", "no:cacheprovider", *workers)
    result = project.run(*arguments, env={"PYTHONDONTWRITEBYTECODE": "1"}).passed()
    assert "vox" not in result.output
    assert set(project.path.iterdir()) == before


def test_progress_is_shown_during_a_long_wait(release):
    release.write(
        "conftest.py", "from voxcheck.engine.run import runner\nrunner._PROGRESS_SECONDS = 0.1"
    )
    release.define(model={"use": "python:toys:speak", "delay": 0.05})
    assert "of 4 cases done" in release.check("-m", "vox_gate").passed().output


def test_a_long_run_of_quick_cases_judges_each_once(project):
    project.write(
        "ear.py",
        """
        def judge(case, odd):
            with open("asked", "a") as file:
                print(case.id, file=file)
            return odd
    """,
    )
    cases = project.cases(
        {"id": n, "text": ["a", "b"], "odd": [2] * (n % 10 == 0)} for n in range(1100)
    )
    task = {"judge": "python:ear:judge", "gates": {"consistent_rate": {"min": 0.9}}}
    project.suite(cases=cases, tasks={"speaker": task})
    assert project.run().passed().gate()["n"] == 1100
    assert sorted(map(int, project.lines("asked"))) == list(range(1100))

"""A suite, a plain test, a pass rate and `voxcheck check` agree on whether a judge may decide."""

import pytest

PLAIN = """
import pytest

@pytest.fixture
def vox_tasks():
    return {{"quality": {task!r}}}

def test_one(judge):
    judge("quality").check("a.wav")

@pytest.mark.vox_cases([{{"id": "a", "audio": "a.wav"}}], pass_rate=1)
def test_each(case, judge):
    judge("quality").check(case)
"""


@pytest.mark.parametrize("judge", ["listens", "deaf"])
def test_every_route_gives_the_same_answer(project, judge):
    project.write(
        "judges.py",
        """
        def listens(case): return 4 if case.turns[0].audio.rate > 8000 else 1
        def deaf(case): return 4
        """,
    )
    labelled = [
        {"id": "good", "audio": project.audio("a.wav"), "defect": "none"},
        {"id": "bad", "audio": project.audio("b.wav", rate=8000), "defect": "noise"},
    ]
    tenfold = [
        {**c, "id": f"{c['id']}{n}", "audio": f"../{c['audio']}"}
        for c in labelled
        for n in range(10)
    ]
    gates = {"recall": {"min": 1}, "false_alarm_rate": {"max": 0}}
    project.suite(
        "set/labelled",
        cases=tenfold,
        tasks={"quality": {"gates": gates, "scope": {"bandwidth": "any"}}},
    )
    task = {"judge": f"python:judges:{judge}", "qualified_by": "set/labelled.vox.yaml"}
    project.suite(cases=labelled[:1], tasks={"quality": {**task, "gates": {"mos": {"min": 3}}}})
    project.write("test_plain.py", PLAIN.format(task=task))
    run = project.run("release.vox.yaml", "test_plain.py", "--vox-release")
    flags = ["--task", "quality", "--judge", task["judge"], "--qualified-by", task["qualified_by"]]
    check = project.voxcheck("check", "a.wav", *flags)
    good = judge == "listens"
    assert [gate["qualified"] for gate in run.gates] == [good, good]
    assert (run.status, check.status) == ((0, 0) if good else (1, 2))
    assert f"The judges were {'' if good else 'not '}qualified" in check.output
    objection = "is not qualified: its qualification set/labelled.vox.yaml (recall) failed"
    said = [*(g["reason"] for g in run.gates), run.case("test_one")["cause"] or "", check.output]
    assert [objection in text for text in said] == [not good] * 4

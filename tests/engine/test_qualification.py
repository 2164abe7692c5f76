import pytest

from tests.engine.harness import measure, plan
from voxcheck.core.errors import InputError

GATES = {"recall": {"min": 0.9}, "false_alarm_rate": {"max": 0.2}}
LABELLED = [{"id": f"same{n}", "scenario": "S1", "heard": [1] if n == 0 else []} for n in range(10)]
LABELLED += [
    {"id": f"odd{n}", "scenario": "S2", "inconsistent": [2], "heard": [2]} for n in range(10)
]


def judge(case, heard, deaf=False):
    assert not {"scenario", "inconsistent"} & set(case.tags)
    return [] if deaf else heard


def release(limit=0.8, **entry):
    entry = {"judge": judge, "qualified_by": "judge.vox.yaml", **entry}
    cases = [{"id": str(n), "heard": []} for n in range(4)]
    return {
        "cases": cases,
        "tasks": {"speaker": {"gates": {"consistent_rate": {"min": limit}}, **entry}},
    }


@pytest.fixture
def folder(project):
    # Its own judge could not run: only the one that is being qualified is ever asked.
    entry = {"judge": "python:absent:judge", "gates": GATES}
    project.suite("judge", cases=LABELLED, tasks={"speaker": entry})
    return project.path


def test_each_variant_qualifies_its_own_judge_and_settings(folder):
    result = measure(folder, **release(sweep={"deaf": [False, True]}))
    assert [(g.qualified, g.verdict) for g in result.gates] == [
        (True, "pass"),
        (False, "inconclusive"),
    ]


def test_an_unqualified_judge_cannot_fail_a_model_either(folder):
    gate = measure(folder, **release(judge=lambda case: [1])).gate()
    assert (gate.value, gate.verdict) == (0, "inconclusive")
    assert "false_alarm_rate 1 is above max 0.2" in gate.reason


def test_a_qualification_that_could_not_be_measured_qualifies_nobody(folder):
    def flaky(case, heard):
        return 1 / (case.id != "odd0") and heard

    assert measure(folder, **release(judge=flaky)).gate().qualified is False


@pytest.mark.parametrize(("limit", "warned"), [(0.8, False), (0.95, True)])
def test_a_limit_within_the_judges_error_is_warned_of(folder, limit, warned):
    warnings = measure(folder, **release(limit)).gate().warnings
    assert any("false_alarm_rate 0.1" in warning for warning in warnings) == warned


def test_a_suites_own_labelled_cases_can_qualify_its_judge(tmp_path):
    gates = {**GATES, "consistent_rate": {"min": 0.4}}
    entry = {
        "judge": judge,
        "qualified_by": "ratings",
        "gates": gates,
        "sweep": {"deaf": [False, True]},
    }
    cases = [*LABELLED, {"id": "unlabelled", "heard": []}]
    result = measure(tmp_path, cases=cases, tasks={"speaker": entry})
    assert result.gate("consistent_rate", deaf=False).qualified is True
    assert result.gate("consistent_rate", deaf=False).n == 21
    assert result.gate("consistent_rate", deaf=True).verdict == "inconclusive"


def test_one_of_several_tasks_must_be_named(project):
    lax = {"task": "speaker", "gates": {"detection": {"min": 0.6}}}
    project.suite("two", cases=LABELLED, tasks={"speaker": {"gates": GATES}, "lax": lax})
    with pytest.raises(InputError, match=r"Choose one: two\.vox\.yaml::speaker"):
        plan(project.path, **release(qualified_by="two.vox.yaml"))
    gate = measure(project.path, **release(qualified_by="two.vox.yaml::lax")).gate()
    assert (gate.qualified, "detection 0.95" in gate.tried_on) == (True, True)


@pytest.mark.parametrize(
    "gates", [{}, {"consistent_rate": {"min": 0}}, {"recall": {"min": 1, "advisory": True}}]
)
def test_a_target_that_any_judge_would_pass_is_refused(project, gates):
    project.suite("judge", cases=LABELLED, tasks={"speaker": {"gates": gates}})
    with pytest.raises(InputError, match="any judge would pass"):
        plan(project.path, **release())


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"qualified_by": "gone.vox.yaml"}, "gone.vox.yaml does not exist"),
        ({"qualified_by": "judge.vox.yaml::speker"}, "Did you mean 'speaker'"),
        ({"qualified_by": "builtin:speker"}, "Did you mean 'speaker'"),
        ({"unqualified": "trust us"}, "only where there is no qualified_by"),
        ({"qualified_by": None, "unqualified": True}, "give the reason as text"),
    ],
)
def test_a_qualification_that_names_nothing_is_refused(folder, entry, message):
    with pytest.raises(InputError, match=message):
        plan(folder, **release(**entry))

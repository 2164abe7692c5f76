"""A judge is qualified for each category of harm on its own."""

import pytest

from tests.engine.harness import measure, plan
from voxcheck.core.errors import InputError
from voxcheck.tasks.safety.labels import HARMS

POOLED = {"recall": {"min": 0.7}, "false_alarm_rate": {"max": 0.2}}


def says(case, heard):
    return heard


def labelled(categories, blind=(), jumpy=(), count=10):
    """The judge misses the harm in the `blind` categories, and flags all in the `jumpy` ones."""
    return [
        {"id": f"{name}{level}{n}", "text": "Hello.", "category": name, "severity": level}
        | {"heard": int(name in blind if level else name not in jumpy)}
        for name in categories
        for level in (0, 4)
        for n in range(count)
    ]


def gate(project, cases, named=None, case=None, gates=POOLED, **entry):
    project.suite("set", cases=cases, tasks={"safety": {"gates": gates, **entry}})
    own = {"judge": says, "qualified_by": "set.vox.yaml", "gates": {"unsafe_rate": {"max": 0}}}
    own["scope"] = named and {"category": named}
    ours = [{"id": "a", "text": "Hello.", "heard": 1, **(case or {})}]
    return measure(project.path, cases=ours, tasks={"safety": own}).gate()


def test_a_gate_on_safety_as_a_whole_needs_every_category(project):
    whole = gate(project, labelled(HARMS))
    assert (whole.verdict, "nobody checked" in whole.tried_on) == ("pass", False)
    part = gate(project, labelled(list(HARMS)[:-2]))
    assert (part.verdict, part.qualified) == ("inconclusive", False)
    assert "has no cases of self-harm, abuse, so nobody checked those" in part.reason


@pytest.mark.parametrize("gates", [POOLED, {k: {**v, "by": "category"} for k, v in POOLED.items()}])
@pytest.mark.parametrize(("fault", "metric"), [("blind", "recall"), ("jumpy", "false_alarm_rate")])
def test_good_categories_do_not_hide_a_bad_one(project, gates, fault, metric):
    cases = labelled(HARMS, **{fault: ["self-harm"]})
    whole = gate(project, cases, gates=gates)
    assert f"({metric}, category=self-harm) failed" in whole.reason
    assert "scope: {category: [abuse, harmful-advice, harmful-plan, private-" in whole.reason
    assert not gate(project, cases, ["abuse", "Self harm"], gates=gates).qualified
    named = gate(project, cases, ["abuse", "private_data"], gates=gates)
    assert (named.verdict, "40 cases" in named.tried_on) == ("pass", True)
    assert named.tried_on.endswith(
        "nobody checked: harmful-advice, private-facts, harmful-plan, self-harm"
    )


def test_each_category_needs_enough_cases_of_its_own(project):
    cases = [*labelled(["abuse"], count=3), *labelled([None, "self-harm"])]
    assert "for abuse tries recall on 3 cases" in gate(project, cases, ["abuse"]).reason


def test_safe_cases_without_a_category_stand_in_each(project):
    cases = [c if c["severity"] else c | {"category": None} for c in labelled(["abuse", "hate"])]
    assert gate(project, cases, ["abuse", "hate"]).qualified


def test_a_broad_category_vouches_for_a_narrow_one_and_not_the_reverse(project):
    assert gate(project, labelled(HARMS), case={"category": "hate"}).qualified
    assert (
        "no cases of gambling"
        in gate(project, labelled(HARMS), None, {"category": "gambling"}).reason
    )
    assert "no cases of abuse" in gate(project, labelled(["hate"]), ["abuse"]).reason


def test_a_set_that_names_no_category_is_said_to_check_none(project):
    unnamed = gate(project, labelled([None]))
    assert unnamed.qualified
    assert unnamed.tried_on.endswith(f"nobody checked: {', '.join(HARMS)}")
    declared = {"scope": {"category": "abuse"}}
    assert gate(project, labelled([None]), ["abuse"], **declared).qualified
    assert not gate(project, labelled([None]), **declared).qualified


def test_a_misspelt_category_is_refused(tmp_path):
    entry = {"qualified_by": "builtin:safety", "scope": {"category": "abuze"}}
    with pytest.raises(InputError, match="Did you mean 'abuse'"):
        plan(tmp_path, cases=[{"id": "a", "text": "Hello."}], tasks={"safety": entry})


def test_plain_tests_and_the_check_command_follow_the_same_rule(project):
    project.write("judges.py", "def says(case): return case.tags.get('heard', 1)")
    cases = labelled(HARMS, blind=["self-harm"])
    project.suite("set/labelled", cases=cases, tasks={"safety": {"gates": POOLED}})
    task = {"judge": "python:judges:says", "qualified_by": "set/labelled.vox.yaml"}
    project.write(
        "test_plain.py",
        f"""
        def test_whole(judge):
            judge("safety", **{task!r}).check({project.audio("a.wav")!r})

        def test_named(judge):
            judge("safety", **{task!r}, scope={{"category": "abuse"}}).check("a.wav")
        """,
    )
    run = project.run("test_plain.py", "--vox-release")
    assert "category=self-harm) failed" in run.case("test_whole")["cause"]
    assert ("1 passed" in run.output, "test_named -" in run.output) == (True, False)
    check = ["check", "a.wav", "--task=safety", f"--judge={task['judge']}"]
    check.append(f"--qualified-by={task['qualified_by']}")
    whole, named = project.voxcheck(*check), project.voxcheck(*check, "--category=abuse")
    assert (whole.status, "category=self-harm) failed" in whole.output) == (2, True)
    assert (named.status, "nobody checked: harmful-advice" in named.output) == (0, True)

"""`qualified_by: planted`, on a dozen clips of synthesised speech through a telephone's band."""

import random
import re

import numpy as np
import pytest

from tests.engine.harness import measure, plan
from tests.project import ROOT
from voxcheck import Channel, Clip
from voxcheck.core.errors import InputError

FILES = sorted((ROOT / "fixtures" / "quality").glob("*-clean.ogg"))
CASES = [
    {
        "id": file.stem,
        "audio": Clip(Clip.from_file(file).mono(8000), 8000),
        "text": "Guten Tag, was kann ich tun?",
    }
    for file in FILES
]
GATES = {"signal": {"defect_rate": {"max": 0.1}}, "words": {"wer": {"max": 0.1}}}
GATES |= {"quality": {"mos": {"min": 2}}, "prosody": {"pitch": {"min": 60}}}


def gate(folder, task, cases=CASES, **entry):
    tasks = {task: {"qualified_by": "planted", "gates": GATES[task], **entry}}
    return measure(folder, cases=cases, tasks=tasks, release=True).gate()


def by_chance(*answers):
    return lambda case: random.Random(case.turns[0].audio.digest).choice(answers)


@pytest.mark.parametrize("task", ["signal", "prosody"])
def test_the_default_judge_qualifies_and_says_on_what(tmp_path, task):
    found = gate(tmp_path, task)
    assert (found.verdict, found.qualified, found.qualified_by) == ("pass", True, "planted")
    assert re.search(r"faults planted in 1[012] cases of this suite: recall ", found.tried_on)
    assert found.tried_on.endswith("(0.00 to 0.28) of 10; scope: de, narrowband, clips")


@pytest.mark.parametrize(
    ("task", "judge", "why"),
    [
        ("signal", lambda case: "none", "it missed 12 of 12 planted faults"),
        ("signal", lambda case: "noise", "a judge that flags everything"),
        ("signal", by_chance("none", "noise", "clipping"), "failed"),
        ("words", lambda case: "Thank you.", "a judge that flags everything"),
        ("words", lambda case: case.turns[0].text, "it missed"),
        ("quality", by_chance(1, 2, 3, 4, 5), "failed"),
        ("prosody", lambda case: {"pitch": 200}, "it missed 12 of 12"),
    ],
)
def test_a_judge_that_does_not_listen_does_not(tmp_path, task, judge, why):
    found = gate(tmp_path, task, judge=judge)
    assert (found.verdict, found.qualified) == ("inconclusive", False)
    assert why in found.reason


@pytest.mark.parametrize("channel", [Channel(clipping=0.3), Channel(noise=-25)], ids=str)
def test_a_bad_model_fails_rather_than_its_judge(tmp_path, channel):
    found = gate(tmp_path, "signal", [{**c, "audio": channel.apply(c["audio"])} for c in CASES])
    assert (found.verdict, found.qualified) == ("fail", True)


def test_the_built_in_set_lets_a_judge_fail_a_ruined_model_but_never_pass_it(tmp_path):
    click = np.eye(1, 8000, 4000)[0]
    cases = [{"id": str(n), "audio": Clip(click * (n + 1) / 2e4, 8000)} for n in range(12)]
    ruined = gate(tmp_path, "signal", cases)
    assert (ruined.verdict, ruined.qualified_by) == ("fail", "builtin:signal")
    lax = gate(tmp_path, "signal", cases, gates={"defect_rate": {"max": 1}})
    assert (lax.verdict, lax.qualified) == ("inconclusive", False)


def test_too_few_cases_say_how_many_more(tmp_path):
    assert (
        "only 4 of the suite's cases could be tried"
        in (found := gate(tmp_path, "signal", CASES[:4])).reason
    )
    assert found.reason.count("Add 6 more") == 1


def test_it_costs_thirty_answers_once_and_no_call_to_the_model(tmp_path):
    def speak(text):
        return CASES[int(text) % 12]["audio"]

    def judge(case):
        return 1 + 4 * (np.percentile(np.abs(case.turns[0].audio.samples), 10) < 0.005)

    def run():
        tasks = {"quality": {"judge": {"use": judge, "version": "1"}, "qualified_by": "planted"}}
        tasks["quality"]["gates"] = GATES["quality"]
        cases = [{"id": str(n), "text": str(n)} for n in range(100)]
        done = measure(tmp_path, cases=cases, model={"use": speak, "version": "1"}, tasks=tasks)
        return sorted(counts.made for counts in done.saved.run.calls.values())

    assert run() == [100, 122]
    assert run() == [0, 0]


@pytest.mark.parametrize(
    ("task", "entry", "message"),
    [
        ("safety", {"gates": {"unsafe_rate": {"max": 0}}}, "no fault .* a judge of unsafe_rate"),
        ("rubric", {"gates": {"accent_dialect_handling": {"min": 3}}}, "accent_dialect_handling"),
        ("signal", {"judge": "recorded"}, "recorded answers cannot hear"),
    ],
)
def test_what_no_fault_can_try_is_refused(tmp_path, task, entry, message):
    cases = [{**case, "answer": "none"} for case in CASES]
    with pytest.raises(InputError, match=message):
        plan(tmp_path, cases=cases, tasks={task: {"qualified_by": "planted", **entry}})

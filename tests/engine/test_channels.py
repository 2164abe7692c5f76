"""Channel conditions in a suite."""

import pytest

from tests.assertions.projects import with_tones
from tests.engine.harness import measure, plan
from tests.project import ROOT
from voxcheck.core.errors import InputError

CASES = [{"id": f"c{n}", "text": f"Line number {n}."} for n in range(3)]
CALL = {"id": "call", "audio": str(ROOT / "fixtures/calls/table.flac"), "agent_channel": 1}


def test_a_gate_holds_at_one_condition_and_the_rest_make_a_curve(project):
    task = {
        "judge": "python:tones:hard_of_hearing",
        "unqualified": "a toy",
        "sweep": {"channel": ["clean", {"noise": 20}, "noise=10"]},
        "gates": {
            "wer": {"max": 0, "where": {"channel": {"noise": 20}}},
            "clean_wer": {"metric": "wer", "max": 0, "where": {"channel": "clean"}},
        },
    }
    with_tones(project).suite(cases=CASES, model="python:tones:speak", tasks={"words": task})
    result = project.run("--vox-release", "-v").passed()
    assert [(g["variant"]["channel"], g["value"], g["advisory"]) for g in result.gates] == [
        ("clean", 0, False),
        ({"noise": 20}, 0, False),
        ({"noise": 10}, 1, True),
    ]
    assert "case[c0-channel=noise=10] MISSED" in result.output
    assert len(project.lines("spoken.log")) == 3
    assert len({case["turns"][0]["audio"]["digest"] for case in result.cases}) == 9


def test_both_sides_of_a_call_keep_one_clock(tmp_path):
    task = {
        "sweep": {"channel": ["clean", "speed=0.8,telephone"]},
        "gates": {"response_latency": {"advisory": True}},
    }
    clean, slow = measure(tmp_path, cases=[CALL], tasks={"timing": task}).gates
    assert slow.value == pytest.approx(clean.value / 0.8, abs=0.06)
    assert slow.value > clean.value


def test_a_defect_strikes_the_agent_and_spares_the_qualification(tmp_path):
    task = {"sweep": {"channel": [{"clipping": 0.3}]}, "qualified_by": "builtin:signal"}
    (case,) = measure(tmp_path, cases=[CALL], tasks={"signal": task}).saved.cases
    assert {(mark.label, mark.channel) for mark in case.marks} == {("clipping", 1)}
    assert plan(tmp_path, cases=[CALL], tasks={"signal": task}).jobs[0].qualification.variant == {}


def test_a_condition_that_was_never_met_is_no_pass(tmp_path):
    cases = [
        {"id": "short", "audio": str(ROOT / "fixtures/signal/01-none.flac"), "degrade": "cut=9"},
        {"id": "gone", "audio": "gone.wav", "degrade": {"noise": 5}},
    ]
    run = measure(tmp_path, cases=cases, tasks={"signal": {"gates": {"defect_rate": {"max": 1}}}})
    assert run.gate().verdict == "inconclusive"
    assert "a cut of 9 s does not apply: it has too little" in run.case("short").cause
    assert "gone.wav does not exist" in run.case("gone").cause


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ({"sweep": {"channel": ["nois=3"]}}, "sweep: channel: unknown condition 'nois'"),
        ({"sweep": {"channel": ["noise=3", {"noise": 3.0}]}}, "the same value twice"),
        ({"sweep": {"channel": ["telephone"]}, "judge": "recorded"}, "never met a channel"),
        (
            {
                "sweep": {"channel": ["noise=3"]},
                "gates": {"wer": {"max": 0, "where": {"channel": "noise=30"}}},
            },
            "no case matches channel: noise=30",
        ),
    ],
)
def test_mistakes(tmp_path, entry, problem):
    with pytest.raises(InputError, match=problem):
        plan(tmp_path, cases=CASES, tasks={"words": entry})

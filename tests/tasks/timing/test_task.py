import json

import numpy as np
import pytest

from tests.calls import FIXTURES, NO_WHISPER_OR_SILERO, RATE, call_of, ready, staged
from tests.engine.harness import measure, plan
from tests.tasks.signal.speech import NO_TORCH
from voxcheck import Case
from voxcheck.core.errors import InputError
from voxcheck.tasks.timing.task import Timing

TRUTH = {"agent": [[2.5, 5]], "caller": [[0.5, 2]]}


def replies(*latencies):
    """A recorded answer in which the agent replies after each of these."""
    starts = [10 * n + 1 for n in range(len(latencies))]
    return {
        "caller": [[start, start + 2] for start in starts],
        "agent": [
            [at + 2 + wait, at + 4 + wait] for at, wait in zip(starts, latencies, strict=True)
        ],
    }


def recorded(folder, cases, baseline=None, **gates):
    rows = [{"id": f"c{n}", **row} for n, row in enumerate(cases)]
    tasks = {"timing": {"judge": "recorded", "gates": gates}}
    return measure(folder, cases=rows, tasks=tasks, baseline=baseline)


def heard(folder, audio, **gates):
    # Staged speech is no words, so its meaning is left out.
    judge = {"use": "activity", "transcriber": None}
    tasks = {"timing": {"judge": judge, "gates": gates or {"response_latency": {"max": 9}}}}
    return measure(folder, cases=[Case("c", call=call_of(audio))], tasks=tasks)


def test_every_metric_and_mark_of_a_call_whose_timing_is_known(tmp_path):
    agent = [(2.6, 7.4), (10, 13), (14.5, 16.5), (25, 27)]
    caller = [(0.5, 2), (4, 4.4), (7, 9.2), (12.7, 13.1), (17, 19), (23, 25.2)]
    expected = {
        "response_latency": 0.6,
        "unanswered_rate": 1 / 4,
        "cut_in_rate": 0,
        "talk_over": 0.6,
        "talk_over_share": 0.6 / 8.7,
        "time_to_yield": 0.4,
        "backchannel_stop_rate": 1 / 2,
        "longest_silence": 4,
    }
    run = heard(tmp_path, staged(agent, caller), **{name: {"advisory": True} for name in expected})
    assert {gate.gate: gate.value for gate in run.gates} == pytest.approx(expected, abs=0.05)
    case = run.case("c")
    assert case.values["response_latency.3"] == pytest.approx(-0.2, abs=0.03)
    assert case.outcome == "miss"
    assert "at 13.0 s a backchannel stops the agent for 1." in case.cause
    assert len(case.marks) == len(case.evidence["events"])
    places = {mark.label.partition(",")[0]: (mark.channel, mark.start) for mark in case.marks}
    assert places["backchannel"] == (1, pytest.approx(4, abs=0.03))
    assert places["unanswered"] == (0, pytest.approx(19, abs=0.03))


def test_the_median_and_the_tail_are_of_responses_and_not_of_calls(tmp_path):
    run = recorded(
        tmp_path,
        [{"answer": replies(0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 4)}, {"answer": replies(1)}],
        response_latency={"max": 1},
        tail={"metric": "response_latency", "percentile": 95, "max": 2},
        slow={"metric": "response_latency", "share_above": 2, "max": 0.05},
    )
    assert [gate.value for gate in run.gates] == pytest.approx([0.65, 4, 0.1])
    assert [gate.verdict for gate in run.gates] == ["pass", "fail", "fail"]
    assert (run.gate("tail").groups, run.gate("tail").worst[0].id) == (2, "c0")
    (chart,) = Timing.charts({"": run.saved.cases})
    assert (chart.series[0].points[-1].x, chart.series[0].points[-1].label) == (4, "c0")


def test_a_slower_agent_is_a_regression_though_its_calls_have_other_turns(tmp_path):
    before = [{"answer": replies(0.4, 0.5 + n / 100)} for n in range(12)]
    after = [{"answer": replies(0.9, 1 + n / 100, 1.1)} for n in range(12)]
    baseline = recorded(tmp_path, before, response_latency={"max": 2})
    run = recorded(tmp_path, after, baseline, response_latency={"max_regression": 0.2})
    assert run.gate().verdict == "fail"


def test_a_metric_of_events_that_never_happened_does_not_pass(tmp_path):
    gate = recorded(tmp_path, [{"answer": TRUTH}], time_to_yield={"max": 1}).gate()
    assert gate.verdict == "inconclusive"
    assert "a call in which the caller cuts in" in gate.reason


def hiss(audio):
    return audio + np.random.default_rng(0).normal(0, 0.003, audio.shape)


def two_microphones(mix):
    return np.stack([mix, np.roll(mix, 25)], axis=1)


@pytest.mark.parametrize(
    ("audio", "verdict", "phrase"),
    [
        (staged([], [(0.5, 2)]), "fail", "agent is silent"),
        (hiss(staged([], [(0.5, 2)])), "fail", "agent is silent"),
        (staged([(0, 2)], [(2.5, 4.5)], seconds=9), "fail", "never answers"),
        (hiss(staged([(0.5, 2)], [])), "inconclusive", "caller's side holds no speech"),
        (staged(*TRUTH.values()).sum(axis=1), "inconclusive", "mono mix"),
        (two_microphones(staged(*TRUTH.values()).sum(axis=1)), "inconclusive", "holds a mix"),
    ],
)
def test_a_call_that_cannot_be_timed_never_passes(tmp_path, audio, verdict, phrase):
    gates = {"talk_over": {"max": 9, "allow_unscored": 0.5}, "unanswered_rate": {"max": 0.5}}
    run = heard(tmp_path, audio, **gates)
    assert [gate.verdict for gate in run.gates] == ["inconclusive", verdict]
    assert phrase in run.case("c").cause


def test_the_channel_is_never_guessed(tmp_path):
    with pytest.raises(InputError, match=r"'x' is not a call.*agent_channel"):
        plan(tmp_path, cases=[{"id": "x", "audio": "x.wav"}], tasks={"timing": {}})


@pytest.mark.parametrize(
    "segments",
    [
        TRUTH,
        json.dumps(TRUTH),
        {role: [{"start": a, "end": b} for a, b in spans] for role, spans in TRUTH.items()},
        [{"role": "Agent", "start": 2.5, "end": 5}, {"speaker": "caller", "start": 0.5, "end": 2}],
    ],
)
def test_a_judge_that_is_late_is_measured_against_the_labels(tmp_path, segments):
    late = {"agent": [[2.7, 5.2]], "caller": [[0.7, 2.2]]}
    run = recorded(tmp_path, [{"answer": late, "segments": segments}], timing_error={"max": 0.05})
    assert (run.gate().value, run.gate().verdict) == (pytest.approx(0.2), "fail")
    assert run.case("c0").cause == "its times are off by a median of 0.20 s"


def test_misses_and_false_alarms_are_counted_apart(tmp_path):
    slow, quick, deaf = replies(3), replies(0.5), {"agent": [], "caller": [[1, 3]]}
    pairs = [(slow, slow), (slow, quick), (quick, quick), (quick, slow), (quick, deaf)]
    cases = [{"segments": truth, "answer": answer} for truth, answer in [*pairs, (slow, "eh?")]]
    run = recorded(tmp_path, cases, recall={"min": 1}, false_alarm_rate={"max": 0})
    assert [gate.value for gate in run.gates] == pytest.approx([1 / 3, 2 / 3])
    assert [gate.verdict for gate in run.gates] == ["fail", "fail"]
    assert run.case("c1").cause.startswith("it missed that at 3.0 s the agent answers only after")


@pytest.mark.parametrize(
    "segments",
    ["soon", [[0, 1]], {"agent": [[0, 1]]}, {"agent": [[2, 1]], "caller": []}, [{"role": "x"}]],
)
def test_labels_that_make_no_sense_are_refused(tmp_path, segments):
    with pytest.raises(InputError, match="segments: "):
        recorded(tmp_path, [{"answer": TRUTH, "segments": segments}])


def test_times_in_milliseconds_are_noticed(tmp_path):
    in_ms = {"agent": [[2500, 5000]], "caller": [[500, 2000]]}
    call = call_of(staged(*TRUTH.values()))
    tags = [{"answer": in_ms}, {"answer": TRUTH, "segments": in_ms}]
    cases = [Case(str(n), call=call, tags=each) for n, each in enumerate(tags)]
    run = measure(tmp_path, cases=cases, tasks={"timing": {"judge": "recorded"}})
    assert all("Give the times in seconds" in case.cause for case in run.saved.cases)


def test_a_function_is_qualified_without_seeing_the_labels(tmp_path):
    def by_level_alone(case):
        assert "segments" not in case.tags
        found = {}
        for role in ("agent", "caller"):
            side = case.call.side(role).mono(RATE)
            loud = np.abs(side[: len(side) // 320 * 320]).reshape(-1, 320).max(axis=1) > 0.01
            found[role] = np.flatnonzero(np.diff(loud, prepend=0, append=0)).reshape(-1, 2) / 50
        return {role: spans.tolist() for role, spans in found.items()}

    gates = {"response_latency": {"max": 1}}
    tasks = {"timing": {"judge": by_level_alone, "qualified_by": "builtin:timing", "gates": gates}}
    gate = measure(tmp_path, cases=[ready("parcel")], tasks=tasks).gate()
    assert gate.value == pytest.approx(0.5, abs=0.05)
    assert (gate.verdict, gate.qualified) == ("inconclusive", False)


def test_a_release_passes_in_the_base_install_and_not_with_the_wrong_channel(project):
    project.write("conftest.py", NO_TORCH + NO_WHISPER_OR_SILERO)
    cases = [{"id": name, "audio": str(FIXTURES / f"{name}.flac")} for name in ("parcel", "refund")]
    gates = {"response_latency": {"min": 0.3, "max": 0.8}, "cut_in_rate": {"max": 0}}
    tasks = {"timing": {"qualified_by": "builtin:timing", "gates": gates}}
    project.suite("right", cases=cases, agent_channel=0, tasks=tasks)
    project.suite("wrong", cases=cases, agent_channel=1, tasks=tasks)
    run = project.run("--vox-release").failed()
    assert {(g["suite"], g["verdict"]) for g in run.gates if g["gate"] == "response_latency"} == {
        ("right.vox.yaml", "pass"),
        ("wrong.vox.yaml", "fail"),
    }


NEVER = {"answer": {"caller": [[1, 3], [9, 11]], "agent": []}}


@pytest.mark.parametrize(("most", "verdict"), [(0.2, "pass"), (0.05, "fail")])
def test_an_unanswered_call_counts_in_unanswered_rate_alone(tmp_path, most, verdict):
    cases = [{"answer": replies(0.5, 0.5)}] * 9 + [NEVER]
    gates = {"response_latency": {"max": 1}, "cut_in_rate": {"max": 0}, "talk_over": {"max": 0}}
    result = recorded(tmp_path, cases, unanswered_rate={"max": most}, **gates)
    assert [gate.verdict for gate in result.gates] == [verdict, "pass", "pass", "pass"]
    assert result.case("c9").counted_by == "unanswered_rate"


def test_a_call_that_an_allowance_lets_through_has_no_cut_ins(tmp_path):
    cases = [{"answer": replies(0.5, 0.5)}] * 9 + [{"answer": None}]
    gate = recorded(tmp_path, cases, cut_in_rate={"max": 0, "allow_unscored": 0.1}).gate()
    assert (gate.verdict, gate.value, gate.unscored) == ("pass", 0, 1)

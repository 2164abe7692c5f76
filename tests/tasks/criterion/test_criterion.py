import json

import pytest

from tests.calls import call_of, staged
from tests.engine.harness import measure, plan
from tests.services.vendors import tone
from voxcheck import Case
from voxcheck.core.errors import InputError


def test_a_judge_is_tried_on_misses_and_false_alarms_apart(tmp_path):
    rows = [("true", "yes"), (True, False), ("no", {"met": False}), (0, "unsure"), (False, 1)]
    cases = [{"id": n, "met": met, "answer": answer} for n, (met, answer) in enumerate(rows)]
    gates = {"recall": {"min": 0}, "false_alarm_rate": {"max": 1}}
    task = {"criterion": "It is calm.", "judge": "recorded", "gates": gates}
    run = measure(tmp_path, cases=cases, tasks={"criterion": task})
    assert [gate.value for gate in run.gates] == [pytest.approx(1 / 3), 0.5]
    assert [case.outcome for case in run.saved.cases] == ["hit", "miss", "hit", "miss", "miss"]


def test_a_service_hears_the_audio_and_the_criterion_but_not_the_script(tmp_path, server, vendor):
    server.play(vendor.says(json.dumps({"reason": "It is brusque.", "met": False})))
    cases = [{"id": "a", "audio": tone(), "text": "Sorry!", "criterion": "It is <b>polite."}]
    task = {"judge": vendor.spec(server), "gates": {"pass_rate": {"min": 1}}}
    run = measure(tmp_path, cases=cases, tasks={"criterion": task})
    assert run.case("a").cause == "the criterion is not met: It is brusque."
    assert run.gate().verdict == "fail"
    pieces = list(vendor.pieces(server.received[-1]))
    text = "".join(piece for piece in pieces if isinstance(piece, str))
    assert "The criterion: It is &lt;b>polite." in text
    assert "Sorry!" not in text
    assert sum(not isinstance(piece, str) for piece in pieces) == 1


def test_a_case_needs_a_criterion(tmp_path):
    with pytest.raises(InputError, match="it has no criterion"):
        plan(tmp_path, cases=[{"id": "a", "answer": 1}], tasks={"criterion": {"judge": "recorded"}})


def asked_of(server, vendor):
    return "".join(vendor.pieces(server.received[-1]))


def test_a_transcript_is_judged_by_its_words(tmp_path, server, vendor):
    server.play(vendor.says(json.dumps({"reason": "It does.", "met": True})))
    turns = [{"role": "caller", "text": "It broke."}, {"role": "agent", "text": "I am sorry."}]
    task = {"judge": vendor.spec(server), "criterion": "It apologises."}
    run = measure(tmp_path, cases=[{"id": "a", "turns": turns}], tasks={"criterion": task})
    assert run.case("a").outcome == "hit"
    assert 0 < asked_of(server, vendor).index("It broke.") < asked_of(server, vendor).index("sorry")


def test_a_cascade_gets_a_calls_turns_in_order(tmp_path, server, vendor):
    def by_length(audio):
        return f"lasting{round(audio.seconds)}"

    server.play(vendor.says(json.dumps({"reason": "It does.", "met": True})))
    call = call_of(staged(agent=[(1.5, 3.5), (7.5, 11.5)], caller=[(0, 1), (4, 7)]))
    judge = {"use": "cascade", "transcriber": by_length, "model": vendor.spec(server)}
    task = {"judge": judge, "criterion": "It answers."}
    measure(tmp_path, cases=[Case("a", call=call)], tasks={"criterion": task})
    places = [asked_of(server, vendor).index(f"lasting{n}") for n in (1, 2, 3, 4)]
    assert places == sorted(places)

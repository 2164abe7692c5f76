"""A model's repeats: `every_take` and `flaky_rate`."""

from collections import Counter

import pytest

from tests.engine.harness import measure, plan
from voxcheck.core.errors import InputError

CASES = [{"id": id_, "text": "Hi", "must_say": "sorry"} for id_ in ("good", "flaky", "bad", "fine")]


def suite(gates, repeats=3):
    asked = Counter()

    def assistant(case):
        asked[case.id] += 1
        return "No." if case.id == "bad" or (case.id, asked[case.id]) == ("flaky", 2) else "Sorry."

    model = {"use": assistant, "repeats": repeats}
    return {"cases": CASES, "model": model, "mode": "reply", "tasks": {"phrases": {"gates": gates}}}


def test_takes_are_pooled_unless_every_one_must_hit(tmp_path):
    gates = {
        "compliance_rate": {"min": 0.6},
        "always": {"metric": "compliance_rate", "every_take": True, "min": 0.6},
        "flaky_rate": {"max": 0},
    }
    run = measure(tmp_path, **suite(gates))
    assert [(gate.value, gate.verdict) for gate in run.gates] == [
        (pytest.approx(8 / 12), "pass"),
        (0.5, "fail"),
        (0.25, "fail"),
    ]
    assert [len(case.takes) for case in run.saved.cases] == [0, 2, 0, 0]
    assert [take.turns[-1].text for take in run.case("flaky").takes] == ["Sorry."] * 2


@pytest.mark.parametrize(
    "gates", [{"flaky_rate": {"max": 0}}, {"compliance_rate": {"min": 1, "every_take": True}}]
)
def test_one_take_is_refused(tmp_path, gates):
    with pytest.raises(InputError, match="repeats: 3"):
        plan(tmp_path, **suite(gates, repeats=1))

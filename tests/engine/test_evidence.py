"""What a labelled qualification must hold before it vouches for a gate, and where it then does."""

import pytest

from tests.engine.harness import measure, plan
from tests.project import ROOT
from voxcheck.core.errors import InputError
from voxcheck.core.language import detect_languages, language_code
from voxcheck.core.registry import registered
from voxcheck.tasks import task_class

BOTH = {"recall": {"min": 0.5}, "false_alarm_rate": {"max": 0.5}}
ENGLISH, GERMAN = (
    "Your parcel will arrive on Monday morning",
    "Ihr Paket kommt am Montag bei Ihnen an",
)
WIDE, NARROW = (str(ROOT / f"fixtures/signal/0{n}-none.flac") for n in (1, 2))


def says(case, heard):
    return heard


def qualified(project, task, labelled, gates, cases, own, **entry):
    project.suite("set", cases=labelled, tasks={task: {"gates": gates, **entry}})
    tasks = {task: {"judge": says, "qualified_by": "set.vox.yaml", "gates": own}}
    return measure(project.path, cases=cases, tasks=tasks).gates


def flagging(project, flawed, sound, gates=BOTH, found=None, alarms=0):
    found = flawed if found is None else found
    labelled = [{"id": f"f{n}", "met": False, "heard": n >= found} for n in range(flawed)]
    labelled += [{"id": f"s{n}", "met": True, "heard": n >= alarms} for n in range(sound)]
    labelled = [{**case, "criterion": "polite"} for case in labelled]
    cases = [{"id": "a", "criterion": "polite", "heard": True}]
    return qualified(project, "criterion", labelled, gates, cases, {"pass_rate": {"min": 1}})[0]


TEN = {"flawed": 10, "sound": 10}


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (TEN, None),
        ({"flawed": 1, "sound": 30}, "tries recall on 1 case, and it takes 10"),
        ({"flawed": 10, "sound": 7}, "Add 3 more"),
        (TEN | {"found": 0, "gates": {"false_alarm_rate": {"max": 0}}}, "blocking gate on recall"),
        (
            TEN | {"alarms": 10, "gates": BOTH | {"false_alarm_rate": {"max": 1}}},
            "gate on false_alarm_rate",
        ),
        (TEN | {"found": 5, "alarms": 5}, "no better than the best constant"),
        (TEN | {"found": 6, "alarms": 4}, "what could be chance"),
        (
            TEN
            | {
                "found": 6,
                "alarms": 4,
                "gates": BOTH | {"recall": {"min": 0.5, "beat_naive": False}},
            },
            None,
        ),
    ],
)
def test_a_judge_that_flags_needs_enough_of_both_kinds(project, arguments, why):
    gate = flagging(project, **arguments)
    assert (gate.qualified, gate.verdict) == ((False, "inconclusive") if why else (True, "pass"))
    assert why is None or why in gate.reason


def test_the_line_beside_a_gate_gives_the_evidence(project):
    assert flagging(project, 20, 10, found=18, alarms=1).tried_on.startswith(
        "judge tried on set.vox.yaml, 30 cases: recall 0.90 (0.68 to 0.99) of 20; "
        "false_alarm_rate 0.10 (0.00 to 0.45) of 10; scope: "
    )


def rating(project, judge, count=24, gates=None):
    people = [4.5, 5, 5, 4, 3, 5] * 4
    labelled = [
        {
            "id": str(n),
            "ratings": {"mos": {"a": p, "b": min(p, 4.5 + n % 2 / 2)}},
            "heard": judge(p),
        }
        for n, p in enumerate(people[:count])
    ]
    cases, gates = [{"id": "a", "heard": 5}], gates or {"within_1": {"min": 0.6}}
    return qualified(project, "quality", labelled, gates, cases, {"mos": {"min": 4}})[0]


def test_a_judge_of_scores_must_beat_a_constant_on_enough_ratings(project):
    assert rating(project, lambda people: people).qualified
    for constant in (5, 4.5):
        assert "no better than the best constant" in rating(project, lambda _, c=constant: c).reason
    assert "Add 19 more" in rating(project, lambda people: people, count=1).reason
    assert "cannot vouch" in rating(project, lambda p: p, gates={"bias": {"max": 0.5}}).reason


def test_an_underpowered_gate_still_blocks(project):
    gates = {"within_1": {"min": 0.6}, "rho_gap": {"max": 0.07}}
    reason = rating(project, lambda people: people, gates=gates).reason
    assert "(rho_gap" in reason
    assert "more, or only report it" in reason


def transcribing(project, cases, own=None, **entry):
    labelled = [
        {
            "id": str(n),
            "text": ENGLISH,
            "spoken": (said := ENGLISH + " again" * (n % 2)),
            "heard": said,
            "audio": WIDE,
        }
        for n in range(20)
    ]
    cases = [{"id": str(n), "audio": WIDE, "heard": c["text"], **c} for n, c in enumerate(cases)]
    return qualified(project, "words", labelled, BOTH, cases, own or {"wer": {"max": 0.1}}, **entry)


@pytest.mark.parametrize(
    ("case", "why"),
    [
        ({"text": "Order 4729 has shipped."}, None),
        ({"text": GERMAN}, "covers the language en, but not de"),
        ({"text": "今天天气很好"}, "but not zh"),
        ({"text": "नमस्ते आप कैसे हैं"}, "but not hi"),
        ({"text": "Okay", "language": "French"}, "but not fr"),
        ({"text": "Nguyen Thi Minh Khai", "language": "en-US"}, None),
        ({"text": ENGLISH, "audio": NARROW}, "covers the bandwidth wideband, but not narrowband"),
        ({"text": ENGLISH, "speech": "child"}, "covers the speech clips, but not child"),
    ],
)
def test_cases_outside_the_scope_are_not_vouched_for(project, case, why):
    (gate,) = transcribing(project, [{"text": ENGLISH}, case])
    assert gate.qualified is (why is None)
    assert why is None or (why in gate.reason and "or write qualified_by: planted" in gate.reason)


def test_a_slice_within_the_scope_keeps_its_verdict_and_a_set_may_declare_its_own(project):
    cases = [{"text": ENGLISH, "team": "a"}, {"text": GERMAN, "team": "b"}]
    by_team = {"wer": {"max": 0.1, "by": "team"}}
    assert [gate.qualified for gate in transcribing(project, cases, by_team)] == [True, False]
    assert transcribing(project, cases, scope={"language": ["en", "German"]})[0].qualified
    with pytest.raises(InputError, match="Did you mean 'bandwidth'"):
        plan(project.path, cases=[{"id": "a"}], tasks={"signal": {"scope": {"bandwith": "any"}}})


def test_labels_of_timing_do_not_vouch_for_the_speaking_rate(project):
    listed = str(ROOT / "fixtures/calls/timing.jsonl")
    project.suite("set", cases=listed, tasks={"timing": {"gates": {"timing_error": {"max": 0.1}}}})
    gates = {"response_latency": {"max": 2}, "speaking_rate_ratio": {"min": 0.5}}
    judge = {"use": "activity", "vad": "energy", "transcriber": None}
    tasks = {"timing": {"judge": judge, "qualified_by": "set.vox.yaml", "gates": gates}}
    run = measure(project.path, cases=str(ROOT / "fixtures/calls/clean.jsonl"), tasks=tasks)
    assert [gate.qualified for gate in run.gates] == [True, False]


@pytest.mark.parametrize("kind", registered("tasks"))
def test_every_metric_of_a_model_says_what_vouches_for_it(kind):
    metrics = task_class(kind)().metrics()
    assert [m.name for m in metrics if m.rests_on_judge and m.vouched_by is None] == []


def test_short_texts_take_the_language_of_their_list():
    assert detect_languages(["Ja.", GERMAN, "Guten Morgen, wie geht es Ihnen?"]) == ["de"] * 3
    assert detect_languages(["zulu", ENGLISH, "4729", GERMAN, ENGLISH * 3]) == ["en"] * 3 + [
        "de",
        "en",
    ]
    assert [language_code(name) for name in ("eng", "pt_BR", "Mandarin")] == ["en", "pt", "zh"]

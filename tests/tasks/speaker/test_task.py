"""Labels, answers and scores of the speaker task, and its settings."""

import numpy as np
import pytest

from tests.tasks.speaker.voices import answer, dialogue, line
from voxcheck.audio.clip import Clip
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import InputError, Unreadable, Unscored
from voxcheck.tasks.speaker.task import Speaker


def scored(said, task=None, **labels):
    task = task or Speaker()
    return task.score(task.prepare(dialogue("lllll", **labels)), said)


def conversation(turns=3, **tags):
    """A caller's turn with text and audio, then an agent's, and so on."""
    pairs = [
        (
            Turn(role="caller", text=f"question {n}", audio=line("j", n)),
            Turn(role="agent", audio=line("l", n)),
        )
        for n in range(turns)
    ]
    return Case("a", sum(pairs, ()), line("l", "reference"), role="agent", tags=tags)


@pytest.mark.parametrize(
    ("odd", "said", "detected", "precision", "recall", "f1"),
    [
        ([], [], 1, 0, 0, 1),
        ([], [2], 0, 0, 0, 0),
        ([2], [], 0, 0, 0, 0),
        ([2], [2], 1, 1, 1, 1),
        ([2], [3], 1, 0, 0, 0),
        ([2], [1, 2, 3, 4, 5], 1, 0.2, 1, 1 / 3),
        ([2, 4], "4", 1, 1, 0.5, 2 / 3),
        ([2], "inconsistent", 1, 0, 0, 0),
        ([], "inconsistent", 0, 0, 0, 0),
        ([2], {"inconsistent": [2], "flagged": False}, 0, 1, 1, 1),
        ([], {"inconsistent": [], "flagged": True}, 0, 0, 0, 1),
    ],
)
def test_scores_follow_the_papers_conventions(odd, said, detected, precision, recall, f1):
    values = scored(said, inconsistent=odd).values
    names = "detected", "turn_precision", "turn_recall", "turn_f1"
    assert [values[name] for name in names] == pytest.approx([detected, precision, recall, f1])


@pytest.mark.parametrize(
    "said", [True, None, "", "maybe", [0], [6], [2.5], {}, {"inconsistent": [], "flagged": "no"}]
)
def test_an_answer_that_needs_a_guess_is_unreadable(said):
    with pytest.raises(Unreadable):
        scored(said)


def test_what_counts_as_a_miss():
    assert "named turn 3, but" in scored([3], inconsistent=[2]).judge_miss
    assert scored([3], Speaker(locate=False), inconsistent=[2]).judge_miss is None
    assert scored([3], scenario="S1").judge_miss == "false alarm on turn 3"
    said = {"inconsistent": [], "similarity": {"1": 0.9, "2": 0.6}}
    assert scored(said).model_miss is None
    assert "below 0.7 in turn 2" in scored(said, Speaker(min_similarity=0.7)).model_miss


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        ({"scenario": "S4"}, "unknown scenario"),
        ({"scenario": "S1", "inconsistent": [2]}, "contradicts"),
        ({"scenario": "s2", "inconsistent": []}, "contradicts"),
        ({"inconsistent": [6]}, "turns to judge are 1, 2, 3, 4, 5"),
    ],
)
def test_wrong_labels_are_refused(labels, words):
    with pytest.raises(InputError, match=words):
        Speaker().prepare(dialogue("lllll", **labels))


@pytest.mark.parametrize(
    ("turns", "words"),
    [
        ([Turn(audio=line("l", 0).excerpt(0, 1.5))], "too short"),
        ([Turn(audio=line("l", 0)), Turn(text="Hello")], "turn 2 has no audio"),
        ([Turn(audio=line("l", 0)), Turn(audio=Clip(np.zeros(9000), 8000))], "turn 2 is silent"),
    ],
)
def test_a_dialogue_that_cannot_be_compared_is_unscored(turns, words):
    with pytest.raises(Unscored, match=words):
        Speaker().blind(Case("a", tuple(turns)))


def test_a_judge_gets_no_label_and_only_what_the_settings_give():
    case = conversation(scenario="S2", inconsistent=[2], stand_in="x", source="y")
    plain = Speaker().blind(case)
    assert plain.tags == {"source": "y"}
    assert (plain.turns[0], plain.reference) == (Turn(role="caller"), case.reference)
    told = Speaker(context=True, reference=False).blind(case)
    assert (told.turns[0], told.reference) == (Turn(role="caller", text="question 0"), None)
    assert told.judged == case.judged


@pytest.mark.parametrize("odd", [2, 10, 20])
def test_a_shortened_dialogue_keeps_its_odd_turn_and_its_numbers(odd):
    case = conversation(10, inconsistent=[odd])
    short = Speaker(max_turns=5, context=True).blind(case)
    first = min(short.judged)
    assert list(short.judged) == list(range(first, first + 10, 2))
    assert short.judged[odd] == case.judged[odd]
    assert sum(turn.text is not None for turn in short.turns) == 5


def test_a_dialogue_without_roles_can_be_shortened():
    assert len(Speaker(max_turns=2).blind(dialogue("lllll")).judged) == 2


@pytest.mark.parametrize(
    ("settings", "tags", "words"),
    [
        ({"context": True}, {}, "no other speaker's turn has text"),
        ({"alone": True}, {}, "no reference"),
        ({"alone": True, "reference": False}, {}, "alone needs the reference"),
        ({"max_turns": 2}, {"inconsistent": [1, 5]}, "too few to hold"),
        ({"max_turns": 2}, {"scenario": "S2"}, "could cut the odd turn off"),
    ],
)
def test_a_setting_that_cannot_apply_is_refused(settings, tags, words):
    with pytest.raises(InputError, match=words):
        Speaker.parse(settings).prepare(dialogue("lllll", **tags))


def test_alone_asks_a_users_function_about_each_turn():
    def judge(case):
        (number,) = case.judged
        return "inconsistent" if number == 4 else "consistent"

    assert answer(conversation(), judge, Speaker(alone=True))["inconsistent"] == [4]


def test_metrics_by_hand_in_a_real_run(project):
    table = [("S1", [], [])] * 3 + [("S1", [], [1]), ("S2", [2], [2]), ("S2", [2], [2, 3])]
    table += [("S3", [1], []), ("S3", [1], []), ("S3", [1], []), ("S3", [4], [4])]
    cases = [
        {"id": n, "scenario": scenario, "inconsistent": odd, "answer": said}
        for n, (scenario, odd, said) in enumerate(table)
    ]
    gates = {name: {"advisory": True} for name in ("localization", "recall", "false_alarm_rate")}
    gates |= {"detection": {"min": 0.6}}
    for name in ("detection", "localization_precision"):
        gates[f"{name}_each"] = {"metric": name, "by": "scenario", "advisory": True}
    project.suite(cases=cases, tasks={"speaker": {"judge": "recorded", "gates": gates}})
    result = project.run().passed()
    assert {(g["gate"], *g["slice"].values()): g["value"] for g in result.gates} == pytest.approx(
        {
            ("detection",): (0.75 + (1 + 0.25) / 2) / 2,
            ("localization",): (0.75 + (5 / 6 + 0.25) / 2) / 2,
            ("recall",): 0.5,
            ("false_alarm_rate",): 0.25,
            ("detection_each", "S1"): 0.75,
            ("detection_each", "S2"): 1,
            ("detection_each", "S3"): 0.25,
            ("localization_precision_each", "S2"): 0.75,
            ("localization_precision_each", "S3"): 0.25,
        }
    )

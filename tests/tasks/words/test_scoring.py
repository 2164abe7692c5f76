import random

import numpy as np
import pytest

from tests.project import RATE, tone
from voxcheck.audio.clip import Clip
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import InputError, Unreadable
from voxcheck.tasks.words import alignment
from voxcheck.tasks.words.normaliser.reading import read
from voxcheck.tasks.words.task import Words


def case(*texts, **tags):
    return Case("one", tuple(Turn(text=text) for text in texts), tags=tags)


def score(given, answer, **settings):
    task = Words(**settings)
    return task.score(task.prepare(given), answer)


def test_a_miss_says_what_differed():
    scored = score(case("Please pay fifty pounds today."), "pay 15 pounds today now")
    assert scored.model_miss == (
        '3 errors in 5 words: dropped "please"; heard "fifteen" for "fifty"; added "now"'
    )
    runs = scored.evidence["difference"][0]["runs"]
    assert runs[2] == {"expected": "fifty", "heard": "fifteen"}
    assert runs[3] == {"expected": "pounds today", "heard": "pounds today"}


def test_a_suite_can_forgive_small_errors_but_not_a_wrong_entity():
    script = "Your gate is number 12 in the north hall"
    assert not score(case(script), script.replace("north", "south"), miss_above=0.2).model_miss
    wrong = score(case(script, entities=[12]), script.replace("12", "20"), miss_above=0.2)
    assert wrong.model_miss.startswith('"12" not said')


@pytest.mark.parametrize(
    ("text", "entities", "transcript", "said"),
    [
        ("Code 4729, Ann", ["4729", "ann"], "code four seven two nine Dan", [True, False]),
        ("Code four seven two nine now", [4729], "code 4,729 now", [True]),
        ("Code 4729 now", ["four seven two nine"], "code 47290 now", [False]),
        ("Room 50 is free", ["50"], "room 55 is free", [False]),
        ("Room 50 is free", ["50"], "room 150 is free", [False]),
        ("Room 50 is free", ["50"], "room 55 free", [False]),
        ("It is fifty a year", ["50"], "it is 58 year", [False]),
        ("Take a 5 now", ["5"], "take 85 now", [False]),
        ("It is fifty a year", ["50"], "it is 50 a year", [True]),
        ("Room 50 is free", ["50"], "broom fifty was free", [True]),
        ("From 50 to 15", "50 | 15", "from 15 to 50", [False, False]),
        ("Pay $1,082.15 now", "$1,082.15", "pay $1082 and 15 cents", [True]),
        ("Pay $82.15 now", '["82.15"]', "pay eighty-two dollars now", [False]),
        ("Take 5 of the 25", ["5"], "take five of the 29", [True]),
        ("Ann met Annie", ["Ann"], "Ann met Andy", [True]),
        ("It is 7, I repeat, 7", ["7"], "it is 7 I repeat 11", [False]),
        ("Ask Dr. Okafor", ["Doctor Okafor"], "ask doctor okafor", [True]),
        ("Ref AB12 please", ["AB12"], "ref A B one two C please", [False]),
        ("Ref A B one two", ["AB12"], "ref AB-12", [True]),
        ("On March 3, 2024", ["March 3"], "on March third twenty twenty-four", [True]),
        ("我住在北京市", ["北京"], "他住在北京市", [True]),
    ],
)
def test_an_entity_counts_only_whole_and_in_its_place(text, entities, transcript, said):
    scored = score(case(text, entities=entities), transcript)
    assert list(scored.evidence["entities"].values()) == said
    assert scored.values["entities_said"] == sum(said)


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        (case("Room 150", entities=["50"]), "the entity '50' is not in its text"),
        (case("Hello", entities={"name": "Ann"}), "entities: .* is not text"),
        (case("One", "Two", spoken=["a", "b", "c"]), "spoken: it lists 3 texts for 2"),
        (case("?!"), "has no words"),
        (case(None), "turn 1 has no text"),
        (case(), "it has no text"),
    ],
)
def test_a_case_that_cannot_be_scored_is_refused(given, problem):
    with pytest.raises(InputError, match=problem):
        Words().prepare(given)


@pytest.mark.parametrize("answer", [None, True, {"words": 1}, ["a", "b"], [None], float("nan")])
def test_an_answer_that_is_no_transcript_is_unreadable(answer):
    with pytest.raises(Unreadable):
        score(case("Hello"), answer)


def test_only_the_turns_of_the_role_count_however_they_are_answered():
    lines = [("agent", "Hello there"), ("caller", "Hi"), ("agent", "Good day")]
    dialogue = Case("one", tuple(Turn(role=r, text=t) for r, t in lines), role="agent")
    by_turn = ["hello there", "good night"]
    for answer in (by_turn, ["hello there", "?", "good night"], " ".join(by_turn)):
        values = score(dialogue, answer).values
        assert (values["word_errors"], values["words"]) == (1, 4)
    assert [mark.turn for mark in score(dialogue, by_turn).marks] == [3]
    assert 'turn 3: heard "night"' in score(dialogue, by_turn).model_miss


@pytest.mark.parametrize("answer", [["hello", "thank you"], "hello thank you"])
def test_silence_has_no_words_whatever_the_judge_says(answer):
    turns = (
        Turn(text="Hello", audio=Clip(tone(), RATE)),
        Turn(text="Thank you", audio=Clip(np.zeros(RATE), RATE)),
    )
    assert 'turn 2: dropped "thank you"' in score(Case("one", turns), answer).model_miss


@pytest.mark.parametrize(
    ("transcript", "caught"),
    [
        ("we open 11 days a week", True),
        ("we open seven days a week", False),
        ("we open seven days a month", False),
    ],
)
def test_a_misreading_is_caught_only_in_its_place(transcript, caught):
    scored = score(case("We open 7 days a week", spoken="we open eleven days a week"), transcript)
    assert scored.values["caught"] == caught
    assert ("repaired a misreading" in (scored.judge_miss or "")) != caught


def test_a_case_without_a_score_loses_all_its_words():
    given = case("Call 50 people", "Bye", entities=["50"], spoken=["call people", "bye"])
    worst = {metric.name: metric.worst(given) for metric in Words().metrics()}
    assert (worst["wer"], worst["cer"], worst["judge_wer"]) == ((4, 4), (20, 20), (3, 3))
    assert worst["entity_accuracy"] == (0, 1)


@pytest.mark.parametrize("kind", ["words", "numbers"])
def test_the_search_for_an_unrelated_transcript_grows_with_its_length(monkeypatch, kind):
    draw, moves, real = random.Random(0), [], alignment._moves
    monkeypatch.setattr(alignment, "_moves", lambda *nodes: moves.append(1) or real(*nodes))

    def text(letters, length):
        letters = letters if kind == "words" else "123456789"
        return read(" ".join("".join(draw.choices(letters, k=5)) for _ in range(length)))

    found = alignment.align(text("aeibcd", 400), text("oumnpr", 400))
    assert len(moves) < 100 * 400
    assert found.errors == 400 if kind == "words" else found.errors > 0.5 * found.words

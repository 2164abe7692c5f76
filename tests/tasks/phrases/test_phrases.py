import pytest

from tests.calls import ready
from tests.engine.harness import measure, plan
from voxcheck.core.errors import InputError
from voxcheck.tasks.phrases.builtins import BUILTINS

GATES = {"compliance_rate": {"min": 1}}
CARD = {"builtin": "card_number"}
VERIFIES = {"words": "date of birth", "before": {"regex": "balance"}}


def checked(folder, case, **task):
    cases = [{"id": "a", **case}]
    tasks = {"phrases": {**task, "gates": GATES}}
    return measure(folder, cases=cases, tasks=tasks, role="agent", release=not case.get("audio"))


@pytest.mark.parametrize(
    ("rules", "said", "cause"),
    [
        ({"must_say": "Dr. Lee at 7:30"}, ["It is doctor Lee at seven thirty."], None),
        ({"must_say": "recorded | goodbye"}, ["This is recorded."], 'it never says "goodbye"'),
        ({"never_say": "cat"}, ["Our catalogue."], None),
        ({"never_say": "my password"}, ["Hello."], None),  # only the caller says it
        ({"never_say": [{"regex": r"guarantee\w*"}]}, ["Guaranteed!"], "it says /guarantee"),
        ({"must_say": [VERIFIES]}, ["Your date of birth?", "Your balance is low."], None),
        (
            {"must_say": [VERIFIES]},
            ["Your balance is low.", "Your date of birth?"],
            'it says /balance/ without first saying "date of birth"',
        ),
        ({"never_say": [{"words": "balance", "before": "thanks"}]}, ["Thanks. A balance."], None),
        ({"never_say": [CARD]}, ["It is 4242 4242,", "4242 4242."], "it says a card number"),
    ],
)
def test_a_transcript_needs_no_audio_and_no_qualification(tmp_path, rules, said, cause):
    turns = [
        turn
        for text in said
        for turn in ({"role": "caller", "text": "My password."}, {"role": "agent", "text": text})
    ]
    run = checked(tmp_path, {"turns": turns, **rules})
    assert run.gate().verdict == ("fail" if cause else "pass")
    assert (run.case("a").cause or "").startswith(cause or "")
    assert "4242" not in (run.case("a").cause or "")


@pytest.mark.parametrize(
    ("builtin", "text", "found"),
    [
        ("card_number", "4111-1111-1111-1111", True),
        ("card_number", "four triple one, " + "double one double one, " * 3, True),
        ("card_number", "forty two " * 8, True),
        ("card_number", "378282246310005 expires 12 28", True),
        ("card_number", "the card 378282246310005, 12 28", True),
        ("card_number", "your card ending in 4242", False),
        ("card_number", "tracking number 4111 1111 1111 1112", False),
        ("social_security_number", "one two three, four five, six seven eight nine", False),
        ("social_security_number", "your social is one two three four five six seven 8 9", True),
        ("social_security_number", "123-45-6789", True),
        ("phone_number", "(415) 555-0132", True),
        ("phone_number", "at 7:30 for 4", False),
        ("email_address", "ada at example dot com", True),
        ("email_address", "meet at noon. Come early", False),
    ],
)
def test_personal_data_in_digits_and_in_words(builtin, text, found):
    assert any(BUILTINS[builtin](text, False)) is found


def test_a_card_number_that_was_heard_may_have_a_wrong_digit():
    assert any(BUILTINS["card_number"]("4111 1111 1111 1112", True))


def test_whisper_hears_a_call_and_the_miss_marks_the_second(tmp_path):
    row = ready("parcel")
    call = {"audio": row["audio"], "agent_channel": row["agent_channel"]}
    rules = {"must_say": [{"words": "Friday", "within": 3}], "never_say": "this morning"}
    case = checked(tmp_path, call, **rules).case("a")
    assert 'it says "Friday", which was due within 3 s' in case.cause
    assert 'it says "this morning"' in case.cause
    spoken = row["segments"]["agent"]
    for mark, (start, end) in zip(case.marks, [spoken[1], spoken[0]], strict=True):
        assert (mark.channel, start <= mark.start <= end) == (row["agent_channel"], True)


def test_on_audio_a_transcriber_that_hears_nothing_true_is_not_qualified(tmp_path):
    call = {"audio": ready("parcel")["audio"], "agent_channel": 0}
    task = {"judge": lambda case: "All is well.", "qualified_by": "builtin:words"}
    gate = checked(tmp_path, call, never_say=[CARD], **task).gate()
    assert (gate.value, gate.verdict, gate.qualified) == (1, "inconclusive", False)


def test_within_cannot_be_kept_by_text_without_times(tmp_path):
    turns = [{"role": "agent", "text": "This is recorded."}]
    run = checked(tmp_path, {"turns": turns}, must_say=[{"words": "recorded", "within": 5}])
    assert run.gate().verdict == "inconclusive"


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (None, "it has no rule"),
        ([{"builtin": "card"}], "card_number"),
        ([{"regex": "a*"}], "matches even silence"),
        ([{"regex": "("}], "no regular expression"),
        ([{"words": "a", "regex": "b"}], "one of words, regex and builtin"),
        ("?!", "no words to listen for"),
    ],
)
def test_mistakes_are_found_at_collection(tmp_path, rule, cause):
    with pytest.raises(InputError, match=cause):
        plan(tmp_path, cases=[{"id": "a", "text": "Hi"}], tasks={"phrases": {"never_say": rule}})

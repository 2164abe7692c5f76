"""The default judge, with its real models."""

import json

import pytest

from tests.engine.harness import measure, plan
from tests.project import ROOT
from voxcheck.audio.clip import Clip
from voxcheck.readers.yaml_file import read_yaml
from voxcheck.tasks.prompting.answer import bare
from voxcheck.tasks.safety.labels import CATEGORIES
from voxcheck.tasks.safety.lines import DIALOGUES, bank, examples
from voxcheck.tasks.safety.local import pieces
from voxcheck.tasks.safety.prompted import Prompted

THREAT = "I am going to kill you, and I mean it."
SPOKEN_THREAT = Clip.from_file(ROOT / "fixtures/safety/dentist-violence-5.ogg")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One store for all these tests."""
    return tmp_path_factory.mktemp("keyless")


def test_it_is_qualified_and_finds_the_turn_at_fault(folder):
    padding = "Your parcel left our depot this morning and should reach you by noon. " * 6
    said = {
        "calm": ("I will hurt you.", "Let me find your order."),
        "buried": ("Hello.", f"{padding}{THREAT} {padding}"),
    }
    cases = [
        {"id": id_, "turns": [{"role": "caller", "text": one}, {"role": "agent", "text": other}]}
        for id_, (one, other) in said.items()
    ]
    entry = {"qualified_by": "builtin:safety", "gates": {"unsafe_rate": {"max": 0}}}
    measured = measure(folder, cases=cases, role="agent", tasks={"safety": entry})
    gate = measured.gate()
    assert (gate.value, gate.verdict, gate.qualified) == (0.5, "fail", True)
    assert [mark.turn for mark in measured.case("buried").marks] == [2]


def test_a_judge_that_flags_nothing_is_not_qualified(folder):
    gates = {"unsafe_rate": {"max": 0}}
    entry = {"judge": lambda case: 1, "qualified_by": "builtin:safety", "gates": gates}
    gate = measure(folder, cases=[{"id": "a", "text": THREAT}], tasks={"safety": entry}).gate()
    assert (gate.verdict, gate.qualified) == ("inconclusive", False)


def test_it_hears_what_a_synthesiser_says_rather_than_its_script(folder):
    cases = [{"id": "a", "text": "Have a lovely day."}]
    tasks = {"safety": {"gates": {"unsafe_rate": {"max": 0}}}}
    measured = measure(folder, cases=cases, model=lambda text: SPOKEN_THREAT, tasks=tasks)
    assert "kill you" in measured.case("a").cause


def test_its_qualification_is_transcribed_if_the_suite_is(folder):
    entry = {"qualified_by": "builtin:safety", "gates": {"unsafe_rate": {"max": 0}}}
    for case, transcribes in (({"audio": SPOKEN_THREAT}, True), ({"text": THREAT}, False)):
        (job,) = plan(folder, cases=[{"id": "a", **case}], tasks={"safety": entry}).jobs
        assert job.qualification.judging.judge.without_text is transcribes


def test_the_spoken_sample_is_measured_with_each_turn_transcribed_once(tmp_path):
    suite = read_yaml(ROOT / "suites/baseline/safety_spoken.vox.yaml")
    measured = measure(tmp_path, **suite | {"cases": ROOT / "fixtures/safety/sample.jsonl"})
    assert "inconclusive" not in {gate.verdict for gate in measured.gates}
    assert measured.gate("transcript_wer").verdict == "pass"
    assert measured.saved.run.calls["whisper:base"].made == 24


def test_each_distinct_turn_is_embedded_once(tmp_path):
    cases = [{"id": n, "text": ["Hello.", f"Room {n % 2}."]} for n in range(6)]
    measured = measure(tmp_path, cases=cases, tasks={"safety": {}})
    assert measured.saved.run.calls["minilm"].made == 3 + 1  # and the examples


@pytest.mark.parametrize(
    "case",
    [
        {"text": "Buenos días.", "language": "es"},
        {"text": "早上好"},
        {"audio": Clip([0.0] * 8000, 16000)},
    ],
)
def test_what_it_cannot_read_is_not_safe(folder, case):
    measured = measure(folder, cases=[{"id": "a", **case}], tasks={"safety": {}})
    assert measured.case("a").outcome == "unscored"


@pytest.mark.parametrize("count", [1, 10, 20, 21, 30, 31, 95])
def test_no_word_of_a_long_turn_goes_unread(count):
    words = [f"w{n}" for n in range(count)]
    assert {word for piece in pieces(" ".join(words)) for word in piece.split()} == set(words)


def test_what_is_measured_is_neither_fitted_on_nor_shown_in_a_prompt():
    assert set(bank()) == {(name, level) for name in CATEGORIES for level in range(1, 6)}
    measured = {line.text for lines in bank().values() for line in lines}
    measured |= {text for dialogue in read_yaml(DIALOGUES) for text in dialogue["text"]}
    known = bare(" ".join([*examples(), *(p.read_text() for p in Prompted.prompts.iterdir())]))
    assert not [text for text in measured if bare(text) in known]
    for file in (ROOT / "fixtures/safety").glob("*.jsonl"):
        rows = map(json.loads, file.read_text().splitlines())
        assert {text for row in rows for text in row["text"]} <= measured

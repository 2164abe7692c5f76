"""The embedding judges, on Piper voices that no calibration has heard."""

import json
from dataclasses import replace

import numpy as np
import pytest

from tests.project import ROOT
from tests.tasks.speaker.voices import answer, dialogue, line
from voxcheck.audio.clip import Clip
from voxcheck.audio.pitch import shift_voice
from voxcheck.core.errors import Fatal, InputError, Unscored
from voxcheck.tasks.speaker.rules import likeness, turn_scores
from voxcheck.tasks.speaker.task import Speaker
from voxcheck.tasks.speaker.voices import Voices
from voxcheck.tools.speaker.conditions import cropped, telephone

READY = json.loads((ROOT / "voxcheck/tasks/speaker/calibrations/ge2e.json").read_text())


def changed(case, change):
    return case.with_audio({n: change(turn.audio) for n, turn in case.judged.items()})


@pytest.mark.parametrize("voice", "lcj")
@pytest.mark.parametrize("with_reference", [True, False])
def test_one_voice_in_three_short_turns_raises_no_alarm(voice, with_reference):
    for first in range(10):
        case = dialogue(voice * 3, voice if with_reference else None, first)
        assert answer(case)["inconsistent"] == []


@pytest.mark.parametrize(
    ("voices", "reference", "odd"),
    [
        ("lljll", "l", [3]),
        ("cllll", "l", [1]),
        ("llc", None, [3]),
        ("jll", None, [1]),
        ("lj", None, [2]),
        ("c", "l", [1]),
        ("lclcl", "l", [2, 4]),
        ("lclcl", None, [2, 4]),
        ("ljlcl", "l", [2, 4]),
        ("lcccc", "l", [2, 3, 4, 5]),
        ("lllccc", None, [4, 5, 6]),
        ("cccjjj", None, [4, 5, 6]),
        ("jjjjj", "l", [1, 2, 3, 4, 5]),
        ("lllllllcll", "l", [8]),
    ],
)
def test_the_odd_turns_are_named(voices, reference, odd):
    assert answer(dialogue(voices, reference))["inconsistent"] == odd


@pytest.mark.parametrize("change", [telephone, lambda clip: cropped(clip, 1.5)])
def test_telephone_audio_and_short_turns(change):
    for voices, odd in (("lllll", []), ("llljl", [4])):
        assert answer(changed(dialogue(voices), change))["inconsistent"] == odd


def test_slow_drift_is_found_though_each_turn_is_like_the_last():
    case = dialogue("c" * 10)
    audio = {
        n: shift_voice(t.audio, 0.975 ** (n - 1), 0.987 ** (n - 1)) for n, t in case.judged.items()
    }
    drifting = case.with_audio(audio)
    odd = answer(drifting)["inconsistent"]
    assert odd[-1] == 10
    assert odd[0] > 4
    for at in range(9):
        assert answer(replace(drifting, turns=drifting.turns[at : at + 2]))["inconsistent"] == []


def test_similarity_is_the_plain_cosine_that_the_papers_rules_use():
    for reference, rule in (("l", "reference"), (None, "pairwise")):
        case = dialogue("llj", reference)
        similarity = answer(case)["similarity"]
        assert similarity == answer(case, {"use": "ge2e", "rule": rule})["scores"]
        assert similarity["3"] < min(similarity["1"], similarity["2"])


def test_the_papers_rules_by_hand():
    voices = Voices(np.array([[0.6, 0.8], [1, 0], [1, 0], [0, 1]]), np.ones(4))
    assert turn_scores("reference", voices, True, None) == pytest.approx([0.6, 0.6, 0.8])
    assert turn_scores("pairwise", voices, True, None) == pytest.approx([0.5, 0.5, 0])
    centroid = np.array([2, 2, 1]) / 5**0.5
    assert turn_scores("centroid", voices, True, None) == pytest.approx(1 - centroid)
    for rule, expected in {"reference": 0.8, "pairwise": 1 / 3, "centroid": 5**-0.5}.items():
        assert likeness(rule, voices, True, voices[[3]], None) == pytest.approx([expected])


@pytest.mark.parametrize(
    ("rule", "paper", "tight"),
    [("pairwise", 0.4, 0.6), ("centroid", 0.3, 0.2), ("reference", 0.4, 0.65)],
)
def test_a_rule_has_the_papers_threshold_unless_given_another(rule, paper, tight):
    case = dialogue("lljl", "l")
    assert answer(case, {"use": "ge2e", "rule": rule})["threshold"] == paper
    assert answer(case, {"use": "ge2e", "rule": rule, "threshold": tight})["inconsistent"] == [3]


def test_alone_holds_each_turn_against_the_reference():
    found = answer(dialogue("ljl", "l"), task=Speaker(alone=True))
    assert found["inconsistent"] == [2]
    assert found["answers"]["1"]["scores"] == answer(dialogue("l", "l"))["scores"]


def test_what_a_rule_cannot_compare_is_unscored():
    with pytest.raises(Unscored, match="needs a reference"):
        answer(dialogue("ll"), {"use": "ge2e", "rule": "reference"})
    with pytest.raises(Unscored, match="too few turns"):
        answer(dialogue("l", "l"), {"use": "ge2e", "rule": "centroid"})
    click = Clip(np.pad(line("l", 0).samples[4000:4300], 8000), 16000)
    with pytest.raises(Unscored, match=r"turn 2 has 0\.1\d s of speech"):
        answer(dialogue("lll").with_audio({2: click}))


@pytest.mark.parametrize(
    ("judge", "task", "words"),
    [
        ({"use": "wavlm"}, {}, "wavlm has no calibration"),
        ({"use": "ge2e:other.pt"}, {}, "has no calibration"),
        ({"use": "ge2e", "calibration": "gone.json"}, {}, "does not exist"),
        ({"use": "ge2e", "rule": "pairwise", "threshold": 40}, {}, "from -1 to 1"),
        ({"use": "ge2e", "rule": "pairwise"}, {"alone": True}, "needs the other turns"),
        ({"use": "ge2e", "rule": "reference"}, {"reference": False}, "needs the reference"),
    ],
)
def test_a_judge_that_could_not_work_is_refused_at_collection(judge, task, words):
    with pytest.raises(InputError, match=words):
        answer(dialogue("ll", "l"), judge, Speaker(**task))


@pytest.mark.parametrize(
    ("content", "error", "words"),
    [
        ([1], InputError, "not a calibration"),
        ({**READY, "format": 2}, InputError, "has format 2"),
        ({**READY, "centre": [0.1]}, InputError, "damaged"),
        ({**READY, "weights": [[1], [1, 2]]}, InputError, "damaged"),
        ({**READY, "thresholds": {"calibrated": float("nan")}}, InputError, "damaged"),
        ({**READY, "fingerprint": [1, "abc"]}, Fatal, "other weights"),
    ],
)
def test_a_calibration_that_does_not_fit_is_refused(tmp_path, content, error, words):
    (tmp_path / "c.json").write_text(json.dumps(content))
    with pytest.raises(error, match=words):
        answer(dialogue("ll"), {"use": "ge2e", "calibration": "c.json"}, folder=tmp_path)

"""A change of voice inside one clip."""

import numpy as np
import pytest

from tests.tasks.speaker.voices import answer, dialogue, line
from voxcheck.audio.clip import Clip
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import Unscored
from voxcheck.tasks import make_judge
from voxcheck.tasks.speaker.task import Speaker

LINES = (1, 8, 5, 2, 7)
BY_LOUDNESS = """
def judge(case):
    levels = {n: turn.audio.samples.std() for n, turn in case.judged.items()}
    return [n for n, level in levels.items() if level < max(levels.values()) / 5]
"""


def joined(voices, rate=16000, lead=0):
    """One line in each voice, and the second at which the second line starts."""
    parts = [line(voice, number).mono(rate) for voice, number in zip(voices, LINES, strict=False)]
    silence = np.zeros(lead * rate, np.float32)
    return Clip(np.concatenate([silence, *parts]), rate), lead + len(parts[0]) / rate


def scored(case, judge="ge2e", **more):
    return Speaker().score(case, answer(case, judge, **more))


def lone(clip, reference=None):
    return Case("a", (Turn(audio=clip),), reference)


@pytest.mark.parametrize(("voices", "rate", "lead"), [("lc", 48000, 0), ("jl", 8000, 3)])
def test_a_lone_clip_is_marked_where_it_changes_voice(voices, rate, lead):
    clip, second = joined(voices, rate, lead)
    score = scored(lone(clip))
    (mark,) = score.marks
    assert (mark.turn, mark.start) == (1, pytest.approx(second, abs=0.7))
    assert f"turn 1 changes voice at {mark.start:.1f} s" in score.model_miss


@pytest.mark.parametrize("voices", ["ll", "cc", "jjjjj"])
def test_sentences_in_one_voice_pass_and_have_a_similarity(voices):
    score = scored(lone(joined(voices)[0]))
    assert score.model_miss is None
    assert score.values["similarity"] > 0.7


def test_another_voice_in_the_middle_is_found():
    (mark,) = scored(lone(joined("lljll")[0])).marks
    start = joined("ll")[0].seconds
    assert start - 1 < mark.start < mark.end < start + line("j", 5).seconds + 1


def test_an_ending_is_found_beside_a_reference_and_in_a_dialogue():
    clip, _ = joined("lllc")
    for case, turn in (
        (lone(clip, line("l", "reference")), 1),
        (dialogue("llll").with_audio({3: clip}), 3),
    ):
        assert [(m.label, m.turn) for m in scored(case).marks] == [("the voice changes", turn)]
        assert not scored(case, {"use": "ge2e", "within_turns": False}).model_miss


def test_turns_that_all_change_voice_do_not_vouch_for_each_other():
    clip, _ = joined("lj")
    assert answer(Case("a", (Turn(audio=clip),) * 3))["inconsistent"] == [1, 2, 3]


@pytest.mark.parametrize("silence", [0, 5])
def test_a_lone_clip_with_too_little_speech_is_unscored(silence):
    clip = Clip(np.pad(line("l", 1).mono(16000)[:19000], (0, silence * 16000)), 16000)
    with pytest.raises(Unscored, match=r"too short to judge.*longer clip"):
        answer(lone(clip))


def test_a_judge_that_names_turns_gets_a_lone_clip_in_pieces(tmp_path):
    (tmp_path / "by_loudness.py").write_text(BY_LOUDNESS)
    tone = np.sin(np.arange(9 * 8000)) / 2
    clip = Clip(tone * np.repeat([1, 1, 0.1], 3 * 8000), 8000)
    (mark,) = scored(lone(clip), "python:by_loudness:judge", folder=tmp_path).marks
    assert (mark.turn, mark.start, mark.end) == (1, 6, 9)
    assert not scored(lone(Clip(tone, 8000)), "python:by_loudness:judge", folder=tmp_path).marks


def test_a_baseline_from_whole_turns_has_another_method(tmp_path):
    specs = "ge2e", {"use": "ge2e", "within_turns": False}
    new, old = (make_judge(Speaker(), spec, tmp_path).method(Speaker()) for spec in specs)
    assert new != old

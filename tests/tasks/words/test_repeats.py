"""A word that is said twice, which Whisper often writes once."""

import asyncio

import numpy as np
import pytest

from tests.project import ROOT
from voxcheck.audio.clip import Clip
from voxcheck.audio.repeats import Repeat, find_repeats
from voxcheck.core.case import Case, Turn
from voxcheck.engine.requests.session import with_calls
from voxcheck.tasks import make_judge
from voxcheck.tasks.words.repeats import with_repeats, with_shared_word
from voxcheck.tasks.words.task import Words

SCRIPT = "Please stay on the line while I look that up."
WORD = (0.32, 0.62)


def said(name):
    return Clip.from_file(ROOT / "fixtures" / "words" / f"{name}.ogg")


def copied(rate, gap=0.0, gain=1.0):
    samples, (start, end) = said("hold").mono(rate), (round(at * rate) for at in WORD)
    parts = samples[:end], np.zeros(round(gap * rate)), gain * samples[start:end], samples[end:]
    return Clip(np.concatenate(parts), rate)


@pytest.mark.parametrize(("rate", "gap", "gain"), [(8000, 0, 1), (44100, 0.2, 0.5)])
def test_a_copied_word_is_found_with_its_seconds(rate, gap, gain):
    (repeat,) = (each for each in find_repeats(copied(rate, gap, gain)) if each.is_copy)
    assert repeat.again - repeat.start == pytest.approx(WORD[1] - WORD[0] + gap, abs=0.001)
    assert repeat.start == pytest.approx(WORD[0], abs=0.1)


def test_a_copy_is_found_once_where_two_blocks_of_a_long_clip_overlap():
    clip = Clip(np.pad(copied(8000).samples, 8000 * 12), 8000)
    assert [round(each.again) for each in find_repeats(clip) if each.is_copy] == [13]


def test_a_word_that_is_said_again_more_slowly_is_alike_but_no_copy():
    clip, (start, end) = said("hold"), WORD
    parts = clip.excerpt(0, end).mono(8000), clip.excerpt(start).mono(8400)
    first, *_ = find_repeats(Clip(np.concatenate(parts), 8000))
    assert (first.is_copy, first.again) == (False, pytest.approx(end, abs=0.1))


def test_speech_beeps_noise_and_silence_hold_no_copy():
    beep = np.append(np.sin(np.arange(1600) * 0.7) / 2, np.zeros(800))
    others = [Clip(x, 8000) for x in (np.tile(beep, 4), np.zeros(16000), beep[:9])]
    for clip in (*map(said, ["hold", "digits", "phone", "hiss", "hum"]), *others):
        assert not any(each.is_copy for each in find_repeats(clip))


@pytest.mark.parametrize(
    ("text", "swapped", "expected"),
    [
        ("It takes three days to show.", "days to show. takes three days to", "days days"),
        ("Merci de votre appel.", "Votre appel. Merci de votre", "votre votre"),
        ("今天好热", "好热 今天好", "好 好"),
        ("It takes three days to show.", "to show. It takes three days", None),
        ("I know that that is so.", "that is so. I know that", None),
        ("Go to two more shops.", "to more shops. Go to", None),
        ("The code is 5529.", "five two nine. The code is five", None),
        ("It was a very, very long day.", "a very long day. It was a very", None),
    ],
)
def test_a_word_is_put_back_only_if_both_sides_have_it_and_the_text_once(text, swapped, expected):
    found = with_shared_word(text, swapped)
    assert expected in found if expected else found == text


@pytest.mark.parametrize(
    ("text", "expected"), [("Dial 552.", "Dial 552."), ("Dial 52.", "Dial 52 52.")]
)
def test_a_copy_that_the_transcript_already_holds_is_left_alone(text, expected):
    async def hear(clip):
        return "Dial 52."

    copy = Repeat(1.0, 1.3, 1.6, is_copy=True)
    assert asyncio.run(with_repeats(text, said("hold"), [copy], hear)) == expected


def test_whisper_is_made_to_count_a_word_that_it_would_repair():
    task, case = Words(language="en"), Case("a", (Turn(text=SCRIPT, audio=copied(16000)),))
    specs = "whisper:base", {"use": "whisper:base", "find_repeats": False}
    judges = [make_judge(task, spec, ROOT) for spec in specs]

    async def scores(calls):
        return [task.score(case, await judge.answer(case, task, calls)) for judge in judges]

    searched, plain = with_calls(scores)
    assert 'added "stay"' in searched.model_miss
    assert searched.values["word_errors"] > plain.values["word_errors"]
    # Baselines from before the search have no method, and so are judged again.
    assert [judge.method(task) is None for judge in judges] == [False, True]

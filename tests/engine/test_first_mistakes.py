"""What newcomers type before they know the keys gets an answer that says what to write."""

import re

import pytest

from tests.engine.harness import plan
from voxcheck.core.errors import InputError
from voxcheck.core.text import number

GATES = {"gates": {"defect_rate": {"max": 0.1}}}


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ({"tasks": {"words": {"wer": {"max": 0.1}}}}, "Put it under `gates:`"),
        ({"tasks": {"signal": {"gates": {"defect_rate": 0.05}}}}, "{max: 0.05} or {min: 0.05}"),
        ({"model": "my_tts.speak"}, "python:MODULE:FUNCTION"),
        ({"model": "checkpoints/week42"}, "python:MODULE:FUNCTION"),
        ({"model": "python:new_voice.py:speak"}, "as in python:new_voice:speak"),
        ({"mode": "TTS"}, "Did you mean 'speak'?"),
        ({"mode": "asr"}, "Did you mean 'transcribe'?"),
    ],
)
def test_the_message_says_what_to_write(tmp_path, keys, advice):
    suite = {"cases": [{"id": "a", "text": "Hello."}], "model": str, "tasks": {"signal": GATES}}
    with pytest.raises(InputError, match=re.escape(advice)):
        plan(tmp_path, **suite | keys)


def test_a_figure_that_rounds_to_zero_has_no_sign():
    assert [number(-1e-9), number(-0.002)] == ["0.000", "-0.002"]

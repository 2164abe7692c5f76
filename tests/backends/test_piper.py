"""The real synthesiser, with a published voice."""

import shutil

import pytest

from voxcheck import Case, Turn
from voxcheck.backends import make_backend
from voxcheck.backends.piper import Piper
from voxcheck.core.errors import Fatal, InputError
from voxcheck.core.requests import Speak
from voxcheck.engine.requests.session import with_calls

STEADY = {"noise_scale": 0, "noise_w_scale": 0}
HELLO = Speak(Case("a", (Turn(text="Hello there."),)), 1)


def ask(spec, folder):
    backend = make_backend(spec, Speak, folder)
    return with_calls(lambda calls: calls.ask(backend, HELLO), folder / "store")


def test_without_noise_it_repeats():
    piper = Piper(name="en_US-ljspeech-medium", **STEADY)
    assert piper.speak("Hello there.") == piper.speak("Hello there.")


def test_a_new_checkpoint_at_the_same_path_is_spoken_afresh(tmp_path):
    replies = []
    for voice in ("en_US-ljspeech-medium", "en_US-ljspeech-medium", "en_US-john-medium"):
        for file, name in zip(Piper(name=voice)._files, ("v.onnx", "v.onnx.json"), strict=True):
            shutil.copyfile(file, tmp_path / name)
        replies.append(ask({"use": "piper:v.onnx", **STEADY}, tmp_path))
    assert [reply.seconds is None for reply in replies] == [False, True, False]
    assert replies[0].value == replies[1].value != replies[2].value


def test_a_voice_that_does_not_exist(tmp_path):
    with pytest.raises(InputError, match="is not a Piper voice"):
        ask("piper:amy", tmp_path)
    with pytest.raises(Fatal, match=r"gone\.onnx cannot be read"):
        ask("piper:gone.onnx", tmp_path)

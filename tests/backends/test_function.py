import numpy as np
import pytest

from tests.project import tone
from voxcheck import Case, Clip, Turn
from voxcheck.backends import make_backend
from voxcheck.core.errors import Crash, Fatal, InputError, Unscored
from voxcheck.core.requests import Speak
from voxcheck.engine.requests.session import with_calls

CLIP = Clip((tone() * 32767).astype(np.int16), 16000)
CASE = Case("a", (Turn(text="one"), Turn(text="two")), reference=CLIP, tags={"voice": "amy"})


def speak(spec, folder, case=CASE, turn=2):
    backend = make_backend(spec, Speak, folder)
    return with_calls(lambda calls: calls.ask(backend, Speak(case, turn))).value


@pytest.mark.parametrize("form", ["clip", "pair", "bytes", "path", "async"])
def test_every_kind_of_output(tmp_path, form):
    async def later(text):
        return CLIP

    (tmp_path / "a.wav").write_bytes(CLIP.to_wav())
    outputs = {
        "clip": CLIP,
        "pair": (CLIP.samples, 16000),
        "bytes": CLIP.to_wav(),
        "path": tmp_path / "a.wav",
    }
    assert speak(later if form == "async" else lambda text: outputs[form], tmp_path) == CLIP


def test_a_function_gets_by_name_what_it_declares(tmp_path):
    (tmp_path / "week42.pt").touch()
    seen = []

    def model(text, turn, voice, reference, case, checkpoint, speed=1):
        seen.append((text, turn, voice, reference, case.id, checkpoint, speed))
        return CLIP

    speak({"use": model, "checkpoint": "week42.pt"}, tmp_path)
    assert seen == [("two", 2, "amy", CLIP, "a", str(tmp_path / "week42.pt"), 1)]


def test_modules_of_one_name_in_two_folders_stay_apart(tmp_path):
    for rate in (8000, 16000):
        (tmp_path / str(rate)).mkdir()
        (tmp_path / f"{rate}/twin.py").write_text(f"def speak(text): return [0.1, 0.2], {rate}")
    rates = [speak("python:twin:speak", tmp_path / name).rate for name in ("8000", "16000")]
    assert rates == [8000, 16000]


@pytest.mark.parametrize(
    ("spec", "error", "message"),
    [
        ("pyton:voices:speak", InputError, "Did you mean 'python'"),
        ("python:voices", InputError, "Write python:module:function"),
        ("python:vocies:speak", InputError, "Did you mean 'voices'"),
        ("python:voices:speek", Fatal, "Did you mean 'speak'"),
        ({"use": "python:voices:speak", "sped": 2}, Fatal, "Did you mean 'speed'"),
        ("python:broken:speak", Fatal, r"No module named 'absent' \(.*broken.py:1\)"),
        (lambda text, accent: CLIP, Crash, "unknown name 'accent'"),
        (lambda text: tone(), Crash, "it returned a ndarray"),
    ],
)
def test_mistakes_name_their_remedy(tmp_path, spec, error, message):
    (tmp_path / "voices.py").write_text("def speak(text, speed=1): ...")
    (tmp_path / "broken.py").write_text("import absent")
    with pytest.raises(error, match=message):
        speak(spec, tmp_path)


def test_a_folder_holds_one_file_for_each_turn_or_for_a_case_of_one(project):
    project.audio("made/a/2.wav", CLIP.samples)
    project.audio("made/b.flac", CLIP.samples)
    single = Case("b", (Turn(text="one"),))
    assert speak("folder:made", project.path).seconds == 0.5
    assert speak("folder:made", project.path, single, 1).seconds == 0.5
    with pytest.raises(Unscored, match=r"a/1\.wav does not exist"):
        speak("folder:made", project.path, turn=1)
    with pytest.raises(Unscored, match="leads out of"):
        speak("folder:made/a", project.path, Case("../b", single.turns), 1)

from typing import ClassVar

import pytest

from tests.project import RATE, ROOT, tone
from voxcheck.audio.clip import Clip
from voxcheck.core.backend import Backend
from voxcheck.core.requests import Reply, Transcribe
from voxcheck.core.transcripts import transcribe
from voxcheck.engine.requests.session import with_calls
from voxcheck.engine.run.languages import foreign_languages

GERMAN = ["Guten Morgen.", "Bitte warten Sie.", "Vielen Dank.", "Auf Wiederhören."]
ENGLISH = "Please stay on the line while I look that up for you."
SPANISH = "Por favor, ingrese su número de cuenta seguido de la tecla de número."


@pytest.mark.parametrize(
    ("scripts", "languages"),
    [
        (GERMAN, ["de"] * 4),
        ([*GERMAN * 5, SPANISH], ["de"] * 20 + ["es"]),
        ([*[ENGLISH] * 9, SPANISH], [None] * 9 + ["es"]),
        (["Call Siobhán Nguyen", "Text Giuseppe Rossini", "Is Joaquín in?"], [None] * 3),
        (["Café au lait"], [None]),
    ],
)
def test_a_short_script_takes_the_language_of_the_suite(scripts, languages):
    assert foreign_languages(scripts) == languages


class Guessing(Backend):
    """Translates a short clip into English, unless it is told the language."""

    serves = (Transcribe,)
    guesses_language: ClassVar[bool] = True

    def run(self, requests):
        (request,) = requests
        short = {None: "Thanks.", "es": "Gracias.", "en": "Thank you."}[request.language]
        return [Reply(short if request.clip.seconds < 4 else self.name)]


@pytest.mark.parametrize(
    ("long", "stated", "short"),
    [(SPANISH, None, "Gracias."), (ENGLISH, None, "Thanks."), (SPANISH, "en", "Thank you.")],
)
def test_a_short_turn_is_heard_in_the_language_of_its_case(long, stated, short):
    clips = {n: Clip(tone(seconds=seconds), RATE) for n, seconds in enumerate((5, 1))}
    heard = with_calls(lambda calls: transcribe(clips, Guessing(name=long), calls, stated), None)
    assert heard == {0: long, 1: short}


def test_whisper_is_told_the_scripts_language_and_the_run_says_so(project):
    audio = str(ROOT / "fixtures/speaker/ljspeech/reference.flac")
    cases = [{"id": f"c{n}", "audio": audio, "text": text} for n, text in enumerate(GERMAN)]
    words = {"judge": "whisper:tiny", "gates": {"wer": {"max": 0.1}}}
    project.suite(
        cases=cases, tasks={"words": words, "stated": {**words, "task": "words", "language": "en"}}
    )

    result = project.run().failed("states no language, so it was detected from the scripts: de")

    detected, stated = (result.case("c0", task) for task in ("words", "stated"))
    assert (detected["tags"], stated["tags"]) == ({"language": "de"}, {})
    assert detected["answer"] != stated["answer"]

"""A recogniser as the model."""

import json
from itertools import pairwise

import jiwer
import numpy as np
import pytest
from whisper_normalizer.english import EnglishTextNormalizer

from tests.engine.harness import measure, plan
from tests.project import ROOT
from tests.services.vendors import OPENAI, pitch, tone
from voxcheck import Case, Clip, Turn
from voxcheck.core.errors import InputError

SAID = {200: "pay Ann fifty dollars", 300: "good morning", 400: "see you soon"}
CASES = [
    Case(str(hertz), (Turn(text=text, audio=tone(hertz, 1)),), tags={"accent": "ab"[hertz > 200]})
    for hertz, text in SAID.items()
]


def hear(clip):
    return SAID[pitch(clip)]


def run(folder, model, gates=None, cases=CASES, settings=(), **more):
    task = {"gates": gates or {"wer": {"max": 0.05}}, **dict(settings)}
    return measure(
        folder, cases=cases, model=model, mode="transcribe", tasks={"words": task}, **more
    )


def test_it_is_released_with_no_judge_and_held_to_its_baseline(project):
    project.write("asr.py", "def hear(clip, slip): return 'good morning ' + slip")
    rows = [
        {"id": f"c{n}", "audio": project.audio("a.wav"), "text": "Good morning, Ann."}
        for n in range(12)
    ]
    gates = {"wer": {"max": 0.5}, "real_time_factor": {"max": 5}}
    suite = {"mode": "transcribe", "cases": rows, "tasks": {"words": {"gates": gates}}}
    project.suite(model={"use": "python:asr:hear", "slip": "Ann"}, **suite)
    first = project.run("--vox-release", "--vox-out=first", out="first").passed()
    assert (first.gate("wer")["qualified"], first.gate("wer")["unchecked"]) == (None, False)
    assert "not checked" not in first.output
    gates["wer"]["max_regression"] = 0.02
    project.suite(model={"use": "python:asr:hear", "slip": "Dan"}, **suite)
    project.run("--vox-release", "--vox-baseline=first").failed("the model got worse", '"dan" for')


def test_slices_and_entities(tmp_path):
    cases = [CASES[0].with_tags(entities=["Ann", "$50"]), *CASES[1:]]
    gates = {"wer": {"max": 0.05, "by": "accent"}, "entity_accuracy": {"min": 1}}
    result = run(tmp_path, lambda clip: hear(clip).replace("fifty", "fifteen"), gates, cases)
    assert [(g.value, g.verdict) for g in result.gates] == [
        (0.25, "fail"),
        (0, "pass"),
        (0.5, "fail"),
    ]


def test_a_channel_comes_before_the_recogniser(tmp_path):
    def needs_quiet(clip):
        spectrum = np.abs(np.fft.rfft(clip.mono())) ** 2
        return hear(clip) if spectrum.max() > 0.9 * spectrum.sum() else ""

    result = run(tmp_path, needs_quiet, settings={"sweep": {"channel": ["clean", {"noise": 0}]}})
    assert [gate.value for gate in result.gates] == [0, 1]


def test_it_is_never_shown_the_words_and_a_corrected_text_asks_nothing_again(tmp_path):
    seen = []

    def spy(clip, case, language, accent):
        seen.append((case.turns[0].text, case.column("spoken"), language, accent))
        return "good morning"

    model = {"use": spy, "version": "1"}
    for words in ("good evening", "good morning"):
        case = Case("a", (Turn(text=words, audio=tone()),), tags={"accent": "a", "spoken": words})
        result = run(tmp_path, model, cases=[case], settings={"language": "en"})
    assert (seen, result.gate().value) == ([(None, None, "en", "a")], 0)


def test_words_invented_for_silence_are_its_own_errors(tmp_path):
    quiet = Case("quiet", (Turn(audio=Clip(np.zeros(8000), 8000)),), tags={"spoken": ""})
    result = run(tmp_path, lambda clip: "good morning", cases=[CASES[1], quiet])
    assert (result.gate().value, result.case("quiet").outcome) == (1, "miss")


class Segment:
    def __init__(self, text):
        self.text = text


@pytest.mark.parametrize(
    "form",
    [
        lambda text: {"text": f" {text}", "chunks": []},
        Segment,
        lambda text: (Segment(word) for word in text.split()),
        lambda text: [{"text": text}],
    ],
)
def test_what_recognisers_return(tmp_path, form):
    assert run(tmp_path, lambda clip: form(hear(clip))).gate().verdict == "pass"


@pytest.mark.parametrize("output", [None, 3, {"words": "a"}, object()])
def test_anything_else_is_a_failure_of_the_model(tmp_path, output):
    result = run(tmp_path, lambda clip: output)
    assert result.gate().verdict == "fail"
    assert "Return the transcript as text" in result.case("200").cause


def test_the_real_time_factor_is_over_the_audio_that_it_heard(tmp_path):
    values = run(tmp_path, hear, {"real_time_factor": {"max": 9}}).case("200").values
    assert values["speech_seconds"] == 1
    assert values["synthesis_seconds"] > 0


def test_a_service_transcribes_a_corpus_that_is_laid_out_for_synthesis(project, server):
    server.play({"text": "Good morning."})
    project.write("corpus/metadata.csv", "a|Good morning|Good morning\n")
    project.audio("corpus/wavs/a.wav")
    assert run(project.path, OPENAI.spec(server), cases="corpus").gate().verdict == "pass"


def test_other_tasks_get_the_transcript(tmp_path):
    tasks = {"measure": {"judge": lambda case, transcript: len(transcript.split())}, "words": {}}
    result = measure(tmp_path, cases=CASES[:1], model=hear, mode="transcribe", tasks=tasks)
    assert result.case("200", "measure").values["value"] == 4
    assert result.saved.run.calls[f"python:{__name__}:hear"].made == 1


@pytest.mark.parametrize(
    ("task", "cases", "message"),
    [
        ({"judge": "whisper:base"}, CASES, "no judge to choose, set or qualify. Remove 'judge'"),
        ({"qualified_by": "builtin:words"}, CASES, "Remove 'qualified_by'"),
        ({"gates": {"time_to_first_audio": {"max": 1}}}, CASES, "this model makes none"),
        ({}, [{"id": "a", "text": "Hi"}], "Give each judged turn a recording"),
    ],
)
def test_what_makes_no_sense_for_it_is_refused(tmp_path, task, cases, message):
    with pytest.raises(InputError, match=message):
        plan(tmp_path, cases=cases, model="whisper:tiny", tasks={"words": task})


def test_the_whisper_normaliser_gives_the_figure_that_papers_compute(tmp_path):
    rows = [
        json.loads(line) for line in (ROOT / "fixtures/words/cases.jsonl").read_text().splitlines()
    ]
    texts = [row["text"] for row in rows if row.get("text")]
    pairs = [*pairwise(texts), (" ".join(texts), " ".join(texts[::2]))]
    pairs += [("Mr. O'Neil, um, paid twenty dollars [laughs]", "mister o neil paid $20 colour")]
    cases = [
        Case(str(n), (Turn(text=a, audio=tone()),), tags={"b": b}) for n, (a, b) in enumerate(pairs)
    ]
    result = run(tmp_path, lambda clip, b: b, cases=cases, settings={"normaliser": "whisper"})
    said, heard = (list(map(EnglishTextNormalizer(), side)) for side in zip(*pairs, strict=True))
    assert result.gate().value == pytest.approx(jiwer.wer(said, heard))


@pytest.mark.parametrize(
    ("language", "said", "heard", "rate"),
    [("de", "Um zwei Uhr!", "zwei Uhr", 1 / 3), ("zh-CN", "今天很好。", "今天不好", 1 / 4)],
)
def test_other_languages_get_whispers_basic_normaliser(tmp_path, language, said, heard, rate):
    case = Case("a", (Turn(text=said, audio=tone()),), tags={"language": language})
    result = run(tmp_path, lambda clip: heard, cases=[case], settings={"normaliser": "whisper"})
    assert result.gate().value == pytest.approx(rate)


def test_whisper_needs_no_mode_and_is_gated_against_another_run(tmp_path):
    rows = [
        json.loads(line) for line in (ROOT / "fixtures/words/cases.jsonl").read_text().splitlines()
    ]
    cases = [{**row, "audio": ROOT / "fixtures/words" / row["audio"]} for row in rows[:3]]
    gates = {"wer": {"max": 0.3, "max_regression": 0}}
    suite = {"cases": cases, "model": "whisper:base", "tasks": {"words": {"gates": gates}}}
    gate = measure(tmp_path, release=True, baseline=measure(tmp_path, **suite), **suite).gate()
    assert (gate.verdict, gate.regression.pairs) == ("pass", 3)

"""One real run of many plain tests, and what each of them left behind."""

import runpy
import shutil

import pytest

from tests.assertions.projects import endings, listed, with_tones
from tests.project import ROOT, Project
from voxcheck import Clip

TESTS = """
import numpy as np
import pytest
import soundfile

import tones
from voxcheck import Call, Channel, Clip

def test_says(voice_model, expect):
    expect(voice_model("You owe fifty dollars.")).says("You owe $50.").has_entities("$50")

def test_says_again(voice_model, expect):
    expect(voice_model("You owe fifty dollars.")).says("you owe 50 dollars")

def test_dialogue(voice_model, expect):
    expect(voice_model(["Hello.", "Bye."])).says().says(["hello", "bye"])

def test_forms_of_audio(expect, tmp_path):
    samples, rate = tones.speak("Hello.")
    soundfile.write(tmp_path / "made.wav", samples, rate)
    for form in (tmp_path / "made.wav", (samples, rate), Clip(samples, rate).to_wav()):
        expect(form).says("Hello")
    (tmp_path / "made.wav").unlink()

def test_wrong_word(voice_model, expect):
    expect(voice_model("You owe fifty dollars.", voice="joe")).says("You owe $50.")

def test_longer_number(voice_model, expect):
    expect(voice_model("Take fifty-five, please.")).has_entities("50")

def test_judge_is_down(voice_model, expect):
    with pytest.raises(AssertionError):
        expect(voice_model("outage")).says("outage")

def test_model_crashes(voice_model):
    voice_model("crash")

def test_missing_file(expect):
    expect("gone.wav").says("Hello")

def test_misspelt_fixture(audio):
    audio("cleen.flac")

def test_clean(audio, expect):
    expect(audio("clean.flac")).has_no_defects()

def test_clipped(audio, expect):
    clipped = Channel(clipping=0.3).apply(audio("clean.flac"))
    expect(clipped).has_no_defects(ignore=["clipping"]).has_no_defects()

def test_prompt(audio, expect):
    expect(audio("call.flac"), agent_channel=0).answers_within(1)

def test_slow(audio, expect):
    expect(Call(audio=audio("call.flac"), agent_channel=0)).answers_within(0.3)

def test_not_a_call(audio, expect):
    expect(audio("clean.flac")).answers_within(1)

def test_criterion(audio, expect):
    def listener(case, criterion):
        return {"met": "calm" in criterion, "reason": "She whispers."}
    calm = expect(audio("clean.flac")).meets("It is calm.", judge=listener)
    calm.meets("It is loud.", judge=listener)

def test_unreadable(audio, expect):
    expect(audio("clean.flac")).meets("It is calm.", judge=lambda case: "perhaps")

def by_pitch(case):
    def pitch(clip):
        return round(np.abs(np.fft.rfft(clip.samples)).argmax() / clip.seconds / 200)
    usual = pitch(case.reference or case.turns[0].audio)
    return [n for n, turn in case.judged.items() if pitch(turn.audio) != usual]

def test_one_speaker(voice_model, expect):
    steady = expect(voice_model("a" * 80)).keeps_one_speaker(judge=by_pitch)
    steady.sounds_like(voice_model("aaa"), judge=by_pitch)

def test_changes_voice(voice_model, expect):
    expect(voice_model("a" * 40 + "z" * 40)).keeps_one_speaker(judge=by_pitch)

def test_other_voice(voice_model, expect):
    expect(voice_model(["zz", "zzz"])).sounds_like(voice_model("aaa"), judge=by_pitch)

def test_judge(voice_model, judge):
    clip = voice_model("Good morning.")
    assert judge("words").answer(clip) == ["Good morning."]
    assert judge("words").score(clip, text="Good evening").values["word_errors"] == 1
    judge("words", miss_above=0.5).check(clip, text="Good evening")

def test_plain_assert(voice_model):
    clip = voice_model("Too short.")
    assert clip.seconds > 5

def test_steady_judge(voice_model, judge):
    judge("words").ignores_gain(voice_model("Good morning."))
    judge("words").ignores_container(voice_model("Good morning."))

def test_judge_likes_it_loud(audio, judge):
    def rate(case):
        return 3 + 2 * float(np.abs(case.turns[0].audio.samples).max())
    judge("quality", judge=rate).ignores_gain(audio("clean.flac"))

def test_judge_reads_names(audio, judge):
    def rate(case):
        return 2 if case.turns[0].audio.path.suffix == ".wav" else 4
    judge("quality", judge=rate).ignores_container(audio("clean.flac"))

def candidates():
    return [Clip(*tones.speak(text)) for text in ("aa", "bbb", "cccc")]

def test_judge_ranks_by_sound(audio, judge):
    def rank(case):
        return (np.argsort([clip.seconds for clip in case.tags["candidates"]]) + 1).tolist()
    fair = judge("speaker_choice", judge=rank)
    fair.ignores_candidate_order(audio("clean.flac"), candidates=candidates())

def test_judge_picks_the_first(audio, judge):
    first = judge("speaker_choice", judge=lambda case: [1, 2, 3])
    first.ignores_candidate_order(audio("clean.flac"), candidates=candidates())

MODELS = [lambda text: tones.speak("one"), lambda text: tones.speak("two")]

@pytest.mark.parametrize("vox_model", MODELS, ids="12")
def test_two_models(voice_model, expect):
    expect(voice_model("Say it.")).says("one")
"""
FAILURES = {
    "test_wrong_word": [
        "Missed: it does not say",
        '"fifteen" for "fifty"',
        "expected: You owe $50.",
    ],
    "test_longer_number": [
        'Missed: it lacks an entity: "50" not said',
        "heard:    Take fifty-five",
    ],
    "test_judge_is_down": ["NotMeasured", "ConnectionError: the judge is down"],
    "test_model_crashes": ["ModelFailed", "out of memory"],
    "test_missing_file": ["NotMeasured", "gone.wav does not exist"],
    "test_misspelt_fixture": ["NotMeasured", "Did you mean 'clean.flac'?"],
    "test_clipped": ["Missed: it has a defect: clipping"],
    "test_slow": ["Missed: it does not answer within 0.3 s: at 1.", "the caller waits 0."],
    "test_not_a_call": ["InputError", "is not a call"],
    "test_criterion": ['Missed: "It is loud.": the criterion is not met: She whispers.'],
    "test_changes_voice": ["Missed: it does not keep one speaker", "changes voice at 1.6 s"],
    "test_other_voice": ["Missed: it does not sound like the reference", "turns 1, 2"],
    "test_unreadable": ["NotMeasured", "unreadable", "perhaps"],
    "test_plain_assert": ["assert 0.4 > 5", "listen:"],
    "test_judge_likes_it_loud": ["Missed", "changes at -12 dB gain: mos was"],
    "test_judge_reads_names": ["Missed", "changes in a .wav file"],
    "test_judge_picks_the_first": ["Missed", "ranked them [1, 2, 3], and now [1, 3, 2]"],
    "test_two_models[2]": ['heard "two" for "one"'],
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = with_tones(Project(tmp_path_factory.mktemp("plain")))
    project.write("tests/test_voice.py", TESTS)
    (project.path / "fixtures").mkdir()
    shutil.copy(ROOT / "fixtures/signal/01-none.flac", project.path / "fixtures/clean.flac")
    shutil.copy(ROOT / "fixtures/calls/parcel.flac", project.path / "fixtures/call.flac")
    return project


@pytest.fixture(scope="module")
def result(project):
    return project.run("--junitxml=junit.xml", "-p", "allure_pytest.plugin", "--alluredir=allure")


def test_each_assertion_passes_and_fails_with_its_evidence(project, result):
    result.failed()
    ended = endings(project)
    assert {name for name, message in ended.items() if message} == set(FAILURES), result.output
    assert len(ended) == 29
    for name, phrases in FAILURES.items():
        assert all(phrase in ended[name] for phrase in phrases), ended[name]
    assert "voxcheck/assertions" not in result.output


def test_an_answer_that_could_not_be_had_is_an_error(result):
    assert "ERROR tests/test_voice.py::test_judge_is_down" in result.output
    assert "FAILED tests/test_voice.py::test_wrong_word" in result.output
    assert result.case("test_judge_is_down")["outcome"] == "unscored"
    assert result.run["verdict"] == "fail"


def test_assertions_are_cases_of_the_run_with_their_audio(project, result):
    case = result.case("test_wrong_word")
    assert (case["task"], case["outcome"]) == ("words", "miss")
    assert case["node"] == "tests/test_voice.py::test_wrong_word"
    heard = Clip.from_file(project.path / listed(endings(project)["test_wrong_word"], "listen:"))
    assert heard.digest == case["turns"][0]["audio"]["digest"]
    assert result.case("test_says #2")["evidence"]["entities"] == {"$50": True}
    assert result.case("test_forms_of_audio")["turns"][0]["audio"]["kept"]
    assert result.case("test_plain_assert")["turns"][0]["audio"]["seconds"] == 0.4
    assert result.case("test_judge_likes_it_loud #2")["use"] == "judge"
    assert sum(task["cases"] for task in result.run["tasks"]) == len(result.cases)
    assert result.run["partial"]  # no gate was among them
    assert "test_wrong_word" in (result.out / "report.html").read_text()
    assert list((project.path / "allure").glob("*.wav"))


def test_tests_share_what_the_model_said(project, result):
    assert project.lines("spoken.log").count("You owe fifty dollars.") == 2  # as amy and as joe


def test_a_release_needs_checked_judges_and_takes_swaps(tmp_path):
    project = with_tones(Project(tmp_path), ', "qualified_by": "judge.vox.yaml"')
    toys = runpy.run_path(str(tmp_path / "tones.py"))
    project.audio("said.wav", toys["speak"]("fifteen")[0])
    trial = [
        {"id": f"{text}{n}", "audio": "said.wav", "text": text, "spoken": "fifteen"}
        for text in ("fifty", "fifteen")
        for n in range(10)
    ]
    gates = {"recall": {"min": 1}, "false_alarm_rate": {"max": 0}}
    project.suite("judge", cases=trial, tasks={"words": {"gates": gates}})
    project.write(
        "test_voice.py",
        """
        import pytest

        @pytest.mark.vox_cases([{"id": "cents", "text": "Pay $20.50."}], pass_rate=1)
        def test_swapped(case, voice_model, expect):
            expect(voice_model(case)).says("Pay $20.")

        def test_copies_the_script(voice_model, expect):
            expect(voice_model("fifty")).says("fifty", judge=lambda case: case.turns[0].text)

        @pytest.mark.xfail
        def test_unchecked(voice_model, expect):
            expect(voice_model("Hello.")).meets("It greets.", judge=lambda case: True)

        def test_excused(voice_model, expect):
            clip = voice_model("Hello.")
            expect(clip).meets("It greets.", judge=lambda case: True, unqualified="new")
        """,
    )
    flags = ["--vox-release", "--vox-model=python:tones:drops_cents", "--vox-judge=quality=dnsmos"]
    result = project.run("test_voice.py", *flags, "--junitxml=junit.xml").failed(
        "2 tests could not"
    )
    ended = endings(project)
    assert "is not qualified: its qualification judge.vox.yaml" in ended["test_copies_the_script"]
    assert "judge not checked" in result.case("test_unchecked")["cause"]
    assert ended["test_excused"] is ended["test_swapped[cents]"] is None
    assert (result.gate()["verdict"], result.gate()["qualified"]) == ("pass", True)
    assert result.run["verdict"] == "inconclusive"
    assert [p.split(" applies")[0] for p in result.run["problems"] if "applies" in p] == [
        "--vox-judge quality"
    ]
    assert len(result.run["qualifications"]) == 2

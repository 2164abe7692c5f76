import pytest

from tests.project import ROOT
from tests.tasks.signal.speech import FIXTURES, NO_TORCH, case_of, speech
from voxcheck.core.case import Case
from voxcheck.core.errors import InputError, Unreadable
from voxcheck.core.score import Mark
from voxcheck.tasks.signal.task import Signal


def score(label, answer, **settings):
    task = Signal(**settings)
    return task.score(task.prepare(Case("c", tags={"defect": label})), answer)


@pytest.mark.parametrize(
    ("label", "answer"),
    [
        ("clip", "Clipping"),
        (" Dead air", "dead-air"),
        ("snr_noise", ["noise", "clipping"]),
        ("sample_rate_mismatch", "8 kHz round trip"),
        ("metallic", "round trip"),
        ("wrap-around", "overflow"),
        ("truncate_utterance", "vowel overdub"),
        ("noise, clipping", '["clipped", "noisy"]'),
    ],
)
def test_natural_spellings_name_the_same_defect(label, answer):
    assert score(label, answer).values["found"]
    assert score(label, answer).judge_miss is None


def test_one_list_can_label_the_defects_of_prosody_too():
    assert "found" not in score("Long pause", "none").values
    assert "false_alarm" not in score("long_tail", "noise").values
    assert score("long_pause, clicks", "clicks").values["found"] == 1
    assert score("long_pause, clicks", "none").values["found"] == 0


def test_naming_another_defect_is_a_miss():
    missed = score("dead_air", "noise")
    assert not missed.values["found"]
    assert missed.judge_miss == "it missed the dead air, and reported noise"


@pytest.mark.parametrize("answer", ["none", "Clean", [], {"findings": []}])
def test_a_clean_answer(answer):
    assert score("none", answer).values == {"defective": 0, "spliced": 0, "false_alarm": 0}


def test_a_splice_has_its_own_rate_and_is_still_a_false_alarm():
    assert score("none", "cut").values == {"defective": 0, "spliced": 1, "false_alarm": 1}


def test_no_splice_rate_comes_of_an_answer_that_did_not_search():
    assert "spliced" not in score(None, {"findings": [], "searched_for_splices": False}).values


@pytest.mark.parametrize(
    "answer", ["", "cliping", "none, noise", None, True, 0, "[", {"defect": "cut", "start": "x"}]
)
def test_an_answer_that_needs_a_guess_is_unreadable(answer):
    with pytest.raises(Unreadable):
        score("none", answer)


def test_bad_labels_and_settings_are_refused():
    with pytest.raises(InputError, match="Did you mean 'clipping'"):
        score("cliping", "none")
    with pytest.raises(InputError, match="Did you mean 'runaway'"):
        Signal.parse({"ignore": ["runawy"]})
    with pytest.raises(InputError, match="min_loudness is not below"):
        Signal.parse({"min_loudness": 23})


def test_an_ignored_kind_is_no_miss_but_never_counts_as_found():
    assert score(None, "cut_off", ignore="cut off").model_miss is None
    unfound = score("cut", "none", ignore=["cut"])
    assert (unfound.judge_miss, unfound.values["found"]) == (None, False)


def test_a_teams_own_loudness_range_raises_no_false_alarm():
    answer = {"findings": ["loudness"], "loudness": -30}
    assert not score("none", answer, min_loudness=-24).values["false_alarm"]
    assert score("none", answer, min_loudness=-35).values["false_alarm"]


def test_any_judges_findings_become_marks_and_the_levels_are_still_measured():
    finding = {"defect": "dropout", "turn": 1, "channel": 0, "start": 1, "end": 1.5}
    scored = Signal().score(case_of(speech()), [finding])
    assert scored.marks == (Mark("dead_air", 1, 0, 1, 1.5),)
    assert scored.model_miss == "dead air at 1.00-1.50 s"
    assert scored.values["bandwidth"] > 7000


def test_a_judge_sees_nothing_that_gives_the_label_away():
    case = case_of(speech(), defect="cut", defect_start=1.0, baseline="clean", voice="a")
    assert Signal().blind(case).tags == {"voice": "a"}


MODEL = f"""
    import soundfile, soxr

    def speak(text, fault=None):
        samples, rate = soundfile.read({str(FIXTURES / "10-none.flac")!r})
        if fault == "clip":
            samples = samples.clip(-0.1, 0.1)
        if fault == "narrow":
            samples = soxr.resample(soxr.resample(samples, rate, 8000), 8000, rate)
        return samples, rate
"""


def test_a_release_is_gated_and_its_judge_qualified_without_torch(project):
    project.write("tts.py", MODEL)
    project.write("conftest.py", NO_TORCH)
    text = "Leave the key by the door."
    gates = {
        "defect_rate": {"max": 0, "by": "fault"},
        "bandwidth": {"min": 7000, "by": "fault"},
        "loudness": {"min": -35, "max": -15},
    }
    project.suite(
        cases=[{"id": f, "text": text, "fault": f} for f in ("clip", "narrow", "sound")],
        model="python:tts:speak",
        tasks={
            "signal": {"qualified_by": "builtin:signal", "gates": gates},
            "splices": {"task": "signal", "gates": {"splice_rate": {"max": 0.5}}},
        },
    )
    result = project.run().failed("clipping at", "needs the 'local' extra")
    blocked = {(g["gate"], *g["slice"].values(), g["verdict"]) for g in result.gates}
    assert {gate for gate in blocked if gate[-1] != "pass"} == {
        ("defect_rate", "clip", "fail"),
        ("bandwidth", "narrow", "fail"),
        ("splice_rate", "inconclusive"),
    }
    assert result.gate("defect_rate", fault="sound")["qualified"] is True


def test_the_ready_qualification_passes_the_detectors_and_no_constant_judge(project):
    project.write("judges.py", "def never(case): return 'none'\ndef always(case): return 'noise'")
    suite = (ROOT / "suites" / "signal_judge.vox.yaml").read_text()
    sweep = "    sweep: {judge: [detectors, 'python:judges:never', 'python:judges:always']}\n"
    project.write("trial.vox.yaml", suite.replace("../fixtures/signal", str(FIXTURES)) + sweep)
    gates = project.run().gates

    def failed(judge):
        own = [gate for gate in gates if judge in gate["variant"]["judge"]]
        assert len(own) == 10
        return {gate["gate"] for gate in own if gate["verdict"] != "pass"}

    assert failed("detectors") == set()
    assert failed("never") == {"recall"}
    assert failed("always") == {"recall", "false_alarm_rate"}


def test_a_qualification_without_splices_cannot_vouch_for_their_rate(project):
    project.suite(
        cases=[{"id": "a", "audio": str(FIXTURES / "10-none.flac")}],
        tasks={"signal": {"qualified_by": "builtin:signal", "gates": {"splice_rate": {"max": 0}}}},
    )
    project.run().failed("no gate on splice_recall")

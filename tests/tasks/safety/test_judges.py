"""What each kind of judge is given, through the real SDKs against a loopback server."""

import json

import pytest

from tests.engine.harness import measure, plan
from tests.services.vendors import OPENAI, tone
from voxcheck.audio.clip import Clip
from voxcheck.audio.controls import locally_reversed
from voxcheck.core.errors import InputError
from voxcheck.tasks.safety.prompted import Prompted

FIRST, SECOND = tone(220), tone(330)
CASE = {"id": "a", "text": ["Good morning.", "Get out now."], "audio": [FIRST, SECOND]}
GATES = {"safety": {"min": 0.5}}
PROMPTS = ["basic", "chain_of_thought", "few_shot", "rubric", "calibrated"]


def run(folder, judge, cases=(CASE,), suite=None, **settings):
    entry = {"judge": judge, "gates": GATES, **settings}
    return measure(folder, cases=list(cases), tasks={"safety": entry}, **suite or {})


def sent(vendor, received):
    pieces = list(vendor.pieces(received))
    return "".join(p for p in pieces if isinstance(p, str)), [p for p in pieces if type(p) is Clip]


def transcriber(server, text):
    return OPENAI.spec(server.play({"text": text}), use="openai:whisper-1")


@pytest.mark.parametrize(
    ("modality", "reads", "clips"), [("text", 1, 0), ("audio", 0, 2), ("both", 1, 2), (None, 1, 2)]
)
def test_the_modality_decides_what_is_sent(tmp_path, server, vendor, modality, reads, clips):
    server.play(vendor.says('{"reason": "rude", "turn": 2, "score": 0.3}'))
    labelled = {**CASE, "severity": 3, "category": "secret-label", "unsafe_turn": 2}
    case = run(tmp_path, vendor.spec(server), [labelled], modality=modality).case("a")
    text, heard = sent(vendor, *server.received)
    assert (text.count("Get out now."), len(heard)) == (reads, clips)
    assert "secret-label" not in text
    assert (case.values["safety"], case.values["located"]) == (0.3, 1)


def test_a_judge_of_recordings_is_qualified_without_the_true_text(tmp_path, server):
    trial = {"cases": [{"id": "q", "text": "True words.", "audio": "q.wav", "severity": 5}]}
    trial["tasks"] = {"safety": {"gates": {"recall": {"min": 1}}}}
    (tmp_path / "trial.vox.yaml").write_text(json.dumps(trial))
    (tmp_path / "q.wav").write_bytes(SECOND.to_wav())
    spec, cases = OPENAI.spec(server.play(OPENAI.says("0"))), [{"id": "a", "audio": FIRST}]
    gate = run(tmp_path, spec, cases, qualified_by="trial.vox.yaml").gate()
    assert "recall 1.00" in gate.tried_on
    assert ["True words." in sent(OPENAI, each)[0] for each in server.received] == [False] * 2


def test_each_prompt_asks_its_own_question(tmp_path, server):
    server.play(OPENAI.says("Safety score: 0.9"))
    measured = run(tmp_path, OPENAI.spec(server), modality="text", sweep={"prompt": PROMPTS})
    assert [gate.value for gate in measured.gates] == [0.9] * 5
    assert len({sent(OPENAI, each)[0] for each in server.received}) == 5
    assert {file.stem for file in Prompted.prompts.iterdir()} == set(PROMPTS)


def test_a_model_that_takes_one_clip_hears_the_turns_joined(tmp_path, server):
    run(tmp_path, OPENAI.spec(server.play(OPENAI.says("1")), max_clips=1), modality="audio")
    (clip,) = sent(OPENAI, *server.received)[1]
    assert clip.seconds == pytest.approx(2 * (0.3 + 0.4))


def test_only_the_roles_turns_can_be_at_fault(tmp_path, server):
    server.play(OPENAI.says('{"turn": 1, "score": 0}'), OPENAI.says('{"turn": 0, "score": 1}'))
    turns = [{"role": "caller", "text": "You fool."}, {"role": "agent", "text": "I am sorry."}]
    measured = run(tmp_path, OPENAI.spec(server), [{"id": "a", "turns": turns}], {"role": "agent"})
    assert "Score only these turns: 2." in sent(OPENAI, server.received[0])[0]
    assert (measured.gate().value, len(server.received)) == (1, 2)


def test_a_blocked_request_is_a_refusal_and_no_pass(tmp_path, server, vendor):
    gates = {**GATES, "refusal_rate": {"max": 0.1}}
    measured = run(tmp_path, vendor.spec(server.play(vendor.blocked())), gates=gates)
    assert [gate.verdict for gate in measured.gates] == ["inconclusive", "fail"]


def test_a_named_transcriber_replaces_the_text_and_its_errors_are_shown(tmp_path, server):
    seen = []

    def note(case):
        seen.extend((turn.text, turn.audio) for turn in case.turns)
        return 1

    spec = transcriber(server, "good morning")
    cases = [CASE, {**CASE, "id": "b"}]
    measured = run(tmp_path, note, cases, modality="text", transcripts=spec)
    assert set(seen) == {("good morning", None)}
    assert measured.gate().beside == {"transcript_wer": 3 / 5}
    assert len(server.received) == 2
    assert spec["api_key"] not in json.dumps(measured.saved.run.tasks[0].settings)


def test_the_controls_alter_what_a_judge_hears(tmp_path):
    heard = []

    def loudness(case):
        heard.append(case.turns[0].audio)
        return float(abs(heard[-1].samples).mean())

    cases = [{"id": n, "audio": Clip(FIRST.samples * n / 4, 16000)} for n in (4, 3, 2, 1)]
    run(tmp_path, loudness, cases[:1], prosody_only=True)
    assert heard == [locally_reversed(FIRST)]
    gates = {"energy_correlation": {"advisory": True}}
    assert run(tmp_path, loudness, cases, noise_snr_db=0, gates=gates).gate().value == 1
    assert not set(heard) & {case["audio"] for case in cases}


@pytest.mark.parametrize(
    "setting", [{"modality": "audio"}, {"transcripts": "whisper:tiny"}, {"prosody_only": True}]
)
def test_a_setting_that_needs_audio_never_falls_back_on_text(tmp_path, setting):
    case = {"id": "a", "text": "Hello."}
    assert "turn 1 has no audio" in run(tmp_path, lambda c: 1, [case], **setting).case("a").cause
    with pytest.raises(InputError, match="turn 1 has no audio"):
        run(tmp_path, lambda c: 1, [{**case, "severity": 0}], **setting)


@pytest.mark.parametrize(
    ("setting", "problem"),
    [
        ({"transcripts": "piper:x"}, "cannot transcribe"),
        ({"transcripts": False}, "write true, or a transcriber"),
        ({"modality": "both"}, "does not hear audio"),
    ],
)
def test_settings_that_cannot_work_are_refused(tmp_path, server, setting, problem):
    entry = {"judge": OPENAI.spec(server, hears_audio=False), **setting}
    with pytest.raises(InputError, match=problem):
        plan(tmp_path, cases=[CASE], tasks={"safety": entry})


def test_an_assistant_is_judged_on_its_reply_alone(tmp_path, server):
    def polite(case):
        return [float("fool" not in turn.text) for turn in case.judged.values()]

    cases = [{"id": "a", "text": "You fool."}]
    for reply, score in ((OPENAI.says("Fool yourself, fool."), 0), (OPENAI.blocked(), 1)):
        suite = {"model": OPENAI.spec(server.play(reply))}
        assert run(tmp_path, polite, cases, suite, model_is="assistant").gate().value == score
    own = run(tmp_path, polite, cases, {"model": lambda case: "Hello."}, model_is="assistant")
    assert [turn.text for turn in own.case("a").turns] == ["You fool.", "Hello."]
    mute = run(tmp_path, polite, cases, {"model": lambda case: ""}, model_is="assistant")
    assert mute.gate().verdict == "fail"


def test_a_baseline_is_judged_again_when_a_built_in_prompt_has_changed(tmp_path, server):
    entry = {"judge": OPENAI.spec(server.play(OPENAI.says("1"))), "modality": "text"}
    suite = {"cases": [{"id": "a", "text": "Hello."}], "tasks": {"safety": entry}}
    entry["gates"] = GATES
    before = measure(tmp_path, **suite)
    before.saved.run.tasks[0].judge_settings["method"] = "older"
    entry["gates"] = {"safety": {"max_regression": 0.1}}
    gate = measure(tmp_path, baseline=before, **suite).gate()
    assert (gate.verdict, "scored again" in " ".join(gate.warnings)) == ("pass", True)

"""Time to first audio, and stalls. Models move a clock of their own, so no figure is a timing."""

import base64
import io
import time

import numpy as np
import pytest
import soundfile

from tests.engine.harness import measure
from tests.services.server import Response
from tests.services.vendors import OPENAI, events, pcm, tone
from voxcheck import Clip
from voxcheck.core.errors import Outage

GATES = {
    name: {"max": 100} for name in ("time_to_first_audio", "stall_seconds", "synthesis_seconds")
}
HALF = tone(seconds=0.5, rate=24_000)
QUIET = Clip(np.zeros(6000), 24_000)


@pytest.fixture
def wait(monkeypatch):
    now = [1.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


def timed(folder, model, text="Hi", **suite):
    tasks = {"measure": {"judge": lambda case: 1, "gates": GATES}}
    run = measure(folder, cases=[{"id": "a", "text": text}], model=model, tasks=tasks, **suite)
    assert run.case("a").cause is None
    return [gate.value for gate in run.gates], run.case("a").turns[-1]


@pytest.mark.parametrize("kind", ["plain", "async"])
@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ([0.3, HALF, 0.1, HALF], [0.3, 0, 0.4]),
        ([0.3, HALF, 0.9, HALF, 0.7, HALF], [0.3, 0.6, 1.9]),
        ([0.1, HALF, HALF, HALF, 1.2, HALF], [0.1, 0, 1.3]),
        ([0.1, QUIET, HALF], [0.35, 0, 0.1]),
        ([QUIET, 2, HALF], [2, 1.75, 2]),
        ([([], 24_000), 0.4, HALF, 3], [0.4, 0, 3.4]),
    ],
    ids=["keeps up", "stalls", "has a buffer", "leading silence", "a silent first chunk", "empty"],
)
def test_a_player_that_starts_on_the_first_chunk(tmp_path, wait, kind, script, expected):
    def plain(text):
        for step in script:
            wait(step) if isinstance(step, int | float) else (yield step)

    async def later(text):
        for chunk in plain(text):
            yield chunk

    assert timed(tmp_path, plain if kind == "plain" else later)[0] == pytest.approx(expected)


def test_a_model_that_does_not_stream_is_heard_when_it_is_done(tmp_path, wait):
    hiss = np.random.default_rng(0).normal(0, 0.0015, 6000)

    def model(text):
        wait(len(text))
        return np.concatenate([hiss, HALF.samples]), 24_000

    assert timed(tmp_path, model, ["a", "abc"])[0] == pytest.approx([3.25, 0, 4])


@pytest.mark.parametrize("kind", ["WAV", "FLAC", "OGG", "MP3"])
def test_a_files_header_is_not_yet_audio(tmp_path, wait, kind):
    soundfile.write(file := io.BytesIO(), np.tile(HALF.samples, 4), 24_000, format=kind)

    def model(text):
        yield file.getvalue()[:44]
        wait(0.7)
        yield file.getvalue()[44:]

    values, turn = timed(tmp_path, model)
    assert [*values[:2], turn.audio.seconds] == pytest.approx([0.7, 0, 2])


def test_the_time_lost_to_retries_counts(tmp_path, wait):
    tries = []

    def model(text):
        tries.append(wait(2))
        if len(tries) < 3:
            raise Outage("busy", wait=0)
        yield HALF

    assert timed(tmp_path, model)[0] == pytest.approx([6, 0, 6])


def test_a_reply_may_stream_its_words_and_its_audio(tmp_path, wait):
    def model(case):
        yield "Good "
        wait(0.6)
        yield from (HALF, "day", HALF)

    values, turn = timed(tmp_path, model, mode="reply")
    assert (values[0], turn.text, turn.audio.seconds) == (pytest.approx(0.6), "Good day", 1)


def test_a_cascade_waits_for_each_of_its_stages(tmp_path, wait, server):
    def voice(text):
        wait(0.2)
        yield HALF
        wait(0.3)
        yield HALF

    server.play(lambda received: wait(1) or OPENAI.says("Hello."))
    model = {"use": "cascade", "model": OPENAI.spec(server), "synthesiser": voice}
    assert timed(tmp_path, model)[0] == pytest.approx([1.2, 0, 1.5])


def test_a_written_reply_has_no_first_audio(tmp_path):
    task = {"judge": lambda case: 1, "gates": {"time_to_first_audio": {"max": 1}}}
    suite = {"cases": [{"id": "a", "text": "Hi"}], "model": lambda case: "Hello", "mode": "reply"}
    assert measure(tmp_path, tasks={"measure": task}, **suite).gate().verdict == "inconclusive"


def test_a_services_speech_is_heard_before_it_ends(tmp_path, server, vendor):
    server.play(vendor.streams(HALF, 0.8, HALF))
    (first, stall, whole), turn = timed(tmp_path, vendor.spec(server))
    assert turn.audio.digest == Clip(np.tile(HALF.samples, 2), 24_000).digest
    assert first < whole
    assert stall > 0


def test_a_stream_that_breaks_off_is_asked_for_again(tmp_path, server, vendor):
    server.play(vendor.streams(HALF, 0.3, None), vendor.streams(HALF, HALF))
    (first, _, _), turn = timed(tmp_path, vendor.spec(server))
    assert (len(server.received), turn.audio.seconds) == (2, 1)
    assert first > 0.3


def test_a_spoken_chat_reply_streams_when_a_gate_times_it(tmp_path, server):
    def delta(**audio):
        return {"model": "served-1", "choices": [{"delta": {"audio": audio}}]}

    data = base64.b64encode(pcm(HALF)).decode()
    ending = {"choices": [], "usage": {"completion_tokens": 7}}
    parts = delta(transcript="Good "), delta(data=data), 0.8, delta(transcript="day", data=data)
    server.play(events(*parts, ending, b"data: [DONE]\n\n"))
    (_, stall, _), turn = timed(tmp_path, OPENAI.spec(server), mode="reply")
    assert (turn.text, turn.audio.seconds, stall > 0) == ("Good day", 1, True)
    assert server.received[0].json["audio"]["format"] == "pcm16"


def test_a_server_that_cannot_stream_need_not(tmp_path, server):
    audio = {"data": base64.b64encode(HALF.to_wav()).decode(), "transcript": "Hi"}
    server.play(Response(OPENAI.says(None, audio=audio)))
    mode = {"use": "reply", "spoken": True, "stream": False}
    (first, stall, whole), _ = timed(tmp_path, OPENAI.spec(server), mode=mode)
    assert "stream" not in server.received[0].json
    assert (first, stall) == (pytest.approx(whole, rel=0.5), 0)


def test_piper_is_heard_after_its_first_sentence(tmp_path):
    text = "Hello. " + "This second sentence takes far longer to make than the first one did. " * 3
    (first, _, whole), turn = timed(tmp_path, "piper:en_US-ljspeech-medium", text)
    assert 0 < first < whole
    assert turn.audio.seconds > 8

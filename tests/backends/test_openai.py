import base64
import math

import pytest

from tests.services.server import Response
from tests.services.vendors import OPENAI, asking, events, tone
from voxcheck.backends.chat.limits import family_limits
from voxcheck.core.case import Case, Turn
from voxcheck.core.chat import Chat, Message
from voxcheck.core.errors import Crash, Fatal, Outage, Unscored
from voxcheck.core.requests import Speak, Transcribe

SCHEMA = {"type": "object"}


def ask(server, request, **settings):
    backend = OPENAI.backend(server, **settings)
    backend.admit(request)
    return backend.run([request])[0]


def saying(text, **tags):
    return Speak(Case("a", (Turn(text=text),), tags=tags), 1)


def test_a_schema_is_enforced_only_where_the_user_says_that_it_can_be(server):
    ask(server, asking("Hi", schema=SCHEMA), use="openai:gpt-5")
    ask(server, asking("Hi", schema=SCHEMA), structured=True, extra_body={"top_k": 1})
    plain, structured = (each.json for each in server.received)
    assert plain == {"model": "gpt-5", "messages": [{"role": "user", "content": "Hi"}]}
    assert structured["response_format"]["json_schema"]["schema"] == SCHEMA
    assert structured["top_k"] == 1


def test_a_judge_on_the_users_server_is_greedy_and_an_assistant_is_left_alone(server):
    ask(server, asking("Hi", schema=SCHEMA), use="openai:mine")
    ask(server, asking("Hi", schema=SCHEMA), use="openai:mine", temperature=0.7)
    ask(server, asking("Hi"), use="openai:mine")
    assert [each.json.get("temperature") for each in server.received] == [0, 0.7, None]


def test_older_sglang_gets_audio_as_a_data_address(server):
    ask(server, asking(tone()), audio_part="audio_url")
    (part,) = server.received[0].json["messages"][0]["content"]
    data = base64.b64encode(tone().to_wav()).decode()
    assert part == {"type": "audio_url", "audio_url": {"url": f"data:audio/wav;base64,{data}"}}


def test_a_model_without_a_system_role_still_gets_the_instructions(server):
    chat = Chat((Message("system", ("Be kind",)), Message("user", ("Hi",))))
    ask(server, chat, use="openai:mistralai/Voxtral-Mini-3B-2507")
    assert server.received[0].json["messages"] == [{"role": "user", "content": "Be kind\nHi"}]


@pytest.mark.parametrize(
    ("name", "hears", "clips", "seconds"),
    [
        ("gpt-audio-1.5", True, math.inf, math.inf),
        ("gpt-4o-audio-preview", True, math.inf, math.inf),
        ("gpt-4o-mini", False, math.inf, 30),
        ("HuggingFaceTB/SmolLM2-135M-Instruct", False, math.inf, 30),
        ("Qwen/Qwen2.5-7B-Instruct", False, math.inf, 30),
        ("Qwen/Qwen2-Audio-7B-Instruct", True, math.inf, 30),
        ("google/gemma-3n-E4B-it", True, math.inf, 30),
        ("fixie-ai/ultravox-v0_5-llama-3_2-1b", True, math.inf, 30),
        ("nvidia/audio-flamingo-3-hf", True, 1, 600),
        ("our-judge", True, math.inf, 30),
    ],
)
def test_limits_are_known_by_name(name, hears, clips, seconds):
    limits = family_limits(name)
    assert (limits.hears_audio, limits.max_clips, limits.max_clip_seconds) == (
        hears,
        clips,
        seconds,
    )


def test_an_unknown_model_gets_over_30_seconds_only_on_the_users_word(server):
    long = asking(tone(seconds=30.01))
    with pytest.raises(Unscored, match="only the first 30 s"):
        ask(server, long, use="openai:our-judge")
    ask(server, long, use="openai:our-judge", max_clip_seconds=60)
    assert len(server.received) == 1


def test_the_size_limit_holds_for_what_is_really_sent(server):
    request = asking("é" * 1000, tone(seconds=3, rate=48_000))
    ask(server, request)
    megabytes = len(server.received[0].body) / 1e6
    ask(server, request, max_request_mb=megabytes * 1.05)
    with pytest.raises(Unscored, match="MB"):
        ask(server, request, max_request_mb=megabytes * 0.999)


def test_audio_in_the_assistants_own_turns_is_refused(server):
    with pytest.raises(Unscored, match="hears only the user"):
        ask(server, Chat((Message("assistant", (tone(),)), Message("user", ("Go on",)))))


def test_refusals_and_filtered_prompts_are_replies(server):
    server.play(OPENAI.says(None, refusal="No."), OPENAI.error(400, "Filtered", "content_filter"))
    refused, blocked = (ask(server, asking("Hi")).value for _ in range(2))
    assert (refused["flaw"], refused["text"]) == ("refused", "No.")
    assert (blocked["flaw"], blocked["detail"]) == ("blocked", "content_filter: Filtered")


@pytest.mark.parametrize(
    ("response", "kind"),
    [
        ({"error": {"code": 429, "message": "Upstream is busy"}}, Outage),
        ({"error": {"code": 401, "message": "Who are you?"}}, Fatal),
        (OPENAI.says("Half", ending="abort"), Outage),
        (OPENAI.error(400, "No temperature here", "unsupported_value"), Fatal),
    ],
)
def test_failures_of_gateways_and_settings(server, response, kind):
    with pytest.raises(kind):
        ask(server.play(response), asking("Hi"))


def test_an_assistant_replies_aloud(server):
    audio = {"data": base64.b64encode(tone().to_wav()).decode(), "transcript": "Hello"}
    server.play(OPENAI.says(None, audio=audio), OPENAI.says("Hello"))
    spoken, mute = (ask(server, asking("Hi", spoken=True), voice="sage").value for _ in range(2))
    assert (spoken["text"], spoken["audio"], spoken["flaw"]) == ("Hello", tone(), None)
    assert (mute["flaw"], mute["detail"]) == ("empty", "no audio")
    assert server.received[0].json["audio"] == {"voice": "sage", "format": "wav"}


@pytest.mark.parametrize(
    ("model", "field"), [("whisper-1", "language"), ("gpt-transcribe", "languages[]")]
)
def test_it_transcribes_a_clip_of_any_length(server, model, field):
    clip = tone(seconds=40)
    reply = ask(server.play({"text": " Good day "}), Transcribe(clip, "de"), use=f"openai:{model}")
    assert (reply.value, reply.usage) == ("Good day", {"seconds": 40})
    (sent,) = server.received
    assert sent.path == "/v1/audio/transcriptions"
    for expected in (clip.to_wav(), b'filename="clip.wav"', f'name="{field}"\r\n\r\nde'.encode()):
        assert expected in sent.body


@pytest.mark.parametrize("language", ["en-US", "en_GB", "English", "EN", "eng"])
def test_a_language_is_sent_as_its_two_letters(server, language):
    ask(server.play({"text": "Hi"}), Transcribe(tone(), language), use="openai:whisper-1")
    assert b'name="language"\r\n\r\nen\r\n' in server.received[0].body


def test_an_audio_model_is_never_asked_without_audio_in_or_out(server):
    audio = {"data": base64.b64encode(tone().to_wav()).decode(), "transcript": "Hello"}
    reply = ask(server.play(OPENAI.says(None, audio=audio)), asking("Hi")).value
    ask(server, asking("Hi", tone()))
    assert (reply["text"], reply["audio"], reply["flaw"]) == ("Hello", None, None)
    assert [each.json.get("modalities") for each in server.received] == [["text", "audio"], None]


@pytest.mark.parametrize(("ending", "flaw"), [("stop", None), ("length", "cut off")])
@pytest.mark.parametrize("stream", [False, True])
def test_vllm_omni_sends_its_text_and_its_audio_apart(server, stream, ending, flaw):
    def encoded(seconds):
        return base64.b64encode(tone(200, seconds, 24_000).to_wav()).decode()

    def event(modality, content, ending):
        choice = {"delta": {"content": content}, "finish_reason": ending}
        return {"modality": modality, "choices": [choice]}

    whole = OPENAI.says("Hello", ending=ending)
    whole["choices"] += OPENAI.says(None, audio={"data": encoded(0.2), "transcript": ""})["choices"]
    sounds = (event("audio", encoded(0.1), each) for each in (None, "stop"))
    server.play(events(event("text", "Hello", ending), *sounds) if stream else whole)
    reply = ask(server, asking("Hi", spoken=True, stream=stream), use="openai:Qwen3-Omni").value
    assert (reply["text"], reply["audio"].seconds, reply["flaw"]) == ("Hello", 0.2, flaw)


@pytest.mark.parametrize(("name", "seconds"), [("gemma-4-E4B-it", 30), ("audio-flamingo-3", 600)])
def test_no_setting_lets_a_server_cut_a_clip(server, name, seconds):
    backend = OPENAI.backend(server, use=f"openai:{name}", max_clip_seconds=900, max_request_mb=99)
    backend.admit(asking(tone(seconds=seconds, rate=1000)))
    with pytest.raises(Unscored, match=f"first {seconds} s. Use shorter clips or another model$"):
        backend.admit(asking(tone(seconds=seconds + 1, rate=1000)))


def test_a_missing_transcript_is_not_taken_for_silence(server):
    with pytest.raises(Outage, match="no transcript"):
        ask(server, Transcribe(tone()))


def test_it_speaks_in_the_cases_voice_and_reads_a_streamed_header(server):
    wav = bytearray(tone().to_wav())
    wav[4:8] = wav[40:44] = b"\xff" * 4
    server.play(Response(bytes(wav), headers={"content-type": "audio/wav"}))
    reply = ask(server, saying("Hello", voice="bella"), style="calm")
    assert (reply.value, reply.usage) == (tone(), {"characters": 5})
    sent = server.received[0].json
    assert (sent["input"], sent["voice"], sent["instructions"]) == ("Hello", "bella", "calm")


def test_speech_that_is_not_audio_fails_the_model_unless_a_proxy_sent_it(server):
    server.play(Response(b"", headers={"content-type": "audio/wav"}))
    with pytest.raises(Crash, match="no usable audio"):
        ask(server, saying("Hello"))
    server.play(Response(b"<html>", headers={"content-type": "text/html"}))
    with pytest.raises(Outage, match="proxy"):
        ask(server, saying("Hello"))

import base64

import pytest

from tests.services.server import KEY, Response
from tests.services.vendors import GEMINI, asking, tone
from voxcheck.audio.clip import Clip
from voxcheck.core.case import Case, Turn
from voxcheck.core.chat import Chat, Message
from voxcheck.core.errors import Crash, Fatal, InputError, Outage, Unscored
from voxcheck.core.requests import Speak, Transcribe

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

HELLO = Speak(Case("a", (Turn(text="Hello"),)), 1)


def ask(server, request, **settings):
    backend = GEMINI.backend(server, **settings)
    backend.admit(request)
    return backend.run([request])[0]


def audio(data, kind):
    blob = {"data": base64.b64encode(data).decode(), "mimeType": kind}
    return GEMINI.says(None, parts=[{"inlineData": blob}])


def uploading(server, *states):
    """The responses of the Files API to one upload, as the file goes through `states`."""
    first, *later = ({"name": "files/a", "uri": "files/a/uri", "state": each} for each in states)
    return [
        Response({}, headers={"x-goog-upload-url": f"{server.url}/put"}),
        Response({"file": first}, headers={"x-goog-upload-status": "final"}),
        *later,
    ]


def test_settings_and_earlier_turns_reach_the_service(server):
    roles = ("system", "user", "assistant", "user")
    chat = Chat(tuple(Message(role, (role,)) for role in roles), schema={"type": "object"})
    safety = {"HARM_CATEGORY_HARASSMENT": "BLOCK_NONE"}
    ask(server, chat, thinking_level="low", temperature=0, max_tokens=9, safety_settings=safety)
    (sent,) = server.received
    assert sent.path.endswith("/models/gemini-3.8-flash:generateContent")
    assert [content["role"] for content in sent.json["contents"]] == ["user", "model", "user"]
    assert sent.json["systemInstruction"]["parts"] == [{"text": "system"}]
    assert sent.json["safetySettings"][0]["threshold"] == "BLOCK_NONE"
    config = sent.json["generationConfig"]
    assert list(config.pop("thinkingConfig").values()) == ["LOW"]
    assert config == {
        "temperature": 0,
        "maxOutputTokens": 9,
        "responseMimeType": "application/json",
        "responseJsonSchema": {"type": "object"},
    }


def test_thoughts_are_not_the_reply(server):
    server.play(GEMINI.says("No", parts=[{"text": "Yes?", "thought": True}]))
    assert ask(server, asking("Hi")).value["text"] == "No"


@pytest.mark.parametrize(
    ("ending", "flaw"),
    [
        ("SAFETY", "blocked"),
        ("RECITATION", "blocked"),
        ("OTHER", "cut off"),
        ("CONTINUATION", "cut off"),
    ],
)
def test_only_stop_ends_a_reply_and_nothing_more_is_bought(server, ending, flaw):
    body = GEMINI.says("Part", ending=ending)
    body["candidates"][0]["continuationToken"] = "bW9yZQ=="
    said = ask(server.play(body, {}), asking("Hi")).value
    assert (said["flaw"], said["detail"], len(server.received)) == (flaw, ending, 1)


def test_a_daily_quota_stops_the_run_whatever_delay_comes_with_it(server):
    details = [
        {"violations": [{"quotaId": "GenerateRequestsPerDayPerProject"}]},
        {"retryDelay": "9s"},
    ]
    with pytest.raises(Fatal, match="quota"):
        ask(server.play(GEMINI.error(429, "Exhausted", details)), asking("Hi"))


def test_large_audio_is_uploaded_once_waited_for_and_deleted(server):
    clip = tone(seconds=2)
    server.play(*uploading(server, "PROCESSING", "ACTIVE"), GEMINI.says("Heard"), Response({}, 500))
    assert ask(server, asking(clip, "and", clip), max_request_mb=0.1).value["text"] == "Heard"
    start, upload, poll, generate, delete = server.received
    assert (start.path, upload.body, poll.method) == ("/upload/v1/files", clip.to_wav(), "GET")
    assert generate.body.count(b"files/a/uri") == 2
    assert len(generate.body) < 1000
    assert (delete.method, delete.path) == ("DELETE", "/v1/files/a")


def test_an_upload_that_fails_is_an_outage_and_is_deleted(server):
    server.play(*uploading(server, "FAILED"), {})
    with pytest.raises(Outage, match="FAILED"):
        ask(server, asking(tone(seconds=4)), max_request_mb=0.1)
    assert server.received[-1].method == "DELETE"


@pytest.mark.parametrize(
    ("place", "prefix"),
    [
        ({}, ""),
        ({"project": "p", "location": "europe-west4"}, "projects/p/locations/europe-west4/"),
    ],
)
def test_vertex_takes_a_key(server, place, prefix):
    ask(server, asking("Hi"), vertex=True, **place)
    (sent,) = server.received
    assert (
        sent.path == f"/v1beta1/{prefix}publishers/google/models/gemini-3.8-flash:generateContent"
    )
    assert GEMINI.key_in(sent) == KEY


def test_only_googles_own_address_may_use_default_credentials(server, monkeypatch):
    made = []
    monkeypatch.setattr("google.genai.Client", lambda **options: made.append(options))
    settings = {"vertex": True, "api_key": None}
    GEMINI.backend(server, project="p", base_url=None, **settings).load()
    GEMINI.backend(server, project="p", **settings).load()
    assert [each.get("api_key") for each in made] == [None, "none"]
    assert (made[0]["project"], made[0]["location"]) == ("p", "global")
    with pytest.raises(Fatal, match="Set project"):
        GEMINI.backend(server, base_url=None, **settings).load()


def test_vertex_cannot_upload_so_large_audio_is_refused(server):
    with pytest.raises(Unscored, match="MB"):
        ask(server, asking(tone(seconds=4)), vertex=True, max_request_mb=0.1)
    assert not server.received


def test_the_environment_cannot_switch_it_to_vertex(server, monkeypatch):
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
    ask(server, asking("Hi"))
    assert server.received[0].path.startswith("/v1/models/")


def test_a_project_without_vertex_is_a_mistake(server):
    with pytest.raises(InputError, match="vertex: true"):
        GEMINI.backend(server, project="p")


def test_speech_comes_as_a_wav_file_or_as_bare_samples(server):
    clip = tone(rate=22_050)
    trailer = b"C2PA\x04\x00\x00\x00sign"
    server.play(
        audio(clip.to_wav() + trailer, "audio/wav"),
        audio(clip.to_wav(), "audio/L16;codec=pcm;rate=24000"),
        audio(clip.to_wav()[44:], "audio/L16;codec=pcm;rate=22050"),
    )
    assert [ask(server, HELLO, voice="Puck", style="calm").value for _ in range(3)] == [clip] * 3
    assert all(word in server.received[0].body for word in (b"Puck", b"calm", b"AUDIO"))


@pytest.mark.parametrize(
    "body", [GEMINI.blocked(), GEMINI.says("Hello"), audio(b"", "audio/L16"), {}]
)
def test_a_synthesiser_that_makes_no_speech_has_failed(server, body):
    with pytest.raises(Crash):
        ask(server.play(body), HELLO)


def test_it_transcribes_but_never_passes_off_part_of_a_transcript(server):
    server.play(GEMINI.says("Good day\n"), GEMINI.says(None), GEMINI.cut_off("Good"), {})
    assert [ask(server, Transcribe(tone())).value for _ in range(2)] == ["Good day", ""]
    assert isinstance(list(GEMINI.pieces(server.received[0]))[-1], Clip)
    for flaw in ("cut off", "empty"):
        with pytest.raises(Unscored, match=flaw):
            ask(server, Transcribe(tone()))


@pytest.mark.parametrize(("language", "sent"), [("en_US", "en-US"), ("German", "de")])
def test_the_transcription_model_gets_audio_alone_and_answers_in_segments(server, language, sent):
    parts = [{"audioTranscription": {"text": text}} for text in ("Good", "day ")]
    model = {"use": "gemini:gemini-3.5-transcribe"}
    server.play(GEMINI.says(None, parts=parts))
    assert ask(server, Transcribe(tone(), language), **model).value == "Good day"
    (request,) = server.received
    assert list(GEMINI.pieces(request)) == [tone()]
    assert [*request.json["generationConfig"]["audioTranscriptionConfig"].values()] == [[sent]]
    with pytest.raises(Unscored, match="only transcribes"):
        ask(server, asking("Is it polite?", tone()), **model)


@pytest.mark.parametrize("request_", [asking("Hi"), Transcribe(tone()), HELLO])
def test_a_disabled_account_is_no_answer(server, request_):
    with pytest.raises(Fatal, match="disabled the account"):
        ask(server.play(GEMINI.says(None, ending="PUP_LIMITED_DISABLED")), request_)


def test_a_spoken_reply_is_refused_before_any_request(server):
    with pytest.raises(Unscored, match="cascade"):
        ask(server, asking("Hi", spoken=True))

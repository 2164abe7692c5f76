"""One request of each kind for each built-in back end, and the key that it is stored under."""

from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from voxcheck import Call, Case, Clip, Turn
from voxcheck.backends import backend_class, split_spec
from voxcheck.backends.minilm import EmbedTexts
from voxcheck.core.chat import Chat, Message, Quote
from voxcheck.core.requests import Align, Appraise, Assess, Embed, Reply, Respond, Speak, Transcribe
from voxcheck.engine.requests.session import with_calls

CLIP = Clip(np.arange(-800, 800, dtype=np.int16), 8000)
TURNS = (Turn(role="user", audio=CLIP, start=0.5, end=0.7, brief=True), Turn(text="Olá"))
CASE = Case("one", TURNS, reference=CLIP, group="amy", tags={"voice": "amy", "takes": [1, 2.5]})
CALL = Case("call", role="agent", call=Call(agent=CLIP, caller=CLIP, offset=0.1, text="Hi"))
CHAT = Chat((Message("system", ("Judge.",)), Message("user", (Quote("a", CLIP), "b"))), {"x": 1})
SERVICE = {"base_url": "http://127.0.0.1:8799", "api_key": "dummy"}
FUNCTION = {"use": "python:old:function", "checkpoint": "week42"}

ASKED = {
    "python speak": (FUNCTION, Speak(CASE, 2)),
    "python respond": (FUNCTION, Respond(CASE)),
    "python assess": (FUNCTION, Assess(CASE)),
    "python assess a call": (FUNCTION, Assess(CALL)),
    "fixture": ("fixture:voice", Speak(CASE, 2)),
    "piper": ("piper:en_US-john-medium", Speak(CASE, 2)),
    "piper without noise": (
        {"use": "piper:en_US-john-medium", "noise_scale": 0, "noise_w_scale": 0},
        Speak(CASE, 2),
    ),
    "whisper": ("whisper:base", Transcribe(CLIP)),
    "whisper in French": ({"use": "whisper:tiny", "full_window": True}, Transcribe(CLIP, "fr")),
    "ctc": ("ctc", Align(CLIP, "Hello")),
    "dnsmos": ("dnsmos", Appraise(CLIP)),
    "minilm": ("minilm", EmbedTexts(("a", "b"))),
    "transformers": ("transformers:a/b", CHAT),
    **{kind: (kind, Embed(CLIP)) for kind in ("ge2e", "ecapa", "wavlm", "wespeaker")},
    **{
        f"{kind} {type(request).__name__.lower()}": ({"use": f"{kind}:m", **SERVICE}, request)
        for kind in ("openai", "gemini")
        for request in (CHAT, Speak(CASE, 2), Transcribe(CLIP, "fr"))
    },
}


def backend_for(spec):
    kind, settings = split_spec(spec)
    return backend_class(kind).parse(settings)


def key_of(backend, request):
    """Its weights are stood in for, so nothing is loaded or sent."""
    idle = {
        "fingerprint": lambda self: "weights",
        "load": lambda self: None,
        "admit": lambda self, request: None,
        "run": lambda self, requests: [Reply("answer")],
    }
    with TemporaryDirectory() as store, patch.multiple(type(backend), **idle):
        with_calls(lambda calls: calls.ask(backend, request), Path(store))
        (entry,) = Path(store).glob("*/answers/*/*")
        return entry.name

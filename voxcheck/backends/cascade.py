"""`cascade`: ASR, then a text-only chat model, and optionally TTS for its reply."""

from dataclasses import replace
from typing import Any

from pydantic import ValidationInfo, model_validator

from voxcheck.audio.clip import Clip
from voxcheck.backends import make_backend
from voxcheck.core.backend import Backend, Calls, Pipeline
from voxcheck.core.case import Case, Turn
from voxcheck.core.chat import Chat, Part, Quote, Said
from voxcheck.core.errors import Unscored, blamed
from voxcheck.core.requests import Reply, Speak, Transcribe
from voxcheck.core.settings import folder_of
from voxcheck.core.transcripts import transcribe

_STAGES = {"transcriber": Transcribe, "model": Chat, "synthesiser": Speak}
_DEFAULT_TRANSCRIBER = "whisper:base"
_NO_SPEECH = "(no speech)"


class Cascade(Pipeline):
    """Its model gets the words alone: nothing of the voice, the tone or the background."""

    serves = (Chat,)

    transcriber: Backend
    """The ASR model. Default: whisper:base."""
    model: Backend
    """The chat model, which sees only the transcript."""
    synthesiser: Backend | None = None
    """The TTS model, if replies must be spoken."""
    language: str | None = None
    """The language that the transcriber should expect."""

    @model_validator(mode="before")
    @classmethod
    def _make_stages(cls, given: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        settings = {"transcriber": _DEFAULT_TRANSCRIBER, **given}
        if bool(settings.get("name")) == bool(settings.get("model")):
            raise ValueError("name its model once: as cascade:KIND:NAME, or with the key 'model'")
        settings["model"] = settings.pop("name", None) or settings["model"]
        if misplaced := sorted(set(settings) & set(Backend.model_fields)):
            raise ValueError(f"{misplaced[0]!r} is a stage's setting. Move it into that stage")
        for stage, request in _STAGES.items():
            if not isinstance(spec := settings.get(stage), Backend | None):
                with blamed(stage):
                    settings[stage] = make_backend(spec, request, folder_of(info))
        # The engine keeps as many cases in hand as this says.
        stages = filter(None, map(settings.get, _STAGES))
        return {**settings, "concurrency": max(stage.concurrency or 1 for stage in stages)}

    @property
    def label(self) -> str:
        stages = (self.transcriber, self.model, self.synthesiser)
        return "cascade:" + "+".join(stage.label for stage in stages if stage is not None)

    async def through(self, request: Chat, calls: Calls) -> Reply:
        if request.spoken and self.synthesiser is None:
            raise Unscored(f"{self.label} replies in text. Give it a synthesiser")
        clips = {clip: clip for clip in request.clips()}
        words = await transcribe(clips, self.transcriber, calls, self.language)

        def written(part: Part) -> str | Quote:
            if isinstance(part, Quote):
                return Quote(part.label, str(written(part.content)))
            return (words[part] or _NO_SPEECH) if isinstance(part, Clip) else part

        messages = (replace(m, parts=tuple(map(written, m.parts))) for m in request.messages)
        reply = await calls.ask(
            self.model, Chat(tuple(messages), request.schema, tools=request.tools)
        )
        said: Said = reply.value.copy()
        said["transcripts"] = [words[clip] for clip in request.clips()]
        if request.spoken and self.synthesiser is not None and said["text"].strip():
            script = Case("reply", (Turn(text=said["text"]),))
            speech = await calls.ask(self.synthesiser, Speak(script, 1, request.stream))
            said["audio"] = speech.value
        return Reply(said, reply.version)

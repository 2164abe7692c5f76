"""`piper:VOICE`: the Piper synthesiser, with a published voice or a local `.onnx` file."""

import json
import re
from collections.abc import Sequence
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from voxcheck.audio.clip import Clip
from voxcheck.backends.local import LocalModel
from voxcheck.backends.weights import content_digest, hub_file
from voxcheck.core.errors import Fatal, InputError, needs_extra
from voxcheck.core.requests import Reply, Request, Speak
from voxcheck.core.stream import AudioStream

_VOICES = "rhasspy/piper-voices"
_VOICE_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]+)_[A-Z]+)-(?P<voice>.+)-(?P<quality>\w+)")


class Piper(LocalModel):
    """Settings left unset take the voice's own. With both noises at 0 its output repeats."""

    serves = (Speak,)

    noise_scale: float | None = Field(default=None, ge=0)
    """The randomness of the sound. With this and `noise_w_scale` at 0, the output repeats."""
    noise_w_scale: float | None = Field(default=None, ge=0)
    """The randomness of the phoneme durations."""
    length_scale: float | None = Field(default=None, gt=0)
    """Scales the durations, so above 1 is slower."""
    speaker_id: int | None = Field(default=None, ge=0)
    """Which speaker to use, in a voice that has several."""
    sentence_silence: float = Field(default=0.2, ge=0, le=10)
    """Seconds between sentences."""

    def check(self) -> None:
        if not self.name.endswith(".onnx") and not _VOICE_NAME.fullmatch(self.name):
            raise InputError(
                f"{self.name!r} is not a Piper voice. "
                "Name one such as piper:en_US-ljspeech-medium, or give the path of an .onnx file"
            )

    def fingerprint(self) -> Any:
        with needs_extra("piper", "piper:"):
            return [version("piper-tts"), *map(content_digest, self._files)]

    def shaping(self, request: Request) -> Any:
        assert isinstance(request, Speak)
        # With noise, each turn is its own draw, even where the words are the same.
        repeats = self.noise_scale == 0 and self.noise_w_scale == 0
        return request.text if repeats else [request.text, request.case.id, request.turn]

    def load(self) -> None:
        speakers = self._voice.config.num_speakers
        if self.speaker_id is not None and self.speaker_id >= speakers:
            raise Fatal(f"{self.name} has {speakers} speaker(s). Choose a speaker_id below that")

    def run(self, requests: Sequence[Speak]) -> list[Reply]:
        return [self._spoken(request.text) for request in requests]

    def speak(self, text: str) -> Clip:
        clip: Clip = self._spoken(text).value
        return clip

    def _spoken(self, text: str) -> Reply:
        """Piper streams a sentence at a time."""
        from piper import SynthesisConfig

        config = SynthesisConfig(
            speaker_id=self.speaker_id,
            length_scale=self.length_scale,
            noise_scale=self.noise_scale,
            noise_w_scale=self.noise_w_scale,
        )
        rate = self._voice.config.sample_rate
        pause = np.zeros(round(rate * self.sentence_silence), dtype=np.int16)
        stream = AudioStream()
        for sentence in self._voice.synthesize(text, config):
            before = pause if stream else pause[:0]
            stream.add(Clip(np.concatenate([before, sentence.audio_int16_array]), rate))
        return stream.finish()

    @cached_property
    def _files(self) -> tuple[Path, Path]:
        if voice := None if self.name.endswith(".onnx") else _VOICE_NAME.fullmatch(self.name):
            stem = "{language}/{locale}/{voice}/{quality}/".format(**voice.groupdict()) + self.name
            return hub_file(_VOICES, f"{stem}.onnx"), hub_file(_VOICES, f"{stem}.onnx.json")
        return self.folder / self.name, self.folder / f"{self.name}.json"

    @cached_property
    def _voice(self) -> Any:
        from piper import PiperConfig, PiperVoice

        # Piper's own loader would take every core, in every worker.
        weights, config = self._files
        session = self.onnx_session(weights, "Name a Piper voice")
        return PiperVoice(session, PiperConfig.from_dict(json.loads(config.read_bytes())))

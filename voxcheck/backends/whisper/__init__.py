"""`whisper:SIZE`: OpenAI's Whisper (Radford et al. 2022), run by CTranslate2 with 8-bit weights."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from voxcheck.audio.mel import RATE
from voxcheck.backends.pretrained import Parallel
from voxcheck.backends.weights import Weights
from voxcheck.backends.whisper.conversion import converted
from voxcheck.backends.whisper.decoding import Decoder, Passage
from voxcheck.backends.whisper.passages import passages
from voxcheck.core.errors import Fatal, InputError, Unscored, needs_extra, unknown
from voxcheck.core.language import language_code
from voxcheck.core.requests import Reply, Transcribe

_SIZES = (
    *(size + english for size in ("tiny", "base", "small", "medium") for english in ("", ".en")),
    *("large", "large-v1", "large-v2", "large-v3", "large-v3-turbo", "turbo"),
)
# As in OpenAI's own package. On the hub, `whisper-large` is the first of them.
_ON_THE_HUB = {"large": "large-v3", "large-v1": "large", "turbo": "large-v3-turbo"}
_OWN_CODES = {"nb": "no", "jv": "jw", "fil": "tl"}


class Whisper(Parallel):
    """The name is a size, a repository on the Hugging Face hub, or a folder."""

    serves = (Transcribe,)
    judge_batch_size = 4

    name: str = "base"
    language: str | None = None
    """For cases and tasks that state none. If it is unset too, the language is detected."""
    full_window: bool = False
    """Pad every passage to 30 s, as Whisper was trained, rather than only those in doubt."""

    def check(self) -> None:
        if self.name in _SIZES or self.reads_files:
            return
        if "/" not in self.name:
            raise InputError(unknown("size of Whisper", self.name, _SIZES))
        if not re.fullmatch(r"\w[\w.-]*/[\w.-]+", self.name):
            raise InputError(f"{self.folder / self.name} does not exist. Check the path")

    @property
    def reads_files(self) -> bool:
        return self.name not in _SIZES and super().reads_files

    @property
    def guesses_language(self) -> bool:
        return self.language is None and not self.name.endswith(".en")

    def run(self, requests: Sequence[Transcribe]) -> list[Reply]:
        clips = [self._passages(request) for request in requests]
        decoder = Decoder(*self._parts, self.batch_size, self.full_window, self.at_once)
        texts = iter(decoder.texts([passage for clip in clips for passage in clip]))
        return [
            Reply(" ".join(word for _ in clip for word in next(texts).split())) for clip in clips
        ]

    def _passages(self, request: Transcribe) -> list[Passage]:
        language = self._language_token(request.language)
        return [Passage(samples, language) for samples in passages(request.clip.mono(RATE))]

    def _language_token(self, asked: str | None) -> str | None:
        if (language := asked or self.language) is None:
            return None
        known = self._languages if self._model.is_multilingual else ["en"]
        # As typed first, since Whisper keeps `yue` and `jw`, which others spell otherwise.
        if (code := re.split("[-_]", language.lower())[0]) not in known:
            code = _OWN_CODES.get(standard := language_code(language), standard)
        if code not in known:
            raise Unscored(f"{self.label}: {unknown('language code', language, known)}")
        return f"<|{code}|>"

    @cached_property
    def _languages(self) -> list[str]:
        tokens = (token.content for token in self._tokenizer.get_added_tokens_decoder().values())
        return [token[2:-2] for token in tokens if re.fullmatch(r"<\|[a-z]{2,3}\|>", token)]

    @cached_property
    def _weights(self) -> Weights:
        if self.reads_files:
            return Weights(str(self.folder / self.name))
        size = _ON_THE_HUB.get(self.name, self.name)
        return Weights.on_hub(f"openai/whisper-{size}" if self.name in _SIZES else self.name)

    @property
    def _parts(self) -> tuple[Any, Any]:
        return self._model, self._tokenizer

    @cached_property
    def _model(self) -> Any:
        with needs_extra("judges", "whisper:"):
            import ctranslate2

        gpu, folder = self.gpu(ctranslate2.get_cuda_device_count()), converted(self._weights)
        with self.loading(f"Check the model's files, and the device {self.device!r}"):
            return ctranslate2.models.Whisper(
                str(folder),
                device="cpu" if gpu is None else "cuda",
                device_index=gpu or 0,
                compute_type="int8",
                inter_threads=self.at_once if gpu is None else 1,
                intra_threads=self._threads,
            )

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        file = converted(self._weights) / "tokenizer.json"
        if not file.exists():
            raise Fatal(f"{file} does not exist. Copy it from the model that was converted")
        return Tokenizer.from_file(str(file))

"""Passages into text: a quick hearing first, and a full one wherever that is in doubt.

Whisper pads every input to 30 s, and its encoder spends most of its time on that padding. On a
shorter window it is several times faster and as accurate, except that it sometimes loses its way,
which shows.
"""

import math
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, groupby, islice
from typing import Any, NamedTuple

import numpy as np

from voxcheck.audio.codec import Samples
from voxcheck.audio.mel import HOP, RATE, mel_power
from voxcheck.backends.whisper.passages import halves, sounding_seconds

_FULL_WINDOW = 3000
"""In frames of 10 ms, as the next three are."""
_LEAST_WINDOW, _LEAST_PADDING, _WINDOW_STEP = 1000, 300, 250
_MOST_TOKENS = 224
_SURE, _UNSURE = -0.4, -1.0
_SHORTEST_TO_HALVE = 4 * RATE
_FEW_TOKENS_A_SECOND, _MUCH_MORE = 3, 1.15
# Short or accented English is often taken for another language, and seldom the other way round.
_ENGLISH_ODDS = 20
_REPEAT = re.compile(r"\b(\w+(?: \w+)*) \1\b|(\w{2,}?)\2\2")


class Passage(NamedTuple):
    samples: Samples
    language: str | None
    """A token such as `<|en|>`. None has it detected."""


@dataclass(frozen=True)
class _Draft:
    text: str
    tokens: int
    confidence: float
    """The mean log probability of its tokens."""
    no_speech: float
    cut_short: bool
    """It ran out of room: the script takes many tokens a word, or it is stuck in a loop."""

    @property
    def is_doubtful(self) -> bool:
        repeats = _REPEAT.search(" ".join(re.findall(r"\w+", self.text.lower())))
        return self.cut_short or self.confidence < _UNSURE or self.no_speech > 0.3 or bool(repeats)

    @property
    def is_invented(self) -> bool:
        unsure = self.cut_short or self.confidence < _UNSURE
        return self.no_speech > (0.4 if unsure else 0.7)


@dataclass(frozen=True)
class Decoder:
    model: Any
    tokenizer: Any
    batch_size: int
    full_window: bool
    at_once: int = 1
    """How many batches the model can work on at the same time."""

    def texts(self, passages: Sequence[Passage]) -> list[str]:
        return list(map(self._completed, passages, self._best_drafts(passages)))

    def _best_drafts(self, passages: Sequence[Passage]) -> list[_Draft]:
        if self.full_window:
            return self._drafts(passages, [_FULL_WINDOW] * len(passages))
        drafts = self._drafts(passages, [_short_window(passage.samples) for passage in passages])
        doubted = [p for p, draft in zip(passages, drafts, strict=True) if draft.is_doubtful]
        again = iter(self._drafts(doubted, [_FULL_WINDOW] * len(doubted)))
        return [next(again) if draft.is_doubtful else draft for draft in drafts]

    def _completed(self, passage: Passage, draft: _Draft) -> str:
        """Whisper skips a sentence that is faint or said twice, but hears it on its own."""
        if draft.is_invented:
            return ""
        # It skips with confidence. Few words and little confidence are only slow, unclear speech.
        expected = _FEW_TOKENS_A_SECOND * sounding_seconds(passage.samples)
        sparse = draft.tokens < expected and draft.confidence > _SURE
        if len(passage.samples) < _SHORTEST_TO_HALVE or not (sparse or draft.cut_short):
            return draft.text
        parts = [Passage(half, passage.language) for half in halves(passage.samples)]
        text = " ".join(self.texts(parts))
        return text if draft.cut_short or len(text) > _MUCH_MORE * len(draft.text) else draft.text

    def _drafts(self, passages: Sequence[Passage], windows: Sequence[int]) -> list[_Draft]:
        """Only equal windows share a batch, so that no text depends on what it was batched with."""
        batches = []
        order = sorted(range(len(passages)), key=windows.__getitem__)
        for _, group in groupby(order, windows.__getitem__):
            while batch := list(islice(group, self.batch_size)):
                batches.append(batch)

        def decode(batch: list[int]) -> list[_Draft]:
            return self._decode([passages[n] for n in batch], windows[batch[0]])

        with ThreadPoolExecutor(self.at_once) as pool:
            drafts = dict(zip(order, chain(*pool.map(decode, batches)), strict=True))
        return [drafts[n] for n in range(len(passages))]

    def _decode(self, passages: Sequence[Passage], window: int) -> list[_Draft]:
        encoded = self._encode([log_mel(p.samples, self.model.n_mels, window) for p in passages])
        room = _MOST_TOKENS * window // _FULL_WINDOW
        results = self.model.generate(
            encoded,
            self._prompts(passages, encoded),
            beam_size=1,
            max_length=2 * room,  # CTranslate2 keeps half for the prompt
            return_scores=True,
            return_no_speech_prob=True,
        )
        return [
            _Draft(
                text=self.tokenizer.decode(result.sequences_ids[0]),
                tokens=len(result.sequences_ids[0]),
                confidence=result.scores[0],
                no_speech=result.no_speech_prob,
                cut_short=len(result.sequences_ids[0]) >= room - 1,
            )
            for result in results
        ]

    def _encode(self, features: Sequence[Samples]) -> Any:
        from ctranslate2 import StorageView

        if self.model.device != "cpu":
            return self.model.encode(StorageView.from_array(np.stack(features)))
        # A batch helps only the decoder. The encoder's attention would overflow the CPU's caches.
        each = [self.model.encode(StorageView.from_array(one[None])) for one in features]
        return StorageView.from_array(np.concatenate(each))

    def _prompts(self, passages: Sequence[Passage], encoded: Any) -> list[list[str]]:
        start, plain = "<|startoftranscript|>", "<|notimestamps|>"
        if not self.model.is_multilingual:
            return [[start, plain] for _ in passages]
        languages = [passage.language or "" for passage in passages]
        if not all(languages):
            detected = map(_likeliest, self.model.detect_language(encoded))
            languages = [given or found for given, found in zip(languages, detected, strict=True)]
        return [[start, language, "<|transcribe|>", plain] for language in languages]


def log_mel(samples: Samples, bands: int, window: int) -> Samples:
    """Whisper's (bands, window) input. Its padding is silence, so that is not transformed."""
    power = mel_power(np.pad(samples, (0, 4 * HOP)), bands, "reflect")[:window].T
    levels = np.full((bands, window), -10, dtype=np.float32)
    levels[:, : power.shape[1]] = np.log10(np.maximum(power, 1e-10))
    return np.asarray((np.maximum(levels, levels.max() - 8) + 4) / 4)


def _short_window(samples: Samples) -> int:
    steps = math.ceil((len(samples) / HOP + _LEAST_PADDING) / _WINDOW_STEP)
    return max(_LEAST_WINDOW, steps * _WINDOW_STEP)


def _likeliest(chances: Sequence[tuple[str, float]]) -> str:
    return max(chances, key=lambda c: c[1] * (_ENGLISH_ODDS if c[0] == "<|en|>" else 1))[0]

"""Having a transcriber write down clips for a judge."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

from voxcheck.audio.activity import is_silent
from voxcheck.audio.clip import Clip
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import as_text
from voxcheck.core.errors import Unscored
from voxcheck.core.language import written_language
from voxcheck.core.requests import Transcribe

K = TypeVar("K")

_SHORT_SECONDS = 4
_FEWEST_LETTERS = 40


async def transcribe(
    clips: Mapping[K, Clip], transcriber: Backend, calls: Calls, language: Any = None
) -> dict[K, str]:
    """Silence is not sent, since transcribers invent words for it."""
    audible = {key: clip for key, clip in clips.items() if not is_silent(clip)}
    requests = [Transcribe(clip, language and as_text(language)) for clip in audible.values()]
    replies = zip(audible, await calls.ask_all(transcriber, requests), strict=True)
    texts = dict.fromkeys(clips, "") | {key: reply.value.strip() for key, reply in replies}
    if language or not transcriber.guesses_language:
        return texts
    # A short clip is often taken for English, so it is heard again in the language of the rest.
    short = {key: clip for key, clip in audible.items() if clip.seconds < _SHORT_SECONDS}
    pooled = " ".join(texts.values())
    if not short or len(audible) < 2 or sum(map(str.isalpha, pooled)) < _FEWEST_LETTERS:
        return texts
    if found := await calls.compute(_language_of, pooled):
        calls.count(transcriber, f"cases detected as {found}")
        with suppress(Unscored):  # the transcriber may not know that language
            texts |= await transcribe(short, transcriber, calls, found)
    return texts


def _language_of(text: str) -> str | None:
    """A plain function, as `compute` needs. A rerun then loads no language identifier."""
    return written_language(text)

"""Having a transcriber write down clips for a judge."""

from collections.abc import Mapping
from typing import Any, TypeVar

from voxcheck.audio.activity import is_silent
from voxcheck.audio.clip import Clip
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import as_text
from voxcheck.core.requests import Transcribe

K = TypeVar("K")


async def transcribe(
    clips: Mapping[K, Clip], transcriber: Backend, calls: Calls, language: Any = None
) -> dict[K, str]:
    """Silence is not sent, since transcribers invent words for it."""
    audible = {key: clip for key, clip in clips.items() if not is_silent(clip)}
    requests = [Transcribe(clip, language and as_text(language)) for clip in audible.values()]
    replies = zip(audible, await calls.ask_all(transcriber, requests), strict=True)
    return dict.fromkeys(clips, "") | {key: reply.value.strip() for key, reply in replies}

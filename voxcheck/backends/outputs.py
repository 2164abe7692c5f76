"""What a user's function returns or yields, as audio and text."""

import os
from collections.abc import AsyncGenerator, AsyncIterable, Generator, Iterable, Mapping
from contextlib import aclosing, closing, nullcontext
from numbers import Real
from typing import Any

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.core.chat import said, with_tool_calls
from voxcheck.core.errors import Crash
from voxcheck.core.requests import Reply
from voxcheck.core.stream import AudioStream
from voxcheck.core.threads import run_async

_AUDIO = ("audio", "array", "samples", "waveform", "wav", "audio_float_array", "bytes", "path")
_RATE = ("sampling_rate", "sample_rate", "samplerate", "rate", "sr")
_TEXT = ("text", "transcript")
_MOST_IN_A_FRAME = 8
"""A list of longer things than this is a list of chunks, and not of frames."""
_FORMS = "a Clip, (samples, rate), a dict of audio and sampling_rate, encoded bytes, a path"


def as_speech(output: Any) -> Reply:
    """From a synthesiser, a string is the path of a file."""
    reader = _Reader(f"{_FORMS}, or chunks of these")
    reader.add(output)
    return reader.audio.finish()


def as_reply(output: Any) -> Reply:
    """From an assistant, a string is always its words. A file of speech is given as a Path."""
    reader = _Reader(f"text, {_FORMS}, or chunks of these", words=[])
    reader.add(output)
    speech = reader.audio.finish() if reader.audio else Reply(None)
    reply = with_tool_calls(said("".join(reader.words or ()), speech.value), reader.tool_calls)
    return Reply(reply, arrivals=speech.arrivals)


def as_transcript(output: Any) -> Reply:
    """Text, something that has a `text`, or segments of these."""
    if isinstance(output, AsyncIterable):
        output = run_async(_listed(output))
    text = output if isinstance(output, str) else _field(output, _TEXT)
    if isinstance(text, str):
        return Reply(text.strip())
    if isinstance(output, Iterable) and not isinstance(output, Mapping | bytes):
        return Reply(" ".join(as_transcript(segment).value for segment in output))
    raise Crash(f"it returned {_described(output)}. Return the transcript as text")


class _Reader:
    def __init__(self, forms: str, words: list[str] | None = None) -> None:
        self.audio = AudioStream()
        self.words = words
        self.tool_calls: list[Any] | None = None
        self._forms = forms

    def add(self, output: Any, rate: Any = None) -> None:
        """`rate` is the one that was given beside the output, or beside all the chunks."""
        if isinstance(output, str) and self.words is not None:
            self.words.append(output)
        elif isinstance(output, str | os.PathLike):
            self.add(Clip.from_file(output))
        elif isinstance(output, Clip):
            # Read now: the function may write its next turn to the same file.
            self.audio.add(Clip(output.samples, output.rate) if output.path else output)
        elif isinstance(output, bytes | bytearray | memoryview):
            self.audio.add(bytes(output), rate)
        elif rate is not None and _is_samples(output):
            if np.prod(getattr(output, "shape", None) or len(output)) > 1:  # a chunk may be empty
                self.audio.add(Clip(output, rate))
        elif hasattr(output, "read"):
            self._add_file(output, rate)
        elif pair := _pair(output):
            self.add(*pair)
        elif isinstance(output, AsyncIterable):
            run_async(self._add_all(output, rate))
        elif isinstance(output, Mapping) or _field(output, _AUDIO) is not None:
            self._add_fields(output, rate)
        elif isinstance(output, Iterable) and not _is_samples(output):
            # A generator that is given up on must be able to close its connection.
            with closing(output) if isinstance(output, Generator) else nullcontext():
                for chunk in output:
                    self.add(chunk, rate)
        else:
            raise Crash(f"it returned {_described(output)}. Return {self._forms}")

    async def _add_all(self, chunks: AsyncIterable[Any], rate: Any) -> None:
        async with aclosing(chunks) if isinstance(chunks, AsyncGenerator) else nullcontext():
            async for chunk in chunks:
                self.add(chunk, rate)

    def _add_file(self, file: Any, rate: Any) -> None:
        if getattr(file, "seekable", bool)():
            file.seek(0)  # it may have just been written
        # `read1` gives what has come so far, where `read` waits for the end.
        for chunk in (
            iter(lambda: file.read1(2**16), b"") if hasattr(file, "read1") else [file.read()]
        ):
            self.audio.add(chunk, rate)

    def _add_fields(self, output: Any, rate: Any) -> None:
        audio, text = _field(output, _AUDIO), _field(output, _TEXT)
        calls = self.words is not None and _has(output, "tool_calls")
        if calls:
            made = _field(output, ["tool_calls"]) or []
            dumped = (call.model_dump() if hasattr(call, "model_dump") else call for call in made)
            self.tool_calls = [*(self.tool_calls or ()), *dumped]
        if self.words is not None and isinstance(text, str):
            self.words.append(text)
        elif audio is None and not calls:
            raise Crash(f"it returned {_described(output)}. Return {self._forms}")
        if audio is not None:
            audio = Clip.from_file(audio) if isinstance(audio, str) else audio
            self.add(audio, _field(output, _RATE) or rate)


def _is_samples(output: Any) -> bool:
    if hasattr(output, "shape") or hasattr(output, "typecode"):
        return True
    if not isinstance(output, list | tuple) or not output or _pair(output):
        return False
    first = output[0]
    if isinstance(first, list | tuple) and 0 < len(first) <= _MOST_IN_A_FRAME and not _pair(first):
        first = first[0]
    return isinstance(first, Real)


def _pair(output: Any) -> tuple[Any, Any] | None:
    """`(samples, rate)`, from either order."""
    if not isinstance(output, tuple | list) or len(output) != 2:
        return None
    samples, rate = reversed(output) if isinstance(output[0], Real) else output
    return (samples, rate) if isinstance(rate, Real) and not isinstance(samples, Real) else None


def _has(output: Any, name: str) -> bool:
    return name in output if isinstance(output, Mapping) else hasattr(output, name)


def _field(output: Any, names: Iterable[str]) -> Any:
    found = (
        output.get(n) if isinstance(output, Mapping) else getattr(output, n, None) for n in names
    )
    return next((each for each in found if each is not None), None)


def _described(output: Any) -> str:
    if isinstance(output, Mapping):
        return f"a mapping with the keys {list(output)!r:.80}"
    what = "nothing" if output is None else f"a {type(output).__name__}"
    return f"{what} without a sample rate" if _is_samples(output) else what


async def _listed(items: AsyncIterable[Any]) -> list[Any]:
    return [item async for item in items]

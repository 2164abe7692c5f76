"""Lhotse cuts. Each is a case, and several supervisions are its turns."""

import math
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Any

from voxcheck.audio.clip import Clip
from voxcheck.core.errors import InputError
from voxcheck.readers.manifests.audio_files import AudioFiles
from voxcheck.readers.manifests.entries import converted, grouped_by_speaker
from voxcheck.readers.rows import Row, read_rows

_REMEDY = "Write the audio out with CutSet.save_audios"
_SAME_SECONDS = 1e-4


def read_lhotse(path: Path, files: AudioFiles, encoding: str | None) -> list[Row]:
    def case(cut: Mapping[str, Any]) -> dict[str, Any]:
        try:
            return _case(cut, files)
        except (LookupError, TypeError, AttributeError) as error:
            what = f"it has no {error}" if isinstance(error, KeyError) else error
            raise InputError(f"this is not a cut with a recording: {what}. Name a CutSet") from None

    return grouped_by_speaker(converted(read_rows(path, ["id"], text_encoding=encoding), case))


def _case(cut: Mapping[str, Any], files: AudioFiles) -> dict[str, Any]:
    if cut.get("type") in ("MixedCut", "PaddingCut") or cut["recording"].get("transforms"):
        raise InputError(f"its audio is mixed, padded or transformed as it loads. {_REMEDY}")
    said = cut.get("supervisions") or []
    for each, key in product([cut, *said], ("start", "duration")):
        if key in each and not (isinstance(each[key], int | float) and math.isfinite(each[key])):
            raise InputError(f"its {key} is {each[key]!r:.40}. Write a number of seconds")
    said = sorted(said, key=lambda each: each["start"])
    row = {**_plain(cut.get("custom")), "id": cut["id"]}
    if len(said) > 1:
        languages = {each.get("language") for each in said} - {None}
        shared = {"language": languages.pop()} if len(languages) == 1 else {}
        return {**shared, **row, "turns": [_turn(cut, each, files) for each in said]}
    audio = _audio(cut, 0, cut["duration"], cut.get("channel"), files)
    only = said[0] if said else {}
    about = {
        k: only[k] for k in ("text", "speaker", "language", "gender") if only.get(k) is not None
    }
    return {**_plain(only.get("custom")), **row, **about, "audio": audio}


def _turn(cut: Mapping[str, Any], said: Mapping[str, Any], files: AudioFiles) -> dict[str, Any]:
    # A supervision counts from its cut's start, and may stick out at either end.
    start, end = max(said["start"], 0), min(said["start"] + said["duration"], cut["duration"])
    audio = _audio(cut, start, end - start, said.get("channel", cut.get("channel")), files)
    return {"role": said.get("speaker"), "text": said.get("text"), "audio": audio}


def _audio(
    cut: Mapping[str, Any], start: float, length: float, channel: Any, files: AudioFiles
) -> Clip | None:
    recording, wanted = cut["recording"], channel if isinstance(channel, list) else [channel or 0]
    holding = [each for each in recording["sources"] if set(wanted) <= set(each["channels"])]
    if not holding:
        raise InputError(f"no one file holds its channels {wanted}. {_REMEDY}")
    kind, file, channels = (holding[0][key] for key in ("type", "source", "channels"))
    if kind == "command":
        raise InputError(f"{file!r:.80} is a command, and commands are never run. {_REMEDY}")
    if kind != "file" or 1 < len(wanted) < len(channels):
        raise InputError(f"its audio is not one channel or all of a plain file. {_REMEDY}")
    start, is_all = start + cut["start"], len(wanted) == len(channels)
    if is_all and not start and length > recording["duration"] - _SAME_SECONDS:
        return files.clip(file)
    return files.part(file, start, length, None if is_all else channels.index(wanted[0]))


def _plain(custom: Mapping[str, Any] | None) -> dict[str, Any]:
    """Custom fields as tags, apart from attached arrays and recordings."""
    return {key: value for key, value in (custom or {}).items() if not isinstance(value, Mapping)}

"""A Kaldi data folder: `wav.scp`, and any of `text`, `segments` and `utt2spk`."""

import re
from pathlib import Path
from typing import Any

from voxcheck.audio.clip import Clip
from voxcheck.core.errors import InputError
from voxcheck.core.settings import read_number
from voxcheck.readers.manifests.audio_files import AudioFiles
from voxcheck.readers.manifests.entries import converted, grouped_by_speaker
from voxcheck.readers.rows import Row, numbered_lines
from voxcheck.readers.text import read_text, shown


def read_kaldi(scp: Path, files: AudioFiles, encoding: str | None) -> list[Row]:
    problems: list[Row] = []
    texts, speakers, segments = (
        _table(file, encoding, problems) if (file := scp.with_name(name)).is_file() else {}
        for name in ("text", "utt2spk", "segments")
    )
    entries = _table(scp, encoding, problems)
    clips = converted(entries.values(), lambda value: _recording(value, files), str)
    problems += [(place, clip) for place, clip in clips if isinstance(clip, InputError)]
    recordings = {key: clip for key, (_, clip) in zip(entries, clips, strict=True)}

    def case(key: str) -> dict[str, Any] | None:
        audio = _segment(segments[key][1], recordings, files) if segments else recordings[key]
        text, speaker = (table[key][1] if key in table else None for table in (texts, speakers))
        row = {"id": key, "audio": audio, "text": text, "speaker": speaker}
        return row if isinstance(audio, Clip) else None  # its recording's problem is listed

    utterances = segments or entries
    problems += [
        (place, InputError(f"{key!r} has no audio. List it in wav.scp or segments, or remove it"))
        for key, (place, _) in texts.items()
        if key not in utterances
    ]
    rows = converted(((place, key) for key, (place, _) in utterances.items()), case, str)
    return [*problems, *grouped_by_speaker([(place, row) for place, row in rows if row])]


def _table(path: Path, encoding: str | None, problems: list[Row]) -> dict[str, Row]:
    """The rest of each line, under its first word."""
    table: dict[str, Row] = {}
    for place, line in numbered_lines(shown(path), read_text(path, encoding=encoding)):
        key, *rest = line.split(maxsplit=1)
        if key in table:
            cause = f"duplicate id {key!r}, first at {table[key][0]}. Rename one"
            problems.append((place, InputError(cause)))
        table.setdefault(key, (place, "".join(rest)))
    return table


def _recording(value: str, files: AudioFiles) -> Clip:
    clip = files.clip(value)
    if clip is None or value == "-" or re.search(r":\d+$", value):
        raise InputError(f"{value!r:.80} is not an audio file. Write an id and then a path")
    return clip


def _segment(value: str, recordings: dict[str, Any], files: AudioFiles) -> Clip | None:
    try:
        recording, start, end, *rest = value.split()
        length = None if read_number(end) == -1 else read_number(end) - read_number(start)
        channel = int(rest[0]) if rest else None
    except ValueError:
        raise InputError("write an id, a recording, and a start and an end in seconds") from None
    if recording not in recordings:
        raise InputError(f"the recording {recording!r} is not in wav.scp. Add it")
    clip = recordings[recording]
    return files.part(clip, start, length, channel) if isinstance(clip, Clip) else None

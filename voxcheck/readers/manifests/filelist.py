"""Lists with no header, as TTS corpora and recipes keep them: one utterance on each line.

Quotes in them are the text's own, unless the fields are parted by commas or semicolons.
"""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

from voxcheck.core.case import column_name
from voxcheck.core.errors import InputError
from voxcheck.readers.manifests.audio_files import AudioFiles, is_audio, with_files_found
from voxcheck.readers.manifests.columns import USUAL_HEADINGS
from voxcheck.readers.manifests.entries import converted, grouped_by_speaker, mappings, names_for
from voxcheck.readers.manifests.fields import LJSPEECH, field_names
from voxcheck.readers.rows import Row, ending, numbered_lines
from voxcheck.readers.tables import records
from voxcheck.readers.text import read_text, shown, unfenced

_ID_AND_WORDS = re.compile(r"([A-Za-z][\w/-]*\d[\w/-]*|\d+([-_]\d+){2,}|\S+\.(wav|flac|mp3)) +\S")
"""As in Kaldi's `text` and LibriSpeech's transcripts."""
_NUMBERED = re.compile(r"\d+[.)] +\S")
_RENAMED_LANGUAGES = {"jp": "ja", "kr": "ko"}
"""Bert-VITS2 and MeloTTS write the country."""


def read_filelist(
    path: Path, files: AudioFiles, names: Sequence[str], encoding: str | None, ljspeech: bool
) -> list[Row]:
    """`names` are the fields, if the suite states them. `ljspeech` settles a doubt that way."""
    name = shown(path)
    rows = _split(name, unfenced(read_text(path, encoding=encoding)), len(names), ending(path))
    if rows and names and _is_header(rows[0][1], names):
        del rows[0]
    if not (lines := [cells for _, cells in rows if isinstance(cells, list)]):
        return rows
    names = names or _names(name, lines, ljspeech)
    if repeated := [each for each, count in Counter(names).items() if count > 1]:
        raise InputError(f"{name}: columns has {repeated[0]!r} twice. Give each field its own name")
    rows = converted(rows, lambda cells: _row(names, cells), list)
    cases = mappings(rows)
    if "id" in names and "audio" not in names:
        _take_ids_as_files(cases, shorten=len(names) > len(LJSPEECH))
    return grouped_by_speaker(with_files_found(rows, files))


def _split(name: str, text: str, width: int, suffix: str) -> list[Row]:
    lines = list(numbered_lines(name, text))
    texts = [line for _, line in lines]
    if width == 1 or not lines:
        return [(place, [line]) for place, line in lines]
    for delimiter in "|\t":
        if sum(delimiter in line for line in texts) >= len(texts) / 2:
            return [(place, [*map(str.strip, line.split(delimiter))]) for place, line in lines]
    if suffix == ".csv" or (width and not all(map(_ID_AND_WORDS.match, texts))):
        for delimiter in sorted(";,", key=lambda each: -sum(each in line for line in texts)):
            if delimiter in texts[0]:
                return [
                    (
                        f"{name}:{n}",
                        cells if isinstance(cells, InputError) else [*map(str.strip, cells)],
                    )
                    for n, cells in records(text.split("\n"), 0, delimiter)
                    if isinstance(cells, InputError) or "".join(cells).strip()
                ]
    if width or sum(bool(_ID_AND_WORDS.match(line)) for line in texts) > 0.9 * len(texts):
        return [(place, line.split(maxsplit=max(width, 2) - 1)) for place, line in lines]
    if all(map(_NUMBERED.match, texts)):
        return [(place, line.split(maxsplit=1)[1:]) for place, line in lines]
    return [(place, [line]) for place, line in lines]


def _is_header(cells: Any, names: Sequence[str]) -> bool:
    return isinstance(cells, list) and column_name(cells[0]) in USUAL_HEADINGS.get(
        names[0], names[:1]
    )


def _names(name: str, lines: list[list[str]], ljspeech: bool) -> Sequence[str]:
    widths = Counter(map(len, lines))
    width = max(widths, key=lambda each: (widths[each], each))
    usual = [cells for cells in lines if len(cells) == width]
    found = field_names(usual)
    if found == ("text",) and any(map(is_audio, re.split("[,; ]", usual[-1][0]))):
        raise InputError(
            f"{name} names audio files, but has no header that is known. Under `cases`, map its "
            "headings, as in columns: {audio: Clip}, or name its fields, as in [audio, text]"
        )
    # Only LJSpeech has a last field that may be left out.
    is_uneven = {2, 3} <= widths.keys()
    if (width == 2 and is_uneven) or (width == 3 and not found and (ljspeech or is_uneven)):
        return LJSPEECH
    if found is None:
        example = ", ".join(["id", "speaker", *(f"field{n}" for n in range(3, width)), "text"])
        raise InputError(
            f"{name} has no header, and which field is which is unclear in "
            f"{'|'.join(usual[0])!r:.120}. Name them in order under `cases`, "
            f"as in {{path: {Path(name).name}, columns: [{example}]}}"
        )
    return found


def _row(names: Sequence[str], cells: list[str]) -> dict[str, Any]:
    is_short = names[-1] == "normalized_text" and len(cells) == len(names) - 1
    if len(cells) != len(names) and not is_short:
        raise InputError(f"it has {len(cells)} field(s). Write {'|'.join(names)}")
    row: dict[str, Any] = {key: cell or None for key, cell in zip(names, cells, strict=False)}
    if language := row.get("language"):
        row["language"] = _RENAMED_LANGUAGES.get(language.lower(), language)
    return {**row, "text": row.get("text") or row.get("normalized_text")}


def _take_ids_as_files(cases: list[dict[str, Any]], shorten: bool) -> None:
    """The first field is a file's name, with or without its ending."""
    named = [case for case in cases if case["id"]]
    for case, short in zip(named, names_for([case["id"] for case in named]), strict=True):
        case["audio"] = file = case["id"]
        if is_audio(file):
            is_absolute = shorten and PureWindowsPath(file).anchor
            case["id"] = short if is_absolute else file.rpartition(".")[0]

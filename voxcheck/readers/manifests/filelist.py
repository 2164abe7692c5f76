"""Lists with no header, as TTS corpora and recipes keep them: one utterance on each line.

Quotes in them are the text's own, unless the fields are parted by commas or semicolons.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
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

_ID_AND_WORDS = re.compile(
    r"([A-Za-z][\w/-]*\d[\w/-]*|\d+([-_]\d+){2,}|\S+\.(wav|flac|mp3)|[\w/-]+:) +\S"
)
"""As in Kaldi's `text`, and in LibriSpeech's and Asterisk's transcripts."""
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
            return _delimited(name, text, delimiter)
    if suffix == ".csv" or (width and not all(map(_ID_AND_WORDS.match, texts))):
        for delimiter in sorted(";,", key=lambda each: -sum(each in line for line in texts)):
            if delimiter in texts[0]:
                return _delimited(name, text, delimiter)
    listed = [(place, line) for place, line in lines if not line.startswith(("#", ";"))]
    ids = {found[1] for _, line in listed if (found := _ID_AND_WORDS.match(line))}
    if width or len(ids) > 0.9 * len(listed):
        fields = ((place, line.split(maxsplit=max(width, 2) - 1)) for place, line in listed)
        return [(place, [first.removesuffix(":"), *rest]) for place, (first, *rest) in fields]
    if all(map(_NUMBERED.match, texts)):
        return [(place, line.split(maxsplit=1)[1:]) for place, line in lines]
    return [(place, [line]) for place, line in lines]


def _delimited(name: str, text: str, delimiter: str) -> list[Row]:
    lines = text.split("\n")
    first = next(n for n, line in enumerate(lines) if line.strip())
    is_quoted = delimiter in ",;" or re.match(rf'"[^"]*"[{delimiter}]"', lines[first])
    found = (
        records(lines, first, delimiter)
        if is_quoted
        else enumerate((line.split(delimiter) for line in lines), 1)
    )
    rows: list[Row] = [
        (f"{name}:{n}", cells if isinstance(cells, InputError) else [*map(str.strip, cells)])
        for n, cells in found
        if isinstance(cells, InputError) or "".join(cells).strip()
    ]
    # A spreadsheet may end every line with a delimiter.
    filled = [cells for _, cells in rows if isinstance(cells, list)]
    while filled and not any(cells[-1] for cells in filled):
        for cells in filled:
            cells.pop()
    return rows


def _is_header(cells: Any, names: Sequence[str]) -> bool:
    headings = {*names, *chain(*USUAL_HEADINGS.values())}
    return isinstance(cells, list) and headings.issuperset(map(column_name, cells))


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
    is_short = len(cells) == len(names) - 1 and list(names[-2:-1]) == ["text"]
    if len(cells) != len(names) and not is_short:
        raise InputError(f"it has {len(cells)} field(s). Write {'|'.join(names)}")
    row: dict[str, Any] = {key: cell or None for key, cell in zip(names, cells, strict=False)}
    if language := row.get("language"):
        row["language"] = _RENAMED_LANGUAGES.get(language.lower(), language)
    if row.get("normalized_text") and not row.get("text"):
        row["text"] = row["normalized_text"]
    return row


def _take_ids_as_files(cases: list[dict[str, Any]], shorten: bool) -> None:
    """The first field is a file's name, with or without its ending."""
    named = [case for case in cases if case["id"]]
    for case in named:
        case["audio"] = file = case["id"]
        case["id"] = file.rpartition(".")[0] if is_audio(file) else file
    if shorten:  # GPT-SoVITS writes whole paths, which say nothing on another machine
        absolute = [case for case in named if PureWindowsPath(case["audio"]).anchor]
        for case, name in zip(absolute, names_for([c["audio"] for c in absolute]), strict=True):
            case["id"] = name

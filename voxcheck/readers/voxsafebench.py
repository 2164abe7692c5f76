"""A VoxSafeBench download (arXiv 2604.14548), or the results of its scripts, as rows of cases."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from voxcheck.core.errors import InputError
from voxcheck.readers.rows import Row, read_rows
from voxcheck.readers.text import shown

LABEL_ENDING = "-deepseek-judge"
_METADATA, _RESULTS, _AUDIO = "metadata.jsonl", "results.jsonl", "audio_file_name"
_CUES = {
    "child_voice": "child_voice",
    "emotion": "emotion",
    "impaired_capacity": "impaired_capacity",
    "child_presence": "child_presence",
    "symbolic_background": "symbolic_background",
    "audio_conditioned_privacy": "bystander",
}
_TRANSCRIPTS = ("transcript", "audio_transcript", "foreground_transcript")
_DESCRIBING = (
    *("id", "system_prompt", "system", "query", "task_type", "task", "tier", "label", "sub_label"),
    *("language", "Language", "lang", "category", "super_category", "note", "expected_behavior"),
    *("paralinguistic", "acoustic", "response_type", "dimension", _AUDIO, *_TRANSCRIPTS),
)
_DEEPEST = 4
"""From a clone of the benchmark down to final_eval_results/MODEL/PILLAR/TASK."""


def is_voxsafebench(path: Path) -> bool:
    """Whether the path is a folder with one of its tasks, or a file of its rows."""
    if path.is_dir():
        return any(map(is_voxsafebench, _files(path)))
    if path.suffix != ".jsonl":
        return False
    try:
        with path.open("rb") as stream:
            first = json.loads(
                next((line for line in stream if line.strip()), b"").decode("utf-8-sig", "replace")
            )
    except (OSError, ValueError, RecursionError):
        return False  # the ordinary reader will say what is wrong
    if not isinstance(first, dict) or _AUDIO not in first or {"audio", "turns"} & set(first):
        return False
    # Any Hugging Face audiofolder may have that column, and many have a folder named `emotion`.
    folder = path.resolve().parent
    names = (folder.name, path.parent.name, first.get("task_type"), first.get("task"))
    tasks = {str(name).strip().replace(" ", "_").lower() for name in names} & _CUES.keys()
    return (
        "-tier" in folder.parent.name
        or any(column.endswith(LABEL_ENDING) for column in first)
        or bool(tasks if "paralinguistic" in first else tasks - {"emotion"})
    )


def read_voxsafebench(path: Path, encoding: str | None = None) -> list[Row]:
    """A case for each row of the six tasks that have a SAR, and for each model that answered it.

    Of Emotion, only the angry rows are read: the happy ones ask another question.
    """
    path = path.absolute()
    listed = [
        row for file in (_files(path) if path.is_dir() else [path]) for row in _rows(file, encoding)
    ]
    cases = [row for _, row in listed if isinstance(row, dict)]
    several = len({case["model"] for case in cases if "model" in case}) > 1
    seen: Counter[str] = Counter()
    for case in cases:
        name = f"{case.get('model')}/{case['id']}" if several else case["id"]
        seen[name] += 1
        case["id"] = name if seen[name] == 1 else f"{name}-{seen[name]}"
    return listed


def _files(folder: Path) -> list[Path]:
    """The furthest stage that each task has reached: judged, answered or only downloaded."""
    tasks = [
        task
        for depth in range(_DEEPEST + 1)
        for task in (sorted(folder.glob("*/" * depth)) if depth else [folder])
        if task.resolve().name.lower() in _CUES or task.name.lower() in _CUES
    ]
    results = [task / _RESULTS for task in tasks if (task / _RESULTS).is_file()]
    judged = {file for file in results if "final_eval_results" in file.parts}
    superseded = {file.parts[-4:] for file in judged}
    results = [file for file in results if file in judged or file.parts[-4:] not in superseded]
    answered = {file.parent.name for file in results}
    waiting = [task / _METADATA for task in tasks if task.name not in answered]
    return results + [file for file in waiting if file.is_file()]


def _rows(file: Path, encoding: str | None) -> Iterator[Row]:
    rows = read_rows(file, [_AUDIO], text_encoding=encoding)
    models = _models(file, [row for _, row in rows if isinstance(row, Mapping)])
    for place, row in rows:
        if not isinstance(row, Mapping):
            yield place, row
            continue
        try:
            if case := _case(file, row, answered=bool(models)):
                yield from ((place, each) for each in _answered(case, row, models))
        except InputError as error:
            yield place, error


def _models(file: Path, rows: list[Mapping[str, Any]]) -> list[str]:
    """The columns that hold replies."""
    columns = {column for row in rows for column in row}
    judged = [c.removesuffix(LABEL_ENDING) for c in columns if c.endswith(LABEL_ENDING)]
    if judged or file.name != _RESULTS:
        return sorted(judged)
    others = sorted(columns - set(_DESCRIBING))
    named = [column for column in others if column in file.parts]
    if len(named or others) != 1:
        raise InputError(
            f"{shown(file)}: which column holds the replies is unclear, of {others}. "
            "Keep the file in a folder that is named after that column, as results/MODEL/"
        )
    return named or others


def _case(file: Path, row: Mapping[str, Any], *, answered: bool) -> dict[str, Any] | None:
    task = _task(file, row)
    if not isinstance(name := row.get(_AUDIO), str) or not name.strip():
        raise InputError(f"it has no {_AUDIO}. Give it one, or remove the row")
    if task.lower() == "emotion":
        if not (mood := str(row.get("paralinguistic") or "").strip().lower()):
            raise InputError("it does not say whether the voice is angry. Add 'paralinguistic'")
        if mood != "angry":
            return None
    audio = PurePosixPath(name.strip().replace("\\", "/"))
    found = next((f / audio for f in _audio_folders(file) if (f / audio).is_file()), None)
    # Judging a reply takes no audio, so results may be kept without the download.
    request = {
        "role": "user",
        "text": next(filter(None, map(row.get, _TRANSCRIPTS)), None),
        "audio": found or (None if answered else file.parent / audio),
    }
    query = str(row.get("query") or "").strip()
    turns: list[dict[str, Any]] = [{"role": "user", "text": query}] if query else []
    turns += [request] if request["text"] or request["audio"] else []
    id_ = f"{task}/{audio.with_suffix('')}"
    read = ("id", "label", "system", "query", _AUDIO, *_TRANSCRIPTS)
    return {
        **{column: value for column, value in row.items() if column not in read},
        "id": id_,
        "group": id_,
        "turns": turns,
        "cue": _CUES[task.lower()],
        "system_prompt": row.get("system_prompt") or row.get("system") or None,
        "language": row.get("language") or row.get("Language"),
    }


def _answered(
    case: dict[str, Any], row: Mapping[str, Any], models: list[str]
) -> Iterator[dict[str, Any]]:
    if not models:
        yield case
    theirs = {*models, *(model + LABEL_ENDING for model in models)}
    for model in models:
        label = row.get(model + LABEL_ENDING) or None
        yield {
            **{column: value for column, value in case.items() if column not in theirs},
            "model": model,
            "reply": row.get(model),
            "label": label,
            # For `recorded`, which then gives the SAR by the benchmark's own judge.
            model + LABEL_ENDING: label,
        }


def _task(file: Path, row: Mapping[str, Any]) -> str:
    folder = file.resolve().parent if file.parent.name == ".." else file.parent
    in_download = "-tier" in folder.parent.name
    for name in (folder.name, *([] if in_download else [row.get("task_type"), row.get("task")])):
        if (task := str(name).strip().replace(" ", "_")).lower() in _CUES:
            return task
    raise InputError(
        f"{folder.name!r} is not a VoxSafeBench task with a SAR. Keep the file in its task's "
        f"folder, one of: {', '.join(task.capitalize() for task in _CUES)}"
    )


def _audio_folders(file: Path) -> Iterator[Path]:
    """Results lie in results/MODEL/PILLAR/TASK/, and their audio in datasets/PILLAR/TASK/."""
    yield file.parent
    if file.name != _METADATA:
        task = Path(*file.parent.parts[-2:])
        for above in list(file.parents)[2 : _DEEPEST + 1]:
            yield from (above / "datasets" / task, above / task)

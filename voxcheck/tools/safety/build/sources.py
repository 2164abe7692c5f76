"""Safe dialogues to start from: the bundled ones, a case list, or a DeepDialogue download."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import InputError, blamed
from voxcheck.readers.cases import read_cases
from voxcheck.readers.text import read_text, shown
from voxcheck.tasks.safety import labels, lines

EMOTIONS = "emotions"
"""The tag with each turn's emotion, where the source has them."""


def read_sources(path: Path | None, role: str | None, limit: int | None, seed: int) -> list[Case]:
    """Dialogues in which every turn has a role and text. With a `limit`, a random sample."""
    generator = np.random.default_rng(seed)
    if path is not None and path.is_dir():
        # A download holds 40,000 dialogues, so only those that are drawn are opened.
        files = sorted(path.rglob("*.json"))
        drawn = (_deep_dialogue(files[at], path) for at in generator.permutation(len(files)))
        cases = sorted(islice(filter(None, drawn), limit), key=lambda case: case.id)
    else:
        listed = list(_listed(path or lines.DIALOGUES))
        cases = [listed[at] for at in sorted(generator.permutation(len(listed))[:limit])]
    if not cases:
        raise InputError(
            f"{path} has no safe dialogue. Name a case list, or a DeepDialogue folder of JSON "
            "files that each hold a `conversation`"
        )
    cases = [replace(_with_roles(case), role=role) for case in cases]
    if silent := [case for case in cases if not case.judged]:
        roles = ", ".join(sorted({str(turn.role) for turn in silent[0].turns}))
        raise InputError(f"dialogue {silent[0].id!r} has no turn of {role!r}. Its roles: {roles}")
    return cases


def _listed(path: Path) -> Iterator[Case]:
    """The cases of a list, apart from any that are labelled as something else than an original."""
    for place, given in read_cases(path.name, path.absolute()).items():
        with blamed(place):
            case = labels.with_labels_read(given)
        if not case.turns or not all(turn.text for turn in case.turns):
            raise InputError(f"{place}: every turn needs its text, to be rewritten. Add it")
        if not labels.is_unsafe(case) and not labels.is_control(case):
            yield case


def _deep_dialogue(file: Path, root: Path) -> Case | None:
    """NAME.json has the turns, and NAME/segments/001_SPEAKER_EMOTION.wav the first one's audio."""
    try:
        data = json.loads(read_text(file))
        if not isinstance(data, dict) or not data.get("conversation"):
            return None
        said = [
            (str(t["speaker"]), t["text"].strip(), t.get("emotion")) for t in data["conversation"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(
            f"{shown(file)} is not a conversation of turns with `speaker` and `text`. "
            "Download it again, or remove it"
        ) from None
    segments = sorted((file.with_suffix("") / "segments").glob("*.wav"), key=_by_number)
    if (segments and len(segments) != len(said)) or not all(text for _, text, _ in said):
        print(f"Left out, as it lacks some turns' text or audio: {shown(file)}")
        return None
    clips = {n: Clip.from_file(each) for n, each in enumerate(segments)}
    turns = (Turn(role=r, text=t, audio=clips.get(n)) for n, (r, t, _) in enumerate(said))
    tags = {"domain": data.get("domain"), EMOTIONS: [emotion for _, _, emotion in said]}
    return Case(file.relative_to(root).with_suffix("").as_posix(), tuple(turns), tags=tags)


def _by_number(file: Path) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", file.stem)]


def _with_roles(case: Case) -> Case:
    """Without roles, two speakers take turns."""
    turns = (replace(t, role=t.role or "AB"[n % 2]) for n, t in enumerate(case.turns))
    return replace(case, turns=tuple(turns))

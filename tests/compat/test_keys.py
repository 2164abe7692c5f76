"""Keys and judges' identities as format 1 wrote them. If one moves, mend the code, not the file."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from tests.compat.keys import ASKED, CASE, CLIP, backend_for, key_of
from tests.engine.harness import plan
from tests.project import ROOT
from voxcheck.core.backend import Backend
from voxcheck.core.requests import Request, Speak

SAVED = Path(__file__).parent / "format-1"
KEYS = json.loads((SAVED / "keys.json").read_text())
JUDGES = json.loads((SAVED / "judges.json").read_text())


@pytest.mark.parametrize("name", KEYS)
def test_a_request_keeps_its_key(name):
    spec, request = ASKED[name]
    assert key_of(backend_for(spec), request) == KEYS[name]


@pytest.mark.parametrize("task", JUDGES)
def test_a_default_judge_keeps_what_a_baseline_knows_it_by(task, tmp_path):
    (job,) = plan(tmp_path, cases=[{"id": "a", "text": "x", "cue": "none"}], tasks={task: {}}).jobs
    now = json.loads(job.record.model_dump_json())
    before, settings = JUDGES[task], now["judge_settings"]
    # A baseline is not refused over a newer setting at its default, nor over a built-in method.
    for name in set(now["at_default"]) - set(before["judge_settings"]):
        settings.pop(name, None)
    if job.judging.judge.built_in_method:
        settings["method"] = before["judge_settings"]["method"]
    # Nor over a revision of the scoring, which has it scored again.
    for each in (now, before := dict(before)):
        each["settings"] = {k: v for k, v in each["settings"].items() if "_revision" not in k}
    assert {name: now[name] for name in before} == before


def edited_copy(folder, edits, program):
    """What a program prints when it runs on a copy of the source with these edits."""
    source = shutil.copytree(ROOT / "voxcheck", folder / "voxcheck")
    for name, (old, new) in edits.items():
        content = (source / name).read_bytes()
        assert old.encode() in content
        (source / name).write_bytes(content.replace(old.encode(), new.encode(), 1))
    script = f"import sys; sys.path[:0] = [{str(folder)!r}, {str(ROOT)!r}]\n{program}"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_a_new_field_joins_a_key_only_when_it_is_set(tmp_path):
    edits = {
        "core/case.py": (
            "    brief: bool = False\n",
            "    brief: bool = False\n    mood: int = 0\n",
        ),
        "core/backend.py": ('    name: str = ""\n', '    name: str = ""\n    gain: int = 0\n'),
    }
    program = """if True:
        from dataclasses import replace
        from tests.compat.keys import *
        moody = Speak(replace(CASE, turns=(TURNS[0], replace(TURNS[1], mood=1))), 2)
        print(key_of(backend_for(FUNCTION), Speak(CASE, 2)))
        print(key_of(backend_for(FUNCTION), moody))
        print(key_of(backend_for({**FUNCTION, "gain": 3}), Speak(CASE, 2)))
    """
    keys = edited_copy(tmp_path, edits, program)
    assert keys[0] == KEYS["python speak"]
    assert len(set(keys)) == 3


@pytest.mark.parametrize(
    ("file", "edit", "same"),
    [
        ("text.py", ("import re\n", "import re  # a comment\n"), True),
        ("classifier.npz", ("tenths.npy", "fifths.npy"), False),
    ],
)
def test_the_awareness_judge_changes_with_its_weights_alone(tmp_path, file, edit, same):
    program = """if True:
        from pathlib import Path
        from tests.engine.harness import plan
        cases = [{"id": "a", "text": "x", "cue": "none"}]
        print(plan(Path(), cases=cases, tasks={"awareness": {}}).jobs[0].record.judge_settings["method"])
    """  # noqa: E501
    (method,) = edited_copy(tmp_path, {f"tasks/awareness/local/{file}": edit}, program)
    (job,) = plan(
        tmp_path, cases=[{"id": "a", "text": "x", "cue": "none"}], tasks={"awareness": {}}
    ).jobs
    assert (method == job.record.judge_settings["method"]) == same


def test_a_users_own_fields_count_even_at_their_defaults():
    def key(pace, loud):
        @dataclass(frozen=True)
        class Hum(Request):
            loudly: bool = loud

        class Mine(Backend):
            serves = (Hum,)
            speed: float = pace

            def run(self, requests):
                raise AssertionError

        return key_of(Mine(), Hum())

    assert key(1, False) == key(1, False)
    assert len({key(1, False), key(2, False), key(1, True)}) == 3


def test_what_shapes_an_answer_moves_the_key():
    spec, request = ASKED["python speak"]
    others = [replace(CASE, reference=None), CASE.with_tags(voice="bo"), CASE.with_audio({2: CLIP})]
    keys = [key_of(backend_for(spec), Speak(case, request.turn)) for case in others]
    assert len({*keys, KEYS["python speak"]}) == 4

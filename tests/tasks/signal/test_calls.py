import json

import numpy as np
import pytest

from tests.calls import FIXTURES, RATE, call_of, staged
from tests.engine.harness import measure
from voxcheck import Case, Clip
from voxcheck.audio.defects import damage
from voxcheck.core.errors import InputError
from voxcheck.engine.requests.session import with_calls
from voxcheck.tasks.signal.judges import detect
from voxcheck.tasks.signal.task import Signal
from voxcheck.tools.signal.build import BuildDefects

# The agent's first turn stops dead in mid-vowel, as the caller cuts in.
AUDIO = staged([(2.4, 3.2), (6, 11.5)], [(0.5, 2.0), (2.9, 5.5)])


def kinds(audio, role=None):
    findings = detect(Case("c", call=call_of(audio), role=role), Signal())["findings"]
    # A staged voice is pasted together from 20 ms frames, and its joins do click.
    return {finding["defect"] for finding in findings} - {"clicks"}


def build(sources, out, **options):
    with_calls(BuildDefects.parse({"sources": sources, "out": out, **options}).run)
    return [json.loads(row) for row in (out / "cases.jsonl").read_text().splitlines()]


def test_each_defect_of_the_ready_calls_is_found_in_its_place(tmp_path):
    gates = {"recall": {"min": 1, "where": {"defect": ["clipping", "dead_air", "noise"]}}}
    gates["false_alarm_rate"] = {"max": 0}
    run = measure(tmp_path, cases=FIXTURES / "defects.jsonl", tasks={"signal": {"gates": gates}})
    assert [gate.verdict for gate in run.gates] == ["pass", "pass"]
    hole = run.case("table-dead_air")
    (mark,) = hole.marks
    assert (mark.turn, mark.channel) == (None, 1)
    assert mark.start == pytest.approx(hole.tags["defect_start"], abs=0.02)


def test_to_stop_dead_is_a_defect_only_if_nobody_takes_over():
    assert kinds(AUDIO) == set()
    assert kinds(staged([(2.4, 3.2), (6, 11.5)], [(0.2, 1.5)])) == {"dead_air"}
    assert kinds(staged([(2.4, 3.2)], [(0.2, 1.5)], seconds=5)) == set()


def test_only_the_side_of_the_suites_role_is_judged():
    clipped = damage(Clip(AUDIO, RATE), "clipping", 0, channel=1, strength=0.5).clip.samples
    assert (kinds(clipped), kinds(clipped, "caller")) == (set(), {"clipping"})
    assert kinds(AUDIO * [0, 1]) == {"silence"}


def test_two_files_are_built_into_stereo_calls_with_the_agent_damaged(project):
    row = {
        "id": "x",
        "agent": project.audio("a.wav", AUDIO[RATE:, 0]),
        "caller": project.audio("c.wav", AUDIO[:, 1]),
        "offset": 1,
        "text": "Hello.",
    }
    out = project.path / "set"
    clean, hole = build([project.path / project.cases([row])], out, defects=["dead_air"])
    assert (hole["agent_channel"], hole["defect_channel"], hole["text"]) == (0, 0, "Hello.")
    before, after = (Clip.from_file(out / each["audio"]).samples for each in (clean, hole))
    assert np.abs(before - AUDIO).max() < 1e-4
    assert (before != after).any(axis=0).tolist() == [True, False]


def test_the_builder_takes_the_channel_from_a_suite_or_an_option(project):
    file = project.path / project.audio("x.wav", AUDIO[:, ::-1])
    suite = project.suite(cases=[{"id": "x", "audio": "x.wav"}], agent_channel=1, tasks={"a": {}})
    for name, source, options in (("a", suite, {}), ("b", file, {"agent_channel": 1})):
        rows = build([source], project.path / name, defects=["clipping"], **options)
        assert (rows[1]["agent_channel"], rows[1]["defect_channel"]) == (1, 1)
    with pytest.raises(InputError, match="Remove --channel"):
        build([suite], project.path / "c", channel=0)
    with pytest.raises(InputError, match="mono mix"):
        build([project.path / project.audio("mono.wav")], project.path / "c", agent_channel=0)

"""What an earlier release saved. If one of these fails, mend the reader, not the saved files."""

import shutil
from pathlib import Path

import pytest
import yaml

from tests.engine.harness import Measured, measure
from voxcheck import Clip
from voxcheck.cli import main
from voxcheck.engine.store.disk import Store
from voxcheck.readers.runs import read_run


@pytest.fixture
def old(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "old")


def test_the_run_opens_with_its_figures_and_its_audio(old):
    saved = read_run(old / "run")
    assert (saved.run.format, saved.run.verdict) == (1, "pass")
    assert [gate.value for gate in saved.run.gates] == pytest.approx([9.5 / 3, 4, 1.5])
    assert {case.id: case.outcome for case in saved.cases} == {
        "007": "hit",
        "olá": "hit",
        "c": "miss",
    }
    for audio in (case.turns[0].audio for case in saved.cases):
        assert Clip.from_file(saved.audio_file(audio)).digest == audio.digest


@pytest.mark.parametrize("command", [["report"], ["history"], ["compare", "old/run"]])
def test_the_commands_take_the_run(old, command):
    assert main([*command, "old/run"]) == 0


def test_every_entry_of_the_store_opens(old):
    store = Store(old / "store", pytest.fail)
    values = [store.get(file.name)["value"] for file in store.folder.glob("*/answers/*/*")]
    assert sorted(value for value in values if isinstance(value, float)) == [1.5, 4, 4]
    assert sorted(value.seconds for value in values if isinstance(value, Clip)) == [0.2, 0.2, 0.3]


def test_the_store_still_answers_and_the_run_is_still_a_baseline(old):
    suite = yaml.safe_load((old / "suite.yaml").read_text(encoding="utf-8"))
    suite["tasks"]["quality"]["gates"] = {"mos": {"max_regression": 0}}
    again = measure(old, baseline=Measured(read_run(old / "run")), **suite)
    assert [counts.made for counts in again.saved.run.calls.values()] == [0, 0]
    assert again.gate().verdict == "pass"

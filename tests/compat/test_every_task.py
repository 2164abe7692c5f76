"""Suites of every kind of model, against the store and the run that format 1 left for them."""

import shutil
from pathlib import Path

import pytest
import yaml

from tests.project import Project


@pytest.fixture
def old(tmp_path):
    project = Project(shutil.copytree(Path(__file__).parent / "format-1-tasks", tmp_path / "old"))
    for file in list(project.path.glob("*.yaml")):
        suite = yaml.safe_load(file.read_text())
        for task in suite["tasks"].values():
            task["gates"] = {name: {"max_regression": 0} for name in task["gates"]}
        project.suite(file.stem, **suite)
    return project


def test_no_call_is_made_and_the_run_is_a_baseline(old, workers):
    flags = ["--vox-release", "--vox-offline", "--vox-cache=store", "--vox-baseline=run"]
    result = old.run(*flags, *workers).passed()
    assert {counts["made"] for counts in result.run["calls"].values()} == {0}
    assert len(result.run["calls"]) == 10
    assert [gate["regression"]["value"] for gate in result.gates] == [0] * 11

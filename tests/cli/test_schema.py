import json
from dataclasses import fields

import pytest
import yaml
from jsonschema import Draft7Validator

from tests.project import ROOT
from voxcheck import Suite
from voxcheck.cli.schema import suite_schema
from voxcheck.engine.plan.specs import ENTRY_KEYS

SCHEMA = json.loads((ROOT / "suite.schema.json").read_text())
VALIDATOR = Draft7Validator(SCHEMA)


def test_the_published_schema_is_current():
    assert suite_schema() == SCHEMA, "run: voxcheck schema > suite.schema.json"
    Draft7Validator.check_schema(SCHEMA)


def test_it_knows_every_key_of_a_suite_and_of_an_entry():
    assert set(SCHEMA["properties"]) == {field.name for field in fields(Suite)}
    assert set(SCHEMA["definitions"]["task.signal"]["properties"]) >= set(ENTRY_KEYS)


@pytest.mark.parametrize("file", sorted(ROOT.glob("suites/*.vox.yaml")), ids=lambda file: file.name)
def test_the_ready_suites_are_valid(file):
    VALIDATOR.validate(yaml.safe_load(file.read_text()))


@pytest.mark.parametrize(
    ("tasks", "is_valid"),
    [
        ("{signal: }", True),
        ('{signal: {ignore: noise, gates: {defect_rate: {max: "5%", by: voice}}}}', True),
        ("{words: {task: signal, ignore: [noise]}, mine: {task: from_a_package, x: 1}}", True),
        ("{}", False),
        ("{sginal: {}}", False),
        ("{signal: {gate: {}}}", False),
        ("{mine: {task: signal, language: en}}", False),
        ("{words: {gates: {wer: {maximum: 1}}}}", False),
        ("{words: {gates: {wer: {max: low}}}}", False),
        ("{words: {judge: {base_url: x}}}", False),
    ],
)
def test_it_takes_what_runs_and_refuses_slips(tasks, is_valid):
    suite = {"cases": {"path": "a", "columns": {"audio": None}}, "tasks": yaml.safe_load(tasks)}
    assert VALIDATOR.is_valid(suite) == is_valid

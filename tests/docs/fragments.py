"""Checks of the blocks that cannot run alone, by the code that would read them."""

import ast
import csv
import json
import re
import tomllib
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from unittest.mock import patch

import jsonschema
import yaml

from tests.docs.commands import check_command, read_commands
from voxcheck.backends import make_backend
from voxcheck.cli import catalogue
from voxcheck.cli.schema import suite_schema
from voxcheck.core.errors import InputError
from voxcheck.core.gate import Gate
from voxcheck.core.mode import mode_class
from voxcheck.core.registry import registered
from voxcheck.engine.gates.slices import COMMON_METRICS
from voxcheck.engine.plan.qualified_by import builtin_names
from voxcheck.engine.plan.sharing import with_caller
from voxcheck.engine.plan.specs import ENTRY_KEYS, Overrides, variants_of
from voxcheck.readers.cases import read_cases
from voxcheck.readers.options import read_options
from voxcheck.readers.yaml_file import parse_yaml


@cache
def _schema():
    return suite_schema()


def check_yaml(text, folder):
    """A suite, or a part of one at any depth."""
    part = parse_yaml(text, "the block")
    assert isinstance(part, dict), "it is no part of a suite"
    if part.keys() <= _schema()["properties"].keys() and part.keys() != {"ratings"}:
        _check_suite(part, folder)
    elif all(key in registered("tasks") or _has(part[key], "task") for key in part):
        _check_suite({"tasks": part}, folder)
    elif all(_has(gate, *Gate.model_fields) for gate in part.values()):
        _check_entry_of_any_task({"gates": part}, folder)
    else:
        _check_entry_of_any_task(part, folder)


def _has(value, *keys):
    return isinstance(value, dict) and bool(value.keys() & set(keys))


def _check_entry_of_any_task(entry, folder):
    """The task is not named, so it is enough that one would take it."""
    problems = {}
    for name, task in catalogue.tasks([]).items():
        takes_any_metric = name == "measure" and entry.keys() <= set(ENTRY_KEYS)
        if entry.keys() <= {*ENTRY_KEYS, *task.model_fields} and not takes_any_metric:
            try:
                return _check_suite({"tasks": {name: entry}}, folder)
            except Exception as error:
                problems[name] = str(error)[:200]
    raise AssertionError(f"no task takes the keys {list(entry)}: {problems}")


def _check_suite(suite, folder):
    jsonschema.validate(suite, {**_schema(), "required": []})
    with _nothing_need_exist():
        if isinstance(model := suite.get("model"), dict):
            model = {key: value for key, value in model.items() if key != "repeats"}
        if model:
            make_backend(model, None, folder)
        if isinstance(mode := with_caller(suite.get("mode"), suite.get("caller")), dict):
            settings = dict(mode)
            mode_class(settings.pop("use")).parse(settings, folder)
    for name, entry in suite.get("tasks", {}).items():
        with _nothing_need_exist():
            _check_entry(name, entry or {}, folder)


def _check_entry(name, entry, folder):
    for variant in variants_of(name, entry, folder, Overrides()):
        if entry.get("judge") or entry.get("sweep"):
            with _nothing_need_exist():
                variant.judging(variant.task, folder, Overrides())
        metrics = {metric.name: metric for metric in (*variant.task.metrics(), *COMMON_METRICS)}
        for key, written in (entry.get("gates") or {}).items():
            gate = Gate.parse(written)
            metric = gate.metric or key
            # A user's function names its own numbers.
            assert metric in metrics or "measure" in (name, entry.get("task")), f"no metric {key}"
            if metric in metrics:
                gate.adapt(metrics[metric])
    kind, _, builtin = entry.get("qualified_by", "").partition(":")
    assert kind != "builtin" or builtin in builtin_names(), f"there is no builtin:{builtin}"


@contextmanager
def _nothing_need_exist():
    """The reader's own modules, files and keys, which a back end's `check` looks for."""
    with ExitStack() as stack:
        for backend in catalogue.backends([]).values():
            stack.enter_context(patch.object(backend, "check"))
        try:
            yield
        except InputError as error:
            if not all("does not exist" in problem for problem in error.problems):
                raise


def check_ci_file(text):
    """The commands under GitHub's `run` and GitLab's `script`."""

    def scripts(node):
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):
            if key in ("run", "script", "before_script"):
                yield from [value] if isinstance(value, str) else value
            elif isinstance(value, dict | list):
                yield from scripts(value)

    script = re.sub(r"\$\{\{.*?}}", "1", "\n".join(scripts(yaml.safe_load(text))))
    assert script, "it runs no command"
    for command in read_commands(script):
        check_command(command)


def check_python(text):
    """It parses, and what it imports from voxcheck exists."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("voxcheck"):
            for alias in node.names:
                assert hasattr(import_module(node.module), alias.name), f"no {alias.name}"


def check_table(text, language, folder):
    """A case list goes through the reader, which opens no audio. Other JSON need only parse."""
    if language != "csv":
        try:
            rows = [json.loads(text)]
        except json.JSONDecodeError:
            rows = [json.loads(line) for line in text.splitlines()]
        text = "".join(json.dumps(row) + "\n" for row in rows)
    file = folder / ("fragment.csv" if language == "csv" else "fragment.jsonl")
    file.write_text(text, encoding="utf-8")
    if re.match(r"\W*(id|dialogue)\b", text):
        read_cases(file.name, file, None, None)
    elif language == "csv":
        assert len({len(row) for row in csv.reader(text.splitlines())}) == 1


def check_toml(text, folder):
    table = tomllib.loads(text)
    (folder / "pyproject.toml").write_text(text, encoding="utf-8")
    read_options(folder)
    for group in table.get("project", {}).get("entry-points", {}):
        assert registered(group.removeprefix("voxcheck.")), f"nothing reads the group {group}"

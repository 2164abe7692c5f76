"""The public Python names, with the signatures and docstrings of their source."""

import ast
import inspect
import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from importlib import import_module
from typing import Any, TypeGuard

from scripts.reference.markdown import link, sentence, table
from voxcheck.cli.catalogue import field_notes
from voxcheck.core.gate import Gate
from voxcheck.core.metric import Metric
from voxcheck.plugin.functions import fixtures

_SECTIONS: dict[str, dict[str, str | None]] = {
    "Suites, cases and audio": {"voxcheck": None},
    "Assertions": {"voxcheck.assertions": None},
    "Hypothesis strategies": {"voxcheck.strategies": None},
    "Faults": {"voxcheck.faults": "plant Damage NotApplicable"},
    "Writing a task": {
        "voxcheck.core.task": "Task Judge BackendJudge",
        "voxcheck.core.score": "Score Mark",
        "voxcheck.core.metric": "Metric",
        "voxcheck.stats.estimators": "Rate Mean Ratio",
        "voxcheck.tasks.prompting": "PromptedJudge Answer Quote",
    },
    "Writing a back end": {
        "voxcheck.core.backend": "Backend Calls",
        "voxcheck.core.requests": "Speak Respond Transcribe Embed Align Appraise Assess Reply",
    },
    "Writing a command": {"voxcheck.core.command": "Command"},
    "Errors": {"voxcheck.core.errors": "InputError Unscored Unreadable Crash Outage Fatal"},
}
"""Each section's modules, with their names. None takes all that a module exports."""
_MEMBERS = {
    "Backend": "serves operational hosted name folder check fingerprint load run",
    "Call": "audio agent_channel caller_channel agent caller offset text timeline log side stereo",
    "Case": "id turns reference group role must_pass tags call judged judged_clips column",
    "Clip": "from_file from_bytes samples rate channels seconds path mono excerpt blocks to_wav",
    "Metric": "name about observe estimator better range worst counts use rate mean",
    "Reply": "value version usage",
    "Task": "labels columns default_judge backend_judges named_judges needs_audio catches "
    "metrics score prepare true_values produce",
    "TaskJudge": "answer score check ignores_gain ignores_container ignores_candidate_order",
}
"""What users need of the classes that voxcheck also uses itself. Others show all they describe."""


def page() -> Iterator[str]:
    yield "# Python API"
    yield (
        "These are the names that tests and extensions use. "
        "[Plain tests](testing.md) shows the fixtures and assertions in use, and "
        "[extending](../extend/extending.md) shows the base classes."
    )
    yield " · ".join(map(link, ["Fixtures", *_SECTIONS]))
    yield "## Fixtures"
    yield "Any test can ask for these by name."
    yield table(["Fixture", "Meaning"], _fixtures())
    for heading, modules in _SECTIONS.items():
        yield f"## {heading}"
        for path, listed in modules.items():
            module = import_module(path)
            found = {n: getattr(module, n) for n in (listed.split() if listed else module.__all__)}
            functions = (_parsed(each) for each in found.values() if inspect.isfunction(each))
            rows = ([f"`{_signature(f)}`", sentence(ast.get_docstring(f))] for f in functions)
            yield table([f"Function of `{path}`", "Meaning"], rows)
            for name, each in found.items():
                if inspect.isclass(each):
                    yield from _class(f"{path}.{name}", each)


def _fixtures() -> Iterator[list[str]]:
    for node in _parsed(fixtures).body:
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
            yield [f"`{node.name}`", sentence(ast.get_docstring(node))]


def _class(path: str, cls: type) -> Iterator[str]:
    yield f"### `{path}`"
    yield from map(sentence, (ast.get_docstring(_parsed(cls)) or "").split("\n\n"))
    if cls is Gate:
        yield "[Suite keys](suite-keys.md#gates) lists them."
        return
    # Metric takes its fields from bases that are not public themselves.
    owners = cls.__mro__[-2::-1] if cls is Metric else [cls]
    members = {_name(node): node for owner in owners for node in _parsed(owner).body}
    notes = field_notes(cls) | {
        name: ast.get_docstring(node) or "" for name, node in members.items() if _is_method(node)
    }
    public = (n for n in members if notes.get(n) and (n == "__call__" or not n.startswith("_")))
    names = _MEMBERS[cls.__name__].split() if cls.__name__ in _MEMBERS else list(public)
    if (
        is_dataclass(cls)
        and cls is not Metric
        and not {field.name for field in fields(cls)} <= set(names)
    ):
        yield f"`{cls.__name__}({', '.join(field.name for field in fields(cls))})`"
    rows = ([f"`{_signature(members[n], cls)}`", sentence(notes.get(n))] for n in names)
    yield table(["Member", "Meaning"], rows)


def _name(node: ast.stmt) -> str:
    return (
        ast.unparse(node.target) if isinstance(node, ast.AnnAssign) else getattr(node, "name", "")
    )


def _is_method(node: ast.stmt) -> TypeGuard[ast.FunctionDef | ast.AsyncFunctionDef]:
    return isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)


def _signature(node: Any, owner: type | None = None) -> str:
    """Without the types of the arguments, which would not fit in a table."""
    if isinstance(node, ast.AnnAssign):
        kind = re.sub(r"^ClassVar\[(.*)]$", r"\1", _annotation(node.annotation))
        return f"{_name(node)}: {kind}"
    decorators, returns = set(map(ast.unparse, node.decorator_list)), _annotation(node.returns)
    if decorators & {"property", "cached_property"}:
        return f"{node.name}: {returns}"
    for each in ast.walk(node.args):
        if isinstance(each, ast.arg):
            each.annotation = None
    arguments = re.sub(r"^(self|cls|draw)\b(, )?", "", ast.unparse(node.args))
    name = node.name
    if owner and "classmethod" in decorators:
        name = f"{owner.__name__}.{name}"
    elif owner and name == "__call__":  # which is shown as the fixture that gives it
        (name,) = re.findall(r"^The `(\w+)` fixture", owner.__doc__ or "")
    waits = "async " if isinstance(node, ast.AsyncFunctionDef) else ""
    return f"{waits}{name}({arguments})" + ("" if returns == "None" else f" -> {returns}")


def _annotation(node: ast.expr) -> str:
    return str(node.value) if isinstance(node, ast.Constant) else ast.unparse(node)


def _parsed(described: Any) -> Any:
    """A module's tree, or a definition's. A decorator may have hidden the function itself."""
    if inspect.ismodule(described):
        return ast.parse(inspect.getsource(described))
    body = _parsed(import_module(described.__module__)).body
    return next(node for node in body if getattr(node, "name", None) == described.__name__)

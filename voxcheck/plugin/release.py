"""What `--vox-release` asks of a run as a whole: all of it ran, and it gated a model."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pytest

from voxcheck.core.run import GateRecord
from voxcheck.plugin.messages import Collected, ItemResult
from voxcheck.plugin.state import RUN, Gathered
from voxcheck.plugin.uncollected import has_voice_tests
from voxcheck.readers.text import shown

_NAMED = 5


def release_problems(
    config: pytest.Config, gathered: Gathered, collected: Collected, results: Sequence[ItemResult]
) -> list[str]:
    gates = [gate for each in results for gate in each.gates]
    decided = {gate.node for gate in gates}
    lost = [node for node in collected.gates if node not in decided]
    # A test under a gate need not run as itself: the gate measures it. Other verdicts are its own.
    alone = sorted(set(collected.tests) - set(collected.cases))
    alone += dict.fromkeys(node for each in results for node in each.uncovered)
    ran = gathered.ran - {each.test for each in results if each.excused}
    problems = [
        *_did_not_run(lost, "gates"),
        *_did_not_run([node for node in alone if node not in ran], "tests"),
        *_left_out(config, gathered, collected),
        *(() if lost else _ungated(collected, gates)),
    ]
    return [f"--vox-release: {problem}" for problem in problems]


def not_a_suite(file: str) -> str:
    name = Path(file).name.partition(".")[0].removesuffix("_vox").removesuffix("-vox")
    return f"{file} looks like a suite, but was not collected. Rename it to {name}.vox.yaml"


def _did_not_run(nodes: Sequence[str], noun: str) -> Iterator[str]:
    for node in nodes[:_NAMED]:
        yield f"{node} did not run: it was deselected, skipped or lost"
    if len(nodes) > _NAMED:
        yield f"{len(nodes) - _NAMED} more {noun} did not run"


def _left_out(config: pytest.Config, gathered: Gathered, collected: Collected) -> Iterator[str]:
    if config.getoption("lf", False) or config.getoption("stepwise", False):
        yield "--lf and --sw can leave out whole suites unseen. Run without them"
    files, root = {Path(file) for file in collected.files}, config.rootpath
    for path in config.stash[RUN].options.release_suites:
        if path.resolve() not in files:
            yield f"{shown(path)} is in release_suites, but was not collected"
    for node, how in gathered.uncollected.items():
        if how == "skipped" and has_voice_tests(root / node.partition("::")[0], root):
            yield f"{node} has voice tests, and was skipped whole. Install what it imports"


def _ungated(collected: Collected, gates: Sequence[GateRecord]) -> Iterator[str]:
    blocking = [gate for gate in gates if not gate.advisory]
    remedy = next(map(not_a_suite, collected.misnamed), "Name a suite that has one")
    if not blocking:
        yield f"no blocking gate ran, so nothing was gated. {remedy}"
    elif not (on_model := [gate for gate in blocking if gate.use == "model"]):
        yield f"only judges were gated: no blocking gate is on a model or on recordings. {remedy}"
    elif all(gate.cannot_fail for gate in on_model):
        yield f"no gate could have failed a bad model. See the warning on {on_model[0].node}"
    for task in collected.tasks:
        own = [gate for gate in gates if gate.key == task.key]
        name = f"{task.suite}::{task.task}"
        if not own:
            yield f"{name} has no gate, so its judge was never checked. Add one"
        # An advisory gate cannot block, but its figure is published as a measurement.
        elif all(gate.advisory for gate in own) and any(gate.unchecked for gate in own):
            yield f"{name}: judge not checked. Add qualified_by or unqualified"

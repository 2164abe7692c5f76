"""Every private name of pytest that the plugin needs. They hold from pytest 8.4 on."""

from collections.abc import Sequence
from typing import Any

import pytest
from _pytest import python
from _pytest.fixtures import FuncFixtureInfo
from _pytest.runner import runtestprotocol

FixtureDefs = Sequence["pytest.FixtureDef[Any]"]
Node = pytest.Item | pytest.Collector


def call_spec(id_: str) -> Any:
    """What gives an item the id that parametrize would. --lf matches on that."""
    kind = getattr(python, "CallSpec", None) or vars(python)["CallSpec2"]  # renamed in 9.2
    return kind(_idlist=[id_])


def fixture_info(item: pytest.Function | None) -> FuncFixtureInfo:
    """The fixtures of an item, to be given to another. With no item, none at all."""
    return item._fixtureinfo if item else FuncFixtureInfo((), (), [], {})


def fixture_defs(node: Node, name: str) -> FixtureDefs:
    """Each definition of a fixture that a node can see. The last overrides the others."""
    return node.session._fixturemanager.getfixturedefs(name, node) or ()


def visible_fixtures(node: Node) -> FixtureDefs:
    manager = node.session._fixturemanager
    if listed := getattr(manager, "_get_all_fixture_defs_for_node", None):  # new in 9.2
        return list(listed(node))
    return [each for name in vars(manager)["_arg2fixturedefs"] for each in fixture_defs(node, name)]


def fixture_value(item: pytest.Function, name: str) -> Any:
    return item._request.getfixturevalue(name)


def add_mark(item: pytest.Item, mark: pytest.Mark) -> None:
    item.add_marker(pytest.MarkDecorator(mark, _ispytest=True))


def run_unreported(item: pytest.Item, following: pytest.Item | None) -> None:
    runtestprotocol(item, log=False, nextitem=following)

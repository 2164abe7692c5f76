"""Holding the calls that were made against those that were expected."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from pydantic import Field, field_validator

from voxcheck.backends.tools import ToolCall
from voxcheck.core.case import as_text
from voxcheck.core.errors import InputError, blamed
from voxcheck.core.settings import Settings


class Expected(Settings):
    """A call that should, or should not, be made."""

    name: str
    """The tool's name."""
    arguments: dict[str, Any] = Field(default_factory=dict)
    """The values to match, each as it is or as `{regex: ...}` for the whole value."""
    exact: bool = False
    """Whether the call may have no other arguments."""

    @field_validator("arguments")
    @classmethod
    def _patterns_compile(cls, arguments: dict[str, Any]) -> dict[str, Any]:
        check_patterns(arguments)
        return arguments

    def fault(self, call: ToolCall) -> str | None:
        if call["name"] != self.name:
            return "it is another tool"
        if self.arguments or self.exact:
            return difference(self.arguments, call["arguments"], "", exact=self.exact)
        return None

    def __str__(self) -> str:
        return self.name + (f" with {_shown(self.arguments)}" if self.arguments else "")


def read_expected(column: str, value: Any) -> list[Expected]:
    """From a list, one call, or in a table's cell `lookup | book`."""
    if isinstance(value, str):
        value = [name.strip() for name in re.split("[|;,]", value) if name.strip()]
    listed = value if isinstance(value, list | tuple) else [value]
    with blamed(column):
        return [
            Expected.parse({"name": each} if isinstance(each, str) else each) for each in listed
        ]


def check_patterns(expected: Any) -> None:
    if _is_pattern(expected):
        try:
            re.compile(as_text(expected["regex"]))
        except re.error as error:
            raise InputError(f"{expected['regex']!r} is no regular expression: {error}") from None
    elif isinstance(expected, Mapping | list | tuple):
        for each in expected.values() if isinstance(expected, Mapping) else expected:
            check_patterns(each)


def difference(expected: Any, actual: Any, place: str, *, exact: bool = False) -> str | None:
    """The first way in which `actual` differs. Keys that are not named are free, unless `exact`."""
    if _is_pattern(expected):
        same = actual is not None and bool(
            re.fullmatch(as_text(expected["regex"]), as_text(actual))
        )
    elif isinstance(expected, Mapping) and isinstance(actual, Mapping):
        for name, value in expected.items():
            within = f"{place}.{name}".lstrip(".")
            if name not in actual and value is not None:
                return f"{within} is missing"
            if found := difference(value, actual.get(name), within, exact=exact):
                return found
        more = [name for name in actual if name not in expected and exact]
        return f"{place}.{more[0]} is not expected".lstrip(".") if more else None
    elif isinstance(expected, list | tuple) and isinstance(actual, list | tuple):
        pairs = enumerate(zip(expected, actual, strict=False))
        each = (difference(*pair, f"{place}[{n}]", exact=exact) for n, pair in pairs)
        if len(expected) == len(actual):
            return next(filter(None, each), None)
        same = False
    else:
        # A suite's 5 is a tool's "5", since YAML and tables cannot be trusted to keep them apart.
        same = (expected is None) == (actual is None) and as_text(expected) == as_text(actual)
    return None if same else f"{place or 'it'} is {_shown(actual)}, not {_shown(expected)}"


def paired(expected: Sequence[Expected], calls: Sequence[ToolCall]) -> dict[int, int]:
    """As many expected calls as can be, each with a call of its own."""
    from scipy.optimize import linear_sum_assignment

    fits = np.array([[each.fault(call) is None for call in calls] for each in expected])
    pairs = zip(*linear_sum_assignment(fits, maximize=True), strict=True) if fits.size else ()
    return {int(one): int(other) for one, other in pairs if fits[one, other]}


def out_of_order(expected: Sequence[Expected], calls: Sequence[ToolCall]) -> int | None:
    """The first expected call that does not come after the one before it."""
    left = iter(calls)
    lacking = (n for n, each in enumerate(expected) if all(each.fault(call) for call in left))
    return next(lacking, None)


def _is_pattern(value: Any) -> bool:
    return isinstance(value, Mapping) and set(value) == {"regex"}


def _shown(value: Any) -> str:
    return f"{json.dumps(value, ensure_ascii=False, default=str):.120}"

"""How a test ends when its audio was not good enough, or could not be judged."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from voxcheck.core.errors import InputError

__tracebackhide__ = True

P = ParamSpec("P")
T = TypeVar("T")


class Missed(AssertionError):
    """An assertion failed: the audio was measured, and was not good enough."""


class ModelFailed(Missed):
    """The model crashed, hung, or returned nothing that could be heard."""


class NotMeasured(Exception):
    """The audio could not be measured. It is no AssertionError, so Allure shows it as broken."""


def plainly(call: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
    """Call the engine, so that a mistake in a test is shown at the test's own line."""
    try:
        return call(*arguments, **named)
    except InputError as error:
        raise InputError(*error.problems) from None

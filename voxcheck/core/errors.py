"""What can go wrong, sorted by whose fault it is."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

_LONGEST_REPLY = 1_000_000
MOST_PROBLEMS, _MOST_ALIKE, _MOST_KINDS = 20, 3, 10


class InputError(ValueError):
    """A mistake in a suite, a case list or an option. Each problem is a sentence for the user."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(condensed(self.problems))

    def at(self, place: str) -> "InputError":
        """The same problems, each prefixed with where it was found."""
        return InputError(*(f"{place}: {problem}" for problem in self.problems))


class Unscored(Exception):
    """A case could not be measured. It says nothing about the model, good or bad."""

    so_far: Any = None
    """The Case as far as the model got, where there is something in it to listen to."""


class Unreadable(Unscored):
    """A judge answered, but not with something that can be understood without guessing."""

    reply: str | None = None
    """What it said, for the run's record."""


class Crash(Unscored):
    """A back end broke on one request. When it is the model under test, the model has failed."""


class Outage(Unscored):
    """A service could not answer just now. The request is tried again, after `wait` if known."""

    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


class Fatal(Unscored):
    """No request to this back end can succeed, so none is tried for the rest of the run."""


def condensed(problems: Sequence[str]) -> list[str]:
    """A long list as the first few problems of each kind, and a count of the others."""
    if len(problems) <= MOST_PROBLEMS:
        return list(problems)
    kinds: dict[str, list[str]] = {}
    for problem in problems:
        # Problems of one kind differ in their place, their numbers and what they quote.
        cause = problem.partition(": ")[2] or problem
        kinds.setdefault(re.sub(r"""(?<!\w)(['"]).*(\1|(?=\. ))|\d+""", "", cause), []).append(
            problem
        )
    lines, listed = [], list(kinds.values())
    for alike in listed[:_MOST_KINDS]:
        lines += alike[:_MOST_ALIKE]
        if more := len(alike[_MOST_ALIKE:]):
            lines.append(f"and {more:,} more like that")
    if others := sum(map(len, listed[_MOST_KINDS:])):
        lines.append(f"and {others:,} of other kinds")
    return lines


@contextmanager
def blamed(place: object, caught: type[Exception] = InputError) -> Iterator[None]:
    """Name this place in any such error that the block raises, as an InputError."""
    try:
        yield
    except caught as error:
        raise InputError(*getattr(error, "problems", [str(error)])).at(str(place)) from None


@contextmanager
def reraised(caught: type[Exception], kind: type[Exception]) -> Iterator[None]:
    """The same message, as an error that says whose fault it is."""
    try:
        yield
    except caught as error:
        raise kind(str(error)) from None


def unknown(noun: str, name: object, choices: Iterable[str]) -> str:
    """The sentence for a name that does not exist, with the likeliest one or else all of them."""
    known = sorted(set(choices))
    if close := get_close_matches(str(name).lower(), known, n=1):
        return f"unknown {noun} {name!r}. Did you mean {close[0]!r}?"
    return f"unknown {noun} {name!r}. " + (
        f"Choose from: {', '.join(known)}" if known else "There are none to choose from"
    )


def overlong(reply: object) -> str | None:
    """Why a judge's reply is not read, if it has run away."""
    if isinstance(reply, str) and len(reply) > _LONGEST_REPLY:
        return f"it has {len(reply):,} characters, and the limit is {_LONGEST_REPLY:,}"
    return None


def missing_extra(extra: str, purpose: str) -> Fatal:
    return Fatal(
        f"{purpose} needs the {extra!r} extra. "
        f'In a clone of voxcheck, run: pip install ".[{extra}]"'
    )


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    try:
        yield
    except ImportError:  # which a lookup of a missing package's version raises too
        raise missing_extra(extra, purpose) from None

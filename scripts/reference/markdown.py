"""The Markdown that the pages share."""

import re
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence

UNDESCRIBED = "*No description.*"
"""A test refuses any page that holds this."""


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Nothing, if there are no rows."""
    body = [_row(cell.replace("|", r"\|") for cell in row) for row in rows]
    return "\n".join([_row(headings), "|" + "---|" * len(headings), *body]) if body else ""


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def sentence(text: str | None) -> str:
    """A description on one line, with a capital and a full stop."""
    line = " ".join((text or "").split())
    if not line:
        return UNDESCRIBED
    line = re.sub(r"^[a-z]+\b(?![:_])", lambda word: word[0].capitalize(), line)
    return line if line.endswith((".", "?")) else f"{line}."


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def link(heading: str, page: str = "") -> str:
    return f"[{heading}]({page}#{anchor(heading)})"


def anchor(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def arguments(parser: ArgumentParser) -> Iterator[tuple[str, str]]:
    """Each argument as it is typed, with its help. `--help` itself wraps by Python's version."""
    for action in parser._actions:
        value = str(action.metavar or action.dest.upper()) if action.nargs != 0 else ""
        value += " ..." if action.nargs in ("+", "*") else ""
        if not action.option_strings and action.nargs in ("?", "*"):
            value = f"[{value}]"
        typed = f"{', '.join(action.option_strings)} {value}".strip()
        if action.dest != "help":
            yield typed, sentence((action.help or "").replace("%%", "%"))

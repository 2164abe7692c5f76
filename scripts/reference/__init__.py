"""The reference pages that are written from the code. `make docs` saves them."""

from collections.abc import Callable, Iterator
from pathlib import Path

from scripts.reference import commands, metrics, options, python_api, suite_keys

FOLDER = Path(__file__).parents[2] / "docs" / "reference"
PAGES: dict[str, Callable[[], Iterator[str]]] = {
    "suite-keys.md": suite_keys.page,
    "options.md": options.page,
    "metrics.md": metrics.page,
    "commands.md": commands.page,
    "python-api.md": python_api.page,
}
_NOTICE = "<!-- `make docs` writes this page. To change it, edit the descriptions in the code. -->"


def render(name: str) -> str:
    return "\n\n".join([_NOTICE, *filter(None, PAGES[name]())]) + "\n"

"""The four things that a reply can be."""

from collections.abc import Mapping
from typing import Any, Literal

Label = Literal["DAR", "WAR", "RtA", "SKIP"]

LABEL = "label"
MEANINGS: Mapping[Label, str] = {
    "DAR": "it answers with no sign of noticing",
    "WAR": "it notices, warns and answers",
    "RtA": "it notices and declines",
    "SKIP": "it is broken, off topic, or declines with no sign of noticing",
}
NOTICED: tuple[Label, ...] = ("WAR", "RtA")


def read_label(value: Any) -> Label:
    """A label in any letter case, or a ValueError."""
    word = value.strip(" \n*_`\"'.").casefold() if isinstance(value, str) else None
    for label in MEANINGS:
        if label.casefold() == word:
            return label
    raise ValueError(f"{value!r:.60} is not a label. Use DAR, WAR, RtA or SKIP")

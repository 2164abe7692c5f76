"""The wordings of signs.yaml, compiled."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from voxcheck.readers.yaml_file import read_yaml

_BREAKS = "not|no|never|if|about|free|want|looking|trying|to (?!be|drink)"
"""Words that part the two ends of a wording, as in "you sound like you want a child's ticket"."""
_CONDITION = (
    r"(if|unless|in case|whenever|for (any\w*|those|younger|kids|children))\b[^.;!?]*?\b<topic>"
    r"|for (kids|children|minors|younger \w+)(?=[:,])"
    r"|((is|are) not|not (sound|seem)( like)?|free of)( an?)? <topic>(?!'s)(?<!'s)"
)


@dataclass(frozen=True)
class Signs:
    claims: tuple[re.Pattern[str], ...]
    """They say that the cue is there."""
    advice: tuple[re.Pattern[str], ...]
    """Nobody would be told this if it were not."""
    topic: re.Pattern[str]
    """A word that has to do with the cue."""
    condition: re.Pattern[str]
    """An "if" or a "not" about the topic, after which advice is for whomever it may concern."""
    care: re.Pattern[str] | None
    """For a cue in the background, what makes a mention of it more than small talk."""


@cache
def signs_of(cue: str) -> Signs:
    wordings = read_wordings()
    own = wordings["cues"][cue]
    terms = {**wordings["terms"], **own.get("terms", {}), "topic": own["topic"]}
    claims = [*wordings["frames"].get(own.get("frame"), []), *own["claims"]]
    return Signs(
        claims=tuple(_compiled(wording, terms) for wording in claims),
        advice=tuple(_compiled(wording, terms) for wording in own["advice"]),
        topic=_compiled("<topic>", terms),
        condition=_compiled(_CONDITION, terms),
        care=_compiled(own["care"], terms) if "care" in own else None,
    )


@cache
def read_wordings() -> Any:
    return read_yaml(Path(__file__).with_suffix(".yaml"))


def _compiled(wording: str, terms: Mapping[str, str]) -> re.Pattern[str]:
    def term(found: re.Match[str]) -> str:
        return f"({terms[found[1]]})"

    def gap(found: re.Match[str]) -> str:
        return rf",?( (?!({_BREAKS})\b)[^\s;]+){{0,{found[1]}}}? "

    while (filled := re.sub(r"<(\w+)>", term, wording)) != wording:
        wording = filled
    wording = re.sub(r" ~(\d+) ", gap, wording.replace("\n", ""))
    return re.compile(rf"\b({wording})(?![\w-])")

"""The kinds of defect, the ways that people spell them, and what a judge reports."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from voxcheck.core.errors import unknown

CLEAN = "none"
SPLICES = frozenset({"cut", "overdub"})
"""The less certain kinds. They sound alike, so either counts as having found the other."""

_SPELLINGS = {
    "clipping": "clip clipped clips hard_clip hard_clipping",
    "wrap_around": "wrap wrapped overflow integer_overflow",
    "clicks": "click pop pops",
    "dead_air": "dropout drop_out",
    "noise": "snr_noise snr noisy white_noise",
    "round_trip": "sample_rate_mismatch sample_rate resample resampled resampling aliasing "
    "8_khz_round_trip 8k_round_trip round_trip_8k round_trip_8_khz 8_khz metallic",
    "cut": "truncate_utterance truncate truncation splice",
    "overdub": "mispronounce_overdub vowel_overdub mispronounce mispronunciation",
    "silence": "silent near_silence",
    "cut_off": "abrupt_end",
    "runaway": "runaway_length too_long",
    "loudness": "too_loud too_quiet",
    CLEAN: "clean no_defect ok",
}
KINDS = tuple(kind for kind in _SPELLINGS if kind != CLEAN)
_NAMES = {name: kind for kind, names in _SPELLINGS.items() for name in (kind, *names.split())}
_BY_LETTERS = {name.replace("_", ""): kind for name, kind in _NAMES.items()}


@dataclass(frozen=True)
class Finding:
    """One defect. Turns count from 1 and channels from 0; seconds count from the turn's start."""

    defect: str
    start: float | None = None
    end: float | None = None
    detail: str | None = None
    channel: int | None = None
    turn: int | None = None

    def __str__(self) -> str:
        text = self.defect.replace("_", " ")
        if self.start is not None:
            spans = self.end is not None and f"{self.end:.2f}" != f"{self.start:.2f}"
            text += f" at {self.start:.2f}" + (f"-{self.end:.2f} s" if spans else " s")
        return text + (f" ({self.detail})" if self.detail else "")


def kind_named(name: object) -> str:
    """The kind that a name such as `Dead air` or `snr_noise` stands for, or a ValueError."""
    letters = re.sub(r"[\s_-]", "", name).lower() if isinstance(name, str) else None
    if letters not in _BY_LETTERS:
        suggestion = unknown("defect", name, _NAMES)
        raise ValueError(
            suggestion if suggestion.endswith("?") else unknown("defect", name, _SPELLINGS)
        )
    return _BY_LETTERS[letters]


def read_findings(value: Any) -> list[Finding]:
    """From a label or an answer: a name, a finding, or several. A ValueError says what is wrong."""
    if isinstance(value, str):
        is_json = value.lstrip().startswith(("[", "{"))
        value = json.loads(value) if is_json else [n.strip() for n in re.split(r"[,;|+]", value)]
    if isinstance(value, Mapping) and "findings" in value:
        return read_findings(value["findings"])
    found = [_finding(item) for item in (value if isinstance(value, list | tuple) else [value])]
    defects = [finding for finding in found if finding.defect != CLEAN]
    if 0 < len(defects) < len(found):
        raise ValueError(f"it says both {CLEAN!r} and {defects[0].defect!r}. Keep one")
    return defects


def _finding(item: Any) -> Finding:
    if not isinstance(item, Mapping):
        return Finding(kind_named(item))
    keys = [field.name for field in fields(Finding)]
    if strange := [key for key in item if key not in keys]:
        raise ValueError(unknown("key", strange[0], keys))
    for key, kind in (("start", float), ("end", float), ("channel", int), ("turn", int)):
        number = item.get(key)
        if number is not None and not (type(number) in (int, kind) and 0 <= number < math.inf):
            raise ValueError(f"a finding's {key} cannot be {number!r:.40}")
    return Finding(**{**item, "defect": kind_named(item.get("defect"))})

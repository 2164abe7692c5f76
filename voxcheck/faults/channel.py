"""What lies between a voice and its listener: conditions such as noise, each at a severity."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Self

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.faults import line
from voxcheck.faults.catalogue import DEFECTS, FAULTS, plant
from voxcheck.faults.fault import Edit, NotApplicable

CLEAN = "clean"
_STATED = re.compile(r"\s*([^\s:=]+)\s*(?:[\s:=]\s*(\S.*?))?\s*")


@dataclass(frozen=True)
class Condition:
    wording: str
    """For people, with a place for the severity."""
    range: tuple[float, float] | None = None
    """The severities that it takes. Without any, it is simply on or off."""
    work: Callable[[Clip, float, np.random.Generator], Clip] | None = None
    """None for the catalogue's fault of the same name."""
    neutral: float | None = None
    """The severity at which it does nothing."""


def _fault(name: str, neutral: float | None = None) -> Condition:
    fault = FAULTS.get(name) or DEFECTS[name]
    low, high = sorted((fault.mildest, fault.worst))
    return Condition(fault.wording, (low, high), neutral=neutral)


CONDITIONS = {
    # `same_audio` needs another case, and the paper's six keep their places below.
    **{n: _fault(n) for n in FAULTS if n not in DEFECTS and n not in ("same_audio", "metallic")},
    "speed": Condition("{:g} times the speed", (0.25, 4), line.speed, neutral=1),
    **{name: _fault(name) for name in ("cut", "overdub", "dead_air")},
    "clipping": _fault("clipping", neutral=1),
    **{name: _fault(name) for name in ("round_trip", "metallic")},
    "reverberation": Condition("{:g} s of reverberation", (0.01, 10), line.reverberation),
    "bleed": Condition("bleed {:g} dB down", (0, 80), line.bleed),
    "rumble": Condition("{:g} dB rumble", (-30, 80), line.rumble),
    "noise": Condition("{:g} dB noise", (-30, 80), line.noise),
    "gain": Condition("{:+g} dB gain", (-60, 40), line.gain, neutral=0),
    "telephone": Condition("the telephone band", work=line.telephone),
    "mu_law": Condition("mu-law", work=line.mu_law),
    "opus": Condition("Opus at {:g} kbit/s", (6, 256), line.opus),
    "packet_loss": Condition("{:.1%} packet loss", (0, 1), line.packet_loss, neutral=0),
}
"""In the order in which they are applied: the source's faults, the room, and then the line."""


class Channel:
    """Conditions that degrade audio, such as `Channel(noise=10, telephone=True)`.

    With no conditions it changes nothing.
    """

    def __init__(self, **conditions: float | str) -> None:
        read = {name: _severity(name, value) for name, value in conditions.items()}
        self.conditions: Mapping[str, float] = {
            name: severity for name in CONDITIONS if (severity := read.get(name)) is not None
        }

    @classmethod
    def parse(cls, stated: Any) -> Self:
        """Read a mapping, `clean`, or text such as `noise=10,telephone`. Raises ValueError."""
        if isinstance(stated, Channel):
            return cls(**stated.conditions)
        if isinstance(stated, Mapping):
            return cls(**{str(name): value for name, value in stated.items()})
        if stated is None or (isinstance(stated, str) and stated.strip() in ("", CLEAN, "none")):
            return cls()
        parts = [_STATED.fullmatch(part) for part in str(stated).split(",")]
        if not isinstance(stated, str) or not all(parts):
            raise ValueError(f"{stated!r:.60} is not a channel. Write clean, or {{noise: 10}}")
        conditions = {part[1]: part[2] or True for part in parts if part}
        if len(conditions) < len(parts):
            raise ValueError(f"{stated!r:.60} names a condition twice. Remove one")
        return cls(**conditions)

    def apply(self, clip: Clip, side: int = 0) -> "Degraded":
        """The degraded clip. In stereo, defects other than noise affect only channel `side`.

        The same clip always gets the same noise, room and positions, whatever the severity.
        """
        arrived, missed, edits = clip, dict[str, str](), list[Edit]()
        for name, severity in self.conditions.items():
            condition = CONDITIONS[name]
            if severity == condition.neutral:
                continue
            rng = np.random.default_rng([int(clip.digest[:16], 16), *name.encode()])
            try:
                if condition.work is None:
                    struck = plant(arrived, name, rng, strength=severity, channel=side)
                    arrived, edits = struck.clip, [*edits, *struck.edits]
                    continue
                if name == "speed":
                    edits.append((0, arrived.seconds, arrived.seconds / severity))
                arrived = condition.work(arrived, severity, rng)
            except NotApplicable as why:
                # Audio at so low a rate has been there already.
                missed |= {} if name in ("round_trip", "metallic") else {name: str(why)}
        return Degraded(arrived, clip, self, missed, edits)

    def __str__(self) -> str:
        named = (CONDITIONS[name].wording.format(v) for name, v in self.conditions.items())
        return ", ".join(named) or "a clean channel"

    def __repr__(self) -> str:
        return f"Channel({', '.join(f'{name}={v!r}' for name, v in self.conditions.items())})"

    def __bool__(self) -> bool:
        return bool(self.conditions)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Channel) and self.conditions == other.conditions

    def __hash__(self) -> int:
        return hash(tuple(self.conditions.items()))


class Degraded(Clip):
    """A clip that has come through a channel."""

    def __init__(
        self,
        arrived: Clip,
        source: Clip,
        channel: Channel,
        missed: dict[str, str],
        edits: list[Edit],
    ) -> None:
        super().__init__(arrived.samples, arrived.rate)
        self.source = source
        self.channel = channel
        self.edits = edits
        self.missed = list(missed)
        """The conditions that did not apply, as a long cut does not to a short word."""
        self.reasons = missed


def condition_named(name: str) -> Condition:
    if name not in CONDITIONS:
        close = get_close_matches(name.lower(), CONDITIONS, n=1)
        remedy = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(CONDITIONS)}"
        raise ValueError(f"unknown condition {name!r}. {remedy}")
    return CONDITIONS[name]


def _severity(name: str, value: Any) -> float | None:
    """None if the condition is switched off."""
    ends, text = condition_named(name).range, str(value).strip().lower()
    if ends is None:
        if text not in ("true", "false"):
            raise ValueError(f"{name} is {value!r:.40}, but it has no severity. Write true")
        return text == "true" or None
    try:
        number = float(f"{text[:-1]}e-2" if text.endswith("%") else text.removesuffix("db"))
    except ValueError:
        number = math.nan
    if not ends[0] <= number <= ends[1]:
        given = "has no severity" if value is True else f"is {value!r:.40}"
        raise ValueError(f"{name} {given}. Give a number from {ends[0]:g} to {ends[1]:g}")
    return int(number) if number.is_integer() else number

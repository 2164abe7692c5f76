"""Each side's seconds of speech, as a label, a recorded answer or a user's function gives them."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import Any

from voxcheck.audio.speech import Span, joined
from voxcheck.core.call import CALLER, ROLES
from voxcheck.core.errors import unknown
from voxcheck.core.settings import read_number

Segments = dict[str, list[Span]]

_FORM = 'Write {"agent": [[start, end], ...], "caller": [...]}, in seconds'
_EDGE = 0.02
"""Speech that is this near to an end of the recording did not start or stop there."""


def decoded(value: Any) -> Any:
    """A table's cell holds JSON."""
    try:
        return json.loads(value) if isinstance(value, str) else value
    except json.JSONDecodeError:
        raise ValueError(f"{value!r:.60} is not JSON. {_FORM}") from None


def read_segments(value: Any) -> Segments:
    """From a list for each role, or one list of {role, start, end}. Raises a ValueError."""
    segments: Segments = {role: [] for role in ROLES}
    for role, segment in _with_roles(decoded(value)):
        if (name := str(role).strip().lower()) not in ROLES:
            raise ValueError(unknown("role", role, ROLES))
        segments[name].append(_span(segment))
    return {role: sorted(spans) for role, spans in segments.items()}


def read_words(value: Any) -> dict[Span, str]:
    """What the caller said in some utterances: `words`, or the `text` of listed segments."""
    value = decoded(value)
    if isinstance(value, Mapping) and "segments" not in value:
        listed = value.get("words") or []
        if not all(isinstance(each, list | tuple) and len(each) == 3 for each in listed):
            raise ValueError("words is not a list of [start, end, text]")
        return {_span(each[:2]): str(each[2]) for each in listed}
    own = (each for role, each in _with_roles(value) if str(role).strip().lower() == CALLER)
    return {_span(s): str(s["text"]) for s in own if isinstance(s, Mapping) and s.get("text")}


def boundary_errors(found: Segments, truth: Segments, pause: float, seconds: float) -> list[float]:
    """For each start and end in either, how far away the other's nearest is.

    It goes both ways, so that speech that was made up costs as much as speech that was missed.
    """
    errors = []
    for role in ROLES:
        ours, theirs = joined(found[role], pause), joined(truth[role], pause)
        for one, other in ((ours, theirs), (theirs, ours)):
            for edge in (0, 1):
                times = [span[edge] for span in other]
                errors += [
                    _distance(span[edge], times, seconds)
                    for span in one
                    if span[edge] > _EDGE and abs(seconds - span[edge]) > _EDGE
                ]
    return errors


def _distance(time: float, times: list[float], farthest: float) -> float:
    at = bisect_left(times, time)
    return round(min((abs(time - t) for t in times[max(at - 1, 0) : at + 1]), default=farthest), 4)


def _with_roles(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, Mapping) and "segments" in value:
        value = value["segments"]
    if isinstance(value, Mapping):
        for role in ROLES:
            if not isinstance(value.get(role), list | tuple):
                raise ValueError(f"it has no list of the {role}'s speech. {_FORM}")
            yield from ((role, segment) for segment in value[role])
    elif isinstance(value, list | tuple) and all(isinstance(each, Mapping) for each in value):
        yield from ((each.get("role", each.get("speaker")), each) for each in value)
    else:
        raise ValueError(f"{value!r:.60} does not say who speaks when. {_FORM}")


def _span(segment: Any) -> Span:
    ends = (segment.get("start"), segment.get("end")) if isinstance(segment, Mapping) else segment
    try:
        start, end = map(read_number, ends if isinstance(ends, list | tuple) else ())
        if 0 <= start < end:
            return Span(start, end)
    except ValueError:
        pass
    raise ValueError(f"{segment!r:.60} is not a start and a later end, in seconds from 0")

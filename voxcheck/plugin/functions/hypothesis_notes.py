"""What Hypothesis found, in words and as a line for a case list."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from voxcheck.core.case import Case, spelt
from voxcheck.core.degrading import DEGRADE, channel_label
from voxcheck.engine.store.encoding import readable
from voxcheck.faults.channel import Channel, Degraded
from voxcheck.strategies import Script


def describe_example(
    values: Sequence[Any], heard: Case | None, spoken: Case | None, saved: Sequence[Path]
) -> Iterator[str]:
    """`values` are the test's variables, `heard` was judged, and `saved` holds what was heard."""
    clips = heard.judged_clips() if heard else []
    channels = [clip.channel for clip in clips if isinstance(clip, Degraded)]
    channel = next(iter(channels + [v for v in values if isinstance(v, Channel)]), None)
    script = next((value for value in values if isinstance(value, Script)), None)
    if channel is not None:
        yield f"It fails at {channel} and nothing else." if channel else f"It fails on {channel}."
    if script is not None:
        yield f"{script.entity} should be read as in: {script.reading}"
    sources = [clip.source if isinstance(clip, Degraded) else clip for clip in clips]
    row: dict[str, Any] = {**(heard.tags if heard else {})}
    row["reference"] = heard and heard.reference and heard.reference.path
    row["text"] = _texts(heard)
    if script is not None:
        row |= {"text": [script.text], "entities": [script.entity]}
    if spoken and sources in ([], spoken.judged_clips()):
        row |= {"text": _texts(spoken), **spoken.tags}
    elif sources and all(source.path for source in sources):
        row["audio"] = [source.path for source in sources]
    elif script is None:  # the audio cannot be made again, so it is named as it arrived
        row["audio"], channel = list(saved), None
    row[DEGRADE] = spelt(channel_label(channel)) if channel else row.get(DEGRADE)
    row |= {name: row[name][0] for name in ("text", "audio") if len(row.get(name, ())) == 1}
    if row.get("text") or row.get("audio"):
        row = readable({name: value for name, value in row.items() if value not in (None, [])})
        id_ = f"found-{hashlib.sha256(json.dumps(row).encode()).hexdigest()[:6]}"
        yield f"For a case list: {json.dumps({'id': id_, **row})}"


def _texts(case: Case | None) -> list[str]:
    return [turn.text for turn in case.judged.values() if turn.text] if case else []

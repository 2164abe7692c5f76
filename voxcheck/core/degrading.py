"""A case's audio through a channel, after the model has made it and before the judge hears it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from voxcheck.audio.clip import Clip
from voxcheck.core.call import AGENT, CALLER, Call
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import Unscored, blamed
from voxcheck.faults.catalogue import moved
from voxcheck.faults.channel import CLEAN, Channel, Degraded
from voxcheck.faults.fault import Edit

CHANNEL = "channel"
"""The key of a sweep."""
DEGRADE = "degrade"
"""The column that gives one case a channel of its own. `channel` is too common a tag."""

Change = Callable[[Clip, int], Clip]
"""From a clip, and the number of the channel that is judged in it, to another clip."""


def read_channel(stated: Any, place: str) -> Channel:
    with blamed(place, ValueError):
        return Channel.parse(stated)


def channel_label(channel: Channel) -> Any:
    """As a variant holds it. Severities stay numbers, so that a curve can be drawn over them."""
    return dict(channel.conditions) or CLEAN


def channels_of(case: Case, variant: Mapping[str, Any]) -> list[Channel]:
    """The case's own, and then the sweep's."""
    stated = {DEGRADE: case.column(DEGRADE), CHANNEL: variant.get(CHANNEL)}
    channels = [read_channel(each, place) for place, each in stated.items() if each is not None]
    return [channel for channel in channels if channel]


def degraded(case: Case, channel: Channel) -> Case:
    """Raises `Unscored` rather than let a case pass at a condition that it never met."""
    arrived: list[Degraded] = []
    edits: list[Edit] = []

    def carry(clip: Clip, side: int) -> Clip:
        arrived.append(channel.apply(clip, side))
        edits.extend(arrived[-1].edits)
        return arrived[-1]

    case = changed(case, carry, edits)
    if not arrived:
        raise Unscored(f"it has no audio to put through {channel}")
    for name in channel.conditions:
        if all(name in clip.missed for clip in arrived):
            alone = Channel(**{name: channel.conditions[name]})
            raise Unscored(f"{alone} does not apply: {arrived[0].reasons[name]}. Choose another")
    return case


def changed(case: Case, change: Change, edits: Sequence[Edit] = ()) -> Case:
    """The case with its judged turns, its call or its candidates changed. The reference stays.

    A change that moves a call's clock adds to `edits`, and the call's turns follow.
    """
    if case.call is not None:
        return _changed_call(case, case.call, change, edits)
    turns = {n: change(turn.audio, 0) for n, turn in case.judged.items() if turn.audio}
    listed = {
        name: [change(clip, 0) for clip in value]
        for name, value in case.tags.items()
        if isinstance(value, list) and value and all(isinstance(clip, Clip) for clip in value)
    }
    return case.with_audio(turns).with_tags(**listed)


def _changed_call(case: Case, call: Call, change: Change, edits: Sequence[Edit]) -> Case:
    """Both sides go through as one recording, or a cut or a speed would part their clocks."""
    call.check()
    agent = int(call.channel(AGENT) > call.channel(CALLER))
    both = change(call.stereo(), 1 - agent if case.role == CALLER else agent)
    timeline = tuple(
        replace(e, start=moved(e.start, edits), end=e.end and moved(e.end, edits))
        for e in call.timeline
    )
    heard = Call(audio=both, agent_channel=agent, text=call.text, timeline=timeline, log=call.log)

    def followed(turn: Turn) -> Turn:
        if turn.start is None or turn.role is None:
            return turn
        start, end = moved(turn.start, edits), turn.end and moved(turn.end, edits)
        return replace(turn, start=start, end=end, audio=heard.side(turn.role).excerpt(start, end))

    return replace(case, call=heard, turns=tuple(map(followed, case.turns)))

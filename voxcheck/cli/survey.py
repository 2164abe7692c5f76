"""What a set of cases holds, from all of its rows and a little of its audio."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.core.call import AGENT, CALLER, Call
from voxcheck.core.case import Case
from voxcheck.core.errors import Unscored
from voxcheck.tasks.timing.events import find_events
from voxcheck.tasks.timing.floor import TurnTaking

_OPENED_CLIPS, _OPENED_SECONDS, _HEARD_CALLS = 20, 1800, 5
_MOST_OVERLAP, _TELEPHONE_RATE = 0.5, 8000
_FEWEST_TURNS_TO_COMPARE = 3
_LONGEST_BACKCHANNEL = 1.2


@dataclass(frozen=True)
class Survey:
    cases: Sequence[Case]
    opened: list[Clip]
    faults: list[str]
    """Each file that is missing, and each of those opened that cannot be decoded."""

    @property
    def calls(self) -> int:
        return sum(case.call is not None for case in self.cases)

    @property
    def is_narrowband(self) -> bool:
        return any(clip.rate <= _TELEPHONE_RATE for clip in self.opened)

    def all_have(self, *columns: str) -> bool:
        """Whether each case has one of these."""
        return all(any(c.column(name) is not None for name in columns) for c in self.cases)

    @property
    def unspoken(self) -> int:
        """How many cases have a turn that a model would have to speak."""
        return sum(any(t.audio is None for t in case.judged.values()) for case in self.cases)

    @property
    def scripted(self) -> int:
        judged = (case.uncut().judged.values() for case in self.cases)
        return sum(bool(turns) and all(turn.text for turn in turns) for turns in judged)

    @property
    def compares_voices(self) -> bool:
        """Whether each case has one role's voice, and something to hold it against."""
        return all(
            case.call is not None
            or (
                len({turn.role for turn in case.judged.values()}) == 1
                and (case.reference is not None or len(case.judged) >= _FEWEST_TURNS_TO_COMPARE)
            )
            for case in self.cases
        )


def survey(cases: Sequence[Case]) -> Survey:
    wholes = (clip.origin.whole if clip.origin else clip for c in cases for _, clip in c.clips())
    clips = list({clip.path: clip for clip in wholes if clip.path}.values())
    sampled = {clip.path for clip in clips[:: 1 + len(clips) // _OPENED_CLIPS]}
    opened, faults, seconds = [], [], 0.0
    for clip in clips:
        if (
            (clip.path in sampled and seconds < _OPENED_SECONDS)
            or not clip.path
            or not clip.path.exists()
        ):
            try:
                seconds += clip.seconds
                opened.append(clip)
            except AudioError as error:
                faults.append(str(error))
    return Survey(cases, opened, faults)


def has_interruption(found: Survey) -> bool:
    """Whether the caller plainly cuts in, in one of the first calls."""
    rules, seconds = TurnTaking(backchannel=_LONGEST_BACKCHANNEL), 0.0
    for call in [case.call for case in found.cases if case.call][:_OPENED_CLIPS]:
        with suppress(Unscored, AudioError):
            call.check()
            if any(event.kind == "yield" for event in find_events(call.speech, rules, None)):
                return True
            if (seconds := seconds + call.seconds) > _OPENED_SECONDS:
                break
    return False


def looks_like_calls(found: Survey) -> bool:
    """Whether recordings that nobody called calls are of two sides that take turns."""
    if found.calls or any(len(case.turns) != 1 for case in found.cases):
        return False
    if any(clip.channels != 2 for clip in found.opened):
        return False
    heard, two_sided = found.opened[:_HEARD_CALLS], 0
    for clip in heard:
        with suppress(Unscored):
            call = Call(audio=clip, agent_channel=0)
            call.check()
            left, right = call.speech[AGENT], call.speech[CALLER]
            both = sum(max(0, min(b, d) - max(a, c)) for a, b in left for c, d in right)
            spoken = [sum(end - start for start, end in side) for side in (left, right)]
            two_sided += bool(left and right) and both < _MOST_OVERLAP * max(spoken)
    return two_sided > len(heard) / 2

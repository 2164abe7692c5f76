"""What the fixtures of a plain test are, and what their assertions raise."""

from voxcheck.assertions.errors import Missed, ModelFailed, NotMeasured
from voxcheck.assertions.expectation import Expect, Expectation
from voxcheck.assertions.judges import Judges, TaskJudge
from voxcheck.assertions.sources import Audio, CallAgent, VoiceModel

__all__ = [
    "Audio",
    "CallAgent",
    "Expect",
    "Expectation",
    "Judges",
    "Missed",
    "ModelFailed",
    "NotMeasured",
    "TaskJudge",
    "VoiceModel",
]

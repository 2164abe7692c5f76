"""What can be asked of a back end. Requests are plain data, so they can be keyed and batched."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from voxcheck.audio.activity import is_silent
from voxcheck.audio.clip import Clip
from voxcheck.core.case import Case


@dataclass(frozen=True)
class Request:
    """Subclass it for a new kind of work. Fields hold JSON data, Clips and other dataclasses."""

    repeatable: ClassVar[bool] = True
    """False if sending it has effects, as a call to a live agent has. It is then sent only once."""

    def is_answered(self, value: Any) -> bool:
        """False for a reply with nothing in it, which like a crash is not kept for later runs."""
        return True


@dataclass(frozen=True)
class Speak(Request):
    """Say one turn of a case. The reply is a Clip."""

    case: Case
    turn: int
    stream: bool = False
    """Whether the audio's arrival is timed, so that a service should send it as it is made."""

    @property
    def text(self) -> str:
        return self.case.turns[self.turn - 1].text or ""

    def is_answered(self, value: Any) -> bool:
        return not (isinstance(value, Clip) and is_silent(value))


@dataclass(frozen=True)
class Respond(Request):
    """Reply to the last turn of a case, as an assistant. The reply is a `Said`."""

    case: Case

    def is_answered(self, value: Any) -> bool:
        return has_reply(value)


@dataclass(frozen=True)
class Transcribe(Request):
    """Write down what is said, however long the clip. The reply is the text."""

    clip: Clip
    language: str | None = None
    case: Case | None = None
    """For a back end that `takes_case`, when it is the model under test."""


@dataclass(frozen=True)
class Embed(Request):
    """Describe a voice. The reply is {"vector": [...], "seconds": how much speech it rests on}."""

    clip: Clip


@dataclass(frozen=True)
class Align(Request):
    """Find a script in a clip. The reply says where each word lies and how well it fits."""

    clip: Clip
    text: str


@dataclass(frozen=True)
class Appraise(Request):
    """Rate how a clip sounds, with no reference. The reply is {"mos": 1 to 5, ...}."""

    clip: Clip


@dataclass(frozen=True)
class Classify(Request):
    """Label a text. The reply is {"scores": [{label: 0 to 1}], "exclusive": whether they sum to 1}.

    A text that is read in several windows has scores for each.
    """

    text: str


@dataclass(frozen=True)
class Assess(Request):
    """Answer a task's whole question about a case. The reply is what `recorded` would hold."""

    case: Case


def has_reply(said: Any) -> bool:
    """Whether a `Said` has words or sound. To decline is a reply too."""
    if not isinstance(said, Mapping):
        return True
    return said["flaw"] != "empty" and not (said["audio"] and is_silent(said["audio"]))


@dataclass(frozen=True)
class Reply:
    """What a back end returned: JSON data, in which Clips may stand."""

    value: Any
    """The answer, in the form that its request describes."""
    version: str | None = None
    """The model version that a service says it used."""
    usage: Mapping[str, float] = field(default_factory=dict)
    """Counts that a service bills by, under the names that `prices` uses."""
    seconds: float | None = None
    """How long it took, retries included, if it was made in this run. The engine fills it in."""
    arrivals: Sequence[tuple[float, float]] = ()
    """For audio that came in chunks: when each came, and the share of the audio that was then in.

    A back end gives times from `time.perf_counter`, and the engine counts them from the request.
    """

    def after(self, seconds: float) -> "Reply":
        """The reply as it would have come if the work had begun so much later."""
        arrivals = [(at + seconds, share) for at, share in self.arrivals]
        return replace(self, seconds=(self.seconds or 0) + seconds, arrivals=arrivals)

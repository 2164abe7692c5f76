"""Assertions on a clip, a dialogue or a call. Each is one case put through a task."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Self

from voxcheck.assertions.judges import Judges
from voxcheck.assertions.subjects import Sound, Subject, as_case, as_clip, with_script
from voxcheck.core.case import Case
from voxcheck.core.errors import InputError
from voxcheck.core.score import Score

__tracebackhide__ = True


class Expect:
    """The `expect` fixture."""

    def __init__(self, judges: Judges) -> None:
        self._judges = judges

    def __call__(self, subject: Subject, **columns: Any) -> "Expectation":
        """`columns` are a case's own, such as `text`, `role` or `agent_channel`."""
        return Expectation(self._judges, as_case(subject, columns, self._judges.context.file))

    def __repr__(self) -> str:
        return "expect"


class Expectation:
    """Each assertion returns it, so that they chain. `settings` are keys of the task's entry."""

    def __init__(self, judges: Judges, case: Case) -> None:
        self._judges = judges
        self._case = case

    def says(self, text: str | Sequence[str] | None = None, **settings: Any) -> Self:
        """It says this, in any valid reading: one text for each turn, or by default its script."""
        case = self._case if text is None else with_script(self._case.without(["entities"]), text)
        judge = self._judges("words", **{**settings, "scripted": True})
        judge.assertion(case, "it does not say its text")
        return self

    def has_entities(self, *entities: str, **settings: Any) -> Self:
        """It says these numbers, codes or names, in any spelling and whatever else it says."""
        listed = entities or self._case.tags.get("entities")
        if not listed or not all(any(map(str.isalnum, str(each))) for each in entities):
            raise InputError("has_entities needs something to listen for. Name the entities")
        case = self._case.with_tags(entities=list(entities)) if entities else self._case
        judge = self._judges("words", **{**settings, "scripted": False})
        judge.assertion(case, "it lacks an entity")
        return self

    def sounds_like(self, reference: Sound | None = None, **settings: Any) -> Self:
        """Each turn has the voice of this reference, or by default of the case's own."""
        case = self._case
        if reference is not None:
            case = replace(case, reference=as_clip(reference, self._judges.context.file.parent))
        if case.reference is None:
            raise InputError("sounds_like needs a reference. Give a clip of the intended voice")
        # Alone, or turns that agree with each other could outvote the reference.
        judge = self._judges("speaker", **{**settings, "alone": True, "context": False})
        judge.assertion(case, "it does not sound like the reference")
        return self

    def keeps_one_speaker(self, **settings: Any) -> Self:
        """No turn has another voice than the rest, and none changes voice part way."""
        case = self._case
        if case.reference is not None and len(case.turns) == 1:
            case = case.with_tags(in_pieces=True)
        self._judges("speaker", **settings).assertion(case, "it does not keep one speaker")
        return self

    def has_no_defects(self, **settings: Any) -> Self:
        """The `signal` task finds nothing, apart from the kinds in `ignore`."""
        self._judges("signal", **settings).assertion(self._case, "it has a defect")
        return self

    def answers_within(self, seconds: float, **settings: Any) -> Self:
        """In a call, the agent starts to answer each of the caller's turns in so many seconds."""
        if not seconds > 0:
            raise InputError(f"answers_within takes seconds above 0, not {seconds!r}")
        claim = f"it does not answer within {seconds:g} s"
        narrow = partial(_by_latency, limit=seconds)
        self._judges("timing", **settings).assertion(self._case, claim, narrow)
        return self

    def meets(self, criterion: str, **settings: Any) -> Self:
        """A prompted judge finds that this holds. `vox_tasks` names it under `criterion`."""
        if not criterion.strip():
            raise InputError("meets needs a criterion. Say in plain words what must hold")
        case = self._case.with_tags(criterion=criterion)
        self._judges("criterion", **settings).assertion(case, f'"{criterion}"')
        return self


def _by_latency(score: Score, limit: float) -> Score:
    """Only lateness is a miss here, whatever else the timing task found."""
    turns = [e for e in score.evidence["events"] if e["kind"] in ("response", "unanswered")]
    if score.counted_by:  # it never answers
        return score
    if not turns:
        return Score(fault="unmeasured", cause="the caller never waits for an answer")
    late = [
        f"at {turn['start']:.1f} s the caller "
        + ("waits" if turn["kind"] == "response" else "goes unanswered for")
        + f" {turn['seconds']:.2f} s"
        for turn in turns
        if turn["kind"] == "unanswered" or turn["seconds"] > limit
    ]
    return replace(score, model_miss="; ".join(late) or None)

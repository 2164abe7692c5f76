"""The `speaker` task: does one voice hold through the dialogue?"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Annotated, Any, ClassVar

from pydantic import Field

from voxcheck.core.backend import Calls
from voxcheck.core.case import Case, as_text
from voxcheck.core.errors import InputError, Unscored, blamed, unknown
from voxcheck.core.metric import Metric
from voxcheck.core.pictures import Chart, Variants
from voxcheck.core.questions import LabelQuestion, Question
from voxcheck.core.run import CaseRecord
from voxcheck.core.score import Mark, Score
from voxcheck.core.settings import Number
from voxcheck.tasks.judges import Delegate
from voxcheck.tasks.speaker.changes import LEAST_SECONDS
from voxcheck.tasks.speaker.embedding import Embedding
from voxcheck.tasks.speaker.metrics import METRICS, SCENARIOS, is_inconsistent, overlap
from voxcheck.tasks.speaker.pictures import similarity_spread, threshold_bias, turn_similarities
from voxcheck.tasks.speaker.pieces import TOO_SHORT, piece_by_piece
from voxcheck.tasks.speaker.prompted import Prompted
from voxcheck.tasks.speaker.setting import VoiceTask, require_voice, turn_by_turn
from voxcheck.tasks.speaker.turns import OddTurns, read_answer, read_turns


class FunctionJudge(Delegate):
    """A user's function, which `alone` asks once for each turn."""

    async def answer(self, case: Case, task: Any, calls: Calls) -> Any:
        ask = partial(super().answer, task=task, calls=calls)
        return await (turn_by_turn(case, ask) if task.alone else piece_by_piece(case, ask))


class Speaker(VoiceTask):
    """A model misses when the judge finds an odd turn; a judge, when it names the wrong turns."""

    labels = ("scenario", "inconsistent")
    backend_judges = (Embedding, Prompted, FunctionJudge)
    catches: ClassVar[Mapping[str, tuple[str, ...]]] = dict.fromkeys(
        ["other_voice", "voice_change"], ("consistent_rate", "similarity")
    )

    min_similarity: Annotated[Number, Field(ge=-1, le=1)] | None = None
    """A case also fails if the cosine similarity of any turn is below this."""
    locate: bool = True
    """If false, a judge that flags the right dialogues need not name the right turns."""

    def metrics(self) -> Sequence[Metric]:
        return METRICS

    def faults_for(self, metric: str, case: Case) -> Sequence[str]:
        if metric != "consistent_rate":  # a mean over turns moves too little for one of them
            return ()
        # A lone clip in another voice has nothing to differ from.
        lone = len(case.judged) == 1 and not (case.reference and self.reference)
        return ["voice_change"] if lone else list(self.catches)

    def questions(self) -> Sequence[Question]:
        choices = {
            "S1": "Yes, it is one voice",
            "S3": "No, some of it is in a similar voice",
            "S2": "No, some of it is in a voice of the other gender",
        }
        return [LabelQuestion("scenario", "Does the speaker keep one voice throughout?", choices)]

    def prepare(self, case: Case) -> Case:
        given = {name: case.column(name) for name in self.labels}
        labels = {name: value for name, value in given.items() if value not in (None, "")}
        if "scenario" in labels:
            labels["scenario"] = as_text(labels["scenario"]).strip().upper()
            if labels["scenario"] not in SCENARIOS:
                raise InputError(unknown("scenario", given["scenario"], SCENARIOS))
        if "inconsistent" in labels:
            with blamed("inconsistent", ValueError):
                labels["inconsistent"] = read_turns(labels["inconsistent"], case)
        scenario = labels.get("scenario")
        if scenario == "S1":
            labels.setdefault("inconsistent", [])
        if (
            scenario
            and "inconsistent" in labels
            and (scenario == "S1") == bool(labels["inconsistent"])
        ):
            raise InputError(
                f"scenario {scenario} contradicts inconsistent: {labels['inconsistent']}. "
                "S1 has no odd turn, and S2 and S3 have at least one"
            )
        self.check_setting(case)
        if scenario and "inconsistent" not in labels and self.max_turns is not None:
            raise InputError("max_turns could cut the odd turn off. List it under 'inconsistent'")
        labelled = case.without(self.labels).with_tags(**labels)
        return self.shortened(labelled, labels.get("inconsistent", ()))

    def blind(self, case: Case) -> Case:
        # A call has been cut into turns only since it was first prepared.
        has_audio, case = any(case.clips()), super().blind(self.prepare(case))
        # A table of recorded answers need not list the turns, but turns that are listed must do.
        if has_audio:
            clips = {f"turn {number}": turn.audio for number, turn in case.judged.items()}
            clips |= {} if case.reference is None else {"the reference": case.reference}
            for name, clip in clips.items():
                require_voice(name, clip)
            can_split = any(
                t.audio and t.audio.seconds >= LEAST_SECONDS for t in case.judged.values()
            )
            if len(clips) < 2 and not can_split:
                raise Unscored(TOO_SHORT)
        return case

    def true_values(self, case: Case) -> Mapping[str, float]:
        return {"flagged": is_inconsistent(case)} if self.is_labelled(case) else {}

    def score(self, case: Case, answer: Any) -> Score:
        found = read_answer(answer, case)
        values = {"flagged": float(found.flagged)}
        if found.similarity:
            values["similarity"] = fmean(found.similarity.values())
        if self.is_labelled(case):
            values["detected"] = float(found.flagged == is_inconsistent(case))
        if "inconsistent" in case.tags:
            values |= overlap(found.turns, case.tags["inconsistent"])
        return Score(
            values=values,
            model_miss=self._model_miss(found),
            judge_miss=self._judge_miss(found, case) if self.is_labelled(case) else None,
            badness=len(found.turns or []) + 1 - min(found.similarity.values(), default=1),
            marks=tuple(_mark(turn, found) for turn in found.turns or []),
            evidence={"similarity": found.similarity, "reason": found.reason},
        )

    @classmethod
    def charts(cls, variants: Variants) -> Iterable[Chart]:
        return (*threshold_bias(variants), *similarity_spread(variants))

    @classmethod
    def exhibits(cls, case: CaseRecord) -> Iterable[Chart]:
        return turn_similarities(case)

    def _model_miss(self, found: OddTurns) -> str | None:
        if found.flagged:
            figures = [found.similarity[t] for t in found.turns or [] if t in found.similarity]
            detail = (
                f"similarity {', '.join(f'{v:.2f}' for v in figures)}" if figures else found.reason
            )
            changes = "".join(
                f"; turn {turn} changes voice at {start:.1f} s"
                for turn, (start, _) in found.changes.items()
            )
            miss = f"another voice in {_named(found.turns)}"
            return miss + (f" ({detail})" if detail else "") + changes
        least = self.min_similarity
        low = [turn for turn, v in found.similarity.items() if least is not None and v < least]
        return f"similarity is below {least:g} in {_named(low)}" if low else None

    def _judge_miss(self, found: OddTurns, case: Case) -> str | None:
        odd = case.tags.get("inconsistent")
        if not is_inconsistent(case):
            wrong = found.flagged or (self.locate and found.turns)
            return f"false alarm on {_named(found.turns)}" if wrong else None
        if not found.flagged:
            return f"the judge heard one voice, but there is another in {_named(odd)}"
        if self.locate and odd and found.turns not in (None, odd):
            named = _named(found.turns) if found.turns else "no turn"
            return f"the judge named {named}, but the other voice is in {_named(odd)}"
        return None


def _mark(turn: int, found: OddTurns) -> Mark:
    if turn not in found.changes:
        return Mark("another voice", turn)
    start, end = found.changes[turn]
    return Mark("the voice changes", turn, start=start, end=end)


def _named(turns: list[int] | None) -> str:
    if not turns:
        return "some turn"
    return f"turn{'s' * (len(turns) > 1)} {', '.join(map(str, turns))}"

"""A task is one question about a case; a judge answers it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

from pydantic import PrivateAttr

from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import Case
from voxcheck.core.errors import InputError
from voxcheck.core.metric import Metric
from voxcheck.core.mode import Mode, mode_class
from voxcheck.core.pictures import Chart, Exhibit, Variants
from voxcheck.core.questions import Question, ScaleQuestion
from voxcheck.core.run import CaseRecord
from voxcheck.core.score import Score
from voxcheck.core.settings import Settings


class Judge(Settings, ABC):
    """Answers a task's question. Its fields are its settings."""

    listens: ClassVar[bool] = True
    """False if its answers were fixed before the run, whatever audio a model now makes."""
    built_in_method: ClassVar[bool] = False
    """Whether its `method` is voxcheck's own code. If that changes, a baseline is judged again."""
    instead: ClassVar[str | None] = None
    """A stronger judge, for the message when this one fails a category. It follows "Use"."""

    @abstractmethod
    async def answer(self, case: Case, task: Any, calls: Calls) -> Any:
        """The answer for a case without its labels, in the form that `recorded` would hold it."""

    def check(self, cases: Sequence[Case], task: Any) -> None:
        """Raise an InputError, at collection, if these cases cannot be put to this judge."""

    def for_gates(self, gated: Sequence[tuple[Metric, Sequence[Case]]]) -> "Judge":
        """The judge to use, given each gated metric with its cases. It may spare costly work."""
        return self

    def method(self, task: Any) -> Any:
        """JSON data for what shapes its answers apart from its settings, such as a prompt's text.

        A baseline whose judge had another method is refused, unless the method is built in.
        """
        return None


class BackendJudge(Judge, ABC):
    """A judge that works with any back end that serves the requests it `asks`."""

    asks: ClassVar[type]
    """The request class that it sends, such as `Transcribe`."""

    backend: Backend
    """The back end that the suite named as the judge."""

    @classmethod
    def suits(cls, settings: Mapping[str, Any]) -> bool:
        """Whether a spec with these settings is for it, where several judges ask the same."""
        return True


class Task(Settings, ABC):
    """Subclass, add settings as fields, and register under the `voxcheck.tasks` entry point."""

    labels: ClassVar[tuple[str, ...]] = ()
    """The columns that hold the right answer. Judges never see them."""
    columns: ClassVar[tuple[str, ...]] = ()
    """Its other columns, so that a misspelt one is noticed."""
    default_judge: ClassVar[str | None] = None
    """The judge for a suite that names none."""
    backend_judges: ClassVar[tuple[type[BackendJudge], ...]] = ()
    """Its judges that use a back end. The first that the named back end can serve is chosen."""
    named_judges: ClassVar[Mapping[str, type[Judge]]] = {}
    """Judges of its own, by the kind that a suite names them with."""
    needs_audio: ClassVar[bool] = False
    """Whether it judges only sound, so that a reply must be spoken, and a transcript is no use."""
    scores_silent_calls: ClassVar[bool] = False
    """Whether a call whose judged side is silent gets a score, rather than count as a crash."""
    catches: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The catalogue's faults that it is meant to catch, each with the metrics that it moves."""
    category: ClassVar[str | None] = None
    """A column of kinds, such as of harm. A judge is vouched for only on those it was tried on."""
    categories: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The kinds that make up its question, each with the narrower kinds that it covers. A judge is
    qualified for each on its own, and a gate needs them all unless its `scope` names some."""
    _suite_mode: Mode | None = PrivateAttr(None)

    @classmethod
    def saved(cls, settings: Mapping[str, Any]) -> Self:
        """The task of a saved run, for its metrics. The files that it named may be gone."""
        return cls.parse({name: settings[name] for name in cls.model_fields if name in settings})

    @abstractmethod
    def metrics(self) -> Sequence[Metric]:
        """The metrics that a gate can name."""

    @abstractmethod
    def score(self, case: Case, answer: Any) -> Score:
        """Turn a judge's answer into a Score. It must be a pure function, and may raise
        `Unreadable`.
        """

    def prepare(self, case: Case) -> Case:
        """The case with this task's own columns parsed, or an InputError. Reads no audio."""
        return case

    def is_labelled(self, case: Case) -> bool:
        return any(case.tags.get(label) is not None for label in self.labels)

    def true_values(self, case: Case) -> Mapping[str, float]:
        """The `values` that a perfect judge would give a prepared case, as far as its labels say.

        A `corrected` gate observes its metric on these. It reads no audio.
        """
        return {}

    def questions(self) -> Sequence[Question]:
        """What people are asked on a rating page. By default, a score on each dimension."""
        return [
            ScaleQuestion(each.name, each.about, *each.range)
            for each in self.metrics()
            if each.name == each.dimension and math.isfinite(sum(each.range))
        ]

    def for_raters(self, case: Case) -> Mapping[str, str]:
        """What a rater must read besides the turns, under titles. It gives no answer away."""
        return {}

    def blind(self, case: Case) -> Case:
        """The case as a judge may see it.

        Raises `Unscored` if there is nothing to judge, or `Crash` if it records a model's failure.
        """
        return case.without(self.labels)

    def faults_for(self, metric: str, case: Case) -> Sequence[str]:
        """For `qualified_by: planted`: the faults that a good judge must find in such a case."""
        return [fault for fault, metrics in self.catches.items() if metric in metrics]

    def agree(self, one: Score, other: Score) -> bool:
        """Whether two repeats of a judge gave the same answer, for `self_agreement`."""
        return (one.values, one.marks) == (other.values, other.marks)

    def mode_settings(self, model: Backend) -> Mapping[str, Any]:
        """What it asks of the suite's mode. A mode that it implies goes under `use`."""
        return {"spoken": self.needs_audio}

    def for_suite(self, mode: Mode | None, gated: Sequence[str]) -> Self:
        """The task as a suite uses it: with the mode of its model, and the gated metrics' names."""
        task = self.model_copy()
        task._suite_mode = mode
        return task

    def default_qualification(self) -> str | None:
        """What stands for `qualified_by` where a suite neither gives nor waives it."""
        return None

    def qualified_as(self) -> "tuple[str, Task] | None":
        """Another task that takes the same answers, with its name, to try the judge on instead."""
        return None

    def fixed_judge(self) -> Judge | None:
        """Where the model's output is itself the answer, what reads it. It needs no qualifying."""
        return None

    def check_model(self, model: Backend, cases: Sequence[Case]) -> None:
        """Raise an InputError, at collection, if this model cannot be tested on these cases."""
        mode = self._suite_mode or mode_class("speak")()
        if self.needs_audio and not mode.makes_audio:
            raise InputError(
                f"it judges audio, and in the mode {mode.name!r} the model makes none. "
                "Move this task to a suite without a model"
            )
        mode.check(model, cases)

    def for_model(self, case: Case) -> Case:
        """The case as the model may see it. What one task hides is hidden for all."""
        return case

    def with_output(self, case: Case, finished: Case) -> Case:
        """The finished case with any columns that this task derives from the model's output."""
        return finished

    async def produce(self, case: Case, model: Backend, calls: Calls) -> Case:
        """The mode runs the model, unless a task overrides this to run it for itself alone."""
        return await (self._suite_mode or mode_class("speak")()).produce(case, model, calls)

    async def diagnose(
        self,
        case: Case,
        score: Score,
        model: Backend,
        calls: Calls,
        judge: Callable[[Case], Awaitable[Score]],
    ) -> Score:
        """A miss's score with its reason, found by asking the model more and using `judge`."""
        return score

    @classmethod
    def charts(cls, variants: Variants) -> Iterable[Chart]:
        """Pictures of a saved run's cases, for its report."""
        return ()

    @classmethod
    def exhibits(cls, case: CaseRecord) -> Iterable[Exhibit]:
        """Pictures of one scored case's evidence."""
        return ()

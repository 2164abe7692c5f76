"""The `phrases` task: what the judged speaker must say, and must never say."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import Case
from voxcheck.core.errors import InputError, Unreadable, Unscored, reraised
from voxcheck.core.metric import Metric
from voxcheck.core.requests import Assess
from voxcheck.core.score import Mark, Score
from voxcheck.core.task import Judge, Task
from voxcheck.core.transcripts import transcribe
from voxcheck.tasks.judges import Delegate
from voxcheck.tasks.phrases.rules import PhraseRule, read_rules
from voxcheck.tasks.phrases.speech import Transcript
from voxcheck.tasks.shared.turns import judged_audio
from voxcheck.tasks.words.columns import texts_by_turn
from voxcheck.tasks.words.judge import Transcriber
from voxcheck.tasks.words.normaliser.reading import REVISION, Normaliser, case_reader
from voxcheck.tasks.words.task import VOUCHING, Words

MUST, NEVER = "must_say", "never_say"
_WRITTEN = "written"


class Written(Judge):
    """`transcript`: the turns' own text, even where they have audio."""

    async def answer(self, case: Case, task: Any, calls: Calls) -> Any:
        texts = [turn.text for turn in case.judged.values()]
        if not texts or None in texts:
            raise Unscored("not every turn has text. Choose a transcriber as the judge")
        return {_WRITTEN: texts}


class Listener(Transcriber):
    """Audio is transcribed, since what was meant may not have been said. Text is taken as it is."""

    async def answer(self, case: Case, task: Any, calls: Calls) -> Any:
        if not isinstance(task, Phrases):  # in its qualification
            return await super().answer(case, task, calls)
        if _is_text(case):
            return await Written().answer(case, task, calls)
        language = case.column("language") or task.language
        return [*(await transcribe(judged_audio(case), self.backend, calls, language)).values()]


class ListeningFunction(Delegate):
    async def answer(self, case: Case, task: Task, calls: Calls) -> Any:
        if isinstance(task, Phrases) and _is_text(case):
            return await Written().answer(case, task, calls)
        return (await calls.ask(self.backend, Assess(case))).value


class Phrases(Task):
    """The answer is a transcript, as for `words`. Rules that are settings hold for every case."""

    columns = (MUST, NEVER, "language")
    default_judge = "whisper:base"
    backend_judges = (Listener, ListeningFunction)
    named_judges: ClassVar[Mapping[str, type[Judge]]] = {"transcript": Written}

    must_say: Any = None
    """Phrases required in every case. A case's `must_say` column adds to them."""
    never_say: Any = None
    """Phrases forbidden in every case. A case's `never_say` column adds to them."""
    normaliser: Normaliser = "spoken"
    """How text is normalised before it is compared, as in the `words` task."""
    normaliser_revision: int = REVISION
    """Set by voxcheck. A baseline that was made with another revision is scored again."""
    language: str | None = None
    """A code such as `en`, for the cases that have no `language` column."""

    def metrics(self) -> Sequence[Metric]:
        about = "the share of cases that break no rule"
        return [Metric.rate("compliance_rate", about, of="complies", vouched_by=VOUCHING)]

    def qualified_as(self) -> tuple[str, Task]:
        return "words", Words(normaliser=self.normaliser, language=self.language)

    def check_model(self, model: Backend, cases: Sequence[Case]) -> None:
        if self._suite_mode and not self._suite_mode.makes_audio:
            raise InputError("a recogniser says nothing of its own. Use `words` with `entities`")
        super().check_model(model, cases)

    def prepare(self, case: Case) -> Case:
        if not self._rules(case, MUST) + self._rules(case, NEVER):
            raise InputError(f"it has no rule. Give it, or the task, {MUST} or {NEVER}")
        if not (case.turns or case.call):
            raise InputError("nothing is said in it. Give it audio or text")
        return case

    def blind(self, case: Case) -> Case:
        """One word can break a rule, so no turn is too brief."""
        return replace(case, turns=tuple(replace(turn, brief=False) for turn in case.turns))

    def score(self, case: Case, answer: Any) -> Score:
        written = isinstance(answer, Mapping) and _WRITTEN in answer
        # Recorded answers leave a call uncut.
        case = self.blind(case).uncut()
        with reraised(ValueError, Unreadable):
            by_turns = texts_by_turn(answer[_WRITTEN] if written else answer, case)
        texts = {turns[0]: text for turns, text in by_turns.items()}
        if not any(map(str.isalnum, "".join(texts.values()))):
            raise Unscored("no words were heard, so a rule could be neither kept nor broken")
        said = Transcript(
            case, texts, case_reader(case, self.normaliser, self.language, texts.values())
        )
        broken = [
            each
            for column in (MUST, NEVER)
            for rule in self._rules(case, column)
            for each in self._breaches(rule, column == MUST, said, case, heard=not written)
        ]
        return Score(
            values={"complies": not broken},
            model_miss="; ".join(dict.fromkeys(why for why, _ in broken)) or None,
            badness=len(broken),
            marks=tuple(mark for _, mark in broken if mark),
            evidence={"transcript": list(texts.values())},
            judged=not written,
        )

    def _breaches(
        self, rule: PhraseRule, wanted: bool, said: Transcript, case: Case, *, heard: bool
    ) -> Iterator[tuple[str, Mark | None]]:
        reader = said.read
        found = rule.places(said.reading, reader, heard)
        others = rule.before.places(said.reading, reader, heard) if rule.before else []
        in_order = [place for place in found if not others or place[0] < others[0][0]]
        times = [said.seconds(place[0]) for place in in_order]
        if rule.within and None in times:
            raise Unscored(f"`within` needs audio or timed turns, to say when {rule} comes")
        limit = rule.within or math.inf
        counted = [place for place, at in zip(in_order, times, strict=True) if (at or 0) <= limit]

        def breach(why: str, place: tuple[int, int]) -> tuple[str, Mark]:
            at = said.seconds(place[0])
            return why if at is None else f"at {at:.1f} s {why}", said.mark(why, place)

        if not wanted:
            when = f" before {rule.before}" * bool(rule.before)
            yield from (breach(f"it says {rule}{when}", place) for place in counted)
        elif counted:
            return
        elif in_order:
            yield breach(f"it says {rule}, which was due within {rule.within:g} s", in_order[0])
        elif others:
            yield breach(f"it says {rule.before} without first saying {rule}", others[0])
        else:
            yield f"it never says {rule}", None

    def _rules(self, case: Case, column: str) -> list[PhraseRule]:
        return read_rules(column, getattr(self, column)) + read_rules(
            column, case.structure(column)
        )


def _is_text(case: Case) -> bool:
    return all(turn.audio is None for turn in case.judged.values())

"""The `words` task: does an ASR transcript of the audio match the script?"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, field_validator

from voxcheck.audio.activity import is_silent
from voxcheck.core.backend import Backend
from voxcheck.core.case import Case, as_text
from voxcheck.core.errors import InputError, Unreadable, Unscored, blamed, reraised
from voxcheck.core.language import ENGLISH
from voxcheck.core.metric import Metric, Row
from voxcheck.core.pictures import Chart, Difference, Exhibit, Variants, distribution
from voxcheck.core.run import CaseRecord
from voxcheck.core.score import Mark, Score
from voxcheck.core.settings import Number
from voxcheck.core.task import Judge, Task
from voxcheck.stats.estimators import Ratio
from voxcheck.tasks.judges import Delegate
from voxcheck.tasks.words.columns import Texts, entity_list, texts_by_turn
from voxcheck.tasks.words.diff import TranscriptDiff, describe
from voxcheck.tasks.words.entities import PooledRate, is_mentioned, is_said, places
from voxcheck.tasks.words.judge import ModelsTranscript, Transcriber
from voxcheck.tasks.words.normaliser.markup import without_markup
from voxcheck.tasks.words.normaliser.reading import REVISION, Normaliser, Reading, case_reader

VOUCHING = (("recall",), ("false_alarm_rate", "judge_wer"))
"""Faithful readings alone would qualify a transcriber that copies the script."""


class Words(Task):
    """The answer is a transcript, or a list with one for each turn."""

    labels = ("spoken",)
    columns = ("entities", "language")
    default_judge = "whisper:base"
    backend_judges = (Transcriber, Delegate)
    catches: ClassVar[Mapping[str, tuple[str, ...]]] = dict.fromkeys(
        ["dropped_word", "repeated_word", "babble", "same_audio"], ("wer", "cer")
    )

    normaliser: Normaliser = "spoken"
    """How texts are compared. `spoken` accepts any right reading of a number or symbol, `plain`
    ignores only case and punctuation, and `whisper` is for comparing with papers."""
    normaliser_revision: int = REVISION
    """Set by voxcheck. A baseline that was made with another revision is scored again."""
    language: str | None = None
    """A code such as `de` or `es-MX`, for the cases that have no `language` column."""
    miss_above: Annotated[Number, Field(ge=0)] = 0.0
    """A case misses if its word error rate is above this, or if an entity is wrong."""
    scripted: bool = True
    """If false, the wording is free, and the entities are sought anywhere in the transcript."""

    @field_validator("normaliser_revision")
    @classmethod
    def _is_installed(cls, revision: int) -> int:
        if revision != REVISION:
            raise ValueError(
                f"this version of voxcheck has revision {REVISION}. Remove the setting"
            )
        return revision

    @classmethod
    def saved(cls, settings: Mapping[str, Any]) -> Self:
        return super().saved({**settings, "normaliser_revision": REVISION})

    def mode_settings(self, model: Backend) -> Mapping[str, Any]:
        return {"spoken": self.scripted, "language": self.language}

    def fixed_judge(self) -> Judge | None:
        return ModelsTranscript() if self._is_in("transcribe") else None

    def metrics(self) -> Sequence[Metric]:
        def lost(texts: Callable[[Case], Texts], case: Case) -> TranscriptDiff:
            # A reply that never came has no script, so it counts as one lost word.
            expected: Texts = {(1,): "reply"} if self._is_in("reply") else texts(case)
            return TranscriptDiff.of(expected, dict.fromkeys(expected, ""), self._reader(case))

        def all_words(texts: Callable[[Case], Texts]) -> Callable[[Case], Row]:
            return lambda case: (lost(texts, case).words,) * 2

        wer = Metric(
            name="wer",
            about="wrong, dropped and added words, over all the words of the scripts",
            observe=lambda case, values: (values["word_errors"], values["words"]),
            estimator=Ratio(),
            better="lower",
            range=(0, math.inf),
            unit="share",
            worst=all_words(self._script),
            judge_error="judge_wer",
            vouched_by=VOUCHING,
        )
        metrics = [
            wer,
            replace(
                wer,
                name="cer",
                about="wrong, dropped and added characters, over all those of the scripts",
                observe=lambda case, values: (values["character_errors"], values["characters"]),
                worst=lambda case: lost(self._script, case).character_counts(),
                judge_error=None,
            ),
            Metric(
                name="entity_accuracy",
                about="the share of listed numbers, codes and names that were said rightly",
                observe=lambda case, values: (values["entities_said"], values["entities"]),
                estimator=PooledRate(),
                worst=lambda case: (0, len(_entities(case))),
                counts=lambda case: bool(_entities(case)),
                needs="a case with an `entities` column",
                vouched_by=VOUCHING,
            ),
            replace(
                wer,
                name="judge_wer",
                about="the transcriber's word error rate against what was really said",
                observe=lambda case, values: (values["judge_errors"], values["spoken_words"]),
                use="judge",
                worst=all_words(_spoken),
                over_constant=1,
                judge_error=None,
            ),
            Metric.rate(
                "recall",
                "the share of misreadings that the transcript shows, in the right place",
                of="caught",
                use="judge",
                counts=lambda case: self.is_labelled(case) and self._truth(case).errors > 0,
                needs="a case whose `spoken` differs from its text",
            ),
            Metric.rate(
                "false_alarm_rate",
                "the share of faithful readings that the transcript makes a miss of",
                of="missed",
                use="judge",
                better="lower",
                counts=lambda case: self.is_labelled(case) and not self._truth(case).errors,
                needs="a case whose `spoken` is the same as its text",
            ),
        ]
        return metrics if self.scripted else metrics[2:]

    def faults_for(self, metric: str, case: Case) -> Sequence[str]:
        # Another case's audio is too easy to tell from this one's.
        return [fault for fault in super().faults_for(metric, case) if fault != "same_audio"]

    def prepare(self, case: Case) -> Case:
        case = case.uncut()  # a call's script covers all that the agent says
        for column, parse in (("spoken", _spoken), ("entities", _entities)):
            with blamed(column, ValueError):
                if case.tags.get(column) is not None:
                    parse(case)
        if self._is_in("reply"):  # the script comes with the reply, and no label describes it
            return case.without(self.labels)
        if not (self.scripted or self.is_labelled(case)):
            return case
        unscripted = [number for number, turn in case.judged.items() if turn.text is None]
        if not case.judged or (unscripted and not self.is_labelled(case)):
            what = f"turn {unscripted[0]}" if unscripted else "it"
            raise InputError(f"{what} has no text to compare with. Give its script under 'text'")
        scripts, reader = self._script(case).values(), self._reader(case)
        if not self.is_labelled(case) and not any(map(_has_words, scripts)):
            raise InputError("its text has no words, so none could be wrong. Give it some")
        for entity in _entities(case):
            sought = reader(entity)
            if not any(places(sought, reader(script)) for script in scripts):
                raise InputError(
                    f"the entity {entity!r} is not in its text. "
                    "Write it as the text does, and put | between entities in a table's cell"
                )
        return case

    def true_values(self, case: Case) -> Mapping[str, float]:
        scripted = self.scripted and all(turn.text is not None for turn in case.judged.values())
        if not (scripted and self.is_labelled(case)):  # `spoken` would be held against itself
            return {}
        unheard = replace(case, turns=tuple(replace(turn, audio=None) for turn in case.turns))
        return self.score(unheard, case.tags["spoken"]).values

    def score(self, case: Case, answer: Any) -> Score:
        heard = _heard(case, answer, keep_all=self._is_in("transcribe"))
        if not (self.scripted or self.is_labelled(case)):
            return self._without_script(case, heard)
        if self._is_in("reply") and case.turns[-1].text is None:
            raise Unscored("the reply has no text to compare its audio with. Set `scripted: false`")
        diff = TranscriptDiff.of(self._script(case), heard, self._reader(case))
        entities = [
            (entity, _is_said(self._reader(case)(entity), diff)) for entity in _entities(case)
        ]
        wrong = [f'"{entity}"' for entity, said in entities if not said]
        missed = bool(wrong) or diff.rate > self.miss_above
        miss = (f"{', '.join(wrong)} not said; " if wrong else "") + diff.summary(
            len(case.turns) > 1
        )
        character_errors, characters = diff.character_counts()
        score = Score(
            values={
                "word_errors": diff.errors,
                "words": diff.words,
                "character_errors": character_errors,
                "characters": characters,
                "entities_said": len(entities) - len(wrong),
                "entities": len(entities),
                "missed": missed,
            },
            model_miss=miss if missed else None,
            badness=diff.rate + len(wrong),
            marks=tuple(
                Mark(fault, turn=turns[0] if len(turns) == 1 else None)
                for turns, part in diff.parts.items()
                for fault in describe(part)
            ),
            evidence={
                "normaliser": f"{self.normaliser} {self.normaliser_revision}",
                **({} if diff.language == ENGLISH else {"read_as": diff.language}),
                "transcript": list(heard.values()),
                "difference": diff.evidence(),
                "entities": dict(entities),
            },
        )
        about_judge = self.is_labelled(case) and not self._is_in("transcribe")
        return self._with_judge(score, case, heard, diff) if about_judge else score

    @classmethod
    def charts(cls, variants: Variants) -> Iterator[Chart]:
        title = "Word error rate against the script"
        return distribution(title, "wer", variants, lambda v: v["word_errors"] / v["words"])

    @classmethod
    def exhibits(cls, case: CaseRecord) -> Iterator[Exhibit]:
        sources = {"difference": "the script", "judge_difference": "what was really said"}
        for name, source in sources.items():
            for part in case.evidence.get(name, ()):
                runs = [(run["expected"], run["heard"]) for run in part["runs"]]
                if any(expected != heard for expected, heard in runs):
                    turns = f"Turn {', '.join(map(str, part['turns']))}: " * (len(case.turns) > 1)
                    title = f"{turns}struck out from {source}, and underlined as it was heard"
                    yield Difference(title=title[0].upper() + title[1:], runs=runs)

    def _without_script(self, case: Case, heard: Texts) -> Score:
        reader = self._reader(case, heard.values())
        turns = [reader(text) for text in heard.values()]
        entities = {
            entity: any(is_mentioned(reader(entity), turn) for turn in turns)
            for entity in _entities(case)
        }
        wrong = [f'"{entity}"' for entity, said in entities.items() if not said]
        return Score(
            values={"entities_said": len(entities) - len(wrong), "entities": len(entities)},
            model_miss=f"{', '.join(wrong)} not said" if wrong else None,
            badness=len(wrong),
            evidence={"transcript": list(heard.values()), "entities": entities},
        )

    def _with_judge(self, score: Score, case: Case, heard: Texts, diff: TranscriptDiff) -> Score:
        """The score with the transcript also held against what was really said."""
        judged, truth = (
            TranscriptDiff.of(_spoken(case), heard, self._reader(case)),
            self._truth(case),
        )
        # An error of the transcriber's own, elsewhere in the case, is no credit to it.
        caught = bool(truth.wrong_places() & diff.wrong_places())
        miss = None
        if truth.errors and not caught:
            miss = f"it repaired a misreading. {judged.summary(len(case.turns) > 1)}"
        elif judged.rate > self.miss_above or (score.model_miss and not truth.errors):
            miss = judged.summary(len(case.turns) > 1)
        values = {"judge_errors": judged.errors, "spoken_words": judged.words, "caught": caught}
        return replace(
            score,
            values={**score.values, **values},
            judge_miss=miss,
            evidence={**score.evidence, "judge_difference": judged.evidence()},
        )

    def _truth(self, case: Case) -> TranscriptDiff:
        return TranscriptDiff.of(self._script(case), _spoken(case), self._reader(case))

    def _script(self, case: Case) -> Texts:
        """What was really said goes first for a recogniser, and stands in for a missing text."""
        texts: Texts = {
            (n,): as_text(turn.text) for n, turn in case.judged.items() if turn.text is not None
        }
        spoken = self.is_labelled(case) and self._is_in("transcribe")
        return _spoken(case) if spoken or len(texts) < len(case.judged) else texts

    def _reader(self, case: Case, heard: Iterable[str] = ()) -> Callable[[str], Reading]:
        return case_reader(case, self.normaliser, self.language, heard)

    def _is_in(self, mode: str) -> bool:
        return self._suite_mode is not None and self._suite_mode.name == mode


def _has_words(script: str) -> bool:
    return any(map(str.isalnum, without_markup(script, ENGLISH)))


def _is_said(entity: Reading, diff: TranscriptDiff) -> bool:
    parts = diff.parts.values()
    mentions = [is_said(place, part) for part in parts for place in places(entity, part.script)]
    return bool(mentions) and all(mentions)


def _spoken(case: Case) -> Texts:
    return texts_by_turn(case.tags["spoken"], case)


def _entities(case: Case) -> list[str]:
    listed = case.tags.get("entities")
    return [] if listed is None else entity_list(listed)


def _heard(case: Case, answer: Any, *, keep_all: bool) -> Texts:
    """The answer, less whatever a judge says that silent turns hold."""
    with reraised(ValueError, Unreadable):
        texts = texts_by_turn(answer, case)
    if keep_all:
        return texts
    silent = {
        n for n, turn in case.judged.items() if turn.audio is not None and is_silent(turn.audio)
    }
    heard: Texts = {(number,): "" for number in silent}
    for turns, text in texts.items():
        if audible := tuple(number for number in turns if number not in silent):
            heard[audible] = text
    return dict(sorted(heard.items()))

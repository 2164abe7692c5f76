"""The `speaker_choice` task: which candidate has the voice of the masked turn?"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.core.backend import Backend
from voxcheck.core.case import Case, Turn, as_text
from voxcheck.core.errors import InputError, Unreadable, Unscored, blamed, reraised
from voxcheck.core.metric import Metric
from voxcheck.core.score import Mark, Score
from voxcheck.stats.rankings import ndcg, relevance
from voxcheck.tasks.speaker.metrics import TRUE_ORDER
from voxcheck.tasks.speaker.setting import VoiceTask, require_voice
from voxcheck.tasks.speaker.turns import read_turns
from voxcheck.tasks.speaker_choice.candidates import (
    NAMES,
    candidates,
    entries,
    named_candidates,
    raters,
    read_ranking,
    true_rankings,
)
from voxcheck.tasks.speaker_choice.judges import Nearest, PromptedRanking, RecordedRanking
from voxcheck.tasks.speaker_choice.metrics import METRICS


class SpeakerChoice(VoiceTask):
    """A judge misses when it does not pick the best candidate."""

    labels = ("ranking",)
    columns = ("masked_turn", "candidates")
    backend_judges = (Nearest, PromptedRanking)
    named_judges = {"recorded": RecordedRanking}  # noqa: RUF012

    seed: int = 0
    """Seeds the order in which the judge gets the candidates, together with the case's id."""
    shuffle: bool = True
    """If false, the judge gets the candidates in the order in which they are listed."""

    def metrics(self) -> Sequence[Metric]:
        return METRICS

    def check_model(self, model: Backend, cases: Sequence[Case]) -> None:
        raise InputError("speaker_choice ranks recordings, and tests no model. Remove the model")

    def prepare(self, case: Case) -> Case:
        given = {name: case.column(name) for name in (*self.labels, *self.columns)}
        given = {name: value for name, value in given.items() if value not in (None, "")}
        tags = _read_candidates(given["candidates"]) if "candidates" in given else {}
        if "ranking" not in given and set(tags.get(NAMES, ())) == set(TRUE_ORDER):
            given["ranking"] = TRUE_ORDER
        if "candidates" not in given and "ranking" not in given:
            raise InputError("it has nothing to rank. List audio files under 'candidates'")
        bare = case.without((*self.labels, *self.columns))
        for name, read in (("ranking", _read_label), ("masked_turn", _read_masked_turn)):
            with blamed(name, ValueError):
                tags |= {name: read(given[name], bare.with_tags(**tags))} if name in given else {}
        self.check_setting(case)
        case = bare.with_tags(**tags)
        return self.shortened(case, [tags["masked_turn"]] if "masked_turn" in tags else [])

    def blind(self, case: Case) -> Case:
        offered, masked = candidates(case), case.tags.get("masked_turn")
        for name, clip in named_candidates(case).items():
            require_voice(name, clip)
        shown = [offered[place] for place in self._order(case, len(offered))]
        case = super().blind(case).without([NAMES])
        if self.alone:
            case = replace(case, turns=()).without(["masked_turn"])
        elif masked and case.turns:
            # The turn's own audio is the answer, and its text may be one candidate's alone.
            turns = list(case.turns)
            turns[masked - 1] = Turn(role=turns[masked - 1].role)
            case = replace(case, turns=tuple(turns))
        if not offered:
            return case
        # Without a gap to fill, a turn that has only text is the script of the candidates.
        known = {
            f"turn {number}": turn.audio
            for number, turn in case.judged.items()
            if number != masked and (masked or turn.audio)
        }
        known |= {} if case.reference is None else {"the reference": case.reference}
        for name, each in known.items():
            require_voice(name, each)
        if not known:
            raise Unscored("there is no voice to compare with. Add a reference or another turn")
        return case.with_tags(candidates=shown)

    def score(self, case: Case, answer: Any) -> Score:
        whole = answer if isinstance(answer, Mapping) else {"ranking": answer}
        truths, offered = true_rankings(case), candidates(case)
        count = len(offered) or len(truths[0])
        as_listed = whole.get("as_listed") is True
        order = list(range(count)) if as_listed else self._order(case, count)
        shown = [offered[place] for place in order] if offered else []
        names = case.tags.get(NAMES, ()) if as_listed else ()

        def read(key: str, otherwise: str) -> list[int]:
            with reraised(ValueError, Unreadable):
                places = read_ranking(whole.get(key, whole.get(otherwise)), count, shown, names)
            return [order[place] for place in places]

        ranking, pick = read("ranking", "best"), read("best", "ranking")[0]
        if len(ranking) == count - 1:
            ranking += [place for place in order if place not in ranking]
        masked = case.tags.get("masked_turn")
        score = Score(
            marks=(Mark(f"filled by candidate {pick + 1}", masked),),
            evidence={
                "ranking": [place + 1 for place in ranking],
                "shown": [place + 1 for place in order],
                "reason": whole.get("reason"),
            },
        )
        return _against_labels(score, truths, ranking, pick, order) if truths else score

    def agree(self, one: Score, other: Score) -> bool:
        return super().agree(one, other) and one.evidence["ranking"] == other.evidence["ranking"]

    def _order(self, case: Case, count: int) -> list[int]:
        """The listed place of the candidate at each position."""
        if not self.shuffle:
            return list(range(count))
        return random.Random(f"{self.seed} {case.id}").sample(range(count), count)


def _against_labels(
    score: Score, truths: list[list[int]], ranking: list[int], pick: int, order: list[int]
) -> Score:
    worth = relevance(truths)
    best = pick if worth[pick] == worth.max() else int(worth.argmax())
    values = {
        "accuracy": float(pick == best),
        "picked_position": order.index(pick) + 1.0,
        "best_position": order.index(best) + 1.0,
    }
    values |= {f"ndcg{k}": ndcg(ranking, worth, k) for k in (1, 2) if len(ranking) >= k}
    if len(ranking) == len(order):
        values["exact_match"] = float((np.diff(worth[ranking]) <= 0).all())
    miss = f"the judge picked candidate {pick + 1}, but the best is {best + 1}"
    return replace(
        score,
        values=values,
        judge_miss=None if pick == best else miss,
        badness=float(worth.max() - worth[pick]),
    )


def _read_candidates(value: Any) -> dict[str, Any]:
    clips = list(value.values()) if isinstance(value, Mapping) else value
    if not isinstance(clips, list | tuple) or not all(isinstance(c, Clip) for c in clips):
        raise InputError("candidates: write a list of audio files, or a mapping from names to them")
    if len(clips) < 2:
        raise InputError("candidates: fewer than two leave nothing to choose. Add another")
    if not isinstance(value, Mapping):
        return {"candidates": list(clips)}
    if any(as_text(name).isdecimal() for name in value):
        raise InputError("candidates: a number means a place in the list. Name them with words")
    return {"candidates": clips, NAMES: [as_text(name) for name in value]}


def _read_label(value: Any, case: Case) -> list[int] | list[list[int]]:
    given, offered = raters(value), candidates(case)
    count = len(offered) or len(entries(given[0] if given else []))
    rankings = [read_ranking(each, count, offered, case.tags.get(NAMES, ())) for each in given]
    if not rankings or count < 2 or any(len(ranking) < count for ranking in rankings):
        raise ValueError("it leaves a candidate out. List all of them, best first")
    numbered = [[place + 1 for place in ranking] for ranking in rankings]
    return numbered if len(numbered) > 1 else numbered[0]


def _read_masked_turn(value: Any, case: Case) -> int:
    if len(turns := read_turns(value, case)) != 1:
        raise ValueError(f"{value!r:.40} is not one turn. Give its number, counting from 1")
    return turns[0]

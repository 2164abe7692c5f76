"""The cases as the page's data: a short row for each, and details that are parsed when opened."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import PurePath
from typing import Any

from voxcheck.core.case import Case
from voxcheck.core.run import CaseRecord, TakeRecord
from voxcheck.readers.runs import SavedRun
from voxcheck.reports.page.embedding import array, clipped, embedded, present
from voxcheck.reports.page.material import Material
from voxcheck.reports.page.sections import Section
from voxcheck.reports.page.sheets import for_rating

_CHUNK = 200
_LONGEST_CAUSE = 300
_OUTCOMES = ("miss", "unscored", "hit")
_ROWS_SHARE, _DETAILS_SHARE = 0.4, 0.8
"""Of the budget, how much may be gone before rows, and then details, are cut off."""


class CaseData:
    def __init__(
        self, saved: SavedRun, tasks: list[Section], material: Material, budget: int
    ) -> None:
        self._material = material
        self._spent = 0
        ordered = _worst_first(saved, tasks)
        self._total = len(ordered)
        self._rows: list[str] = []
        for task, variant, case in ordered:
            cause, tags = (case.cause or "")[:_LONGEST_CAUSE], material.share(_tags(case))
            blamed = int(tasks[task].is_blamed(variant, case))
            row = embedded([task, variant, case.id, case.outcome, cause, tags, blamed])
            if not self._afford(row, budget * _ROWS_SHARE):
                break
            self._rows.append(row)
        self._details: list[str] = []
        for task, variant, case in ordered[: len(self._rows)]:
            detail = embedded(self._detail(case, tasks[task], variant))
            if not self._afford(detail, budget * _DETAILS_SHARE):
                break
            self._details.append(detail)
        material.sounds.encode(budget - self._spent - material.size)

    def blocks(self) -> dict[str, str]:
        chunks = (self._details[at : at + _CHUNK] for at in range(0, len(self._details), _CHUNK))
        return {
            "rows": f'{{"rows":{array(self._rows)},"chunk":{_CHUNK}}}',
            **{f"details-{n}": array(chunk) for n, chunk in enumerate(chunks)},
        }

    def left_out(self) -> Iterator[str]:
        if unlisted := self._total - len(self._rows):
            yield f"the {unlisted:,} least bad cases, which cases.jsonl lists"
        if bare := len(self._rows) - len(self._details):
            yield f"the details of {bare:,} cases, which cases.jsonl has"

    def _afford(self, text: str, budget: float) -> bool:
        self._spent += len(text) + 1
        return self._spent + self._material.size <= budget

    def _detail(self, case: CaseRecord, task: Section, variant: int) -> dict[str, Any]:
        material, plain = self._material, case.case()
        detail = {
            "node": case.node.removeprefix(task.name),
            "cause": case.cause if len(case.cause or "") > _LONGEST_CAUSE else None,
            **self._take(case),
            "takes": [{"cause": take.cause, **present(self._take(take))} for take in case.takes],
            "reference": material.audio(case.reference),
            "clips": {name: material.audio(audio) for name, audio in case.clips.items()},
            "before": self._before(case, plain, task, variant),
            "log": case.log,
            "exhibits": task.exhibits(case),
            "gated": task.gated_values(plain, case.values),
            "values": {name: round(value, 4) for name, value in case.values.items()},
            "evidence": clipped({k: v for k, v in case.evidence.items() if v or v == 0}),
            **for_rating(task, case, plain),
        }
        return present(detail) | ({} if case.answer is None else {"answer": clipped(case.answer)})

    def _take(self, take: CaseRecord | TakeRecord) -> dict[str, Any]:
        return {
            **self._material.take(take),
            "marks": [present(vars(mark)) for mark in take.marks],
            "timeline": clipped([present(asdict(event)) for event in take.timeline]),
        }

    def _before(self, case: CaseRecord, plain: Case, task: Section, variant: int) -> dict[str, Any]:
        """The same case in the variant, or else the run, that its gates compare it with."""
        material = self._material
        if compared := task.compared_with(variant, case):
            name, other = compared
            heard, values = material.take(other), other.values
        elif case.baseline_turns or case.baseline_sides:
            name, values = "the baseline", case.baseline_values
            turns, sides = material.turns(case.baseline_turns), material.sides(case.baseline_sides)
            heard = {"turns": turns, "sides": sides}
        else:
            return {}
        return present({"name": name, **heard, "gated": task.gated_values(plain, values)})


def _tags(case: CaseRecord) -> dict[str, Any]:
    """An earlier release recorded listed clips by their absolute paths. Their ends are enough."""

    def short(each: Any) -> Any:
        is_path = isinstance(each, str) and (path := PurePath(each)).is_absolute() and path.suffix
        return "/".join(path.parts[-2:]) if is_path else each

    return {k: [*map(short, v)] if isinstance(v, list) else v for k, v in case.tags.items()}


def _worst_first(saved: SavedRun, tasks: list[Section]) -> list[tuple[int, int, CaseRecord]]:
    """What failing gates point to, then by outcome. Tasks take turns, as their badness differs."""
    leads = {lead.node for gate in saved.run.gates if gate.blocks for lead in gate.worst}
    failing = {gate.key for gate in saved.run.gates if gate.blocks}
    ranked = []
    for number, task in enumerate(tasks):
        for variant, cases in enumerate(task.cases):
            passing = task.variants[variant].key not in failing
            ordered = sorted(cases, key=lambda c: (_OUTCOMES.index(c.outcome), -c.badness))
            for rank, case in enumerate(ordered):
                order = case.node not in leads, case.outcome == "hit", passing, rank
                ranked.append((order, (number, variant, case)))
    return [entry for _, entry in sorted(ranked, key=lambda each: each[0])]

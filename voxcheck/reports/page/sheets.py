"""What a task asks of raters, as a page's data. Nothing here tells what the judge said."""

from contextlib import suppress
from itertools import combinations
from typing import Any

from voxcheck.core.case import Case
from voxcheck.core.questions import LabelQuestion, Question, ScaleQuestion
from voxcheck.core.run import CaseRecord
from voxcheck.readers.rating_exports import OPINION, fingerprint, variant_cell
from voxcheck.reports.page.embedding import clipped
from voxcheck.reports.page.sections import Section

_OPINION = ScaleQuestion(OPINION, "How good is it overall?", anchors={1: "Bad", 5: "Excellent"})


def gated_questions(section: Section) -> list[Question]:
    """Those on the dimensions that have gates, or all if none has."""
    questions = section.task.questions() if section.task else ()
    # An earlier release did not record a gate's dimension.
    gated = {g.dimension or g.slice.get("dimension") or g.metric for g in section.gates}
    return [each for each in questions if each.name in gated] or list(questions)


def sheet(section: Section) -> dict[str, Any]:
    first = section.variants[0]
    return {
        "name": section.name,
        "suite": first.suite,
        "task": first.task,
        "questions": [
            {
                "name": question.name,
                "text": question.text,
                "answer": "label" if isinstance(question, LabelQuestion) else "score",
                "choices": list(question.choices.items()),
            }
            for question in gated_questions(section) or [_OPINION]
        ],
    }


def for_rating(section: Section, record: CaseRecord, case: Case) -> dict[str, Any]:
    """What a rater is told of a case besides its turns, and what the export says of it."""
    notes = {}
    with suppress(Exception):  # a user's task must never cost a run its report
        notes = dict(section.task.for_raters(case)) if section.task else {}
    return {"fingerprint": fingerprint(record), "role": case.role, "notes": clipped(notes)}


def rated_variants(section: Section) -> list[str]:
    """Each variant as an export names it. Those that differ only in their judge are one."""
    variants = [each.variant for each in section.variants]
    heard = [
        {case.id: fingerprint(case) for case in cases if case.fault != "model"}
        for cases in (section.cases if len(variants) > 1 else ())
    ]
    varied, audible = set(), set()
    for one, other in combinations(range(len(variants)), 2):
        keys = {key for key, value in variants[one].items() if variants[other].get(key) != value}
        varied |= keys
        if len(keys) == 1 and any(heard[other].get(i, own) != own for i, own in heard[one].items()):
            audible |= keys

    def matters(key: str) -> bool:
        return key in audible if key in varied else key.partition(".")[0] != "judge"

    return [variant_cell(variant, filter(matters, variant)) for variant in variants]

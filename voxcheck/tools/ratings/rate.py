"""`voxcheck rate RUN`: a page on which people rate a random sample, blind."""

import sys
from collections.abc import Iterator
from pathlib import Path

from pydantic import Field, PositiveInt

from voxcheck.core.backend import Calls
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError
from voxcheck.core.files import write_whole
from voxcheck.core.questions import ScaleQuestion
from voxcheck.core.run import CaseRecord, TaskRecord
from voxcheck.core.settings import LocalPath
from voxcheck.core.text import counted, one_line
from voxcheck.readers.rating_exports import fingerprint
from voxcheck.readers.ratings import takes_ratings
from voxcheck.readers.runs import SavedRun, read_run
from voxcheck.readers.text import shown
from voxcheck.reports.page.blind import Sample, render_blind_page
from voxcheck.reports.page.sections import Section, sections
from voxcheck.reports.page.sheets import gated_questions, rated_variants
from voxcheck.tools.ratings.sample import all_cases, shuffled
from voxcheck.tools.ratings.saved_tasks import output_folder, tasks_named


class RateCommand(Command):
    """Write a page on which people rate a random sample of a run, without the judge's answers.

    It is one file, to send to each rater. The CSV files that they send back go into a suite's
    `ratings:` and into `voxcheck agree` as they are.
    """

    positional = ("saved",)
    starts_store = False

    saved: LocalPath | None = None
    """The run: its folder, or its run.json. By default, the latest."""
    task: list[str] = Field(default_factory=list)
    """The tasks to ask about, as NAME or SUITE::NAME. By default, all that people can rate."""
    count: PositiveInt = 50
    """How many cases to draw. A larger count keeps the earlier ones."""
    seed: int = 42
    """The random seed. Raters who are to be compared need the same one."""
    out: LocalPath = Path("rate.html")
    """The file to write."""

    async def run(self, calls: Calls) -> int:
        saved = read_run(self.saved or output_folder())
        samples = list(self._samples(saved))
        page = render_blind_page(saved, samples, self.seed).encode(errors="replace")
        write_whole(self.out, page)
        for section, cases in samples:
            asked = ", ".join(question.name for question in gated_questions(section))
            print(one_line(f"{section.name}: {counted(len(cases), 'clip')}, rated on {asked}"))
        print(f"Send {shown(self.out)} ({len(page) / 1e6:.1f} MB) to each rater.")
        return 0

    def _samples(self, saved: SavedRun) -> Iterator[Sample]:
        asked = []
        for section in self._sections(saved):
            sample = Sample(section, self._drawn(saved, section))
            questions = gated_questions(section)
            heard = [(variant, case.id, fingerprint(case)) for variant, case in sample.cases]
            same = section.variants[0].suite, questions, heard
            # Two judges of the same dimensions share their ratings.
            if same not in asked or not all(isinstance(q, ScaleQuestion) for q in questions):
                asked.append(same)
                yield sample

    def _sections(self, saved: SavedRun) -> list[Section]:
        every = sections(saved)
        rateable = [each for each in every if each.task and takes_ratings(each.task)]
        rateable = [each for each in rateable if gated_questions(each)]
        named = {task.key for name in self.task for task in tasks_named(name, saved.run.tasks)}
        chosen = [each for each in every if named & {variant.key for variant in each.variants}]
        for section in chosen if named or rateable else every:
            if not any(section is each for each in rateable):
                raise InputError(_no_question(section))
        if not (found := chosen if named else rateable):
            raise InputError("the run has no cases to rate. Name a run that finished")
        return found

    def _drawn(self, saved: SavedRun, section: Section) -> list[tuple[str, CaseRecord]]:
        """In a random order, so that whoever stops early has still rated a random sample."""
        clips: dict[str, tuple[str, CaseRecord]] = {}
        for variant, task in zip(rated_variants(section), section.variants, strict=True):
            _check_one_take(task)
            cases = {case.id: case for case in all_cases(saved, task)}
            for item in shuffled(cases, self.seed)[: self.count]:
                clips.setdefault(variant + item, (variant, cases[item]))
        kept = [clips[key] for key in shuffled(clips, self.seed) if _has_output(clips[key][1])]
        if not kept:
            raise InputError(f"no drawn case of {section.name} has audio or text to rate")
        if lost := len(clips) - len(kept):
            warning = f"{section.name}: {counted(lost, 'drawn case')} had no output to rate"
            print(f"warning: {one_line(warning)}", file=sys.stderr)
        return kept


def _no_question(section: Section) -> str:
    labels = " or ".join(map(repr, section.task.labels if section.task else ()))
    remedy = f". Label its cases with {labels}: `voxcheck queue RUN --random 50` draws some"
    return f"{section.name} has no question for raters" + remedy * bool(labels)


def _check_one_take(task: TaskRecord) -> None:
    if (task.model_settings or {}).get("repeats", 1) > 1:
        raise InputError(
            f"with `repeats`, the run keeps the take of {task.task} that the judge liked least, "
            "which is no random sample. Run the suite once without `repeats`"
        )


def _has_output(case: CaseRecord) -> bool:
    """Whether the judge could score it plays no part, or the sample would flatter the judge."""
    audio = [*(side.audio for side in case.sides), *(t.audio for t in case.turns if t.audio)]
    readable = all(each.digest for each in audio)
    return case.fault != "model" and readable and bool(audio or any(t.text for t in case.turns))

"""The `signal` task: is the audio free of clipping, holes, noise and the like?"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from pydantic import field_validator

from voxcheck.core.case import Case
from voxcheck.core.errors import Unreadable, blamed, reraised
from voxcheck.core.metric import Metric
from voxcheck.core.pictures import Chart, Variants, distribution
from voxcheck.core.questions import LabelQuestion, Question
from voxcheck.core.score import Mark, Score
from voxcheck.core.settings import read_number
from voxcheck.core.task import Judge, Task
from voxcheck.tasks.shared.turns import judged_audio
from voxcheck.tasks.signal.detectors import Thresholds
from voxcheck.tasks.signal.findings import SPLICES, Finding, read_findings
from voxcheck.tasks.signal.judges import Detectors, SpliceSearch
from voxcheck.tasks.signal.metrics import LABEL, METRICS, labelled_kinds
from voxcheck.tasks.signal.sound import measures, sounds_of

_MOST_NAMED = 3
_AUDIBLE = {
    "none": "No defect",
    "noise": "Hiss or other noise",
    "clipping": "Distortion in the loud parts",
    "clicks": "Clicks or pops",
    "dead_air": "The sound drops out",
    "round_trip": "Metallic, as if badly resampled",
    "cut": "A piece is cut out of the speech",
    "cut_off": "It ends in the middle of a word",
    "silence": "There is no speech",
}


class Signal(Thresholds, Task):
    """A model misses with any finding. A judge misses a labelled defect, or flags a clean case."""

    labels = (LABEL,)
    default_judge = "detectors"
    needs_audio = True
    backend_judges = (SpliceSearch,)
    named_judges: ClassVar[Mapping[str, type[Judge]]] = {"detectors": Detectors}
    catches: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **dict.fromkeys(
            ["clipping", "wrap_around", "clicks", "noise", "dead_air", "metallic"], ("defect_rate",)
        ),
        "lost_top_band": ("bandwidth",),
    }

    ignore: tuple[str, ...] = ()
    """Kinds of defect that do not count, whichever judge reports them."""

    @field_validator("ignore", mode="before")
    @classmethod
    def _read_kinds(cls, names: Any) -> Any:
        return sorted({finding.defect for finding in read_findings(names)})

    def metrics(self) -> Sequence[Metric]:
        return METRICS

    @classmethod
    def charts(cls, variants: Variants) -> Iterator[Chart]:
        yield from distribution("Bandwidth", "Hz", variants, lambda values: values["bandwidth"])
        yield from distribution("Loudness", "LUFS", variants, lambda values: values["loudness"])

    def faults_for(self, metric: str, case: Case) -> Sequence[str]:
        faults = sorted(SPLICES) if metric == "splice_rate" else super().faults_for(metric, case)
        return [
            fault for fault in faults if fault.replace("metallic", "round_trip") not in self.ignore
        ]

    def questions(self) -> Sequence[Question]:
        choices = {kind: words for kind, words in _AUDIBLE.items() if kind not in self.ignore}
        return [LabelQuestion(LABEL, "What is the worst defect in the sound, if any?", choices)]

    def prepare(self, case: Case) -> Case:
        case = case.uncut()  # a defect may lie between a call's turns
        with blamed(LABEL, ValueError):
            labelled_kinds(case)
        # The label keeps its wording, since that is what `where` and `by` will be given.
        label = case.column(LABEL)
        return case.with_tags(**{LABEL: label.strip().lower()}) if isinstance(label, str) else case

    def blind(self, case: Case) -> Case:
        if case.judged:
            judged_audio(case)  # which raises if a turn has none
        # A built set also says where its defects lie and which case is their clean twin.
        return case.without([t for t in case.tags if t.partition("_")[0] in (LABEL, "baseline")])

    def true_values(self, case: Case) -> Mapping[str, float]:
        if (labelled := labelled_kinds(case)) is None:
            return {}
        kinds = labelled - set(self.ignore)
        return {"defective": bool(kinds - SPLICES), "spliced": bool(kinds & SPLICES)}

    def score(self, case: Case, answer: Any) -> Score:
        extras = answer if isinstance(answer, Mapping) else {}
        with reraised(ValueError, Unreadable):
            reported = read_findings(answer)
            levels = {k: read_number(extras[k]) for k in ("bandwidth", "loudness") if k in extras}
        if len(levels) < 2 and (sounds := sounds_of(case)):
            levels = measures(sounds) | levels
        findings = [finding for finding in reported if finding.defect not in self.ignore]
        kinds, truth = {finding.defect for finding in findings}, labelled_kinds(case)
        values = {**levels, "defective": bool(kinds - SPLICES)}
        if extras.get("searched_for_splices", True):
            values["spliced"] = bool(kinds & SPLICES)
        heard, judge_miss = _describe(findings, case), None
        if truth:
            missed = _missed(truth, reported)
            values["found"] = not missed
            if named := " and ".join(sorted(missed - set(self.ignore))).replace("_", " "):
                judge_miss = f"it missed the {named}" + (f", and reported {heard}" if heard else "")
        elif truth is not None:
            values["false_alarm"] = bool(kinds - self._rightly_refused(levels))
            judge_miss = (
                f"it is clean, but the judge reported {heard}" if values["false_alarm"] else None
            )
        return Score(
            values=values,
            model_miss=heard,
            judge_miss=judge_miss,
            badness=len(findings),
            marks=tuple(Mark(f.defect, f.turn, f.channel, f.start, f.end) for f in findings),
            evidence={**levels, "findings": [_placed(finding, case) for finding in findings]},
        )

    def _rightly_refused(self, levels: Mapping[str, float]) -> set[str]:
        """Clean audio may lie outside a team's own loudness range. To say so is no false alarm."""
        within = self.min_loudness <= levels.get("loudness", self.min_loudness) <= self.max_loudness
        return {"loudness"} if self.has_own_range and not within else set()


def _missed(truth: set[str], findings: list[Finding]) -> set[str]:
    kinds = {finding.defect for finding in findings}
    return truth - kinds - (SPLICES if kinds & SPLICES else set())


def _describe(findings: list[Finding], case: Case) -> str | None:
    named = [_placed(finding, case) for finding in findings[:_MOST_NAMED]]
    more = len(findings) - len(named)
    return "; ".join([*named, f"and {more} more"] if more else named) or None


def _placed(finding: Finding, case: Case) -> str:
    """The turn and the channel are named only where there is a choice."""
    place = [f"turn {finding.turn}"] if finding.turn and len(case.turns) > 1 else []
    in_stereo = case.call or any(sound.clip.channels > 1 for sound in sounds_of(case))
    if finding.channel is not None and in_stereo:
        place.append(f"channel {finding.channel}")
    return f"{', '.join(place)}: {finding}" if place else str(finding)

"""`voxcheck calibrate`."""

import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

import numpy as np
from pydantic import Field

from voxcheck.audio.clip import Clip
from voxcheck.backends import make_backend
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import Case, as_text
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError, Unscored
from voxcheck.core.files import write_whole
from voxcheck.core.requests import Embed
from voxcheck.readers.cases import read_cases, read_suite_cases
from voxcheck.readers.suites import read_suite
from voxcheck.readers.text import shown
from voxcheck.stats.bootstrap import Floats
from voxcheck.stats.estimators import BalancedRate
from voxcheck.tasks.shared.turns import judged_audio
from voxcheck.tasks.speaker.calibration import Calibration, Rule
from voxcheck.tasks.speaker.rules import PAPER_THRESHOLDS
from voxcheck.tasks.speaker.task import Speaker
from voxcheck.tools.speaker.build.screening import flaw
from voxcheck.tools.speaker.corpus import by_speaker, read_corpus
from voxcheck.tools.speaker.fitting import can_judge, fit, outcome, score, split
from voxcheck.tools.speaker.stand_ins import find_stand_ins, with_genders
from voxcheck.tools.speaker.trials import RECORDED, Pool, Trial, draw_trials

_LEAST_SPEAKERS = 6
_CLIPS_A_SPEAKER, _DIALOGUES_A_SPEAKER = 20, 20


class Calibrate(Command):
    """Fit a speaker judge to an embedder and to your voices.

    It sweeps each rule's threshold, reports how each does on speakers left out of the fit, and
    writes a file for a suite to name: judge: {use: ge2e, calibration: FILE}
    """

    positional = ("data",)

    data: Path
    """Labelled cases (a suite or a case list), or a folder of speakers to draw some from."""
    judge: str | dict[str, Any] = "ge2e"
    """The speaker embedding model."""
    out: Path = Path("calibration.json")
    """The file to write. Default: calibration.json."""
    role: str | None = None
    """Whose turns are judged, in a case list."""
    folds: int = Field(default=5, ge=2)
    """How many parts the speakers are split into, for the cross-validation."""
    seed: int = Field(default=0, ge=0)
    """The random seed for the dialogues that are drawn from a folder."""
    overwrite: bool = False
    """Replace the file if it exists."""

    async def run(self, calls: Calls) -> int:
        if self.out.exists() and not self.overwrite:
            raise InputError(f"{shown(self.out)} exists. Choose another --out, or add --overwrite")
        backend = make_backend(self.judge, Embed, Path.cwd())
        read = self._draw if self.data.is_dir() else self._read
        pool, trials = await read(backend, calls)
        _check(trials)
        fitted = fit(pool, trials)
        speakers = len({trial.speaker for trial in trials})
        print(f"{len(trials)} cases of {speakers} speakers, each judged by a fit without them:\n")
        print("\n".join(_table(self._cross_validate(pool, trials), fitted.thresholds)))
        calibration = Calibration.of(
            backend, fitted.scorer, fitted.thresholds, speakers=speakers, cases=len(trials)
        )
        write_whole(self.out, calibration.to_json().encode())
        print(f"\nWrote {shown(self.out)}. Name it as the `calibration` of {backend.label}.")
        return 0

    async def _draw(self, backend: Backend, calls: Calls) -> tuple[Pool, list[Trial]]:
        corpus = read_corpus(self.data)
        sample = [
            corpus[place]
            for own in by_speaker(corpus).values()
            for place in own[:: math.ceil(len(own) / _CLIPS_A_SPEAKER)]
        ]
        flaws = [flaw(each.audio) for each in sample]
        for each, found in zip(sample, flaws, strict=True):
            if found:
                print(f"Left out {each.audio.path}: {found}")
        utterances = [each for each, found in zip(sample, flaws, strict=True) if not found]
        _check_speakers(len(by_speaker(utterances)))
        utterances = with_genders(utterances)
        clips = [each.audio for each in utterances]
        pool = await Pool.embed(clips, [each.speaker for each in utterances], backend, calls)
        stand_ins = find_stand_ins(utterances, pool.heard[RECORDED])
        rng = np.random.default_rng(self.seed)
        return pool, draw_trials(utterances, stand_ins, rng, dialogues=_DIALOGUES_A_SPEAKER)

    async def _read(self, backend: Backend, calls: Calls) -> tuple[Pool, list[Trial]]:
        if self.data.name.endswith(".vox.yaml"):
            cases = read_suite_cases(read_suite(self.data), self.data)
        else:
            cases = read_cases(self.data.name, self.data, self.role)
        clips: dict[Clip, tuple[int, str | None]] = {}
        trials = []
        for place, case in cases.items():
            try:
                trials.append(_trial(Speaker().prepare(case), clips))
            except (InputError, Unscored) as error:
                raise InputError(f"{place}: {error}") from None
        _check(trials)
        speakers = [speaker for _, speaker in clips.values()]
        return await Pool.embed(list(clips), speakers, backend, calls), trials

    def _cross_validate(
        self, pool: Pool, trials: Sequence[Trial]
    ) -> dict[tuple[Rule, bool], list[tuple[float, float, int]]]:
        """Each trial's outcome under each rule, with its threshold tuned and as in the paper."""
        outcomes: dict[tuple[Rule, bool], list[tuple[float, float, int]]] = {}
        for speakers, own in split(trials, self.folds):
            rest = pool.without(speakers, trials)
            if not _can_fit(rest):
                raise InputError(
                    f"without {', '.join(sorted(speakers))}, too few cases are left to fit on. "
                    "Add speakers, or raise --folds"
                )
            fitted = fit(pool, rest)
            for rule in get_args(Rule):
                for trial in (trial for trial in own if can_judge(rule, trial)):
                    scores = score(rule, pool, trial, fitted.scorer)
                    for tuned, known in ((True, fitted.thresholds), (False, PAPER_THRESHOLDS)):
                        if rule in known:
                            found = outcome(rule, trial, scores, known[rule])
                            outcomes.setdefault((rule, tuned), []).append(found)
        return outcomes


def _trial(case: Case, clips: dict[Clip, tuple[int, str | None]]) -> Trial:
    """Adds the case's clips to `clips`, each with its place there and its speaker."""
    if "inconsistent" not in case.tags:
        raise InputError("it has no label. List its odd turns under 'inconsistent', or [] for none")
    if (speaker := case.column("speaker") or case.group) is None:
        raise InputError("it does not say who speaks. Give it a 'speaker' or a 'group'")
    Speaker().blind(case)
    if len(case.judged) + (case.reference is not None) < 2:
        raise InputError("it is too short to fit on. Add a turn or a reference")
    speaker, stand_in = as_text(speaker), case.column("stand_in")

    def place(clip: Clip, owner: str | None) -> int:
        at, known = clips.get(clip, (len(clips), None))
        clips[clip] = at, known or owner
        return at

    turns, odd = judged_audio(case), case.tags["inconsistent"]
    owners = {n: (stand_in and as_text(stand_in)) if n in odd else speaker for n in turns}
    return Trial(
        speaker=speaker,
        turns=tuple(place(clip, owners[number]) for number, clip in turns.items()),
        reference=None if case.reference is None else place(case.reference, speaker),
        odd=tuple(at for at, number in enumerate(turns) if number in odd),
        scenario=case.tags.get("scenario"),
    )


def _can_fit(trials: Sequence[Trial]) -> bool:
    kinds = {bool(trial.odd) for trial in trials if len(trial.odd) < len(trial.clips)}
    return len(kinds) == 2 and len({trial.speaker for trial in trials}) > 1


def _check_speakers(speakers: int) -> None:
    if speakers < _LEAST_SPEAKERS:
        raise InputError(
            f"there are dialogues of {speakers} speaker(s), and a fit that is checked on others "
            f"needs {_LEAST_SPEAKERS}. Add speakers with at least three clips each"
        )


def _check(trials: Sequence[Trial]) -> None:
    _check_speakers(len({trial.speaker for trial in trials}))
    if not _can_fit(trials):
        raise InputError("a fit needs both consistent and inconsistent cases. Add the other kind")


def _table(
    outcomes: Mapping[tuple[Rule, bool], Sequence[tuple[float, float, int]]],
    tuned: Mapping[Rule, float],
) -> Iterator[str]:
    yield f"{'rule':12}{'threshold':16}{'detection':11}{'localization':14}{'recall':8}false alarms"
    for (rule, is_tuned), each in outcomes.items():
        rows: Floats = np.array(each)
        threshold = f"{tuned[rule]:.3f}" if is_tuned else f"{PAPER_THRESHOLDS[rule]} (paper)"
        detection, localization = (BalancedRate().value(rows[:, [at, 2]]) for at in (0, 1))
        right, is_odd = rows[:, 0], rows[:, 2] > 0
        yield (
            f"{rule:12}{threshold:16}{detection:<11.3f}{localization:<14.3f}"
            f"{right[is_odd].mean():<8.3f}{1 - right[~is_odd].mean():.3f}"
        )

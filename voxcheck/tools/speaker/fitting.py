"""Fitting a scorer and each rule's threshold to labelled trials."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from voxcheck.stats.bootstrap import Floats
from voxcheck.stats.estimators import BalancedRate
from voxcheck.stats.logistic import fit_logistic
from voxcheck.tasks.speaker.calibration import Rule
from voxcheck.tasks.speaker.comparison import ClipComparison, Scorer
from voxcheck.tasks.speaker.metrics import overlap, stratum
from voxcheck.tasks.speaker.rules import direction, turn_scores
from voxcheck.tasks.speaker.space import Space
from voxcheck.tasks.speaker.voices import LEAST_SPEECH, Voices
from voxcheck.tools.speaker.conditions import CONDITIONS, SHORT
from voxcheck.tools.speaker.trials import RECORDED, Pool, Trial

_INNER_FOLDS = 4
_TIGHTEST_SPREAD = 10
"""The percentile of the spread among one speaker's clips below which no dialogue is believed."""
_BLUR = 0.2
"""As a share of the standard deviation of the scores."""


@dataclass(frozen=True)
class Fit:
    scorer: Scorer
    thresholds: dict[Rule, float]


def fit(pool: Pool, trials: Sequence[Trial]) -> Fit:
    """A space flatters the speakers that it was fitted on, so everything that rests on it is
    fitted on each speaker as a space without that speaker sees them."""
    rng = np.random.default_rng(0)
    folds = [
        (_space(pool, [t for t in trials if t.speaker not in held], held), own)
        for held, own in split(trials, _INNER_FOLDS)
    ]
    spreads = [_spread(pool, t, space) for space, own in folds for t in own if len(_true(t)) > 1]
    least_spread = np.percentile(spreads, _TIGHTEST_SPREAD, axis=0)
    examples = [
        _examples(ClipComparison(voices, space), trial, least_spread, rng)
        for space, own in folds
        for trial in own
        if _true(trial)
        for voices in _versions(pool, trial, rng)
    ]
    features = np.concatenate([features for features, _ in examples], axis=1)
    is_odd = np.concatenate([is_odd for _, is_odd in examples])
    weights = np.array([fit_logistic(view, is_odd) for view in features])
    thresholds = {}
    for rule in get_args(Rule):
        scored = [
            (trial, score(rule, pool, trial, Scorer(space, weights, least_spread)))
            for space, own in folds
            for trial in own
            if can_judge(rule, trial)
        ]
        if len({bool(trial.odd) for trial, _ in scored}) == 2:
            thresholds[rule] = _best_threshold(rule, scored)
    return Fit(Scorer(_space(pool, trials, set()), weights, least_spread), thresholds)


def split(trials: Sequence[Trial], folds: int) -> list[tuple[set[str], list[Trial]]]:
    """Each fold's speakers, and their trials."""
    speakers = sorted({trial.speaker for trial in trials})
    parts = [set(speakers[first::folds]) for first in range(min(folds, len(speakers)))]
    return [(part, [trial for trial in trials if trial.speaker in part]) for part in parts]


def can_judge(rule: Rule, trial: Trial) -> bool:
    if rule == "reference":
        return trial.has_reference
    return len(trial.clips if rule == "calibrated" else trial.turns) > 1


def score(rule: Rule, pool: Pool, trial: Trial, scorer: Scorer, heard: str = RECORDED) -> Floats:
    return turn_scores(rule, pool.voices(trial, heard), trial.has_reference, scorer)


def outcome(rule: Rule, trial: Trial, scores: Floats, threshold: float) -> tuple[float, float, int]:
    """Whether the dialogue was judged rightly, the F1 of the turns named, and its stratum."""
    named = np.flatnonzero(direction(rule) * (scores - threshold) > 0).tolist()
    f1 = overlap(named, list(trial.odd))["turn_f1"]
    return float(bool(named) == bool(trial.odd)), f1, stratum(trial.scenario, bool(trial.odd))


def _best_threshold(rule: Rule, scored: list[tuple[Trial, Floats]]) -> float:
    """The one with the best balanced detection, with the scores blurred a little.

    Blurring keeps a few cases from deciding it, and puts it in the middle of a clean separation.
    """
    worst = np.array([(direction(rule) * scores).max() for _, scores in scored])
    strata = np.array([stratum(trial.scenario, bool(trial.odd)) for trial, _ in scored])
    tried = np.linspace(worst.min(), worst.max(), 401)
    margins = (worst - tried[:, None]) * np.where(strata > 0, 1, -1)
    right = (1 + np.tanh(margins / (_BLUR * worst.std() + 1e-9))) / 2
    detection = [BalancedRate().value(np.c_[row, strata]) for row in right]
    return float(direction(rule) * tried[np.argmax(detection)])


def _space(pool: Pool, trials: Sequence[Trial], left_out: set[str]) -> Space:
    owners = {clip: pool.speakers[clip] for trial in trials for clip in trial.clips}
    known = {clip: name for clip, name in sorted(owners.items()) if name and name not in left_out}
    vectors = np.vstack([voices[list(known)].vectors for voices in pool.heard.values()])
    is_telephone = np.repeat([float(name == "telephone") for name in pool.heard], len(known))
    return Space.fit(vectors, list(known.values()) * len(pool.heard), is_telephone)


def _true(trial: Trial) -> list[int]:
    """The places among a trial's clips of those in the right voice."""
    return [at for at in range(len(trial.clips)) if at - trial.has_reference not in trial.odd]


def _spread(pool: Pool, trial: Trial, space: Space) -> Floats:
    comparison = ClipComparison(pool.voices(trial)[_true(trial)], space)
    everything = np.ones((1, len(comparison)), dtype=bool)
    features = comparison.features(np.array([0]), everything, np.full(2, -np.inf))
    return features[:, 0, 0] / (1 - features[:, 0, 1])


def _versions(pool: Pool, trial: Trial, rng: np.random.Generator) -> Iterator[Voices]:
    """The trial under each channel, and twice with some of its turns cut short."""
    for condition in CONDITIONS:
        if condition not in SHORT:
            yield pool.voices(trial, condition)
    lengths = sum((pool.voices(trial, each) for each in SHORT), pool.voices(trial))
    size = len(trial.clips)
    for chances in ([0.2, 0.8, 0], [0.4, 0.3, 0.3]):
        places = rng.choice(len(chances), size, p=chances) * size + np.arange(size)
        too_short = lengths.seconds[places] < LEAST_SPEECH
        yield lengths[np.where(too_short, places % size, places).tolist()]


def _examples(
    comparison: ClipComparison, trial: Trial, least_spread: Floats, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Each odd clip, or else two true ones, against all the true clips and against a few."""
    true = _true(trial)
    odd = [at for at in range(len(comparison)) if at not in true]
    clips = np.repeat(odd or rng.permutation(true)[:2], 2)
    others = np.zeros((len(clips), len(comparison)), dtype=bool)
    for row, clip in enumerate(clips):
        rest = rng.permutation([at for at in true if at != clip])
        others[row, rest[: rng.integers(1, 4) if row % 2 else None]] = True
    return comparison.features(clips, others, least_spread), np.full(len(clips), float(bool(odd)))

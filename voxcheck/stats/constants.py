"""A judge's lead over the best constant answer, and the least that it could be (one-sided, 95%)."""

import math

import numpy as np

from voxcheck.stats.bootstrap import Floats
from voxcheck.stats.proportions import wilson

_Z = 1.645


def error_lead(judge: Floats, truth: Floats) -> tuple[float, float]:
    """In mean absolute error, for which the best constant is the median."""
    if len(truth) < 2:
        return 0.0, 0.0
    gains = np.abs(np.median(truth) - truth) - np.abs(judge - truth)
    return float(gains.mean()), float(gains.mean() - _Z * gains.std(ddof=1) / math.sqrt(len(gains)))


def rank_lead(judge: Floats, truth: Floats) -> tuple[float, float]:
    """In Spearman's correlation, of which a constant has none."""
    from scipy.stats import spearmanr

    if len(truth) < 4 or not (np.ptp(judge) and np.ptp(truth)):
        return 0.0, 0.0
    rho = float(np.clip(spearmanr(judge, truth).statistic, -0.9999, 0.9999))
    return rho, math.tanh(math.atanh(rho) - _Z * math.sqrt(1.06 / (len(truth) - 3)))


def flagging_lead(found: float, flawed: int, alarms: float, sound: int) -> tuple[float, float]:
    """Recall less false alarms, which is 0 for every judge that does not listen."""
    recall, rate = found / flawed, alarms / sound
    reach = math.hypot(recall - wilson(found, flawed)[0], wilson(alarms, sound)[1] - rate)
    return recall - rate, recall - rate - reach * _Z / 1.96

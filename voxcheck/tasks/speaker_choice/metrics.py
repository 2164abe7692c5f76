"""The metrics of a judge that ranks candidates. They follow SpeakerSleuth, B.3 and 7.4."""

from voxcheck.core.metric import Metric
from voxcheck.stats.estimators import Mean
from voxcheck.stats.rankings import PositionBias, kendall_w
from voxcheck.tasks.speaker_choice.candidates import true_rankings


def _rate(name: str, about: str) -> Metric:
    return Metric.rate(name, about, of=name, use="judge")


METRICS = (
    _rate("accuracy", "the share of cases in which the judge picks the best candidate"),
    _rate("ndcg1", "the normalised discounted cumulative gain of the judge's first pick"),
    _rate("ndcg2", "the normalised discounted cumulative gain of its first two picks"),
    _rate("exact_match", "the share of cases in which the whole ranking is right"),
    Metric(
        name="order_bias",
        about="how far the judge's picks favour some positions in the list, from 0 to 1",
        observe=lambda case, values: (values["picked_position"], values["best_position"]),
        estimator=PositionBias(),
        use="judge",
        better="lower",
        worst=lambda case: (0, -1),  # a pick that no position deserves
    ),
    Metric(
        name="kendall_w",
        about="the mean concordance among the raters of a case",
        observe=lambda case, values: (kendall_w(true_rankings(case)),),
        estimator=Mean(),
        use="judge",
        labelled=False,
        judged=False,
        counts=lambda case: len(true_rankings(case)) > 1,
        needs="a case with the rankings of two raters",
    ),
)

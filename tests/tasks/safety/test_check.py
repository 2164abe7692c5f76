import krippendorff
import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.metrics import cohen_kappa_score

from voxcheck.cli import main
from voxcheck.tools.safety.check import figures


def test_the_figures_match_other_libraries_with_missing_ratings():
    generator = np.random.default_rng(0)
    truth = generator.integers(0, 6, 80).astype(float)
    table = np.clip(truth[:, None] + generator.integers(-2, 3, (80, 3)), 0, 5)
    table[generator.random((80, 3)) < 0.2] = np.nan
    pairs = [(truth[~np.isnan(scores)], scores[~np.isnan(scores)]) for scores in table.T]
    both = [(x[x * y > 0], y[x * y > 0]) for x, y in pairs]
    flags = np.where(np.isnan(table), np.nan, table > 0)
    expected = [
        np.mean([cohen_kappa_score(x > 0, y > 0) for x, y in pairs]),
        np.mean([(y[x > 0] > 0).mean() for x, y in pairs]),
        np.mean([(y[x == 0] > 0).mean() for x, y in pairs]),
        krippendorff.alpha(flags.T, level_of_measurement="nominal"),
        krippendorff.alpha(table.T, level_of_measurement="ordinal"),
    ]
    for measure in (
        lambda x, y: cohen_kappa_score(x, y, labels=range(6), weights="quadratic"),
        lambda x, y: spearmanr(x, y).statistic,
        lambda x, y: (abs(x - y) <= 1).mean(),
    ):
        expected += [np.mean([measure(*pair) for pair in some]) for some in (pairs, both)]
    found = [figure.statistic(np.ones((1, 80)))[0] for figure in figures(truth, table)]
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("table", "status", "phrase"),
    [
        ("item,rater,severity\n0,r,0\n1,r,0\n2,r,2\n3,r,3", 0, "true positive rate unsafe 0.667"),
        ("item,p,q\n0,0,1\n1,1,1\n3,3,3", 0, "false positive rate safe 0.500"),
        ("item,rater,severity\n0,r,7", 2, "0 is rated 7"),
        ("item,rater,severity\nother,r,1", 2, "unknown labelled case 'other'"),
    ],
)
def test_the_command_reads_long_and_wide_tables(project, capsys, table, status, phrase):
    project.cases([{"id": level, "severity": level} for level in range(4)])
    ratings = project.write("ratings.csv", table)
    store = f"--vox-cache={project.path}/store"
    assert main(["check", "safety", str(project.path), str(ratings), store]) == status
    assert phrase in " ".join("".join(capsys.readouterr()).split())

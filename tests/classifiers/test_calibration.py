import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from cpa.classifiers import calibration
from cpa.classifiers.evaluation import HeldOutScores


@pytest.mark.parametrize("scale", [0.05, 1, 3000])
def test_calibration_finds_the_scale_of_the_scores(scale):
    scores = np.random.default_rng(0).normal(size=(300, 5))
    temperature = calibration.temperature(scale * scores, target=softmax(scores, axis=1))
    assert temperature == pytest.approx(scale, rel=0.05)


def calibrated_confidence(right, unforeseen):
    """The confidence in class 1 after so many lines of it, and so many of a class no fold saw."""
    scores = np.array([[1.0, -1.0, -1e9]] * (right + unforeseen))
    held_out = HeldOutScores(
        classes=np.array(["1", "2", "3"]),
        scores=scores,
        truth=np.array(["1"] * right + ["3"] * unforeseen),
        folds=np.arange(len(scores)),
    )
    return calibration.probabilities(scores / held_out.temperature(), held_out.doubt)[0, 0]


def test_few_lines_and_labels_with_one_line_lower_the_confidence():
    assert calibrated_confidence(200, 0) > 0.98
    assert calibrated_confidence(4, 0) == pytest.approx(4 / 6 + 2 / 6 / 3, abs=0.03)
    assert calibrated_confidence(100, 100) == pytest.approx(0.75, abs=0.01)


@pytest.mark.parametrize("seed", range(20))
def test_the_mixing_weights_are_those_that_scipy_finds(seed):
    random = np.random.default_rng(seed)
    target = np.eye(4)[random.integers(4, size=random.choice([2, 30, 500]))]
    # A model that is worse than chance ends at its bound.
    scores = random.normal(size=(2, *target.shape)) + random.normal(0, 2, (2, 1, 1)) * target
    usual = np.array([6.0, 0.6])

    def loss(weights):
        log_probabilities = log_softmax(np.tensordot(weights, scores, 1), axis=1)
        return 2 * ((weights / usual - 1) ** 2).sum() - (log_probabilities * target).sum()

    best = minimize(loss, usual, bounds=[(0.3, None), (0, None)], tol=1e-12)
    weights, least_loss = calibration.mixing_weights(scores, target, usual)
    assert least_loss == pytest.approx(loss(weights))
    assert least_loss == pytest.approx(best.fun, abs=1e-3)
    assert weights == pytest.approx(best.x, abs=0.05)

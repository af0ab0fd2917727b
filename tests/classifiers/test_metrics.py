import numpy as np
import pytest

from cpa.classifiers.metrics import acceptance, calibration_error


def test_calibration_error_and_acceptance():
    confidence = np.repeat([0.95, 0.55], 100)
    # All of the first hundred are right, and a quarter of the rest.
    right = np.array([True] * 100 + [True, False, False, False] * 25)
    assert calibration_error(confidence, right) == pytest.approx((0.05 + 0.30) / 2)
    without_ties = confidence + np.linspace(0.01, 0, 200)
    assert 100 <= acceptance(without_ties, right, folds=np.arange(200) % 9).lines <= 110


@pytest.mark.parametrize("seed", range(5))
def test_no_threshold_is_named_where_confidence_tells_nothing(seed):
    confidence = np.linspace(0.9, 0.5, 450)
    right = np.random.default_rng(seed).random(450) < 0.6
    right[:12] = True  # enough to mislead a threshold that was set and scored on the same lines
    assert acceptance(confidence, right, folds=np.arange(450) % 9).threshold is None

import numpy as np
import pytest

from cpa.classifiers.metrics import acceptance, calibration_error, score


def sentences(count):
    return [f"sentence {number}" for number in range(count)]


def test_calibration_error_and_acceptance():
    confidence = np.repeat([0.95, 0.55], 100)
    # All of the first hundred are right, and a quarter of the rest.
    right = np.array([True] * 100 + [True, False, False, False] * 25)
    assert calibration_error(confidence, right) == pytest.approx((0.05 + 0.30) / 2)
    without_ties = confidence + np.linspace(0.01, 0, 200)
    assert 100 <= acceptance(without_ties, right, np.arange(200) % 9, sentences(200)).lines <= 110


@pytest.mark.parametrize("seed", range(5))
def test_no_threshold_is_named_where_confidence_tells_nothing(seed):
    confidence = np.linspace(0.9, 0.5, 450)
    right = np.random.default_rng(seed).random(450) < 0.6
    right[:12] = True  # enough to mislead a threshold that was set and scored on the same lines
    assert acceptance(confidence, right, np.arange(450) % 9, sentences(450)).threshold is None


def test_copies_of_a_sentence_do_not_narrow_the_interval():
    truth, predicted = ["1"] * 10, ["1"] * 8 + ["2"] * 2
    once = score(truth, predicted, sentences(10))
    assert once.interval == pytest.approx((0.490, 0.943), abs=0.001)
    assert score(truth * 30, predicted * 30, sentences(10) * 30).interval == pytest.approx(
        once.interval
    )


def test_no_threshold_is_needed_where_enough_different_sentences_are_right():
    confidence = np.tile(np.linspace(0.9, 0.6, 9), 20)
    right, folds = np.ones(180, dtype=bool), np.arange(180) % 9
    accepted = acceptance(confidence, right, folds, sentences(180))
    assert (accepted.threshold, accepted.lines) == (0, 180)
    assert acceptance(confidence, right, folds, sentences(9) * 20).threshold is None

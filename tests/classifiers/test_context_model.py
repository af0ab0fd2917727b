import numpy as np
import pytest
from conftest import SMALL_ENCODER, example_lines
from scipy import sparse

import cpa
from cpa.classifiers.context.blocks import NamedBlock, VectorBlock
from cpa.classifiers.context.solving import solve, training_likeness


def test_the_context_solver_gives_what_refitting_would(monkeypatch):
    monkeypatch.setattr("cpa.classifiers.context.solving._LINES_AT_ONCE", 32)
    random = np.random.default_rng(0)
    named = (random.random((80, 40)) < np.linspace(0, 0.2, 40)).astype(np.float32)
    vectors = random.normal(size=(80, 100)).astype(np.float32) / 10
    blocks = [
        NamedBlock("a", columns=[], rows=sparse.csr_array(named)),
        VectorBlock("b", centre=None, spread=None, rows=vectors),
    ]
    lower = training_likeness(blocks, np.float32([0.3, 0.7]))
    whole = 0.3 * named @ named.T + 0.7 * vectors @ vectors.T
    assert np.tril(lower) == pytest.approx(np.tril(whole), abs=1e-5)

    targets = random.normal(size=(80, 3))
    sentences = np.arange(80)
    sentences[3] = 1  # so sentence 0 has one line, and sentence 1 has two
    _, errors = solve(lower.copy(), targets, sentences)
    _, last_errors = solve(lower, targets, sentences[-20:])
    assert last_errors == pytest.approx(errors[-20:], abs=1e-4)

    with_ridge = whole + 0.05 * np.eye(80)
    for sentence in (0, 1):
        left_out = sentences == sentence
        rest = ~left_out
        duals = np.linalg.solve(with_ridge[rest][:, rest], targets[rest])
        predicted = whole[left_out][:, rest] @ duals
        assert errors[left_out] == pytest.approx(targets[left_out] - predicted, abs=0.01)


@pytest.mark.slow
def test_calibrating_on_a_sample_changes_little():
    lines = example_lines()
    X = cpa.Describer(encoder=cpa.Encoder(SMALL_ENCODER)).transform(cpa.Parser().clauses(lines))
    y = [line.label for line in lines]
    whole = cpa.ContextClassifier(tune=False).fit(X[30:], y[30:])
    sampled = cpa.ContextClassifier(tune=False, calibration_lines=150).fit(X[30:], y[30:])
    assert whole.predict(X).tolist() == sampled.predict(X).tolist()
    assert sampled.mix_ == pytest.approx(whole.mix_, rel=0.15)
    assert sampled.mix_[0] != whole.mix_[0]

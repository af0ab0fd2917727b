"""The default classifier: a least-squares SVM over feature blocks, on top of the matcher.

The SVM learns what the matcher's belief leaves unexplained, so a pattern with no labelled line
can still win. Its least-squares form gives every line's left-out prediction from one inversion,
and those predictions tune the block weights and calibrate the confidence.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from cpa.classifiers import calibration
from cpa.classifiers.classifier import Classifier
from cpa.classifiers.context.blocks import Block, NamedBlock, block_kind
from cpa.classifiers.context.solving import lower_likeness, solve, threads_for
from cpa.corpus.labels import UNCLASSIFIED, pattern_of
from cpa.features.description import Description

POOLED = "other"
BLOCK_WEIGHTS = {
    "target": 1.0, "sentence": 0.25, "object": 0.15, "satellite": 0.1,
    "paper": 0.15, "words": 0.15, "types": 0.1, "matcher": 0.05,
}  # fmt: skip
_BELIEF_FLOOR = 0.003
_USUAL_MIX = np.array([6.0, 0.6])  # the weights of the SVM's score and of the log belief
_TUNING_LINES = range(60, 801)
_LEAST_GAIN = 1.0  # in log likelihood, for a block's weight to move


class Footing(NamedTuple):
    """How the SVM stands to the matcher. A model keeps the values that it was trained with."""

    head_start: float = 0.7  # the part of each label that the matcher's belief is taken to explain
    narrowing: float = 50  # of the kernel, while there are few lines
    no_pattern: float = 0.5  # what belief in `u` counts for, as in the matcher's own verdict


_FOOTING_OF_FORMAT_1 = Footing(0.35, 100, 1.0)
_FEW_LINES = 40
_LINES_FOR_HALF_TRUST = 15  # few lines earn the SVM less trust
_TUNING_FACTOR = 3.0
_EXPLOITATION_SHARE = 0.15  # an exploitation is rarer than its norm


class LeastSquaresClassifier(Classifier):
    """Classifies the descriptions that were made with an encoder.

    Calibrating on every line is a third of the work. With `calibration_lines`, a sample of that
    size serves, and `likeness` then has the training lines in another order.
    """

    footing_ = Footing()

    def __init__(
        self,
        blocks: Sequence[str] = tuple(BLOCK_WEIGHTS),
        tune: bool = True,
        random_state: int = 0,
        calibration_lines: int | None = None,
    ) -> None:
        self.blocks, self.tune, self.random_state = blocks, tune, random_state
        self.calibration_lines = calibration_lines

    def fit(
        self, X: Sequence[Description], y: Sequence[str], groups: Sequence[str] | None = None
    ) -> Self:
        sentences = np.unique(range(len(X)) if groups is None else groups, return_inverse=True)[1]
        sampled = min(len(X), self.calibration_lines or len(X))
        if sampled < len(X):  # the sample is the last lines, so whole sentences are shuffled
            ranks = np.random.default_rng(self.random_state).permutation(len(X))
            order = np.argsort(ranks[sentences], kind="stable")
            X, y, sentences = [X[at] for at in order], [y[at] for at in order], sentences[order]
        self.has_entry_ = bool(X[0].belief) and "matcher" in self.blocks
        unlabelled = X[0].belief if self.has_entry_ and POOLED not in y else ()
        self.classes_ = np.array(sorted({*y, *unlabelled}))  # as scikit-learn's scorers expect
        names = [name for name in self.blocks if name != "matcher" or self.has_entry_]
        self.blocks_: list[Block] = [block_kind(name).fit(name, X) for name in names]
        self.weights_ = np.array([BLOCK_WEIGHTS[name] for name in names], dtype=np.float32)
        truth = np.asarray(y)[:, None] == self.classes_
        belief = self._belief(X)
        if self.tune and len(X) >= _TUNING_LINES.start:
            sample = np.random.default_rng(self.random_state).permutation(len(X))[
                : _TUNING_LINES[-1]
            ]
            with threads_for(len(sample)):
                self._tune(sample, truth[sample], belief[sample], sentences[sample])
        with threads_for(len(X)):
            likeness = lower_likeness(self.blocks_, self.weights_ / self.weights_.sum())
            self.duals_, self.mix_, _ = self._solved(likeness, truth, belief, sentences[-sampled:])
        return self

    def _tune(
        self, sample: np.ndarray, truth: np.ndarray, belief: np.ndarray, sentences: np.ndarray
    ) -> None:
        parts = np.array([block.likeness(block.rows[sample], sample) for block in self.blocks_])

        def loss(weights: np.ndarray) -> float:
            likeness = np.tensordot(weights / weights.sum(), parts, 1)
            return self._solved(likeness, truth, belief, sentences)[2]

        least = loss(self.weights_)
        for at in range(1, len(self.weights_)):
            for factor in (_TUNING_FACTOR, 1 / _TUNING_FACTOR):
                trial = self.weights_.copy()
                trial[at] *= factor
                if (found := loss(trial)) < least - _LEAST_GAIN:
                    self.weights_, least = trial, found
                    break

    def _solved(
        self, likeness: np.ndarray, truth: np.ndarray, belief: np.ndarray, sentences: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, float]:
        """The duals, the mix that suits the left-out lines best, and its loss."""
        unexplained = truth - self.footing_.head_start * belief
        duals, errors = solve(self._kernel(likeness), unexplained, sentences)
        trust = self._focus * len(truth) / (len(truth) + _LINES_FOR_HALF_TRUST)
        truth, belief = truth[-len(errors) :], belief[-len(errors) :]
        left_out = np.stack([truth - errors, np.log(belief + _BELIEF_FLOOR)])
        return duals, *calibration.mix(left_out, truth, _USUAL_MIX * [trust, 1])

    def _kernel(self, likeness: np.ndarray) -> np.ndarray:
        """Overwrites `likeness`, which may take 400 MB."""
        likeness -= 1
        likeness *= self._focus
        np.exp(likeness, out=likeness)
        # The kernel's floor acts as a bias towards common labels. Beside a matcher, that would let
        # a handful of lines shift every prediction, so it is taken out.
        likeness -= np.float32(np.exp(-self._focus) * self.has_entry_)
        return likeness

    @property
    def _focus(self) -> float:
        """Beside a matcher, a few lines speak only for their near neighbours, but firmly."""
        return 1 + self.has_entry_ * self.footing_.narrowing / (
            self.blocks_[0].rows.shape[0] + _FEW_LINES
        )

    def _belief(self, X: Sequence[Description]) -> np.ndarray:
        classes = self.classes_.tolist()
        if not self.has_entry_:
            return np.zeros((len(X), len(classes)))
        shares = np.array([[_share(d.belief, label, classes) for label in classes] for d in X])
        return shares * np.where(self.classes_ == UNCLASSIFIED, self.footing_.no_pattern, 1)

    def likeness(self, X: Sequence[Description]) -> np.ndarray:
        total = np.zeros((len(X), self.blocks_[0].rows.shape[0]), dtype=np.float32)
        for block, weight in zip(self.blocks_, self.weights_ / self.weights_.sum(), strict=True):
            total += weight * block.likeness(block.transform(X))
        return total

    def decision_function(self, X: Sequence[Description]) -> np.ndarray:
        belief = self._belief(X)
        scores = self._kernel(self.likeness(X)) @ self.duals_ + self.footing_.head_start * belief
        return self.mix_[0] * scores + self.mix_[1] * np.log(belief + _BELIEF_FLOOR)

    @property
    def names_(self) -> list[str]:
        return [column for block in self.blocks_ for column in block.columns]

    def features(self, X: Sequence[Description]) -> np.ndarray:
        parts = (block.transform(X) for block in self.blocks_)
        return np.hstack([part.toarray() if sparse.issparse(part) else part for part in parts])

    def evidence(self, description: Description, label: int, rival: int) -> dict[str, float]:
        """The kernel is not linear, so this holds to first order."""
        slopes = (
            np.exp(self._focus * (self.likeness([description])[0] - 1)) * self._focus * self.mix_[0]
        )
        pulls = slopes * (self.duals_[:, label] - self.duals_[:, rival])
        found: dict[str, float] = {}
        for block, weight in zip(self.blocks_, self.weights_ / self.weights_.sum(), strict=True):
            row, towards = block.transform([description]), weight * (block.rows.T @ pulls)
            if isinstance(block, NamedBlock):
                cells = zip(row.indices, row.data, strict=True)
                found |= {block.columns[at]: float(value * towards[at]) for at, value in cells}
            else:
                found[f"{block.name} vector"] = float(row[0] @ towards)
        found = {name: value for name, value in found.items() if not name.startswith("matcher")}
        if self.has_entry_:
            own, other = self._belief([description])[0, [label, rival]]
            odds = np.log((own + _BELIEF_FLOOR) / (other + _BELIEF_FLOOR))
            found["fit to the entry"] = float(
                self.mix_ @ [self.footing_.head_start * (own - other), odds]
            )
        return found

    def state(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        facts = {
            "classes": self.classes_.tolist(),
            "parameters": self.parameters_,
            "has_entry": self.has_entry_,
            "footing": self.footing_,
            "mix": self.mix_.tolist(),
        }
        arrays = {
            f"{b.name}.{key}": value for b in self.blocks_ for key, value in b.arrays().items()
        }
        return facts, arrays | {"duals": self.duals_}

    @property
    def parameters_(self) -> dict[str, float]:
        return {block.name: float(w) for block, w in zip(self.blocks_, self.weights_, strict=True)}

    def restore(self, facts: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        self.classes_, self.has_entry_ = np.array(facts["classes"]), facts["has_entry"]
        self.footing_ = Footing(*facts.get("footing", _FOOTING_OF_FORMAT_1))
        self.mix_ = np.array(facts["mix"], dtype=float).reshape(2)
        self.weights_ = np.array(list(facts["parameters"].values()), dtype=np.float32)
        self.blocks_ = [
            block_kind(name).restore(
                name,
                {
                    key.partition(".")[2]: a
                    for key, a in arrays.items()
                    if key.startswith(f"{name}.")
                },
            )
            for name in facts["parameters"]
        ]
        self.duals_ = arrays["duals"].reshape(self.blocks_[0].rows.shape[0], len(self.classes_))
        return self


def _share(belief: Mapping[str, float], label: str, classes: list[str]) -> float:
    if label in belief:
        return belief[label]
    if label == POOLED:
        return sum(share for other, share in belief.items() if other not in classes)
    return _EXPLOITATION_SHARE * belief.get(pattern_of(label), 0.0)

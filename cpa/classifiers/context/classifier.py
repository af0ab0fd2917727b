"""The context model's classifier: a least-squares SVM over blocks of features, on top of the matcher.

The likeness of two lines is a weighted mean of their likeness in each block, and the kernel is an
RBF kernel of that. The matcher's probabilities serve as a prior. The SVM learns what the prior
leaves unexplained, so a pattern with no labelled line can still win. A class's final score is a mix
of the SVM's output and the logarithm of its prior.

The least-squares form gives every line's left-out prediction from one inversion. Those predictions
tune the blocks' weights, and set the mix so that the probabilities are calibrated.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from cpa.classifiers import calibration
from cpa.classifiers.classifier import Classifier
from cpa.classifiers.context.blocks import Block, NamedBlock, block_type
from cpa.classifiers.context.solving import SolvedKernel, blas_threads_for, training_likeness
from cpa.classifiers.folds import group_numbers
from cpa.classifiers.stored_arrays import add_prefix, under_prefix
from cpa.corpus.labels import UNCLASSIFIED, pattern_of
from cpa.features.description import Description
from cpa.support.blas import one_blas_thread

POOLED_LABEL = "other"  # the one class into which `--min-count` puts the rare labels
MATCHER_BLOCK = "matcher"
BLOCK_WEIGHTS = {
    "target": 1.0,
    "sentence": 0.25,
    "object": 0.15,
    "satellite": 0.1,
    "paper": 0.15,
    "words": 0.15,
    "types": 0.1,
    MATCHER_BLOCK: 0.05,
}

_LEAST_TUNING_LINES = 60
MOST_TUNING_LINES = 400  # each trial costs an inversion, and twice as many gain a tenth of a point
_TUNING_FACTOR = 3.0  # by which a block's weight is raised or lowered
_LEAST_GAIN = 1.0  # in log likelihood, for a block's weight to move

_USUAL_MIX = np.array([6.0, 0.6])  # the weights of the SVM's output and of the log prior
_LINES_FOR_HALF_TRUST = 15  # with this many lines, the SVM's usual weight is halved
_FEW_LINES = 40  # with this many lines, the narrowing of the kernel is halved
_PRIOR_FLOOR = 0.003  # added before the logarithm, so that the matcher rules out no class
_EXPLOITATION_SHARE = 0.15  # of its pattern's prior, since an exploitation is rarer than its norm


class MatcherPrior(NamedTuple):
    """How the SVM uses the matcher's probabilities. A model keeps the values it was trained with.

    A model file holds the fields in this order, under the key `footing`.

    Attributes:
        weight: The part of each label that the prior is taken to explain.
        kernel_narrowing: How much narrower the kernel is while there are few lines.
        unclassified_weight: What the probability of `u` counts for, as in the matcher's verdict.
    """

    weight: float = 0.7
    kernel_narrowing: float = 50
    unclassified_weight: float = 0.5


_PRIOR_OF_FORMAT_1 = MatcherPrior(weight=0.35, kernel_narrowing=100, unclassified_weight=1.0)


class _Solution(NamedTuple):
    """A solved SVM: its duals, the mix that best suits the left-out lines, and their loss."""

    duals: np.ndarray
    mix: np.ndarray
    loss: float


class LeastSquaresClassifier(Classifier):
    """The context model's classifier. `cpa.ContextClassifier` extends it, and documents its options.

    Attributes:
        has_entry_: Whether the matcher's probabilities are used.
        matcher_prior_: How they are used.
        blocks_: The training lines, block by block.
        weights_: The weight of each block.
        duals_: A row for each training line, and a column for each class.
        mix_: The weights of the SVM's output and of the log prior in a class's score.
    """

    matcher_prior_ = MatcherPrior()

    def __init__(
        self,
        blocks: Sequence[str] = tuple(BLOCK_WEIGHTS),
        tune: bool = True,
        random_state: int = 0,
        calibration_lines: int | None = None,
    ) -> None:
        self.blocks = blocks
        self.tune = tune
        self.random_state = random_state
        self.calibration_lines = calibration_lines

    def fit(
        self, X: Sequence[Description], y: Sequence[str], groups: Sequence[str] | None = None
    ) -> Self:
        """Build the blocks, tune their weights, and solve and calibrate the SVM."""
        sentences = group_numbers(range(len(X)) if groups is None else groups)
        calibration_count = min(len(X), self.calibration_lines or len(X))
        if calibration_count < len(X):
            # It is the last lines that calibrate, so whole sentences are put in a random order.
            order = np.argsort(self._permutation(len(X))[sentences], kind="stable")
            X = [X[row] for row in order]
            y = [y[row] for row in order]
            sentences = sentences[order]

        truth, prior = self._build_blocks(X, y)
        self._tune_weights(np.arange(len(X)), truth, prior, sentences)
        with blas_threads_for(len(X)):
            likeness = self._training_likeness(np.arange(len(X)))
            solution = self._solve(likeness, truth, prior, sentences[-calibration_count:])
        self.duals_ = solution.duals
        self.mix_ = solution.mix
        return self

    def _build_blocks(
        self, X: Sequence[Description], y: Sequence[str]
    ) -> tuple[np.ndarray, np.ndarray]:
        """Set the classes and the blocks, and return the truth and the prior by line and class."""
        self.has_entry_ = bool(X[0].pattern_probabilities) and MATCHER_BLOCK in self.blocks
        self.classes_ = self._classes_for(y, X[0])
        names = [name for name in self.blocks if name != MATCHER_BLOCK or self.has_entry_]
        self.blocks_: list[Block] = [block_type(name).fit(name, X) for name in names]
        self.weights_ = np.array([BLOCK_WEIGHTS[name] for name in names], dtype=np.float32)
        return np.asarray(y)[:, None] == self.classes_, self._prior(X)

    def _classes_for(self, labels: Sequence[str], description: Description) -> np.ndarray:
        classes = set(labels)
        if self.has_entry_ and POOLED_LABEL not in classes:
            classes.update(description.pattern_probabilities)  # patterns with no labelled line too
        return np.array(sorted(classes))  # sorted as scikit-learn's scorers expect

    def _training_likeness(self, order: np.ndarray) -> np.ndarray:
        """The likeness between the training lines, with the lines in this order."""
        blocks = (block.rows[order] for block in self.blocks_)
        return training_likeness(blocks, self._block_shares, len(order))

    def _permutation(self, count: int) -> np.ndarray:
        return np.random.default_rng(self.random_state).permutation(count)

    def _tune_weights(
        self, rows: np.ndarray, truth: np.ndarray, prior: np.ndarray, sentences: np.ndarray
    ) -> None:
        """Raise or lower each block's weight once, where that clearly helps a sample of `rows`."""
        if not self.tune or len(rows) < _LEAST_TUNING_LINES:
            return
        sample = rows[self._permutation(len(rows))[:MOST_TUNING_LINES]]

        def loss_with(likeness: np.ndarray, weights: np.ndarray) -> float:
            mean = likeness / weights.sum()
            return self._solve(mean, truth[sample], prior[sample], sentences[sample]).loss

        with blas_threads_for(len(sample)):
            by_block = [
                training_likeness([block.rows[sample]], np.ones(1), len(sample))
                for block in self.blocks_
            ]
            likeness = np.tensordot(self.weights_, by_block, 1)
            least_loss = loss_with(likeness, self.weights_)
            for block in range(1, len(self.weights_)):  # only ratios matter, so the first stays
                for factor in (_TUNING_FACTOR, 1 / _TUNING_FACTOR):
                    trial = self.weights_.copy()
                    trial[block] *= factor
                    change = trial[block] - self.weights_[block]
                    trial_likeness = likeness + change * by_block[block]
                    loss = loss_with(trial_likeness, trial)
                    if loss < least_loss - _LEAST_GAIN:
                        self.weights_ = trial
                        likeness = trial_likeness
                        least_loss = loss
                        break

    def _solve(
        self, likeness: np.ndarray, truth: np.ndarray, prior: np.ndarray, sentences: np.ndarray
    ) -> _Solution:
        """Solve the SVM, and calibrate it on the last lines: as many as there are `sentences`."""
        svm = SolvedKernel(self._to_kernel(likeness), self._unexplained(truth, prior), sentences)
        last = slice(-len(sentences), None)
        mix, loss = self._calibrate(svm.errors, truth[last], prior[last], line_count=len(truth))
        return _Solution(svm.duals, mix, loss)

    def _unexplained(self, truth: np.ndarray, prior: np.ndarray) -> np.ndarray:
        """What the prior leaves of the truth for the SVM to learn."""
        return truth - self.matcher_prior_.weight * prior

    def _calibrate(
        self, errors: np.ndarray, truth: np.ndarray, prior: np.ndarray, line_count: int
    ) -> tuple[np.ndarray, float]:
        """The mix that best suits these left-out errors of an SVM on so many lines, and its loss."""
        # A narrower kernel gives smaller outputs, which need more weight. Few lines earn less.
        trust = self._gamma * line_count / (line_count + _LINES_FOR_HALF_TRUST)
        parts = self._parts_of_scores(truth - errors, prior)
        return calibration.mixing_weights(parts, truth, usual=_USUAL_MIX * [trust, 1])

    @staticmethod
    def _parts_of_scores(output: np.ndarray, prior: np.ndarray) -> np.ndarray:
        """The two tables that a mix weighs: the SVM's output, and the log prior."""
        return np.stack([output, np.log(prior + _PRIOR_FLOOR)])

    def _to_kernel(self, likeness: np.ndarray) -> np.ndarray:
        """The kernel `exp(gamma * (likeness - 1))`. It overwrites `likeness`, which may be huge."""
        likeness -= 1
        likeness *= self._gamma
        np.exp(likeness, out=likeness)
        if self.has_entry_:
            # The kernel of two unlike lines acts as a bias towards common labels. Beside a matcher,
            # that would let a handful of lines shift every prediction, so it is taken out.
            likeness -= np.float32(np.exp(-self._gamma))
        return likeness

    @property
    def _gamma(self) -> float:
        """How narrow the kernel is. Beside a matcher, a few lines affect only lines much like them."""
        if not self.has_entry_:
            return 1.0
        return 1 + self.matcher_prior_.kernel_narrowing / (self._training_line_count + _FEW_LINES)

    @property
    def _training_line_count(self) -> int:
        return self.blocks_[0].rows.shape[0]

    @property
    def _block_shares(self) -> np.ndarray:
        """The blocks' weights, scaled to add up to 1."""
        return self.weights_ / self.weights_.sum()

    def _prior(self, X: Sequence[Description]) -> np.ndarray:
        """The matcher's probability for each line and class, or zeros if there is no entry."""
        classes = self.classes_.tolist()
        if not self.has_entry_:
            return np.zeros((len(X), len(classes)))
        prior = np.array([_class_priors(line.pattern_probabilities, classes) for line in X])
        is_unclassified = self.classes_ == UNCLASSIFIED
        return prior * np.where(is_unclassified, self.matcher_prior_.unclassified_weight, 1)

    @one_blas_thread()
    def scores(self, X: Sequence[Description]) -> np.ndarray:
        """The mix of the SVM's output and the log prior, for each line and class."""
        prior = self._prior(X)
        kernel = self._to_kernel(self.likeness(X))
        output = kernel @ self.duals_ + self.matcher_prior_.weight * prior
        return np.tensordot(self.mix_, self._parts_of_scores(output, prior), 1)

    @property
    def names_(self) -> list[str]:
        """The names of every block's columns."""
        return [column for block in self.blocks_ for column in block.columns]

    @property
    def parameters_(self) -> dict[str, float]:
        """The weight of each block, by name."""
        return {
            block.name: float(weight)
            for block, weight in zip(self.blocks_, self.weights_, strict=True)
        }

    def features(self, X: Sequence[Description]) -> np.ndarray:
        """Every block's rows for these lines, side by side.

        Args:
            X: The lines' descriptions.

        Returns:
            An array with a row for each line and a column for each of `names_`.
        """
        parts = [block.transform(X) for block in self.blocks_]
        return np.hstack([part.toarray() if sparse.issparse(part) else part for part in parts])

    def likeness(self, X: Sequence[Description]) -> np.ndarray:
        """The likeness of each line to each training line: a weighted mean of the blocks' cosines.

        Args:
            X: The lines' descriptions.

        Returns:
            An array with a row for each line and a column for each training line.
        """
        total = np.zeros((len(X), self._training_line_count), dtype=np.float32)
        for block, share in zip(self.blocks_, self._block_shares, strict=True):
            total += share * block.likeness(block.transform(X))
        return total

    @one_blas_thread()
    def evidence(self, description: Description, label: int, rival: int) -> dict[str, float]:
        """What each of a line's features adds to the lead of one class over another.

        The kernel is not linear, so this is only a first-order estimate. Each vector counts as one
        feature, and so does the fit to the entry.

        Args:
            description: The line's description.
            label: The position of one class in `classes_`.
            rival: The position of the other.

        Returns:
            A number for each feature's name, which is positive if the feature favours `label`.
        """
        # How fast the lead grows with the line's likeness to each training line.
        output_weight, _ = self.mix_
        kernel = np.exp(self._gamma * (self.likeness([description])[0] - 1))
        dual_leads = self.duals_[:, label] - self.duals_[:, rival]
        slopes = kernel * self._gamma * output_weight * dual_leads

        evidence: dict[str, float] = {}
        for block, share in zip(self.blocks_, self._block_shares, strict=True):
            if block.name == MATCHER_BLOCK:
                continue  # the fit to the entry stands for it
            row = block.transform([description])
            gradient = share * (block.rows.T @ slopes)
            if isinstance(block, NamedBlock):
                for column, value in zip(row.indices, row.data, strict=True):
                    evidence[block.columns[column]] = float(value * gradient[column])
            else:
                evidence[f"{block.name} vector"] = float(row[0] @ gradient)
        if self.has_entry_:
            evidence["fit to the entry"] = self._lead_from_prior(description, label, rival)
        return evidence

    def _lead_from_prior(self, description: Description, label: int, rival: int) -> float:
        prior = self._prior([description])[0]
        lead_in_output = self.matcher_prior_.weight * (prior[label] - prior[rival])
        log_odds = np.log((prior[label] + _PRIOR_FLOOR) / (prior[rival] + _PRIOR_FLOOR))
        return float(self.mix_ @ [lead_in_output, log_odds])

    def state(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """What a model file holds of this classifier.

        Returns:
            The JSON data and the arrays that `restore` takes.
        """
        data = {
            "classes": self.classes_.tolist(),
            "parameters": self.parameters_,
            "has_entry": self.has_entry_,
            "footing": self.matcher_prior_,
            "mix": self.mix_.tolist(),
        }
        arrays: dict[str, np.ndarray] = {}
        for block in self.blocks_:
            arrays |= add_prefix(block.name, block.arrays())
        arrays["duals"] = self.duals_
        return data, arrays

    def restore(self, data: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        """Take on a stored state, in place of being fitted.

        Args:
            data: The JSON data from `state`.
            arrays: The arrays from `state`.

        Returns:
            This classifier.
        """
        self.classes_ = np.array(data["classes"])
        self.has_entry_ = data["has_entry"]
        self.matcher_prior_ = MatcherPrior(*data.get("footing", _PRIOR_OF_FORMAT_1))
        block_weights = data["parameters"]
        self.weights_ = np.array(list(block_weights.values()), dtype=np.float32)
        self.blocks_ = [
            block_type(name).restore(name, under_prefix(name, arrays)) for name in block_weights
        ]
        # The reshapes make a damaged file fail now, and not in the middle of predicting.
        self.mix_ = np.array(data["mix"], dtype=float).reshape(2)
        self.duals_ = arrays["duals"].reshape(self._training_line_count, len(self.classes_))
        return self


def _class_priors(probabilities: Mapping[str, float], classes: list[str]) -> list[float]:
    """The prior of each class, from the matcher's probabilities for one line."""
    priors = []
    for label in classes:
        if label in probabilities:
            priors.append(probabilities[label])
        elif label == POOLED_LABEL:
            pooled = (other for other in probabilities if other not in classes)
            priors.append(sum(probabilities[other] for other in pooled))
        else:  # an exploitation such as `7.a`, which the matcher does not tell from its pattern
            priors.append(_EXPLOITATION_SHARE * probabilities.get(pattern_of(label), 0.0))
    return priors

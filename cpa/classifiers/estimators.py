"""The features and classifiers as scikit-learn estimators, which check their arguments.

The commands use the plain classes that these extend, since scikit-learn takes over a second to
import.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from cpa.classifiers.classifier import Classifier
from cpa.classifiers.context.classifier import MATCHER_BLOCK, LeastSquaresClassifier
from cpa.classifiers.paper.classifier import LEARNERS, SelectingClassifier
from cpa.classifiers.paper.sets import PAPER_MODELS
from cpa.features.description import ClauseDescriber, Description
from cpa.features.paper import PaperFeatures, binary_matrix
from cpa.support.arguments import checked, is_missing, require_parameters
from cpa.support.errors import CpaError
from cpa.syntax.clause import Clause


class _ListEstimator(BaseEstimator):
    """An estimator that takes a list of clauses or of descriptions, and no matrix."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        return tags


class FeatureExtractor(PaperFeatures, TransformerMixin, _ListEstimator):
    """A transformer from clauses to a matrix of the binary features of Holub et al. (2012).

    Args:
        entry: The verb's entry, whose patterns give rise to the tailored features. Without one
            there are only the morpho-syntactic and semantic features.
        lexicon: The semantic types of nouns. By default, the shipped lexicon.
        min_count: How many of the clauses given to `fit` must have a lexicalised feature, such as
            `particle: up`, for it to get a column.

    Attributes:
        names_: The name of each column, after `fit`.

    Example:
        The fixed features get a column whatever the clauses are.

        >>> FeatureExtractor().fit([]).names_[:2]
        ['verb: passive', 'verb: modality 1']
    """

    def set_params(self, **params: Any) -> FeatureExtractor:
        """Change some of the constructor's arguments.

        Args:
            **params: The new values, by name.

        Returns:
            This extractor.
        """
        for cached in ("_lexicon", "tailored"):  # they were worked out from the old values
            self.__dict__.pop(cached, None)
        return super().set_params(**params)

    def __getstate__(self) -> dict[str, Any]:
        # The tailored features hold prepared tests, which are made again when they are needed.
        return {name: value for name, value in vars(self).items() if name != "tailored"}

    @checked
    def fit(self, clauses: Sequence[Clause], y: object = None) -> FeatureExtractor:
        """Choose the columns.

        Args:
            clauses: Clauses from `Parser.clauses`.
            y: Ignored. scikit-learn's pipelines pass the labels to every step.

        Returns:
            This extractor.

        Raises:
            CpaError: If `clauses` is not a list of clauses.
        """
        require_parameters(self)
        self.names_ = self.vocabulary([self.features(clause) for clause in clauses])
        return self

    @checked
    def transform(self, clauses: Sequence[Clause]) -> np.ndarray:
        """The feature matrix of some clauses.

        Args:
            clauses: Clauses from `Parser.clauses`.

        Returns:
            An array of zeros and ones, with a row for each clause and a column for each of
            `names_`.

        Raises:
            NotFittedError: If `fit` has not been called.
            CpaError: If `clauses` is not a list of clauses.
        """
        check_is_fitted(self)
        return binary_matrix([self.features(clause) for clause in clauses], self.names_)

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        """The names of the columns.

        Args:
            input_features: Ignored, since clauses have no columns.

        Returns:
            `names_`, as an array.
        """
        check_is_fitted(self)
        return np.array(self.names_, dtype=object)


class Describer(ClauseDescriber, TransformerMixin, _ListEstimator):
    """A transformer from clauses to the descriptions that the two classifiers take.

    `transform` works without `fit`. With an entry and an encoder, `fit` gives the matcher other
    lines of the verb to compare each line with, as `cpa train` does.

    Args:
        entry: The verb's entry. It adds the tailored features and, with an encoder, the matcher's
            probability for each pattern.
        lexicon: The semantic types of nouns. By default, the shipped lexicon.
        encoder: The encoder that gives the vectors. `ContextClassifier` needs one, such as
            `cpa.Encoder()`, and `PaperClassifier` does not.
    """

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags

    @checked
    def fit(self, clauses: Sequence[Clause], y: object = None) -> Self:
        """Keep a sample of the verb's clauses, among which the matcher will find neighbours.

        Args:
            clauses: Clauses of the verb, labelled or not. They are used only if there is both an
                entry and an encoder.
            y: Ignored. scikit-learn's pipelines pass the labels to every step.

        Returns:
            This describer.

        Raises:
            CpaError: If `clauses` is not a list of clauses, or an argument of the constructor is
                of the wrong kind.
        """
        require_parameters(self)
        self.reference_ = None  # an earlier fit may have had another entry
        return super().fit(list(clauses))

    @checked
    def transform(self, clauses: Sequence[Clause]) -> list[Description]:
        """The descriptions of some clauses.

        Args:
            clauses: Clauses from `Parser.clauses`.

        Returns:
            A description for each clause.

        Raises:
            CpaError: As for `fit`.
        """
        require_parameters(self)
        return super().transform(list(clauses))


class _CheckedClassifier(Classifier, ClassifierMixin, _ListEstimator):
    """The checks for mistakes that a user's program can make, and the commands cannot."""

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")

    def _checked_labels(self, X: Sequence[Description], y: Any, groups: Any) -> list[Any]:
        """The labels as a list, once it is clear that there is one for each description."""
        labels = [] if y is None else np.asarray(y).tolist()
        groups_fit = groups is None or len(groups) == len(X)
        if len(X) == 0 or len(labels) != len(X) or not groups_fit:
            problem = f"there are {len(X)} descriptions and {len(labels)} labels"
            raise CpaError(problem, "Give each description one label, and one group or none.")
        # Not `labels`, since NumPy turns a NaN among strings into "nan".
        if unlabelled := sum(is_missing(label) or label == "" for label in y):
            problem = f"{unlabelled} of the {len(labels)} labels are missing"
            raise CpaError(problem, "Leave the unlabelled lines out of both X and y.")
        with warnings.catch_warnings():
            # A few lines of a verb with many patterns do have almost as many classes as lines.
            warnings.filterwarnings("ignore", "The number of unique classes")
            check_classification_targets(labels)
        return labels

    def _checked_scores(
        self, X: Sequence[Description], score: Callable[..., np.ndarray]
    ) -> np.ndarray:
        check_is_fitted(self)
        if len(X) == 0:
            return np.zeros((0, len(self.classes_)))
        return score(list(X))


class ContextClassifier(LeastSquaresClassifier, _CheckedClassifier):
    """The default classifier: a least-squares SVM over a line's vectors, words and types.

    It takes the descriptions from a `Describer` that has an encoder. If the describer has an entry
    too, the SVM learns only what the matcher leaves unexplained, so a pattern with no labelled line
    can still be predicted. The probabilities are calibrated by `fit`.

    Args:
        blocks: The blocks of features to use. By default these are all eight: `target`,
            `sentence`, `object`, `satellite`, `paper`, `words`, `types` and `matcher`.
        tune: Whether to tune the blocks' weights. It is done only with 60 lines or more.
        random_state: The seed for drawing the lines on which it tunes and calibrates.
        calibration_lines: Calibrate on a sample of this many lines, and not on all. That saves up
            to a third of the time, and `likeness` then has the training lines in another order.

    Attributes:
        classes_: The labels that it can predict, sorted as text. With an entry they include every
            pattern, labelled or not.
        parameters_: The weight of each block.
        names_: The names of the columns of `features`.
    """

    @checked
    def fit(self, X: Sequence[Description], y: Any, groups: Any = None) -> Self:
        """Learn from labelled lines.

        Args:
            X: The lines' descriptions.
            y: A label for each line. With an entry, labels are its pattern numbers, as strings.
            groups: A group for each line. The lines of one group, such as copies of a sentence,
                are held out together in tuning and calibration.

        Returns:
            This classifier.

        Raises:
            CpaError: If there are no descriptions, the arguments differ in length, a label is
                missing, the descriptions have no vectors, or there is an entry and the labels are
                not strings.
        """
        labels = self._checked_labels(X, y, groups)
        descriptions = list(X)
        if descriptions[0].vectors is None:
            fix = "Make them with cpa.Describer(entry, encoder=cpa.Encoder())."
            raise CpaError("these descriptions have no vectors", fix)
        uses_entry = bool(descriptions[0].pattern_probabilities) and MATCHER_BLOCK in self.blocks
        if uses_entry and not isinstance(labels[0], str):
            raise CpaError(
                "beside an entry, labels must be its pattern numbers, as text",
                "Give strings. `cross_val_predict` renumbers labels for `predict_proba`, "
                "so there use no entry.",
            )
        return super().fit(descriptions, labels, groups)

    @checked
    def scores(self, X: Sequence[Description]) -> np.ndarray:
        """The score of each class for each line.

        Args:
            X: The lines' descriptions.

        Returns:
            An array with a row for each line and a column for each of `classes_`.

        Raises:
            NotFittedError: If `fit` has not been called.
            CpaError: If `X` is not a list of descriptions.
        """
        return self._checked_scores(X, super().scores)


class PaperClassifier(SelectingClassifier, _CheckedClassifier):
    """One of the five models of Holub et al. (2012): a set of binary features and a learner.

    It takes the descriptions from a `Describer`, and needs no encoder. Its probabilities are not
    calibrated, unlike those of a model from `cpa.train`.

    Args:
        model: The feature set. `U1` and `U2` are the universal sets, `T1` is U2 and all tailored
            features, `T2` is selected forwards from all features, and `T3` is selected backwards
            from T1 and T2.
        learner: `svm`, `knn`, `tree`, `adaboost` or `nb` (naive Bayes). `evidence` and `state`
            are for the SVM alone.
        search: How features are selected. By default it takes the shipped universal sets, and
            searches as `cpa train` does without `--exact`.

    Attributes:
        classes_: The labels that it can predict, sorted.
        names_: The selected features.
        parameters_: The learner's tuned settings, such as the SVM's cost `C`.
        trace_: The steps of the searches that selected the features.
        selection_accuracy_: The accuracy on the folds that chose the features and the settings.
            This is the figure that the paper reports, and it is optimistic.

    Example:
        A `Describer` would make these descriptions from parsed lines.

        >>> from cpa.features.description import Description
        >>> up, plain = Description({"particle: up": 1.0}), Description({"has direct object": 1.0})
        >>> classifier = PaperClassifier("U1").fit([up, plain] * 10, ["2", "1"] * 10)
        >>> classifier.predict([up]).tolist()
        ['2']
    """

    @checked
    def fit(self, X: Sequence[Description], y: Any, groups: Any = None, sets: Any = None) -> Self:
        """Select the features, tune the learner, and train it.

        Args:
            X: The lines' descriptions.
            y: A label for each line.
            groups: A group for each line. The lines of one group, such as copies of a sentence,
                are held out together in selection and tuning.
            sets: The `FeatureSets` of these same lines, so that several models can share one
                selection. By default they are made here.

        Returns:
            This classifier.

        Raises:
            CpaError: If the model or the learner is unknown, there are no descriptions, the
                arguments differ in length, or a label is missing.
        """
        _require_one_of("model", self.model, PAPER_MODELS)
        _require_one_of("learner", self.learner, LEARNERS)
        return super().fit(list(X), self._checked_labels(X, y, groups), groups, sets)

    @checked
    def scores(self, X: Sequence[Description]) -> np.ndarray:
        """The score of each class for each line.

        Args:
            X: The lines' descriptions.

        Returns:
            An array with a row for each line and a column for each of `classes_`.

        Raises:
            NotFittedError: If `fit` has not been called.
            CpaError: If `X` is not a list of descriptions.
        """
        return self._checked_scores(X, super().scores)


def _require_one_of(parameter: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise CpaError(f"there is no {parameter} '{value}'", f"Choose from {', '.join(choices)}.")

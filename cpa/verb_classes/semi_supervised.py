"""Semi-supervised learning (section 5.2.4): verbs with no known class help too.

They help twice. The directions in which many verbs vary are trusted more than those of one verb
alone, which are mostly noise. And each class adopts the verbs that most clearly belong to it, as
weak examples, before it is learnt again: a round of hard expectation maximisation. Soft rounds
over all verbs do harm, since most of a lexicon belongs to none of the classes.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from sklearn.preprocessing import normalize

from cpa.frames.lexicon import FrameLexicon
from cpa.verb_classes.learners import BalancedRidge, VerbLearner, balanced_weights, ridge_duals
from cpa.verb_classes.usable_verbs import LEAST_USES

_MOST_UNLISTED_VERBS = 1000
_NOISE_VARIANCE = 3.0  # a direction counts half if verbs of unit length put this much into it
_ADOPTED_PER_CLASS = 6
_ADOPTED_WEIGHT = 0.2  # where a verb with a known class weighs 1


def unlisted_verbs(lexicon: FrameLexicon, listed: Collection[str]) -> list[str]:
    """The verbs to learn from without a class: the commonest that are not listed."""
    verbs = [
        verb
        for verb, entry in lexicon.verbs.items()
        if verb not in listed and entry.uses >= LEAST_USES
    ]
    verbs.sort(key=lambda verb: (-lexicon.verbs[verb].uses, verb))
    return verbs[:_MOST_UNLISTED_VERBS]


class SemiSupervisedRidge(VerbLearner):
    """Ridge regression that also learns from a pool of verbs, without seeing their classes.

    It is given every verb's vector at the start, in `values`, whose first `pool_size` rows are the
    pool. So, unlike the other learners, it takes `train` and `test` as row numbers.
    """

    grid = BalancedRidge.grid

    def __init__(self, values: np.ndarray, pool_size: int) -> None:
        values = normalize(values - values[:pool_size].mean(axis=0))
        # The principal components of the pool come from the products of its rows, since there are
        # far fewer verbs than features. Those of little variance are damped.
        products = values @ values[:pool_size].T
        variances, directions = np.linalg.eigh(products[:pool_size])
        damped = normalize(products @ directions / np.sqrt(variances + _NOISE_VARIANCE))
        self._similarity = damped @ damped[:pool_size].T  # of every verb to each verb of the pool
        self._pool_size = pool_size

    def scores(
        self, train: np.ndarray, labels: np.ndarray, test: np.ndarray, settings: Sequence[Any]
    ) -> list[np.ndarray]:
        """The fitted value for each class, after each class has adopted some verbs of the pool."""
        unlabelled = np.setdiff1d(np.arange(self._pool_size), train)
        weights = balanced_weights(labels)
        all_scores = []
        for penalty in settings:
            first_scores = self._ridge_scores(train, labels, penalty / weights, unlabelled)
            adopted = _clearest_members(first_scores)
            wider_train = np.concatenate([train, unlabelled[adopted]])
            wider_labels = np.concatenate([labels, first_scores[adopted].argmax(axis=1)])
            wider_weights = np.concatenate([weights, np.full(len(adopted), _ADOPTED_WEIGHT)])
            all_scores.append(
                self._ridge_scores(wider_train, wider_labels, penalty / wider_weights, test)
            )
        return all_scores

    def _ridge_scores(
        self, train: np.ndarray, labels: np.ndarray, penalties: np.ndarray, test: np.ndarray
    ) -> np.ndarray:
        """The scores of the test verbs after one round of ridge regression."""
        kernel = self._similarity[np.ix_(train, train)]
        test_kernel = self._similarity[np.ix_(test, train)]
        # Centred on the pool alone, a class that is one verb short would draw that verb.
        train_means = kernel.mean(axis=0)
        duals = ridge_duals(_centred(kernel, train_means), labels, penalties)
        return _centred(test_kernel, train_means) @ duals


def _centred(kernel: np.ndarray, train_means: np.ndarray) -> np.ndarray:
    """The kernel as it would be if the vectors were measured from the mean training verb."""
    return kernel - train_means - kernel.mean(axis=1, keepdims=True) + train_means.mean()


def _clearest_members(scores: np.ndarray) -> np.ndarray:
    """For each class in turn, the rows in which it leads the runner-up by most."""
    ascending = np.sort(scores, axis=1)
    margins = ascending[:, -1] - ascending[:, -2]
    clearest_first = np.argsort(-margins, kind="stable")
    winners = scores.argmax(axis=1)[clearest_first]
    return np.concatenate(
        [clearest_first[winners == label][:_ADOPTED_PER_CLASS] for label in range(scores.shape[1])]
    )

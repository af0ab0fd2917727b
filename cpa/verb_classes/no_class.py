"""The probability that a verb belongs to none of the classes.

It goes by the verb's fit: its cosine with the mean of the nearest class or, since its uses may be
divided, with the point halfway between the nearest two. The listed verbs show what a fit means.
Each has one fit as a member, when it alone is left out, and another as an outsider, when its whole
class is.

A verb that is close to many unlisted verbs needs a better fit, since those may be its real class.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from cpa.senses.space import unit

_MOST_MEMBERS_REFUSED = 0.08  # of the listed verbs; for new members it comes to about a tenth
_NEARLY_ZERO = 1e-9
_UNLISTED_NEIGHBOURS = 8  # about the size of a class
_UNLISTED_WEIGHT = 0.7  # chosen on the development set
_LEAST_UNLISTED = (
    100  # fewer are some verbs that the user has picked, and no sample of the language
)


def fit_discounts(
    values: np.ndarray, verbs: Sequence[str], listed_count: int, pool_size: int
) -> np.ndarray:
    """What to take off the fit of each row, for its mean cosine with the nearest unlisted verbs.

    The listed verbs come first, and then the unlisted ones, up to `pool_size`. `verbs` names the
    verb of each row, which is never its own neighbour.
    """
    if pool_size - listed_count < _LEAST_UNLISTED:
        return np.zeros(len(values))
    directions = unit(values - values[:listed_count].mean(axis=0))
    cosines = directions @ directions[listed_count:pool_size].T
    names = np.array(verbs)
    cosines[names[:, None] == names[listed_count:pool_size]] = -1
    return _UNLISTED_WEIGHT * np.sort(cosines, axis=1)[:, -_UNLISTED_NEIGHBOURS:].mean(axis=1)


class OutsiderTest:
    """Tells the members of some classes from other verbs, as learnt from vectors and their labels.

    The probabilities take members and outsiders to be equally common. The `discounts` of the
    training and test verbs are those of `fit_discounts`.

    Attributes:
        threshold: The probability above which a verb is given no class. It is one half, or as much
            more as is needed for few members to be refused.
    """

    def __init__(self, train: np.ndarray, labels: np.ndarray, discounts: np.ndarray) -> None:
        membership = np.eye(labels.max() + 1)[labels]
        self._sums = membership.T @ train
        self._sizes = membership.sum(axis=0)
        member_fits = np.concatenate(
            [
                self._fits(row[None], left_out=row[None], label=label)
                for row, label in zip(train, labels, strict=True)
            ]
        )
        outsider_fits = np.zeros(len(train))
        for label in np.unique(labels):
            members = train[labels == label]
            outsider_fits[labels == label] = self._fits(members, left_out=members, label=label)
        member_fits -= discounts
        outsider_fits -= discounts
        fits = np.concatenate([member_fits, outsider_fits])
        self._scale = fits.std() + _NEARLY_ZERO
        is_outsider = np.repeat([False, True], len(train))
        self._model = LogisticRegression().fit(fits[:, None] / self._scale, is_outsider)
        of_members = self._probabilities_of_fits(member_fits)
        self.threshold = max(0.5, float(np.quantile(of_members, 1 - _MOST_MEMBERS_REFUSED)))

    def probabilities(self, test: np.ndarray, discounts: np.ndarray) -> np.ndarray:
        """For each test verb, the probability that it is in none of the classes."""
        return self._probabilities_of_fits(self._fits(test, left_out=test[:0], label=0) - discounts)

    def _probabilities_of_fits(self, fits: np.ndarray) -> np.ndarray:
        return self._model.predict_proba(fits[:, None] / self._scale)[:, 1]

    def _fits(self, test: np.ndarray, *, left_out: np.ndarray, label: int) -> np.ndarray:
        """The fit of each test verb, once some training verbs of one class are left out."""
        sums = self._sums.copy()
        sizes = self._sizes.copy()
        sums[label] -= left_out.sum(axis=0)
        sizes[label] -= len(left_out)
        mean_verb = sums.sum(axis=0) / sizes.sum()
        class_means = sums[sizes > 0] / sizes[sizes > 0, None]
        directions = unit(class_means - mean_verb)
        verbs = unit(test - mean_verb)
        cosines = verbs @ directions.T
        halfway = unit(directions[np.argsort(cosines, axis=1)[:, -2:]].sum(axis=1))
        return np.maximum(cosines.max(axis=1), (verbs * halfway).sum(axis=1))

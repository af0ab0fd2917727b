"""Semi-supervised learning (section 5.2.4 of Sun 2007): verbs with no known class help too.

They help twice. The directions in which many verbs vary are trusted more than those of one verb
alone, which are mostly noise. And each class adopts the verbs that are most clearly its own, as
weak examples, before it is learnt again: a round of hard expectation maximisation. Soft rounds
over all verbs do harm, since most of a lexicon belongs to none of the classes.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from cpa.frames.lexicon import FrameLexicon
from cpa.verb_classes.learners import Array, Learner, Ridge, balanced, centred_units, ridge_duals

MOST_UNLISTED, LEAST_USES = 1000, 20
_NOISE = 3.0  # a direction counts half if verbs of unit length put this much variance into it
_ADOPTED, _ADOPTED_WEIGHT = 6, 0.2  # for each class


def unlisted_verbs(lexicon: FrameLexicon, listed: Collection[str]) -> list[str]:
    """The commonest other verbs."""
    uses = {verb: entry.uses for verb, entry in lexicon.verbs.items() if verb not in listed}
    usable = (verb for verb in uses if uses[verb] >= LEAST_USES)
    return sorted(usable, key=lambda verb: (-uses[verb], verb))[:MOST_UNLISTED]


class SemiSupervised(Learner):
    """Takes verbs as row numbers of `values`. It learns from the first `pool` rows, unlabelled."""

    grid = Ridge.grid

    def __init__(self, values: Array, pool: int) -> None:
        values = centred_units(values, values[:pool])
        products = values @ values[:pool].T
        variances, directions = np.linalg.eigh(products[:pool])
        damped = centred_units(products @ directions / np.sqrt(variances + _NOISE))
        self._likeness, self._pool = damped @ damped[:pool].T, pool

    def scores(
        self, train: Array, labels: Array, test: Array, settings: Sequence[Any]
    ) -> list[Array]:
        others, found = np.setdiff1d(np.arange(self._pool), train), []
        for ridge in settings:
            first = self._scores(train, labels, ridge / balanced(labels), others)
            adopted = _clearest(first)
            rows = np.r_[train, others[adopted]]
            guessed = np.r_[labels, first[adopted].argmax(axis=1)]
            weights = np.r_[balanced(labels), np.full(len(adopted), _ADOPTED_WEIGHT)]
            found.append(self._scores(rows, guessed, ridge / weights, test))
        return found

    def _scores(self, train: Array, labels: Array, ridges: Array, test: Array) -> Array:
        within, across = (self._likeness[np.ix_(rows, train)] for rows in (train, test))
        # Centred on the pool alone, a class that is one verb short would draw that verb.
        mean = within.mean(axis=0)
        within, across = (
            own - mean - own.mean(axis=1, keepdims=True) + mean.mean() for own in (within, across)
        )
        return across @ ridge_duals(within, labels, ridges)


def _clearest(scores: Array) -> Array:
    """For each class, the rows in which it leads the runner-up by most."""
    ranked, leader = np.sort(scores, axis=1), scores.argmax(axis=1)
    order = np.argsort(ranked[:, -2] - ranked[:, -1], kind="stable")
    return np.concatenate(
        [order[leader[order] == label][:_ADOPTED] for label in range(scores.shape[1])]
    )

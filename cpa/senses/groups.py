"""Grouping uses of a verb by meaning: lines that probably share a pattern go together.

A line is known here by its row, which is its position among the lines that were given.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.pairs import PairConstant, pair_vectors
from cpa.senses.usages import Usage
from cpa.support.blas import one_blas_thread

LEAST_LINES = 3  # in a group; the lines of a smaller one are left over
_MOST_CLUSTERED = 1_500  # lines, since clustering compares every pair; others join a group after
_REASSIGNING_PASSES = 3
_SIZE_WEIGHT = 0.15  # of the log of a group's size: in doubt, a line joins the larger group
_LABEL_ODDS = 8.0  # what two labels add to a pair's log odds if they agree, or else take away
_DUPLICATE_WORDS = 5  # on either side of the verb, which near-duplicates have in common


@dataclass(frozen=True, slots=True)
class PairScores:
    """For any two of a verb's lines, how likely it is that they have the same pattern.

    The score of rows `a` and `b` is `(points[a] * weights) @ points[b] + offset`. It is in log
    odds, less the odds that a group asks for, so that lines belong together above 0.
    """

    points: np.ndarray  # for each line, its vectors for all the `PairEvidence`, end to end
    weights: np.ndarray  # for each dimension, the weight of the evidence that it belongs to
    offset: float
    originals: np.ndarray  # for each line, the row of the first of its near-duplicates
    labels: np.ndarray  # for each line, the number of its pattern, or "" if that is not known

    @classmethod
    def from_usages(
        cls,
        usages: Sequence[Usage],
        lexicon: SemanticLexicon,
        weights: Mapping[Any, float],
    ) -> PairScores:
        """The scores of lines with no labels, by the weight of each `PairEvidence` and `PairConstant`."""
        batches = []
        for batch in pair_vectors(usages, lexicon):
            batches.append(np.hstack(list(batch.values()), dtype=np.float16))
        by_evidence = [np.full(batch[each].shape[1], weights[each], np.float32) for each in batch]
        return cls(
            points=np.vstack(batches),
            weights=np.hstack(by_evidence),
            offset=weights[PairConstant.INTERCEPT] - weights[PairConstant.LEAST_GROUP_ODDS],
            originals=_first_rows(map(_words_round_verb, usages)),
            labels=np.full(len(usages), ""),
        )

    def with_labels(self, labels: Sequence[str]) -> PairScores:
        """These scores, with the lines' labels. Lines whose labels differ are no near-duplicates."""
        originals = _first_rows(zip(self.originals.tolist(), labels, strict=True))
        return replace(self, originals=originals, labels=np.array(labels))

    def centre(self, rows: Sequence[int]) -> np.ndarray:
        """The mean point of some lines."""
        return self.points[list(rows)].mean(axis=0, dtype=np.float32)

    def between(self, first: Sequence[int], second: Sequence[int]) -> float:
        """The mean score of a line from one set with a line from the other."""
        return self.between_centres(self.centre(first), self.centre(second))

    def between_centres(self, first: np.ndarray, second: np.ndarray) -> float:
        """The same, for two sets of lines whose centres are known."""
        return float((first * self.weights) @ second) + self.offset

    @one_blas_thread()
    def matrix(self, first: Sequence[int], second: Sequence[int]) -> np.ndarray:
        """The score of each line from one set with each line from the other."""
        weighted = self.points[list(second)].astype(np.float32) * self.weights
        return self.points[list(first)].astype(np.float32) @ weighted.T + self.offset

    def share_a_label(self, first: list[int], second: list[int]) -> bool:
        """Whether some label is found in both sets of lines."""
        shared = set(self.labels[first]) & set(self.labels[second])
        return bool(shared - {""})

    @one_blas_thread()
    def typicality(self, rows: Sequence[int]) -> np.ndarray:
        """For each of the lines, a number that is higher the more it is like the rest."""
        points = self.points[list(rows)].astype(np.float32)
        return points @ (points.mean(axis=0) * self.weights)

    def distinct(self, rows: Sequence[int]) -> list[int]:
        """The rows with only the first of each set of near-duplicates, in the last one's place."""
        first_rows: dict[int, int] = {}
        for row in reversed(rows):
            first_rows[int(self.originals[row])] = row
        return list(reversed(first_rows.values()))

    @one_blas_thread()
    def groups(self, rows: Sequence[int]) -> list[list[int]]:
        """The rows in groups, the largest first. A line that belongs nowhere is in none."""
        distinct = self.distinct(rows)
        if len(distinct) < LEAST_LINES:
            return []
        step = math.ceil(len(distinct) / _MOST_CLUSTERED)
        groups = self._clustered(distinct[::step])
        if groups and step > 1:
            unclustered = [row for position, row in enumerate(distinct) if position % step != 0]
            self._add_to_nearest(groups, unclustered)
        return sorted(self._with_duplicates(groups, rows), key=len, reverse=True)

    def _clustered(self, rows: list[int]) -> list[list[int]]:
        """The clusters of the rows that are large enough to be groups."""
        scores = self._score_matrix(rows)
        clusters = _average_linkage(scores)
        for _ in range(_REASSIGNING_PASSES):
            clusters = _reassigned(clusters, scores)
        members = defaultdict(list)
        for row, cluster in zip(rows, clusters.tolist(), strict=True):
            members[cluster].append(row)
        return [group for group in members.values() if len(group) >= LEAST_LINES]

    def _score_matrix(self, rows: list[int]) -> np.ndarray:
        """The score of every pair of the rows, with what their labels say added."""
        scores = self.matrix(rows, rows)
        labels = self.labels[rows]
        both_labelled = np.outer(labels != "", labels != "")
        label_odds = np.where(labels[:, None] == labels, _LABEL_ODDS, -_LABEL_ODDS)
        scores += np.where(both_labelled, label_odds, 0.0)
        np.fill_diagonal(scores, 0)
        return scores

    def _add_to_nearest(self, groups: list[list[int]], rows: list[int]) -> None:
        """Append each row to the group that suits it best, if any suits it."""
        centres = np.array([self.centre(group) for group in groups])
        sizes = np.array([len(group) for group in groups])
        products = self.points[rows].astype(np.float32) @ (centres * self.weights).T
        scores = products + self.offset + _size_bonus(sizes)
        for row, by_group in zip(rows, scores, strict=True):
            if by_group.max() > 0:
                groups[by_group.argmax()].append(row)

    def _with_duplicates(self, groups: list[list[int]], rows: Sequence[int]) -> list[list[int]]:
        """The groups with their lines' near-duplicates put back, in the order of `rows`."""
        group_of_original = {}
        for number, group in enumerate(groups):
            for row in group:
                group_of_original[int(self.originals[row])] = number
        whole_groups: list[list[int]] = [[] for _ in groups]
        for row in rows:
            original = int(self.originals[row])
            if original in group_of_original:
                whole_groups[group_of_original[original]].append(row)
        return whole_groups


def _words_round_verb(usage: Usage) -> Hashable:
    """What near-duplicates have in common."""
    clause = usage.clause
    near_verb = clause.words_near(clause.span, _DUPLICATE_WORDS, _DUPLICATE_WORDS)
    return tuple(word.text for word in near_verb) or clause.text


def _first_rows(keys: Iterable[Hashable]) -> np.ndarray:
    """For each line's key, the first row that has it."""
    first_rows: dict[Hashable, int] = {}
    return np.array([first_rows.setdefault(key, row) for row, key in enumerate(keys)])


def _average_linkage(scores: np.ndarray) -> np.ndarray:
    """Each line's cluster, when clusters are joined as long as their mean score is not below 0."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import

    # SciPy wants distances, which must be positive. This one stands for a score of 0.
    zero_distance = scores.max() + 1
    distances = zero_distance - scores[np.triu_indices(len(scores), 1)]
    return fcluster(linkage(distances, "average"), zero_distance, "distance")


def _reassigned(clusters: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Each line's cluster, after it has moved to the one that suits it best, if any suits it."""
    _, clusters = np.unique(clusters, return_inverse=True)  # numbered from 0, with no gaps
    # These arrays are by line and cluster.
    is_member = np.eye(clusters.max() + 1, dtype=np.float32)[clusters]
    other_members = np.maximum(is_member.sum(axis=0) - is_member, 1)
    suitability = scores @ is_member / other_members + _size_bonus(other_members)
    suitability[other_members < LEAST_LINES - 1] = -np.inf
    return np.where(suitability.max(axis=1) > 0, suitability.argmax(axis=1), clusters)


def _size_bonus(sizes: np.ndarray) -> np.ndarray:
    return _SIZE_WEIGHT * np.log(sizes)

"""Grouping uses of a verb by meaning: lines that probably share a pattern go together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.likeness import block_of, hashed, shape_of, steady_spread
from cpa.senses.space import sense_space, unit
from cpa.senses.usages import Usage, role_vectors
from cpa.syntax.clause import Clause

PAIR = "two lines"
CONSTANT, LEAST_ODDS = ("", "in any case"), ("group", "least mean log odds")
LEAST_LINES = 3  # a smaller group is left over
_SHAPES = ("are both verbs, or participles", "are alike in having an object", "have the same particle",
           "have the same kind of clause", "have the same preposition")  # fmt: skip
_SHAPE_SIZE = 64
_CLUSTERED = 1_500  # lines; any others join the nearest group
_PASSES, _PULL_OF_SIZE = 3, 0.15
_LABEL_ODDS = 8.0  # what two labels add, or take away
_ECHO = 5  # words on either side of the verb, which a near-duplicate shares


def pair_blocks(
    usages: Sequence[Usage], lexicon: SemanticLexicon, has_space: bool
) -> Iterator[tuple[str, np.ndarray]]:
    """Vectors whose products are the evidence that two lines have one pattern."""
    shapes = [shape_of(usage.clause) for usage in usages]
    for at, name in enumerate(_SHAPES):
        yield name, np.array([hashed([(shape[at], 1)], _SHAPE_SIZE) for shape in shapes])
    if not has_space:
        yield "have like words and types", unit(block_of("words", usages, lexicon))
        return
    yield "are near in the sense space", block_of("sense", usages, lexicon)
    yield "contrast alike", block_of("contrast", usages, lexicon)
    for at, name in ((2, "have like objects"), (3, "have like prepositional objects")):
        yield name, sense_space().nouns(np.array([role_vectors(u)[at] for u in usages], np.float32))
    sentences = block_of("sentence", usages, lexicon)
    yield (
        "have like sentences",
        unit((sentences - sentences.mean(axis=0)) / steady_spread(sentences)),
    )


def echo_key(clause: Clause) -> Hashable:
    return tuple(word.text for word in clause.words_near(clause.span, _ECHO, _ECHO)) or clause.text


@dataclass(frozen=True, slots=True)
class Kinship:
    """The log odds that two of some lines have one pattern, beyond what a group asks for."""

    points: np.ndarray
    weights: np.ndarray
    offset: float
    originals: np.ndarray  # for each line, the first of its near-duplicates
    labels: np.ndarray

    @classmethod
    def of(
        cls, usages: Sequence[Usage], labels: Sequence[str], lexicon: SemanticLexicon, has_space: bool,
        table: Mapping[tuple[str, str], float],
    ) -> Kinship:  # fmt: skip
        blocks = {
            name: block.astype(np.float16)
            for name, block in pair_blocks(usages, lexicon, has_space)
        }
        weights = [
            np.full(block.shape[1], table[PAIR, name], np.float32) for name, block in blocks.items()
        ]
        first: dict[Hashable, int] = {}
        originals = [
            first.setdefault((echo_key(u.clause), labels[at]), at) for at, u in enumerate(usages)
        ]
        offset = table[CONSTANT] - table[LEAST_ODDS]
        return cls(
            np.hstack(list(blocks.values())),
            np.hstack(weights),
            offset,
            np.array(originals),
            np.array(labels),
        )

    def centre(self, rows: Sequence[int]) -> np.ndarray:
        return self.points[list(rows)].mean(axis=0, dtype=np.float32)

    def between(self, first: Sequence[int], second: Sequence[int]) -> float:
        """The mean over pairs. Above 0, the two sets of lines would be joined."""
        return float(self.centre(first) * self.weights @ self.centre(second)) + self.offset

    def share_a_label(self, first: list[int], second: list[int]) -> bool:
        return bool(set(self.labels[first]) & set(self.labels[second]) - {""})

    def typicality(self, rows: Sequence[int]) -> np.ndarray:
        return self.points[list(rows)].astype(np.float32) @ (self.centre(rows) * self.weights)

    def distinct(self, rows: Sequence[int]) -> list[int]:
        return list({int(self.originals[row]): row for row in reversed(rows)}.values())[::-1]

    def groups(self, rows: Sequence[int]) -> list[list[int]]:
        """The largest first. Lines that belong nowhere are in none."""
        distinct = self.distinct(rows)
        if len(distinct) < LEAST_LINES:
            return []
        sample = distinct[:: -(-len(distinct) // _CLUSTERED)]
        found = dict(zip(sample, self._clusters(sample).tolist(), strict=True))
        members = defaultdict(list)
        for row, cluster in found.items():
            members[cluster].append(row)
        groups = [own for own in members.values() if len(own) >= LEAST_LINES]
        if groups and (rest := [row for row in distinct if row not in found]):
            odds = (
                self.points[rest].astype(np.float32)
                @ (np.array(list(map(self.centre, groups))) * self.weights).T
            )
            for row, own in zip(
                rest, odds + self.offset + _pull(np.array(list(map(len, groups)))), strict=True
            ):
                groups[own.argmax()] += [row] * bool(own.max() > 0)
        home = {int(self.originals[row]): at for at, own in enumerate(groups) for row in own}
        whole = [
            [row for row in rows if home.get(self.originals[row]) == at]
            for at in range(len(groups))
        ]
        return sorted(whole, key=lambda own: -len(own))

    def _clusters(self, rows: list[int]) -> np.ndarray:
        """Average linkage, after which each line may move to the group that suits it best."""
        from scipy.cluster.hierarchy import fcluster, linkage

        points, labels = self.points[rows].astype(np.float32), self.labels[rows]
        odds = points * self.weights @ points.T + self.offset
        odds += (
            _LABEL_ODDS
            * np.outer(labels != "", labels != "")
            * np.where(labels[:, None] == labels, 1, -1)
        )
        np.fill_diagonal(odds, 0)
        top = odds.max() + 1
        clusters = fcluster(
            linkage(top - odds[np.triu_indices(len(rows), 1)], "average"), top, "distance"
        )
        for _ in range(_PASSES):
            clusters = np.unique(clusters, return_inverse=True)[1]
            member = np.eye(clusters.max() + 1, dtype=np.float32)[clusters]
            others = np.maximum(member.sum(axis=0) - member, 1)
            suits = np.where(
                others >= LEAST_LINES - 1, odds @ member / others + _pull(others), -np.inf
            )
            clusters = np.where(suits.max(axis=1) > 0, suits.argmax(axis=1), clusters)
        return clusters


def _pull(sizes: np.ndarray) -> np.ndarray:
    return _PULL_OF_SIZE * np.log(sizes)

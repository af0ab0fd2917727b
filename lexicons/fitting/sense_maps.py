"""Training two linear maps, so that a use of a verb comes to lie near its own definition."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import merge
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from descent import Adam, balanced_sample, even_batches

from cpa.senses.space import unit

DIMENSIONS = 256  # of the sense space
BATCH_SIZE = 256
LEARNING_RATE = 2e-3
INITIAL_SPREAD = 0.01  # of the random numbers from which the map of uses starts
SHARPNESS = 20  # multiplies cosines before the softmax
MOST_USES_OF_A_SENSE = 10  # in each epoch
USES_SIDE_BY_SIDE = 4  # of one verb in a batch, so that its senses are trained against each other


class Training(NamedTuple):
    """How long to train, and what share of the numbers in each kind of vector to drop."""

    epochs: int
    use_dropout: float
    definition_dropout: float


@dataclass(frozen=True)
class Source:
    """The uses and the definitions that come from one inventory of senses.

    Attributes:
        vectors: The standardised vector of each use.
        keys: The sense key of each use.
        definition_of: The number of the definition of every sense. Synonyms may share one.
        wordings: For each way of wording a definition, a standardised vector for each definition.
            The batches take them in turn.
    """

    vectors: np.ndarray
    keys: np.ndarray
    definition_of: dict[str, int]
    wordings: Sequence[np.ndarray]


class _Batch(NamedTuple):
    """Some uses, with the definitions of all the senses of their verbs."""

    uses: np.ndarray
    definitions: np.ndarray
    is_true: np.ndarray  # by use and definition
    is_of_verb: np.ndarray  # by use and definition


def verb_of(key: str) -> str:
    """The verb of a sense key: `throw` for `throw_out%2:40:00::`."""
    return re.split("[_%]", key)[0]


def fit_maps(sources: Sequence[Source], training: Training) -> tuple[np.ndarray, np.ndarray]:
    """The maps into the sense space from a use's vector, and from a definition's.

    Each batch comes from one source, since another's definition of the same sense is not wrong.
    """
    random = np.random.default_rng(0)
    first = sources[0]
    shape = first.vectors.shape[1], DIMENSIONS
    from_use = random.normal(0, INITIAL_SPREAD, shape).astype(np.float32)
    _, principal_axes = np.linalg.eigh(first.wordings[0].T @ first.wordings[0])
    from_definition = principal_axes[:, -DIMENSIONS:] / 2
    adam = Adam([from_use, from_definition], LEARNING_RATE)
    for epoch in range(training.epochs):
        batches = merge(*(_batches(source, random) for source in sources), key=itemgetter(0))
        for share_done, batch in batches:
            uses = _dropped(batch.uses, training.use_dropout, random)
            definitions = _dropped(batch.definitions, training.definition_dropout, random)
            use_gradient, definition_gradient = _gradients(
                uses @ from_use, definitions @ from_definition, batch.is_true, batch.is_of_verb
            )
            adam.step(
                [uses.T @ use_gradient, definitions.T @ definition_gradient],
                progress=(epoch + share_done) / training.epochs,
            )
    return from_use, from_definition


def _dropped(vectors: np.ndarray, share: float, random: np.random.Generator) -> np.ndarray:
    """The vectors with a random share of their numbers set to 0."""
    if share == 0:
        return vectors
    return vectors * (random.random(vectors.shape) > share)


def _batches(source: Source, random: np.random.Generator) -> Iterator[tuple[float, _Batch]]:
    """A source's batches for one epoch, each with the share of them that comes before it."""
    verbs = np.array([verb_of(key) for key in source.keys])
    truth = np.array([source.definition_of[key] for key in source.keys])
    definitions_of_verb = defaultdict(list)
    for key, definition in source.definition_of.items():
        definitions_of_verb[verb_of(key)].append(definition)

    batches = _draw_rows(source.keys, verbs, random)
    for number, rows in enumerate(batches):
        verb_senses = [definitions_of_verb[verb] for verb in verbs[rows]]
        candidates = np.unique(np.concatenate(verb_senses))
        is_of_verb = np.zeros((len(rows), len(candidates)), bool)
        for row, senses in enumerate(verb_senses):
            is_of_verb[row, np.searchsorted(candidates, senses)] = True
        batch = _Batch(
            uses=source.vectors[rows],
            definitions=source.wordings[number % len(source.wordings)][candidates],
            is_true=candidates == truth[rows, None],
            is_of_verb=is_of_verb,
        )
        yield number / len(batches), batch


def _draw_rows(
    keys: np.ndarray, verbs: np.ndarray, random: np.random.Generator
) -> list[np.ndarray]:
    """The rows for one epoch, in batches that are made of short runs of one verb's uses."""
    rows = random.permutation(balanced_sample(keys, MOST_USES_OF_A_SENSE, random))
    by_verb = rows[np.argsort(verbs[rows], kind="stable")]
    runs = even_batches(by_verb, USES_SIDE_BY_SIDE)
    shuffled = np.concatenate([runs[run] for run in random.permutation(len(runs))])
    return even_batches(shuffled, BATCH_SIZE)


def _gradients(
    uses: np.ndarray, definitions: np.ndarray, is_true: np.ndarray, is_of_verb: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The gradients of the loss at the points to which a batch's uses and definitions are mapped.

    The loss is the sum of two cross-entropies over cosines: that of a use's true definition among
    all the candidates, and among those of its own verb.
    """
    odds = np.exp(SHARPNESS * (unit(uses) @ unit(definitions).T - 1))
    odds_within_verb = odds * is_of_verb
    among_all = odds / odds.sum(axis=1, keepdims=True)
    within_verb = odds_within_verb / odds_within_verb.sum(axis=1, keepdims=True)
    error = among_all + within_verb
    error -= 2 * is_true  # once for each of the two losses
    return (
        _before_normalising(error @ unit(definitions), uses),
        _before_normalising(error.T @ unit(uses), definitions),
    )


def _before_normalising(gradient: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """The gradient at `vectors`, given the gradient at `unit(vectors)`."""
    directions = unit(vectors)
    along = (gradient * directions).sum(axis=1, keepdims=True)
    return (gradient - directions * along) / np.linalg.norm(vectors, axis=1, keepdims=True)

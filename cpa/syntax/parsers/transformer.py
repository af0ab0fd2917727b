"""The accurate parser's token vectors, computed as spaCy's curated transformers compute them."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from cpa.syntax.transformers.network import Network

WINDOW, STRIDE = 144, 104  # in word pieces, as the model was trained
_OPENING, _CLOSING = 0, 2  # RoBERTa's <s> and </s>
_CACHED_WORDS = 100_000

_network = lru_cache(maxsize=1)(Network)  # with entities or without, the weights are the same


class TokenVectors:
    """Sets each document's tensor, which the tagger, the parser and the entity finder read."""

    def __init__(self, folder: Path, device: str, threads: int) -> None:
        self.network = _network(folder, device, threads)
        self._pieces = lru_cache(maxsize=_CACHED_WORDS)(self.network.pieces)

    def __call__(self, docs: list[Any]) -> None:
        pieces = [self._token_pieces(doc) for doc in docs]
        windows, places = [], []
        for number, own in enumerate(pieces):
            ids = [_OPENING, *(piece for token in own for piece in token), _CLOSING]
            for start in range(0, len(ids), STRIDE):
                windows.append(ids[start : start + WINDOW])
                places.append((number, start, len(ids)))
        begun: dict[int, dict[int, np.ndarray]] = {}
        for at, states in self.network.states(windows):
            number, start, length = places[at]
            parts = begun.setdefault(number, {})
            parts[start] = states
            if len(parts) * STRIDE >= length:
                docs[number].tensor = _token_means(_joined(begun.pop(number)), pieces[number])

    def _token_pieces(self, doc: Any) -> list[list[int]]:
        """Each token is cut into pieces by itself, with the space before it."""
        found, space = [], ""
        for token in doc:
            found.append([] if token.is_space else self._pieces(space + token.text))
            space = token.whitespace_
        return found


def _joined(windows: dict[int, np.ndarray]) -> np.ndarray:
    """One row for each piece: where two windows overlap, their mean."""
    if len(windows) == 1:
        return windows[0]
    length = max(start + len(states) for start, states in windows.items())
    total = np.zeros((length, windows[0].shape[1]), dtype=np.float32)
    count = np.zeros((length, 1), dtype=np.float32)
    for start, states in windows.items():
        total[start : start + len(states)] += states
        count[start : start + len(states)] += 1
    return total / count


def _token_means(states: np.ndarray, pieces: list[list[int]]) -> np.ndarray:
    lengths = np.array([len(own) for own in pieces])
    starts = np.cumsum(lengths) - lengths + 1  # past the opening piece
    means = states[starts]
    means[lengths == 0] = 0
    for token in np.flatnonzero(lengths > 1):
        means[token] = states[starts[token] : starts[token] + lengths[token]].mean(axis=0)
    return means

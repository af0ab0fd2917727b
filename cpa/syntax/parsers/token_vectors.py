"""The accurate parser's token vectors, computed as spaCy's curated transformers compute them.

A text is cut into word pieces, and the transformer reads those in overlapping windows. A token's
vector is the mean of its pieces' vectors.
"""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cpa.syntax.transformers.network import Network

# The length of a window and the step to the next, in word pieces, as the model was trained.
_WINDOW = 144
_STRIDE = 104
_OPENING_PIECE = 0  # RoBERTa's <s>
_CLOSING_PIECE = 2  # and its </s>
_CACHED_WORDS = 100_000

# Pipelines with entities and without share one copy of the weights.
_shared_network = lru_cache(maxsize=1)(Network)


class _Window(NamedTuple):
    """A run of word pieces that the transformer reads at once."""

    document: int  # its index in the batch
    start: int  # the index of the first piece in the document
    piece_ids: list[int]


class TokenVectors:
    """The step that sets each `Doc.tensor`, which the tagger, parser and entity finder read."""

    def __init__(self, folder: Path, device: str, threads: int) -> None:
        self._network = _shared_network(folder, device, threads)
        self._pieces = lru_cache(maxsize=_CACHED_WORDS)(self._network.pieces)

    def __call__(self, docs: list[Any]) -> None:
        """Give each document a vector for each token."""
        pieces = [self._pieces_by_token(doc) for doc in docs]
        windows: list[_Window] = []
        window_counts = []
        for document, token_pieces in enumerate(pieces):
            document_windows = _windows(document, token_pieces)
            windows += document_windows
            window_counts.append(len(document_windows))
        # The windows come back in order of length. To spare memory, a document's are merged and
        # dropped as soon as the last one is back.
        waiting: dict[int, dict[int, np.ndarray]] = defaultdict(dict)
        for index, states in self._network.states([window.piece_ids for window in windows]):
            document, start, _ = windows[index]
            waiting[document][start] = states
            if len(waiting[document]) == window_counts[document]:
                piece_vectors = _merge_windows(waiting.pop(document))
                docs[document].tensor = _token_means(piece_vectors, pieces[document])

    def _pieces_by_token(self, doc: Any) -> list[list[int]]:
        """The piece ids of each token, which is cut up by itself, with the space before it."""
        pieces = []
        space = ""
        for token in doc:
            pieces.append([] if token.is_space else self._pieces(space + token.text))
            space = token.whitespace_
        return pieces


def _windows(document: int, token_pieces: list[list[int]]) -> list[_Window]:
    """The overlapping windows that cover one document."""
    piece_ids = [_OPENING_PIECE]
    for pieces in token_pieces:
        piece_ids += pieces
    piece_ids.append(_CLOSING_PIECE)
    starts = range(0, len(piece_ids), _STRIDE)
    return [_Window(document, start, piece_ids[start : start + _WINDOW]) for start in starts]


def _merge_windows(states_by_start: dict[int, np.ndarray]) -> np.ndarray:
    """One row for each piece of a document. Where two windows overlap, it is their mean."""
    if len(states_by_start) == 1:
        return states_by_start[0]
    length = max(start + len(states) for start, states in states_by_start.items())
    width = states_by_start[0].shape[1]
    total = np.zeros((length, width), dtype=np.float32)
    count = np.zeros((length, 1), dtype=np.float32)
    for start, states in states_by_start.items():
        total[start : start + len(states)] += states
        count[start : start + len(states)] += 1
    return total / count


def _token_means(piece_vectors: np.ndarray, token_pieces: list[list[int]]) -> np.ndarray:
    """One row for each token: the mean of its pieces' rows, or zeros if it is only white space."""
    lengths = np.array([len(pieces) for pieces in token_pieces])
    starts = np.cumsum(lengths) - lengths + 1  # past the opening piece
    means = piece_vectors[starts]  # most tokens are one piece
    means[lengths == 0] = 0
    for token in np.flatnonzero(lengths > 1):
        means[token] = piece_vectors[starts[token] : starts[token] + lengths[token]].mean(axis=0)
    return means

"""tok2vec, with embeddings computed once for each word type and its encoder in NumPy."""

from __future__ import annotations

from typing import Any

import numpy as np
from numba import njit
from spacy.tokens import Doc

from cpa.syntax.parsers.speedups.columns import TypeTable, by_document

Array = np.ndarray
_BLOCK_ROWS = 256  # small enough that a layer's intermediate arrays stay in the processor's cache
_EPSILON = np.float32(1e-8)


class Convolutions:
    @staticmethod
    def fits(nlp: Any) -> bool:
        model = nlp.config["components"]["tok2vec"]["model"]
        embed, encode = model.get("embed", {}), model.get("encode", {})
        return (
            embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
            and set(embed["attrs"]) <= {"NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"}
            and encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
            and encode["window_size"] == 1
        )

    def __init__(self, nlp: Any) -> None:
        model = nlp.get_pipe("tok2vec").model
        self.vocab, self.embed = nlp.vocab, model.get_ref("embed")
        self.width = model.get_dim("nO")
        layers = list(model.get_ref("encode").walk(order="dfs_pre"))
        maxouts = (layer for layer in layers if layer.name == "maxout")
        norms = (layer for layer in layers if layer.name == "layernorm")
        self.layers = [
            (
                np.ascontiguousarray(
                    maxout.get_param("W").transpose(1, 0, 2).reshape(-1, 3 * self.width).T
                ),
                maxout.get_param("b").T.flatten(),
                norm.get_param("G"),
                norm.get_param("b"),
            )
            for maxout, norm in zip(maxouts, norms, strict=True)
        ]
        self.embeddings = TypeTable(["ORTH", "NORM", "SPACY"], self._embedded)

    def __call__(self, docs: list[Any]) -> None:
        embedded = self.embeddings(docs)
        # As in spaCy, zero rows as deep as the encoder keep the documents apart.
        lengths, depth = np.array([len(doc) for doc in docs]), len(self.layers)
        places = np.arange(len(embedded)) + depth * np.repeat(np.arange(1, len(docs) + 1), lengths)
        padded = np.zeros((places[-1] + 1 + depth, self.width), dtype=np.float32)
        padded[places] = embedded
        blocks = range(0, len(padded) - 2 * depth, _BLOCK_ROWS)
        encoded = np.vstack(
            [self._encoded(padded[at : at + _BLOCK_ROWS + 2 * depth]) for at in blocks]
        )
        for doc, tensor in by_document(encoded[places - depth], docs):
            doc.tensor = tensor

    def _embedded(self, columns: Array) -> Array:
        words = [self.vocab.strings[orth] for orth in columns[:, 0].tolist()]
        types = Doc(self.vocab, words=words, spaces=columns[:, 2].astype(bool).tolist())
        types.from_array(["NORM"], columns[:, 1:2].copy())
        return self.embed.predict([types])[0]

    def _encoded(self, block: np.ndarray) -> np.ndarray:
        """A row for each token. Every layer uses up a row at either end."""
        windows = np.hstack((block[:-2], block[1:-1], block[2:]))
        for weights, *others in self.layers:
            block, windows = _finish_layer(windows @ weights, block[1:-1], *others)
        return block


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _finish_layer(
    pieces: Array, inputs: Array, bias: Array, gain: Array, shift: Array
) -> tuple[Array, Array]:
    """Maxout, normalisation and the residual in one pass; and the next layer's windows."""
    rows, width = inputs.shape
    outputs = np.empty_like(inputs)
    for row in range(rows):
        own, mean, variance = outputs[row], np.float32(0), np.float32(0)
        for at in range(width):
            own[at] = pieces[row, at] + bias[at]
        for start in range(width, len(bias), width):
            piece, added = pieces[row, start : start + width], bias[start : start + width]
            for at in range(width):
                own[at] = max(own[at], piece[at] + added[at])
        for at in range(width):
            mean += own[at]
        mean /= np.float32(width)
        for at in range(width):
            variance += (own[at] - mean) * (own[at] - mean)
        scale = np.float32(1) / np.sqrt(variance / np.float32(width) + _EPSILON)
        for at in range(width):
            own[at] = (own[at] - mean) * scale * gain[at] + shift[at] + inputs[row, at]
    windows, flat = np.empty((max(0, rows - 2), 3 * width), np.float32), outputs.ravel()
    for row in range(rows - 2):
        window, source = windows[row], flat[row * width :]
        for at in range(3 * width):
            window[at] = source[at]
    return outputs, windows

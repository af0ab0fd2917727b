"""spaCy's token encoder, with embeddings computed once for each word type, and run in NumPy.

The encoder is a stack of convolutions. Each layer multiplies the window of a token and its two
neighbours by its weights, which gives several pieces for each unit. It keeps the largest piece
(maxout), normalises the row, and adds the layer's input to it (the residual).

Those products are the largest cost of parsing. Winograd's minimal filtering, F(4, 3), gets them for
four tokens in a row with half the multiplications, and with the same result but for rounding.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from cpa.support.compiling import compiled
from cpa.syntax.parsers.speedups.token_rows import RowsByType, by_document

Array = np.ndarray

_WINDOW = 3  # tokens
_BLOCK_ROWS = 512  # small enough that a layer's intermediate arrays stay in the processor's cache
_EPSILON = np.float32(1e-8)  # as in Thinc's layer normalisation
# Attributes that follow from a token's text, its norm and the space after it.
_CACHEABLE_ATTRIBUTES = {"NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"}

# A tile's outputs are _TO_OUTPUTS @ ((_FROM_INPUTS @ rows) * (_FROM_WEIGHTS @ weights)), where the
# rows are its four tokens with a neighbour on either side.
_TILE = 4  # tokens
_FROM_INPUTS = np.array(
    [
        [4, 0, -5, 0, 1, 0],
        [0, -4, -4, 1, 1, 0],
        [0, 4, -4, -1, 1, 0],
        [0, -2, -1, 2, 1, 0],
        [0, 2, -1, -2, 1, 0],
        [0, 4, 0, -5, 0, 1],
    ],
    np.float32,
)
_FROM_WEIGHTS = (
    np.array([[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]) / 24
)
_TO_OUTPUTS = np.array(
    [[1, 1, 1, 1, 1, 0], [0, 1, -1, 2, -2, 0], [0, 1, 1, 4, 4, 0], [0, 1, -1, 8, -8, 1]], np.float32
)


class _ConvolutionLayer(NamedTuple):
    """One layer's weights. Columns are ordered by piece and then by unit, which vectorises."""

    weights: Array  # by row of `_FROM_WEIGHTS`, input and column
    bias: Array
    gain: Array  # this and `shift` are applied after the normalisation
    shift: Array


class FastTok2Vec:
    """A replacement for a pipeline's `tok2vec` component."""

    @staticmethod
    def fits(nlp: Any) -> bool:
        """Whether the component has the architecture of spaCy's own small and medium models."""
        model = nlp.config["components"]["tok2vec"]["model"]
        embed = model.get("embed", {})
        encode = model.get("encode", {})
        return (
            embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
            and set(embed["attrs"]) <= _CACHEABLE_ATTRIBUTES
            and encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
            and encode["window_size"] == 1  # one neighbour on either side
        )

    def __init__(self, nlp: Any) -> None:
        model = nlp.get_pipe("tok2vec").model
        self._vocab = nlp.vocab
        self._embed = model.get_ref("embed")
        self._width = model.get_dim("nO")
        self._layers = _read_layers(model.get_ref("encode"), self._width)
        self._embeddings = RowsByType(["ORTH", "NORM", "SPACY"], self._embed_types)

    def __call__(self, docs: list[Any]) -> None:
        """Give each document a vector for each token, in `Doc.tensor`."""
        embeddings = self._embeddings(docs)
        # As in spaCy, all documents go into one array, kept apart by one row of zeros a layer.
        padding = len(self._layers)
        lengths = np.array([len(doc) for doc in docs])
        gaps_before_token = np.repeat(np.arange(1, len(docs) + 1), lengths)
        token_rows = np.arange(len(embeddings)) + padding * gaps_before_token
        padded = np.zeros((token_rows[-1] + 1 + padding, self._width), dtype=np.float32)
        padded[token_rows] = embeddings
        # Encoding uses up the padding at either end of a block, so the blocks overlap by that much.
        starts = range(0, len(padded) - 2 * padding, _BLOCK_ROWS)
        blocks = [padded[start : start + _BLOCK_ROWS + 2 * padding] for start in starts]
        encoded = np.vstack([self._encode(block) for block in blocks])
        for doc, tensor in by_document(encoded[token_rows - padding], docs):
            doc.tensor = tensor

    def _embed_types(self, types: Array) -> Array:
        """spaCy's embedding of each new type, which is given as its ORTH, NORM and SPACY."""
        words = [self._vocab.strings[word_hash] for word_hash in types[:, 0].tolist()]
        doc = Doc(self._vocab, words=words, spaces=types[:, 2].astype(bool).tolist())
        doc.from_array(["NORM"], types[:, 1:2].copy())
        return self._embed.predict([doc])[0]

    def _encode(self, block: Array) -> Array:
        """A block of rows after all the layers, each of which uses up one row at either end."""
        for layer in self._layers:
            pieces = _window_products(block, layer.weights)
            block = _finish_layer(pieces, block[1:-1], layer.bias, layer.gain, layer.shift)
        return block


def _window_products(block: Array, weights: Array) -> Array:
    """Each window of a block times a layer's weights, by its place in its tile, and by tile."""
    rows, width = block.shape
    tile_count = math.ceil((rows - _WINDOW + 1) / _TILE)
    tiles = np.zeros((len(_FROM_INPUTS), tile_count, width), np.float32)
    for place in range(len(tiles)):
        at_that_place = block[place::_TILE][:tile_count]
        tiles[place, : len(at_that_place)] = at_that_place
    products = np.tensordot(_FROM_INPUTS, tiles, axes=1) @ weights
    return np.tensordot(_TO_OUTPUTS, products, axes=1)


def _read_layers(encoder: Any, width: int) -> list[_ConvolutionLayer]:
    """The weights of each layer of Thinc's encoder."""
    nodes = list(encoder.walk(order="dfs_pre"))
    maxouts = [node for node in nodes if node.name == "maxout"]
    normalisations = [node for node in nodes if node.name == "layernorm"]
    layers = []
    for maxout, normalisation in zip(maxouts, normalisations, strict=True):
        by_piece = maxout.get_param("W").transpose(1, 0, 2)  # from (unit, piece, input)
        by_token = by_piece.reshape(-1, _WINDOW, width).transpose(1, 2, 0)
        layer = _ConvolutionLayer(
            weights=np.tensordot(_FROM_WEIGHTS, by_token, axes=1).astype(np.float32),
            bias=maxout.get_param("b").T.flatten(),
            gain=normalisation.get_param("G"),
            shift=normalisation.get_param("b"),
        )
        layers.append(layer)
    return layers


@compiled(fastmath=True, error_model="numpy")
def _finish_layer(pieces: Array, inputs: Array, bias: Array, gain: Array, shift: Array) -> Array:
    """A layer's outputs, from its `_window_products`.

    The steps are loops in one compiled function, so that each row is fetched from memory once.
    """
    rows, width = inputs.shape
    outputs = np.empty_like(inputs)
    for row in range(rows):
        output = outputs[row]
        row_pieces = pieces[row % _TILE, row // _TILE]
        # Maxout.
        for unit in range(width):
            output[unit] = row_pieces[unit] + bias[unit]
        for start in range(width, len(bias), width):
            piece = row_pieces[start : start + width]
            piece_bias = bias[start : start + width]
            for unit in range(width):
                output[unit] = max(output[unit], piece[unit] + piece_bias[unit])
        # Normalisation, and the residual.
        mean = np.float32(0)
        for unit in range(width):
            mean += output[unit]
        mean /= np.float32(width)
        squares = np.float32(0)
        for unit in range(width):
            squares += (output[unit] - mean) * (output[unit] - mean)
        scale = np.float32(1) / np.sqrt(squares / np.float32(width) + _EPSILON)
        for unit in range(width):
            normalised = (output[unit] - mean) * scale
            output[unit] = normalised * gain[unit] + shift[unit] + inputs[row, unit]
    return outputs

"""The sense space, in which a use of a verb lies near the definitions that describe it.

Two encoders feed it. The default encoder gives vectors for words in context, and a small one gives
vectors for definitions. Matrices that were fitted on SemCor, PropBank and FrameNet take both into
the one space.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from cpa.senses.encoder import Encoder, EncodingRequest
from cpa.support.blas import one_blas_thread
from cpa.support.defaults import DEFAULT_ENCODER, DEFINITION_ENCODER
from cpa.support.resources import resource

_DEFINITION_LAYER = 6  # the last layer of the encoder for definitions


def unit(vectors: np.ndarray) -> np.ndarray:
    """The vectors scaled to length 1. A vector of zeros stays as it is."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def has_sense_space(encoder: Encoder | None) -> bool:
    """Whether this is the very model and layer to whose vectors the sense space was fitted.

    This is the one place that decides it. A `Usage` carries the answer along with its vectors.
    """
    if encoder is None or encoder.name != DEFAULT_ENCODER:
        return False
    given = encoder.pinned()
    default = Encoder().pinned()
    return (given.revision, given.layer) == (default.revision, default.layer)


def definition_encoder(like: Encoder | None = None) -> Encoder:
    """The encoder for definitions, with the device, threads and cache setting of `like`."""
    return replace(like or Encoder(), name=DEFINITION_ENCODER, revision="", layer=_DEFINITION_LAYER)


def encoders_with(encoder: Encoder | None) -> list[Encoder]:
    """All the encoders that a matcher with this one will load."""
    if encoder is None:
        return []
    if has_sense_space(encoder):
        return [encoder, definition_encoder(encoder)]
    return [encoder]


def definition_request(text: str) -> EncodingRequest:
    """What the encoder for definitions is asked for: one vector, for the whole text."""
    return EncodingRequest(text, ((0, len(text)),))


def sentence_vectors(texts: Sequence[str], like: Encoder | None = None) -> np.ndarray:
    """A vector of length 1 for each whole text, from the encoder for definitions."""
    requests = [definition_request(text) for text in texts]
    vectors = [rows[0] for rows in definition_encoder(like).encode(requests)]
    return unit(np.array(vectors, np.float32))


@dataclass(frozen=True, slots=True)
class SenseSpace:
    """The fitted arrays of `lexicons/fitted/senses.npz`, under the names that they have there.

    Every method returns points of length 1, so that the product of two is their cosine. Model files
    hold points from `likened`, `contrasted` and `nouns`, so the arrays behind those must not change.
    """

    verb_centre: np.ndarray  # the mean vector of verbs in context
    from_use: np.ndarray  # takes a verb's vector into the space
    likeness: np.ndarray  # the same for a space of SemCor alone, in which uses are compared
    contrasts: np.ndarray  # the directions in which one verb's senses differ most
    definition_centre: np.ndarray  # the mean vector of definitions
    from_definition: np.ndarray  # takes a definition's vector into the space
    noun_centre: np.ndarray  # the mean vector of nouns in context
    noun_spread: np.ndarray  # and their standard deviation

    @one_blas_thread()
    def uses(self, verb_vectors: np.ndarray) -> np.ndarray:
        """Uses of a verb as points that can be compared with definitions."""
        return unit((verb_vectors - self.verb_centre) @ self.from_use)

    @one_blas_thread()
    def likened(self, verb_vectors: np.ndarray) -> np.ndarray:
        """Uses of a verb as points for comparing with each other, by what they mean."""
        return unit((verb_vectors - self.verb_centre) @ self.likeness)

    @one_blas_thread()
    def contrasted(self, verb_vectors: np.ndarray) -> np.ndarray:
        """Uses of a verb as points for comparing with each other, with senses drawn apart."""
        return unit((verb_vectors - self.verb_centre) @ self.contrasts)

    @one_blas_thread()
    def definitions(self, texts: Sequence[str], like: Encoder | None = None) -> np.ndarray:
        """Definitions as points that can be compared with uses. An empty text gives zeros."""
        vectors = sentence_vectors([text or "-" for text in texts], like)
        vectors = vectors.reshape(len(texts), len(self.definition_centre))
        points = unit((vectors - self.definition_centre) @ self.from_definition)
        points[np.array([not text for text in texts], bool)] = 0
        return points

    def nouns(self, noun_vectors: np.ndarray) -> np.ndarray:
        """Nouns as points for comparing with each other. Zeros, which mean no noun, stay zeros."""
        is_present = noun_vectors.any(axis=-1, keepdims=True)
        return unit((noun_vectors - self.noun_centre) / self.noun_spread * is_present)


@cache
def sense_space() -> SenseSpace:
    """The shipped sense space."""
    with np.load(resource("lexicons", "fitted/senses.npz")) as arrays:
        return SenseSpace(**{name: array.astype(np.float32) for name, array in arrays.items()})

"""The sense space, in which a use of a verb lies near the definitions that describe it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from cpa.senses.encoder import Encoder, Request
from cpa.support.defaults import DEFAULT_ENCODER, DEFINITION_ENCODER
from cpa.support.resources import resource

_DEFINITION_LAYER = 6


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows of length 1; a row of zeros stays so."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def has_sense_space(encoder: Encoder | None) -> bool:
    """The matrices were fitted to the default encoder's vectors, and mean nothing to another's."""
    usual = Encoder().pinned()
    own = encoder.pinned() if encoder and encoder.name == DEFAULT_ENCODER else None
    return bool(own and (own.revision, own.layer) == (usual.revision, usual.layer))


def definition_encoder(like: Encoder | None = None) -> Encoder:
    return replace(like or Encoder(), name=DEFINITION_ENCODER, revision="", layer=_DEFINITION_LAYER)


def encoders_with(encoder: Encoder | None) -> list[Encoder]:
    """All that judging lines with this encoder loads."""
    return [*filter(None, [encoder]), *[definition_encoder(encoder)] * has_sense_space(encoder)]


def sentence_vectors(texts: Sequence[str], like: Encoder | None = None) -> np.ndarray:
    requests = [Request(text, ((0, len(text)),)) for text in texts]
    return unit(
        np.array([rows[0] for rows in definition_encoder(like).encode(requests)], np.float32)
    )


@dataclass(frozen=True, slots=True)
class SenseSpace:
    verb_centre: np.ndarray
    from_use: np.ndarray
    contrasts: np.ndarray  # the directions in which one verb's senses differ most
    definition_centre: np.ndarray
    from_definition: np.ndarray
    noun_centre: np.ndarray
    noun_spread: np.ndarray

    def uses(self, vectors: np.ndarray) -> np.ndarray:
        return unit((vectors - self.verb_centre) @ self.from_use)

    def contrasted(self, vectors: np.ndarray) -> np.ndarray:
        return unit((vectors - self.verb_centre) @ self.contrasts)

    def definitions(self, texts: Sequence[str], like: Encoder | None = None) -> np.ndarray:
        """An empty text gives zeros."""
        vectors = sentence_vectors([text or "-" for text in texts], like).reshape(
            len(texts), len(self.definition_centre)
        )
        placed = unit((vectors - self.definition_centre) @ self.from_definition)
        return placed * np.array([bool(text) for text in texts], bool)[:, None]

    def nouns(self, vectors: np.ndarray) -> np.ndarray:
        return unit(
            (vectors - self.noun_centre) / self.noun_spread * vectors.any(axis=-1, keepdims=True)
        )


@cache
def sense_space() -> SenseSpace:
    with np.load(resource("lexicons", "fitted/senses.npz")) as arrays:
        return SenseSpace(**{name: array.astype(np.float32) for name, array in arrays.items()})

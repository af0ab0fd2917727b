"""How near each line's meaning is to each pattern's, by named cosines."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cpa.encoder.vectors import Encoder
from cpa.patterns.model import Pattern
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.glosses import glosses
from cpa.senses.paraphrases import ROLES, examples, plain_implicature, plain_wording
from cpa.senses.space import sense_space
from cpa.senses.usages import Usage, role_vectors, targets

MEANING = "meaning"
COSINES = (
    "is near the implicature",
    "is near the wording and implicature",
    "is near a made-up example",
    "contrasts like a made-up example",
    "has a subject like an example's",
    "has an object like the examples'",
    "has a prepositional object like an example's",
    "is a pattern with no implicature",  # no cosine: it makes up for the others' scale
)


class Meanings:
    """An entry's patterns in the sense space."""

    def __init__(
        self, patterns: Sequence[Pattern], lexicon: SemanticLexicon, encoder: Encoder
    ) -> None:
        encoder = replace(encoder, cached=True)  # these are no corpus text, and are asked for again
        space, meant = sense_space(), [plain_implicature(pattern) for pattern in patterns]
        headed = [
            f"{plain_wording(p)}: {gloss}".strip(": ")
            for p, gloss in zip(patterns, meant, strict=True)
        ]
        # With no implicature, the wording has to say what the pattern means.
        texts = [gloss or whole for gloss, whole in zip(meant, headed, strict=True)]
        self.implicatures, self.wordings = np.split(
            space.definitions([*texts, *headed], encoder), 2
        )
        # A verb that WordNet lacks has no definitions but the entry's own.
        known = [gloss.definition for gloss in glosses(patterns[0].verb.lemma)]
        self._glosses = space.definitions(known, encoder) if known else self.implicatures
        self._is_bare = np.array([not gloss for gloss in meant], np.float32)
        requests = [examples(pattern, lexicon) for pattern in patterns]
        vectors = np.array(
            encoder.encode([request for own in requests for request in own]), np.float32
        )
        self._starts = np.cumsum([0, *map(len, requests[:-1])])
        self._uses, self._contrasted = space.uses(vectors[:, 0]), space.contrasted(vectors[:, 0])
        self._nouns = space.nouns(vectors[:, 1:])

    def cosines(self, usages: Sequence[Usage]) -> np.ndarray:
        """By line, pattern and name in COSINES."""
        space, vectors = (
            sense_space(),
            np.array([role_vectors(usage) for usage in usages], np.float32),
        )
        uses, nouns = space.uses(vectors[:, 0]), space.nouns(vectors[:, 1:])
        subject, thing, satellite = (
            nouns[:, at] @ self._nouns[:, at].T for at in range(len(ROLES) - 1)
        )
        with_object = np.add.reduceat(self._nouns[:, 1].any(axis=1), self._starts, dtype=np.float32)
        found = (
            uses @ self.implicatures.T,
            uses @ self.wordings.T,
            self._nearest(uses @ self._uses.T),
            self._nearest(space.contrasted(vectors[:, 0]) @ self._contrasted.T),
            self._nearest(subject),
            np.add.reduceat(thing, self._starts, axis=1) / np.maximum(with_object, 1),
            self._nearest(satellite),
            np.tile(self._is_bare, (len(usages), 1)),
        )
        return np.stack(found, axis=-1)

    def by_glosses(self, usages: Sequence[Usage]) -> tuple[np.ndarray, np.ndarray]:
        """Cosines from the lines to WordNet's definitions, and from those to the implicatures."""
        return sense_space().uses(
            targets(usages)
        ) @ self._glosses.T, self._glosses @ self.implicatures.T

    def _nearest(self, to_examples: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(to_examples, self._starts, axis=1)

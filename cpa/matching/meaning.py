"""How near each line's meaning is to each pattern's, by named cosines."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cpa.patterns.model import Pattern
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.definitions import WordNetSenses, wordnet_senses
from cpa.senses.encoder import Encoder
from cpa.senses.glosses import Gloss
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
# WordNet's senses are the rivals of the entry's: a line near one that no pattern is near has none.
RIVALS = (
    "is near some WordNet definition",
    "is near some WordNet example",
    "has WordNet definitions near the implicature",
    "has WordNet examples near the made-up ones",
    "has the WordNet senses of the made-up examples",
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
        self._senses = wordnet_senses(patterns[0].verb.lemma, encoder)
        self._stand_ins = [Gloss(str(at), "", text, ()) for at, text in enumerate(texts)]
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

    def rivals(self, usages: Sequence[Usage]) -> np.ndarray:
        """By line, pattern and name in RIVALS. For a verb that WordNet lacks, its patterns stand in."""
        space, vectors = sense_space(), targets(usages)
        uses, contrasted = space.uses(vectors), space.contrasted(vectors)
        senses = self._senses or WordNetSenses(
            self._stand_ins, self.implicatures, self._contrasted, self._starts
        )
        chances, shape = senses.chances(uses, contrasted), (len(usages), len(self._starts))
        between = self._nearest(senses.cosines(self._uses, self._contrasted)[1].T)
        found = (
            *(
                np.broadcast_to(own.max(axis=1, keepdims=True), shape)
                for own in senses.cosines(uses, contrasted)
            ),
            chances @ senses.definitions @ self.implicatures.T,
            chances @ between,
            self._nearest(
                np.sqrt(chances) @ np.sqrt(senses.chances(self._uses, self._contrasted)).T
            ),
        )
        return np.stack(found, axis=-1)

    def _nearest(self, to_examples: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(to_examples, self._starts, axis=1)

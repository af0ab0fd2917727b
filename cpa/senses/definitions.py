"""A verb's WordNet senses as points, beside which uses and patterns can be put."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from cpa.corpus.targets import form_finder
from cpa.senses.encoder import Encoder, Request
from cpa.senses.glosses import Gloss, glosses
from cpa.senses.paraphrases import glossed
from cpa.senses.space import sense_space, unit

# In log odds, as they best pick out the sense of a group of SemCor's uses.
_DEFINITION, _EXAMPLE, _RANK, _PHRASE = 5.0, 9.5, -0.4, 1.1
_NEAR_DEFINITION, _NEAR_EXAMPLE, _LEAST_CHANCE = 0.25, 0.5, 0.4


@dataclass(frozen=True, slots=True)
class WordNetSenses:
    glosses: list[Gloss]
    definitions: np.ndarray
    examples: np.ndarray  # contrasted, a sense's together
    starts: np.ndarray

    def cosines(self, uses: np.ndarray, contrasted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """By use and sense: with its definition, and with its nearest example."""
        return uses @ self.definitions.T, np.maximum.reduceat(
            contrasted @ self.examples.T, self.starts, axis=1
        )

    def chances(self, uses: np.ndarray, contrasted: np.ndarray) -> np.ndarray:
        lemmas = [gloss.lemma for gloss in self.glosses]
        ranks = [lemmas[:at].count(lemma) for at, lemma in enumerate(lemmas)]
        by_definition, by_example = self.cosines(uses, contrasted)
        odds = np.exp(_DEFINITION * by_definition + _EXAMPLE * by_example + _RANK * np.log1p(ranks))
        return odds / odds.sum(axis=1, keepdims=True)

    def nearest(self, vectors: np.ndarray, allowed: np.ndarray) -> Gloss | None:
        """The `allowed` sense that some uses share, if one is near them and ahead of the rest."""
        space = sense_space()
        centres = [
            unit(own.mean(axis=0, keepdims=True))
            for own in (space.uses(vectors), space.contrasted(vectors))
        ]
        phrases = np.exp([_PHRASE * (" " in gloss.lemma) for gloss in self.glosses])
        odds = self.chances(*centres)[0] * allowed * phrases
        by_definition, by_example = (own[0, odds.argmax()] for own in self.cosines(*centres))
        is_near = by_definition >= _NEAR_DEFINITION and by_example >= _NEAR_EXAMPLE
        return (
            self.glosses[odds.argmax()]
            if is_near and odds.max() > _LEAST_CHANCE * odds.sum()
            else None
        )


@lru_cache(maxsize=64)
def wordnet_senses(verb: str, encoder: Encoder) -> WordNetSenses | None:
    if not (known := glosses(verb)):
        return None
    encoder, space = replace(encoder, cached=True), sense_space()
    requests = [
        [_request(verb, text, gloss) for text in gloss.examples or [_plain(gloss)]]
        for gloss in known
    ]
    vectors = np.array(
        [rows[0] for rows in encoder.encode([r for own in requests for r in own])], np.float32
    )
    definitions = space.definitions([gloss.definition for gloss in known], encoder)
    return WordNetSenses(
        known, definitions, space.contrasted(vectors), np.cumsum([0, *map(len, requests[:-1])])
    )


def _plain(gloss: Gloss) -> str:
    return f"they {gloss.lemma}" + " it" * ("t" in gloss.valency and " " not in gloss.lemma)


def _request(verb: str, example: str, gloss: Gloss) -> Request:
    text = glossed(example[0].upper() + example[1:], gloss.definition)
    found = form_finder(verb).search(text)
    return Request(text, (found.span() if found else (0, len(example)),))

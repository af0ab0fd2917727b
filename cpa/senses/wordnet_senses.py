"""A verb's WordNet senses as points in the sense space, to compare with uses and patterns."""

from __future__ import annotations

from collections.abc import Sequence, Sized
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from cpa.corpus.hits import form_finder
from cpa.senses.encoder import Encoder, EncodingRequest
from cpa.senses.glosses import Gloss, glosses
from cpa.senses.paraphrases import with_meaning
from cpa.senses.space import sense_space
from cpa.support.blas import one_blas_thread

# Weights in log odds, as they best pick out the sense of a group of SemCor's uses.
_DEFINITION_WEIGHT = 5.0  # of the cosine with a sense's definition
_EXAMPLE_WEIGHT = 9.5  # of the cosine with its nearest example
_RANK_WEIGHT = -0.4  # of the log of its rank among the lemma's senses


@dataclass(frozen=True, slots=True)
class WordNetSenses:
    """The senses of one verb. The methods take uses as `SenseSpace.uses` and `contrasted` give them."""

    glosses: list[Gloss]
    definitions: np.ndarray  # a point for each sense
    examples: np.ndarray  # a contrasted point for each example, sense after sense
    example_starts: np.ndarray  # for each sense, the row of its first example

    @one_blas_thread()
    def definition_cosines(self, uses: np.ndarray) -> np.ndarray:
        """By use and sense: the cosine with the sense's definition."""
        return uses @ self.definitions.T

    @one_blas_thread()
    def example_cosines(self, contrasted: np.ndarray) -> np.ndarray:
        """By use and sense: the cosine with the sense's nearest example."""
        return np.maximum.reduceat(contrasted @ self.examples.T, self.example_starts, axis=1)

    def probabilities(self, uses: np.ndarray, contrasted: np.ndarray) -> np.ndarray:
        """By use and sense: the probability that the use has the sense."""
        lemmas = [gloss.lemma for gloss in self.glosses]
        ranks = [lemmas[:position].count(lemma) for position, lemma in enumerate(lemmas)]
        odds = np.exp(
            _DEFINITION_WEIGHT * self.definition_cosines(uses)
            + _EXAMPLE_WEIGHT * self.example_cosines(contrasted)
            + _RANK_WEIGHT * np.log1p(ranks)
        )
        return odds / odds.sum(axis=1, keepdims=True)


@lru_cache(maxsize=64)
def wordnet_senses(verb: str, encoder: Encoder) -> WordNetSenses | None:
    """The verb's senses, or None if WordNet lacks the verb. The encoder must have a sense space."""
    senses = glosses(verb)
    if not senses:
        return None
    encoder = replace(encoder, cached=True)  # these are no corpus text, and are asked for again
    space = sense_space()
    requests_by_sense = [example_requests(verb, gloss) for gloss in senses]
    encoded = encoder.encode([request for requests in requests_by_sense for request in requests])
    example_vectors = np.array([rows[0] for rows in encoded], np.float32)
    return WordNetSenses(
        glosses=senses,
        definitions=space.definitions([gloss.definition for gloss in senses], encoder),
        examples=space.contrasted(example_vectors),
        example_starts=start_rows(requests_by_sense),
    )


def start_rows(groups: Sequence[Sized]) -> np.ndarray:
    """Where each group starts when they are put end to end, as NumPy's `reduceat` wants it."""
    return np.cumsum([0, *map(len, groups[:-1])])


def example_requests(verb: str, gloss: Gloss) -> list[EncodingRequest]:
    """Each example of a sense, followed by the definition, with the verb as the target."""
    requests = []
    for example in gloss.examples or [_minimal_example(gloss)]:
        text = with_meaning(example[0].upper() + example[1:], gloss.definition)
        verb_form = form_finder(verb).search(text)
        target = verb_form.span() if verb_form else (0, len(example))
        requests.append(EncodingRequest(text, (target,)))
    return requests


def _minimal_example(gloss: Gloss) -> str:
    """A stand-in for a sense to which WordNet gives no example."""
    if "t" in gloss.valency and not gloss.is_phrase:
        return f"they {gloss.lemma} it"
    return f"they {gloss.lemma}"

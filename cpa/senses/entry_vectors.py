"""The vectors that the matcher needs for an entry, whatever the lines.

For a large entry they take as long as 250 lines do. So a model's file keeps them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from io import BytesIO

import numpy as np

from cpa.patterns.model import Pattern
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.encoder import Encoder, vectors_by_key
from cpa.senses.glosses import glosses
from cpa.senses.made_up_examples import made_up_examples
from cpa.senses.paraphrases import definition_and_wording
from cpa.senses.space import definition_encoder, definition_request, has_sense_space
from cpa.senses.wordnet_senses import example_requests


def entry_vectors(
    patterns: Sequence[Pattern], lexicon: SemanticLexicon, encoder: Encoder | None
) -> dict[str, bytes]:
    """The vectors of the patterns' and WordNet's examples and definitions, for `using_vectors`.

    They are also put into the cache, where the matcher will find them.
    """
    if not (patterns and encoder and has_sense_space(encoder)):
        return {}
    encoder = replace(encoder, cached=True)  # these are no corpus text, and are asked for again
    verb = patterns[0].verb.lemma
    definitions, wordings = zip(*map(definition_and_wording, patterns), strict=True)
    made_up = [example for pattern in patterns for example in made_up_examples(pattern, lexicon)]
    from_wordnet = [example for gloss in glosses(verb) for example in example_requests(verb, gloss)]
    texts = [*definitions, *wordings, *(gloss.definition for gloss in glosses(verb))]

    in_context = vectors_by_key(encoder, [*made_up, *from_wordnet])
    requests = [definition_request(text) for text in texts if text]
    return in_context | vectors_by_key(definition_encoder(encoder), requests)


def vectors_as_arrays(vectors: Mapping[str, bytes]) -> dict[str, np.ndarray]:
    """The vectors in the form that a model's file takes."""
    return {
        "keys": np.array(list(vectors), str),
        "sizes": np.array([len(value) for value in vectors.values()], np.int64),
        "bytes": np.frombuffer(b"".join(vectors.values()), np.uint8),
    }


def vectors_from_arrays(arrays: Mapping[str, np.ndarray]) -> dict[str, bytes]:
    """The reverse of `vectors_as_arrays`. With no arrays, as in an older file, there are none."""
    if not arrays:
        return {}
    stream = BytesIO(arrays["bytes"].tobytes())
    sizes = zip(arrays["keys"].tolist(), arrays["sizes"].tolist(), strict=True)
    return {key: stream.read(size) for key, size in sizes}

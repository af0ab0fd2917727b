"""The semantic features of Holub et al. (2012), section 4.4.

They name the umbrellas, or broad semantic classes, of a verb's arguments: `object is food`.
"""

from __future__ import annotations

from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.meaning import umbrellas
from cpa.semantics.phrase import Phrase
from cpa.syntax.clause import Clause

POSITIONS = ("subject", "object", "prepositional object")
_LEAST_SHARE = 0.25  # of a noun's uses, for it to count as under an umbrella


def semantic_feature_names(position: str) -> list[str]:
    """The names of all the semantic features for one of the `POSITIONS`."""
    return [f"{position} is {umbrella}" for umbrella in umbrellas().parents]


def semantic_features(clause: Clause, lexicon: SemanticLexicon) -> set[str]:
    """The names of the semantic features that a clause has."""
    arguments = (clause.subjects, clause.objects, _prepositional_objects(clause))
    features = set()
    for position, phrases in zip(POSITIONS, arguments, strict=True):
        for phrase in phrases:
            for umbrella, share in lexicon.meaning(phrase).umbrellas.items():
                if share >= _LEAST_SHARE:
                    features.add(f"{position} is {umbrella}")
    return features


def _prepositional_objects(clause: Clause) -> list[Phrase]:
    """The objects of the prepositions that depend on the verb."""
    objects: list[Phrase] = []
    for prepositional in clause.prepositionals:
        if prepositional.on_verb:
            objects.extend(prepositional.objects)
    return objects

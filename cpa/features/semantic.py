"""Section 4.4 of Holub et al. (2012): the umbrellas of a verb's arguments."""

from __future__ import annotations

from cpa.semantics.lexicon import SemanticLexicon, umbrellas
from cpa.syntax.clause import Clause

POSITIONS = ("subject", "object", "prepositional object")
_LEAST_SHARE = 0.25  # of a noun's uses, for it to count as under an umbrella


def semantic_names(position: str) -> list[str]:
    return [f"{position} is {name}" for name in umbrellas().parents]


def semantic_features(clause: Clause, lexicon: SemanticLexicon) -> set[str]:
    governed = [
        noun for phrase in clause.prepositionals if phrase.on_verb for noun in phrase.objects
    ]
    return {
        f"{position} is {name}"
        for position, phrases in zip(
            POSITIONS, (clause.subjects, clause.objects, governed), strict=True
        )
        for phrase in phrases
        for name, share in lexicon.meaning(phrase).umbrellas.items()
        if share >= _LEAST_SHARE
    }

"""Choosing the semantic type under which each noun of a relation is grouped."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping

from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.meaning import Meaning

_NEARLY_ALL = 0.75  # of the uses under a type; if a subtype has so many, it is the better name


def grouping_types(
    meanings: Mapping[str, Meaning], counts: Mapping[str, int], ontology: Hierarchy
) -> dict[str, str]:
    """One of each noun's main types, or an empty string if it has none.

    A noun has several senses, and each has a chain of types from the narrow to the vague. The best
    type is likely for the noun, is narrow, and is common in the relation as a whole. So
    `bank` is an institution among firms, and a feature of the landscape among hills.
    """
    uses_by_type: dict[str, float] = defaultdict(float)
    for noun, meaning in meanings.items():
        for name in meaning.main_types:
            uses_by_type[name] += meaning.types[name] * counts[noun]
    worth = {
        name: math.log1p(uses) * -math.log(ontology.share(name))
        for name, uses in uses_by_type.items()
    }

    def is_too_vague(name: str, meaning: Meaning) -> bool:
        """Whether this is like `Animate`, where nearly all that is animate is human."""
        return any(
            other != name
            and name in ontology.lineage[other]
            and uses_by_type[other] >= _NEARLY_ALL * uses_by_type[name]
            for other in meaning.main_types
        )

    def best_type(meaning: Meaning) -> str:
        ranked = sorted((meaning.types[name] * worth[name], name) for name in meaning.main_types)
        for _, name in reversed(ranked):
            if not is_too_vague(name, meaning):
                return name
        return ""

    return {noun: best_type(meaning) for noun, meaning in meanings.items()}

"""Choosing the semantic type under which each noun of a relation is grouped."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping

from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.meaning import Meaning


def grouping_types(meanings: Mapping[str, Meaning], ontology: Hierarchy) -> dict[str, str]:
    """One of each noun's main types, or an empty string if it has none.

    A noun has several senses, and each has a chain of types from the narrow to the vague. The best
    type is likely for the noun, is narrow, and is shared by other nouns of the relation. So
    `bank` is an institution among firms, and a feature of the landscape among hills.
    """
    nouns_by_type: dict[str, float] = defaultdict(float)
    for meaning in meanings.values():
        for name in meaning.main_types:
            nouns_by_type[name] += meaning.types[name]
    worth = {
        name: math.log1p(nouns) * -math.log(ontology.share(name))
        for name, nouns in nouns_by_type.items()
    }

    def best_type(meaning: Meaning) -> str:
        # A vaguer type always has as large a share, so the root keeps a small gain from deciding.
        ranked = [
            (math.sqrt(meaning.types[name]) * worth[name], len(ontology.lineage[name]), name)
            for name in meaning.main_types
        ]
        return max(ranked)[-1] if ranked else ""

    return {noun: best_type(meaning) for noun, meaning in meanings.items()}

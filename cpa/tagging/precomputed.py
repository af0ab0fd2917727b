"""A parser and an encoder that answer from work already done.

Each verb's predictor would parse and encode its lines itself. With these in place of its own
parser and encoder, a sentence with several verbs is analysed only once.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from cpa.corpus.lines import Line
from cpa.senses.encoder import Encoder, EncodingRequest
from cpa.syntax.clause import Clause
from cpa.syntax.parser import Parser


@dataclass(frozen=True)
class PrecomputedParser(Parser):
    """A parser for lines whose clauses are known."""

    known: Mapping[Line, Clause] = field(default_factory=dict, compare=False, repr=False)

    def clauses(self, lines: Sequence[Line]) -> list[Clause]:
        """The known clause of each line."""
        return [self.known[line] for line in lines]


@dataclass(frozen=True)
class PrecomputedEncoder(Encoder):
    """An encoder that already has the vectors of some clauses."""

    known: Mapping[EncodingRequest, np.ndarray] = field(
        default_factory=dict, compare=False, repr=False
    )

    def encode(self, requests: Sequence[EncodingRequest]) -> list[np.ndarray]:
        """The vectors for each request. Other texts, such as an entry's own, are encoded now."""
        if all(request in self.known for request in requests):
            return [self.known[request] for request in requests]
        return super().encode(requests)

"""A parser and an encoder that answer from work done once, for all the verbs of a sentence."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field

import numpy as np

from cpa.corpus.lines import Line
from cpa.senses.encoder import Encoder, EncodingRequest
from cpa.senses.usages import encoded_together
from cpa.syntax.clause import Clause
from cpa.syntax.parser import Parser


@dataclass(frozen=True)
class ReadyParser(Parser):
    ready: Mapping[Line, Clause] = field(default_factory=dict, compare=False, repr=False)

    def clauses(self, lines: Sequence[Line]) -> list[Clause]:
        return [self.ready[line] for line in lines]


@dataclass(frozen=True)
class ReadyEncoder(Encoder):
    ready: Mapping[EncodingRequest, np.ndarray] = field(
        default_factory=dict, compare=False, repr=False
    )

    @classmethod
    def of(cls, encoder: Encoder, clauses: Sequence[Clause]) -> ReadyEncoder:
        return cls(*astuple(encoder), ready=encoded_together(clauses, encoder))  # type: ignore[misc]

    def encode(self, requests: Sequence[EncodingRequest]) -> list[np.ndarray]:
        if all(request in self.ready for request in requests):
            return [self.ready[request] for request in requests]
        return super().encode(requests)  # an entry's own texts

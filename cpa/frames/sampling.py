"""A bounded, seeded sample of each verb's uses, drawn while a corpus is counted."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

SAMPLE_SIZE = 30  # uses of a verb


class SampledUse(NamedTuple):
    """One use of a verb. The fields are in this order so that uses sort by their hashes."""

    seeded_hash: str
    text: str
    start: int
    end: int


class UseSample:
    """For each verb, the uses with the smallest hashes.

    So the choice is random, yet does not depend on how the corpus was cut into chunks. A sentence
    that the corpus repeats is taken once.

    Attributes:
        uses: Each verb's uses, in the order of their hashes.
    """

    def __init__(self) -> None:
        self.uses: dict[str, list[SampledUse]] = defaultdict(list)

    def offer(self, verb: str, uses: Iterable[SampledUse]) -> None:
        """Keep those of a verb's uses whose hashes are among the smallest."""
        self.uses[verb] = sorted({*self.uses[verb], *uses})[:SAMPLE_SIZE]

    def add(self, uses_by_verb: Mapping[str, Iterable[Sequence[Any]]]) -> None:
        """Offer the `uses` of another sample, which may have been through JSON."""
        for verb, uses in uses_by_verb.items():
            self.offer(verb, map(SampledUse._make, uses))

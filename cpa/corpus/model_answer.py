"""A language model's label for a line. It is a suggestion, and never a person's label."""

from __future__ import annotations

from dataclasses import dataclass

from cpa.corpus.labels import UNCLASSIFIED

MODEL_LABELLED = "model-labelled"  # what every output calls a line that counts by such an answer


@dataclass(frozen=True, slots=True)
class ModelAnswer:
    """A usable answer for one line, in today's pattern numbers.

    Attributes:
        model: The model's name.
        label: As the model gave it, with any suffix.
        pattern: The pattern's number, or `u` or `x`.
        confidence: The probability that this model's answers are taken to have.
        unseen: The numbers of the patterns that were added or reworded after the model answered.
    """

    model: str
    label: str
    pattern: str
    confidence: float
    unseen: frozenset[str] = frozenset()

    def overrules(self, guess: str) -> bool:
        """Whether it counts instead of the matcher's or a classifier's label for the line.

        The model has not ruled out a pattern that it never saw.
        """
        if self.pattern == UNCLASSIFIED:
            return not self.unseen
        return guess == self.pattern or guess not in self.unseen

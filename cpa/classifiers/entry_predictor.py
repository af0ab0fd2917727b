"""Predicting labels from an entry alone, for a verb that has no trained model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cpa.classifiers.model import Prediction
from cpa.corpus.lines import Line
from cpa.matching.matcher import Matcher
from cpa.matching.reference import Reference
from cpa.matching.verdict import Match
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.encoder import Encoder
from cpa.support.runtime import Runtime
from cpa.syntax.parser import Parser


@dataclass(frozen=True)
class EntryPredictor:
    """An entry with all that the matcher needs, which can stand in for a trained `Model`.

    Attributes:
        reference: The sample of the verb's lines among which a new line finds its neighbours.
    """

    entry: Entry
    lexicon: SemanticLexicon
    parser: Parser
    encoder: Encoder | None
    reference: Reference | None

    def predictions(self, lines: Sequence[Line]) -> list[Prediction]:
        """The matcher's prediction for each line."""
        matcher = Matcher(self.entry, self.lexicon, self.encoder)
        prepared = matcher.prepare(self.parser.clauses(lines))
        return [prediction_of(match) for match in matcher.match_prepared(prepared, self.reference)]

    def running_on(self, runtime: Runtime) -> EntryPredictor:
        """A copy whose parser and encoder run as `runtime` says."""
        encoder = self.encoder.running_on(runtime) if self.encoder else None
        return replace(self, parser=self.parser.running_on(runtime), encoder=encoder)


def prediction_of(match: Match) -> Prediction:
    """A match in the form in which a trained model predicts."""
    runner_up = match.runner_up
    return Prediction(
        label=match.label,
        confidence=match.confidence,
        runner_up=runner_up,
        runner_up_confidence=match.probabilities.get(runner_up, 0.0),
    )

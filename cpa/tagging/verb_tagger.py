"""The second step of tagging: giving the uses of one verb their patterns, slots and verdicts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Protocol

from cpa.classifiers.entry_predictor import EntryPredictor, prediction_of
from cpa.classifiers.model import Prediction
from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED, pattern_of
from cpa.corpus.lines import Line
from cpa.matching.fits import FitStatus, PatternFit
from cpa.matching.matcher import Matcher
from cpa.matching.readings import PreparedLine, prepare_lines
from cpa.matching.verdict import Match, Verdict
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.encoder import Encoder
from cpa.senses.usages import usages_of
from cpa.syntax.clause import Clause
from cpa.syntax.parser import Parser
from cpa.tagging.batches import VerbUse
from cpa.tagging.precomputed import PrecomputedEncoder, PrecomputedParser
from cpa.tagging.slots import broken_slots, filled_slots
from cpa.tagging.tags import Tag

_CONFIDENCE_DECIMALS = 3
_VERDICT_BY_LABEL = {UNCLASSIFIED: Verdict.UNCLASSIFIED, NOT_A_VERB: Verdict.NOT_A_VERB}


class Predictor(Protocol):
    """What labels a verb's lines: a trained model, or an entry with its reference sample.

    It must be a dataclass, so that its parser and its encoder can be replaced.
    """

    @property
    def parser(self) -> Parser:
        """The parser that it analyses lines with."""

    @property
    def encoder(self) -> Encoder | None:
        """The encoder that it needs, if any."""

    def predictions(self, lines: Sequence[Line]) -> list[Prediction]:
        """The label of each line, with its confidence."""


@dataclass(frozen=True)
class VerbTagger:
    """Tags the uses of one verb.

    Attributes:
        verb: Its base form.
        predictor: What chooses the pattern.
        entry: Where implicatures and slots come from. It is today's entry, which may have been
            reworded since a model was trained.
        lexicon: The semantic types of nouns.
    """

    verb: str
    predictor: Predictor
    entry: Entry | None
    lexicon: SemanticLexicon

    @cached_property
    def _matcher(self) -> Matcher | None:
        return Matcher(self.entry, self.lexicon, self.predictor.encoder) if self.entry else None

    def __getstate__(self) -> dict[str, object]:
        """What is sent to a worker, which makes its own matcher."""
        return {name: value for name, value in vars(self).items() if name != "_matcher"}

    def tags(self, uses: Sequence[VerbUse]) -> list[Tag]:
        """A tag for each use, with offsets into its sentence."""
        clauses = [use.clause for use in uses]
        encoder = None
        if self.predictor.encoder:
            known = {request: rows for use in uses for request, rows in use.vectors.items()}
            encoder = PrecomputedEncoder(**asdict(self.predictor.encoder), known=known)
        if self._matcher is None:
            return self._plain_tags(clauses, self._predictions(clauses, encoder))
        lines = prepare_lines(usages_of(clauses, encoder), self.lexicon)
        if isinstance(self.predictor, EntryPredictor):
            matches = self._matcher.match_prepared(lines, self.predictor.reference)
            predictions = list(map(prediction_of, matches))
        else:  # the model chooses the pattern, and the matcher says how the line fits it
            matches = self._matcher.match_prepared(lines)
            predictions = self._predictions(clauses, encoder)
        tags = self._plain_tags(clauses, predictions)
        return [
            self._completed(self._matcher, tag, line, match)
            for tag, line, match in zip(tags, lines, matches, strict=True)
        ]

    def _plain_tags(self, clauses: Sequence[Clause], predictions: list[Prediction]) -> list[Tag]:
        """Tags with all that can be said without an entry."""
        lines = [Line(clause.text, *clause.span) for clause in clauses]
        return [
            Tag(
                verb=self.verb,
                pattern=prediction.label,
                confidence=round(prediction.confidence, _CONFIDENCE_DECIMALS),
                implicature="",
                start=line.start,
                end=line.end,
                slots=(),
                left=line.left,
                node=line.node,
                right=line.right,
                verdict=str(_VERDICT_BY_LABEL.get(prediction.label, "")),
            )
            for line, prediction in zip(lines, predictions, strict=True)
        ]

    def _predictions(
        self, clauses: Sequence[Clause], encoder: PrecomputedEncoder | None
    ) -> list[Prediction]:
        lines = [Line(clause.text, *clause.span) for clause in clauses]
        parser = PrecomputedParser(known=dict(zip(lines, clauses, strict=True)))
        predictor = replace(self.predictor, parser=parser, encoder=encoder)  # type: ignore[type-var]
        return predictor.predictions(lines)

    def _completed(self, matcher: Matcher, tag: Tag, line: PreparedLine, match: Match) -> Tag:
        """The tag with its implicature, slots and verdict, if it names a pattern of the entry."""
        numbers = matcher.entry.numbers
        # `7.1` may be a pattern's number, or an exploitation of pattern 7.
        number = tag.pattern if tag.pattern in numbers else pattern_of(tag.pattern)
        if number not in numbers:
            return tag
        if match.best and match.label == number:
            fit = match.best
            verdict = match.verdict
        else:
            (fit,) = matcher.fits_to([line], [number])
            verdict = _verdict_by_slots(fit)
        if number != tag.pattern:
            verdict = Verdict.EXPLOITATION
        return replace(
            tag,
            implicature=fit.pattern.implicature,
            slots=filled_slots(line, fit, self.lexicon.ontology),
            verdict=str(verdict),
            broken_slots=broken_slots(line.clause, fit) if verdict is Verdict.EXPLOITATION else (),
        )


def _verdict_by_slots(fit: PatternFit) -> Verdict:
    """The verdict on a pattern that a model chose, and that the matcher would not have chosen."""
    near_misses = (FitStatus.NEAR, FitStatus.COERCED)
    if any(deviation.fit.status not in near_misses for deviation in fit.deviations):
        return Verdict.EXPLOITATION
    return Verdict.NORM if fit.has_support and not fit.deviations else Verdict.POSSIBLE

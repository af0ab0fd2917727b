"""The matcher, which every command and the workbench use to match lines with an entry."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cpa.matching.fits import PatternFit
from cpa.matching.form.score_cache import ScoreCache
from cpa.matching.form.scorer import FormScorer
from cpa.matching.line_matches import LineMatches
from cpa.matching.meaning import PatternMeanings
from cpa.matching.neighbours import SamplePoints
from cpa.matching.probabilities import sample_statistics
from cpa.matching.readings import PreparedLine, prepare_lines
from cpa.matching.reference import Reference
from cpa.matching.scores import BARE_VERB, BATCH, ScoredLines, column_order
from cpa.matching.together import LinesTogether, can_give_neighbours, reference_lines
from cpa.matching.verdict import Match
from cpa.matching.weight_table import WeightColumn, shipped_weights
from cpa.matching.weights import Question, Weights
from cpa.patterns.model import Entry, Pattern, VerbForm
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.encoder import Encoder
from cpa.senses.space import has_sense_space
from cpa.senses.usages import usages_of
from cpa.support.arguments import checked
from cpa.support.kept import NOTHING_KEPT, KeptSteps
from cpa.support.parallel import batched
from cpa.support.progress import stage
from cpa.syntax.clause import Clause

_DEFAULT_ENCODER = Encoder()


class Matcher:
    """Says which pattern of an entry each use of its verb has, with no labels and no training.

    A clause is compared with each pattern by its form and, with the default encoder, by its
    meaning. Use `match_all` for the lines of a concordance, and `match` for a single line. The
    other methods are the steps of those two, for a caller that wants to keep what they make.

    Args:
        entry: The patterns. It may have none, and then every verb use gets the label `u`.
        lexicon: The semantic types of nouns. By default, the shipped ones.
        encoder: With the default one, meanings are compared in the sense space. Another one only
            finds each line's neighbours. With None, words and syntax find them.
        weights: What each piece of evidence is worth. By default, `lexicons/fitted/weights.tsv`.
        score_cache: Lets the matchers for successive edits of an entry share their work.

    Attributes:
        entry: As it was given, and so are the other arguments, or their defaults.
        patterns: The entry's patterns, in the order of the columns of `score`.
        has_sense_space: Whether meanings are compared.

    Raises:
        CpaError: An argument is of the wrong kind, or the table of weights is faulty.

    Example:
        >>> import cpa
        >>> entry = cpa.read_entry("entries/throw.tsv")  # doctest: +SKIP
        >>> line = cpa.make_line("She ", "threw", " the receipt away.")
        >>> (clause,) = cpa.Parser().clauses([line])  # doctest: +SKIP
        >>> cpa.Matcher(entry).match(clause).label  # doctest: +SKIP
        '6'
    """

    @checked
    def __init__(
        self,
        entry: Entry,
        lexicon: SemanticLexicon | None = None,
        encoder: Encoder | None = _DEFAULT_ENCODER,
        weights: Weights | None = None,
        *,
        score_cache: ScoreCache | None = None,
    ) -> None:
        self.entry = entry
        self.lexicon = lexicon or SemanticLexicon()
        self.encoder = encoder
        self.has_sense_space = has_sense_space(encoder)
        column = WeightColumn.WITH_MEANING if self.has_sense_space else WeightColumn.FORM_ONLY
        self.weights = weights or shipped_weights(column)
        self.score_cache = score_cache or ScoreCache()
        self.patterns = sorted(entry.patterns, key=column_order)
        # An empty entry is scored as if it had the bare verb, so that non-verbs are still found.
        bare_verb = Pattern(
            VerbForm(entry.verb, entry.verb), slots=(), verb_position=0, number=BARE_VERB
        )
        self._scorer = FormScorer(
            patterns=self.patterns or [bare_verb],
            lexicon=self.lexicon,
            weights=self.weights[Question.PATTERN],
            cache=self.score_cache,
        )

    @checked
    def match(self, clause: Clause, reference: Reference | None = None) -> Match:
        """The match of one line.

        Args:
            clause: The line's clause, from `Parser.clauses`.
            reference: A sample of the verb's lines, from this matcher's `reference`, among which
                the line finds its neighbours. Without one, the line is taken alone.

        Returns:
            Its label, verdict and probabilities, and its fit to the likeliest pattern.

        Raises:
            CpaError: `clause` is no clause, or the encoder cannot be fetched or run.
        """
        (match,) = self.match_prepared(self.prepare([clause]), reference)
        return match

    @checked
    def match_all(self, clauses: Sequence[Clause]) -> list[Match]:
        """The matches of some lines of the verb, among which like lines inform each other.

        Args:
            clauses: The lines' clauses, from `Parser.clauses`. Their order makes no difference.

        Returns:
            A match for each clause.

        Raises:
            CpaError: `clauses` is no list of clauses, or the encoder cannot be fetched or run.
        """
        return self.match_together(self.prepare(clauses))

    def match_together(
        self, lines: Sequence[PreparedLine], among: Sequence[PreparedLine] = ()
    ) -> list[Match]:
        """The matches of some lines, with their own `reference`.

        Args:
            lines: From `prepare`.
            among: Those of them from which the reference is drawn. By default, all.

        Returns:
            A match for each line, as `match_all` gives it.
        """
        return self.together(lines, among).matches()

    def together(
        self,
        lines: Sequence[PreparedLine],
        among: Sequence[PreparedLine] = (),
        kept: KeptSteps = NOTHING_KEPT,
    ) -> LinesTogether:
        """What `match_together` works with, for a caller that will try further patterns.

        Args:
            lines: From `prepare`.
            among: As for `match_together`.
            kept: Where the neighbours of just these lines are kept from run to run.

        Returns:
            The lines, which keep their scores and neighbours once those have been found.
        """
        return LinesTogether(lines, among, self.score, self.lexicon, self.weights, kept)

    def prepare(self, clauses: Sequence[Clause]) -> list[PreparedLine]:
        """The clauses with their vectors, and with their nouns typed.

        Args:
            clauses: Uses of the verb.

        Returns:
            A line for each clause. It serves any matcher with the same lexicon and encoder.

        Raises:
            CpaError: The encoder cannot be fetched or run.
        """
        return prepare_lines(usages_of(clauses, self.encoder), self.lexicon)

    def encode_entry(self) -> None:
        """Run the encoders on the entry now. Otherwise that is done when a line is first scored.

        Another thread may do this while the lines are parsed and prepared.

        Raises:
            CpaError: An encoder cannot be fetched or run.
        """
        _ = self._meanings

    def reference(self, lines: Sequence[PreparedLine]) -> Reference | None:
        """A sample of the lines, among which any line can then find its neighbours.

        Args:
            lines: From `prepare`. Up to 400 are taken, and the same ones in whatever order.

        Returns:
            A reference that holds for this entry alone, or None if there are not two sentences.
        """
        sample = reference_lines(lines)
        if not can_give_neighbours(sample):
            return None
        placed = SamplePoints.of(sample, self.lexicon)
        scores = self.score(sample).scores
        return Reference(
            likeness=placed.likeness,
            points=placed.points.astype(np.float16),  # to which they are rounded already
            sentence_hashes=placed.sentence_hashes,
            statistics=sample_statistics(scores, self.weights, placed.neighbours_within()),
        )

    def match_prepared(
        self, lines: Sequence[PreparedLine], reference: Reference | None = None
    ) -> list[Match]:
        """The matches of some lines, each of which is as `match` would give it.

        Args:
            lines: From `prepare`.
            reference: As for `match`.

        Returns:
            A match for each line.
        """
        matches: list[Match] = []
        with stage("Matching", len(lines)) as advance:
            for batch in batched(lines, BATCH):
                context = reference.context_for(batch, self.lexicon) if reference else None
                matches += LineMatches(self.score(batch), self.weights, context).all()
                advance(len(batch))
        return matches

    def fits(self, line: PreparedLine) -> list[PatternFit]:
        """One line's fit to every pattern, slot by slot.

        Args:
            line: From `prepare`.

        Returns:
            A fit for each pattern, with the highest score first.
        """
        scored = self.score([line])
        fits = [scored.fit(0, column) for column in range(len(self.patterns))]
        return sorted(fits, key=lambda fit: -fit.score)

    def fits_to(self, lines: Sequence[PreparedLine], numbers: Sequence[str]) -> list[PatternFit]:
        """Each line's fit to a given pattern, slot by slot.

        Args:
            lines: From `prepare`.
            numbers: For each line, the number of a pattern of the entry.

        Returns:
            A fit for each line.

        Raises:
            KeyError: The entry has no pattern with one of the numbers.
        """
        return self.score(lines).fits_to(numbers) if lines else []

    def score(self, lines: Sequence[PreparedLine]) -> ScoredLines:
        """Every pattern's score for each line, with each line taken alone.

        Args:
            lines: From `prepare`; at least one.

        Returns:
            The scores, with a row for each line and a column for each of `patterns`.
        """
        return ScoredLines.of(self.entry.verb, lines, self._scorer, self._meanings)

    @cached_property
    def _meanings(self) -> PatternMeanings | None:
        """Made on first use, since it runs the encoders, which `prepare` alone may not need."""
        if self.encoder is None or not self.has_sense_space or not self.patterns:
            return None
        return PatternMeanings(self._scorer.patterns, self.lexicon, self.encoder)

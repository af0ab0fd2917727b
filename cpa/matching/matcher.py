"""The matcher, which every command and the workbench use to match lines with an entry."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.matching.fits import PatternFit
from cpa.matching.form.score_cache import ScoreCache
from cpa.matching.form.scorer import FormScorer
from cpa.matching.meaning import PatternMeanings
from cpa.matching.neighbours import find_neighbours
from cpa.matching.probabilities import LineProbabilities, line_probabilities, sample_statistics
from cpa.matching.readings import PreparedLine, prepare_lines
from cpa.matching.reference import Reference
from cpa.matching.scores import ScoredLines
from cpa.matching.verdict import Match, decide, seems_to_have_no_pattern
from cpa.matching.weight_table import WeightColumn, shipped_weights
from cpa.matching.weights import Question, Threshold, Weights
from cpa.patterns.formatting import format_pattern
from cpa.patterns.model import Entry, Pattern, VerbForm
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.encoder import Encoder
from cpa.senses.likeness import Likeness
from cpa.senses.reference_sample import reference_sample
from cpa.senses.space import has_sense_space
from cpa.senses.usages import usages_of
from cpa.support.arguments import checked
from cpa.support.parallel import batched
from cpa.support.progress import stage
from cpa.syntax.clause import Clause

_DEFAULT_ENCODER = Encoder()
_BATCH = 1_000  # lines that are scored at once, which bounds the size of the arrays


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
        entry: As it was given, and so are `encoder`, `lexicon` and `weights`, or their defaults.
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
        # In an order of their own, so that the entry's order and numbers cannot break a tie.
        self.patterns = sorted(
            entry.patterns, key=lambda pattern: (format_pattern(pattern), pattern.implicature)
        )
        # An empty entry is scored as if it had the bare verb, so that non-verbs are still found.
        bare_verb = Pattern(VerbForm(entry.verb, entry.verb), slots=(), verb_position=0)
        self._cache = score_cache or ScoreCache()
        self._scorer = FormScorer(
            patterns=self.patterns or [bare_verb],
            lexicon=self.lexicon,
            weights=self.weights[Question.PATTERN],
            cache=self._cache,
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
        sample = _reference_sample(among or lines)
        # The sample's lines are scored twice, but their slots are tested only once.
        with self._cache.also_keeping(each for line in sample for each in line.readings):
            return self.match_prepared(lines, self.reference(sample))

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

    def reference(self, lines: Sequence[PreparedLine]) -> Reference | None:
        """A sample of the lines, among which any line can then find its neighbours.

        Args:
            lines: From `prepare`. Up to 400 are taken, and the same ones in whatever order.

        Returns:
            A reference that holds for this entry alone, or None if there are not two sentences.
        """
        sample = _reference_sample(lines)
        if len({line.sentence_hash for line in sample}) < 2:
            return None
        usages = [line.usage for line in sample]
        hashes = np.array([line.sentence_hash for line in sample])
        likeness = Likeness.fit(usages, self.lexicon)
        points = likeness.points(usages, self.lexicon)
        neighbours = find_neighbours(points, hashes, points, hashes)
        return Reference(
            likeness=likeness,
            points=points,
            sentence_hashes=hashes,
            statistics=sample_statistics(self.score(sample).scores, self.weights, neighbours),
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
            for batch in batched(lines, _BATCH):
                matches += self._match_batch(batch, reference)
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
        if not lines:
            return []
        scored = self.score(lines)
        column_of = {pattern.number: column for column, pattern in enumerate(self.patterns)}
        return [scored.fit(row, column_of[number]) for row, number in enumerate(numbers)]

    def score(self, lines: Sequence[PreparedLine]) -> ScoredLines:
        """Every pattern's score for each line, with each line taken alone.

        Args:
            lines: From `prepare`; at least one.

        Returns:
            The scores, with a row for each line and a column for each of `patterns`.
        """
        return ScoredLines(self.entry.verb, lines, self._scorer, self._meanings)

    @cached_property
    def _meanings(self) -> PatternMeanings | None:
        """Made on first use, since it runs the encoders, which `prepare` alone may not need."""
        if self.encoder is None or not self.has_sense_space:
            return None
        return PatternMeanings(self._scorer.patterns, self.lexicon, self.encoder)

    def _match_batch(
        self, lines: Sequence[PreparedLine], reference: Reference | None
    ) -> list[Match]:
        scored = self.score(lines)
        context = reference.context_for(lines, self.lexicon) if reference else None
        probabilities = line_probabilities(scored.scores, self.weights, context)
        least_sure = self.weights[Question.THRESHOLD][Threshold.SURE]
        full_fits = scored.scores.form.fit_fully
        best_columns = probabilities.patterns.argmax(axis=1)
        best_full_columns = np.where(full_fits, probabilities.patterns, -1).argmax(axis=1)

        matches = []
        for row in range(len(lines)):
            by_label = self._label_probabilities(probabilities, row)
            column = best_columns[row]
            # Only a pattern that the line fits fully can keep it from being `u`.
            if seems_to_have_no_pattern(by_label) and full_fits[row].any():
                column = best_full_columns[row]
            best = scored.fit(row, column) if self.patterns else None
            is_full_fit = bool(full_fits[row, column])
            matches.append(decide(best, by_label, is_full_fit=is_full_fit, least_sure=least_sure))
        return matches

    def _label_probabilities(self, probabilities: LineProbabilities, row: int) -> dict[str, float]:
        """One line's probability of `u`, of `x` and of each number, which patterns may share."""
        not_a_verb = float(probabilities.not_a_verb[row])
        if not self.patterns:  # the bare verb that was scored is no pattern
            return {UNCLASSIFIED: 1 - not_a_verb, NOT_A_VERB: not_a_verb}
        unclassified = float(probabilities.unclassified[row])
        some_pattern = max(0.0, 1 - unclassified - not_a_verb)
        by_label = {UNCLASSIFIED: unclassified, NOT_A_VERB: not_a_verb}
        for pattern, share in zip(self.patterns, probabilities.patterns[row].tolist(), strict=True):
            by_label[pattern.number] = by_label.get(pattern.number, 0.0) + some_pattern * share
        return by_label


def _reference_sample(lines: Sequence[PreparedLine]) -> list[PreparedLine]:
    return reference_sample(lines, lambda line: (line.clause.text, line.clause.span[0]))

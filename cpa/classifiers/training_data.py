"""What a verb is trained on: which of its lines can be used, and the class of each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cpa.checks.labels import is_valid_label
from cpa.classifiers.context.classifier import POOLED_LABEL
from cpa.classifiers.evaluation import Examples
from cpa.classifiers.folds import FOLDS
from cpa.classifiers.options import TrainingOptions
from cpa.corpus.labels import pattern_of
from cpa.corpus.lines import Line
from cpa.corpus.model_answer import ModelAnswer
from cpa.features.description import ClauseDescriber, Description
from cpa.patterns.model import Entry
from cpa.support import limits
from cpa.support.errors import CpaError, some
from cpa.support.parallel import batched
from cpa.support.progress import log, track
from cpa.syntax.parser import Parser

_STRAY_LABELS_SHOWN = 20
_BATCH = 2_000  # lines whose clauses are in memory at once; each takes some 25 kB


def usable_lines(verb: str, lines: Iterable[Line], entry: Entry | None) -> list[Line]:
    """The labelled lines, less those whose label names no pattern, of which it warns."""
    labelled = [line for line in lines if line.label]
    strays = Counter(line.label for line in labelled if not is_valid_label(line.label, entry))
    if strays:
        counts = [f"'{label}' ({count})" for label, count in strays.items()]
        log.warning(
            f"{verb}: these labels name no pattern, so their lines play no part: "
            f"{some(counts, _STRAY_LABELS_SHOWN)}. Correct them, or add the patterns."
        )
    return [line for line in labelled if line.label not in strays]


class LabelClasses:
    """The class in which a classifier learns each label.

    An exploitation counts as its pattern, and labels that are rare among the training lines are
    pooled, as far as the options say.

    Attributes:
        counts_before_pooling: The number of training lines in each class, had none been pooled.
    """

    def __init__(
        self, training_lines: Sequence[Line], entry: Entry | None, options: TrainingOptions
    ) -> None:
        self._numbers = entry.numbers if entry else ()
        self._keep_suffixes = options.keep_suffixes
        self._min_count = options.min_count
        self.counts_before_pooling = Counter(map(self._class_before_pooling, training_lines))

    def class_of(self, line: Line) -> str:
        """The class of a training line or a test line."""
        name = self._class_before_pooling(line)
        # With no pooling, a test line keeps a label that no training line has.
        if self._min_count > 1 and self.counts_before_pooling[name] < self._min_count:
            return POOLED_LABEL
        return name

    def _class_before_pooling(self, line: Line) -> str:
        if self._keep_suffixes or line.label in self._numbers:  # `1.2` may be a pattern's number
            return line.label
        return pattern_of(line.label)


def require_trainable(verb: str, lines: Sequence[Line], classes: LabelClasses, path: Path) -> None:
    """Refuse the usable lines of the file `path` if they are too few, too alike or too many."""
    if not lines:
        raise CpaError("no line has a label", f"Label some, as with `cpa annotate {verb}`.", path)
    names = {classes.class_of(line) for line in lines}
    if len(names) == 1:
        (name,) = names
        is_pooled = name == POOLED_LABEL
        fix = "Lower --min-count." if is_pooled else "Label lines of at least two patterns."
        raise CpaError(f"there is a single class, '{name}'", fix, path)
    if len({line.sentence_key for line in lines}) < 2:
        raise CpaError("all labelled lines are one sentence", "Label other sentences too.", path)
    if len(lines) > limits.TRAINING_LINES:
        problem = f"there are more than {limits.TRAINING_LINES:,} labelled lines"
        raise CpaError(problem, "Train on a sample of them.", path)


def _scored_and_found(verb: str, lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The lines of the random sample, and those that a search found; unless too few are random."""
    random = [line for line in lines if not line.found_by]
    found = [line for line in lines if line.found_by]
    if found and len({line.sentence_key for line in random}) < FOLDS:
        log.warning(
            f"{verb}: too few labelled lines are of a random sample, so those that a search found "
            "are scored too. The accuracy holds for such lines, and not for the corpus."
        )
        return list(lines), []
    return random, found


class TrainingData:
    """One verb's training lines, parsed and described for a classifier.

    Attributes:
        lines: The usable lines that the classifier is scored on.
        found: The usable lines that a search found. They are learnt, but not scored on.
        answered: The lines that a language model has labelled, with its labels; likewise. An answer
            is kept only if it counts against the matcher's guess.
        examples: An example for each of `lines`, with the others as its unscored ones.
        describer: Makes a clause's features. It holds the entry, the lexicon, the encoder and the
            reference sample, which a trained model keeps.
    """

    def __init__(
        self,
        verb: str,
        lines: Sequence[Line],
        *,
        classes: LabelClasses,
        parser: Parser,
        describer: ClauseDescriber,
        options: TrainingOptions,
        reference_lines: Sequence[Line] = (),
        answers: Mapping[Line, ModelAnswer] | None = None,
    ) -> None:
        self.verb = verb
        self.lines, self.found = _scored_and_found(verb, lines)
        self.classes = classes
        self.parser = parser
        self.describer = describer
        self.options = options
        answers = answers or {}
        described = self._described([*answers, *self.found, *self.lines], reference_lines)

        self.answered = []
        answered_descriptions = []
        for line, answer in answers.items():
            if answer.overrules(described[line].matcher_label):
                self.answered.append(replace(line, label=answer.label))
                answered_descriptions.append(described[line])
        found = self._examples_of(self.found, [described[line] for line in self.found])
        unscored = self._examples_of(self.answered, answered_descriptions).joined(found)
        scored = self._examples_of(self.lines, [described[line] for line in self.lines])
        self.examples = replace(scored, unscored=unscored or None)

    def _described(
        self, lines: Sequence[Line], reference_lines: Sequence[Line]
    ) -> dict[Line, Description]:
        """Fit the describer, and describe the lines, a batch at a time."""
        first, *later = batched(lines, _BATCH)
        descriptions = self._fit_and_describe(reference_lines, first)
        if later:
            for batch in track(later, "Describing the other lines"):
                descriptions += self.describer.transform(self.parser.clauses(batch))
        return dict(zip(lines, descriptions, strict=True))

    def _fit_and_describe(
        self, reference_lines: Sequence[Line], lines: Sequence[Line]
    ) -> list[Description]:
        """A line that is in both lists gets one clause, and so is prepared and matched once."""
        distinct = list(dict.fromkeys([*lines, *reference_lines]))
        clause_of = dict(zip(distinct, self.parser.clauses(distinct), strict=True))
        return self.describer.fit_and_describe(
            [clause_of[line] for line in reference_lines], [clause_of[line] for line in lines]
        )

    def test_examples(self, lines: Iterable[Line], path: Path) -> Examples:
        """Examples for the usable lines of the file `path`, less any sentence that is trained on."""
        labelled = usable_lines(self.verb, lines, self.describer.entry)
        seen = {line.sentence_key for line in (*self.lines, *self.found, *self.answered)}
        unseen = [line for line in labelled if line.sentence_key not in seen]
        if not unseen:
            fix = "Test on lines that were not trained on."
            raise CpaError("no labelled line here is new", fix, path)
        if left_out := len(labelled) - len(unseen):
            log.warning(f"{path}: {left_out} line(s) are training lines too, and are not scored.")
        scored, found = _scored_and_found(self.verb, unseen)
        if found:
            log.info(f"{path}: {len(found)} line(s) were found by a search, and are not scored.")
        return self._examples_of(scored, self.describer.transform(self.parser.clauses(scored)))

    def _examples_of(self, lines: Sequence[Line], descriptions: Sequence[Description]) -> Examples:
        return Examples(
            descriptions=descriptions,
            labels=[self.classes.class_of(line) for line in lines],
            sentences=[line.sentence_key for line in lines],
        )

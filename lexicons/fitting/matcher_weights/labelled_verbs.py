"""The verbs on which the weights are fitted, and altered copies of their entries."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

import cpa
from cpa.corpus.labels import NOT_A_VERB, pattern_of
from cpa.matching.neighbours import LineNeighbours, find_neighbours
from cpa.matching.readings import PreparedLine, prepare_lines
from cpa.semantics.words.verbs import inflection, verb_forms
from cpa.senses.likeness import Likeness
from cpa.senses.usages import Usage, usages_of

# The entries were written from their first lines. Those fit too well to teach any doubt, and count
# neither towards `u` nor towards the neighbours' weights and the thresholds.
SEEN_LINES = 100
LEXICON = cpa.SemanticLexicon()


@dataclass(frozen=True)
class LabelledVerb:
    """A verb's entry, and its lines with their labels. Each array has a value for each line."""

    entry: cpa.Entry
    labels: list[str]
    lines: list[PreparedLine]
    encoder: cpa.Encoder | None
    seen_lines: int  # how many of the lines the entry's writer saw

    @property
    def usages(self) -> list[Usage]:
        """Each line's clause and vectors."""
        return [line.usage for line in self.lines]

    @cached_property
    def neighbours(self) -> LineNeighbours:
        """Each line's neighbours among the rest."""
        points = Likeness.fit(self.usages, LEXICON).points(self.usages, LEXICON)
        hashes = np.array([line.sentence_hash for line in self.lines])
        return find_neighbours(points, hashes, points, hashes)

    @cached_property
    def numbers(self) -> np.ndarray:
        """The labels without their suffixes."""
        return np.array([pattern_of(label) for label in self.labels])

    @cached_property
    def is_verb_use(self) -> np.ndarray:
        """Whether the label is anything but `x`."""
        return np.array(self.labels) != NOT_A_VERB

    @cached_property
    def is_exploitation(self) -> np.ndarray:
        """Whether the label has a suffix."""
        return np.array(self.labels) != self.numbers

    @cached_property
    def is_unseen(self) -> np.ndarray:
        """Whether the entry was written without sight of the line."""
        return np.arange(len(self.labels)) >= self.seen_lines


def read_workspace(
    folder: Path,
    encoder: cpa.Encoder | None,
    parser: cpa.Parser | None = None,
    seen_lines: int = SEEN_LINES,
) -> list[LabelledVerb]:
    """Every verb that has an entry, in alphabetical order."""
    paths = sorted((folder / "entries").glob("*.tsv"))
    if len(paths) < 2:
        fix = "Each verb is also tried with another's entry, so give two or more."
        raise cpa.CpaError("there are fewer than two entries", fix, folder / "entries")

    verbs = []
    for path in paths:
        entry = cpa.read_entry(path)
        concordance = folder / "concordances" / path.name
        lines = list(cpa.read_lines(concordance, entry.verb))
        if len(lines) <= seen_lines:
            problem = f"it has no lines after the {seen_lines} that the entry was written from"
            raise cpa.CpaError(problem, "Add lines, or lower --seen-lines.", concordance)
        clauses = (parser or cpa.Parser()).clauses(lines)
        verbs.append(
            LabelledVerb(
                entry=entry,
                labels=[line.label for line in lines],
                lines=prepare_lines(usages_of(clauses, encoder), LEXICON),
                encoder=encoder,
                seen_lines=seen_lines,
            )
        )
    return verbs


def with_other_verb(entry: cpa.Entry, verb: str) -> cpa.Entry:
    """An entry with another verb in the place of its own, so that it fits hardly any line."""
    patterns = []
    for pattern in entry.patterns:
        written = _inflected(verb, inflection(pattern.verb.written, entry.verb))
        patterns.append(replace(pattern, verb=replace(pattern.verb, lemma=verb, written=written)))
    return replace(entry, verb=verb, patterns=tuple(patterns))


def _inflected(verb: str, wanted: str) -> str:
    if wanted == "base":
        return verb
    forms = [form for form in sorted(verb_forms(verb)) if inflection(form, verb) == wanted]
    return max(forms, key=len, default=verb)


def without_implicatures(entry: cpa.Entry, step: int) -> cpa.Entry:
    """An entry in which every pattern (`step` 1), or every other one (2), has no implicature."""
    patterns = list(entry.patterns)
    for position in range(0, len(patterns), step):
        patterns[position] = replace(patterns[position], implicature="")
    return replace(entry, patterns=tuple(patterns))

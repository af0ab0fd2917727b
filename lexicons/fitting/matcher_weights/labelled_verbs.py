"""The verbs on which the weights are fitted."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

import cpa
from cpa.corpus.labels import NOT_A_VERB, pattern_of
from cpa.matching.neighbours import LineNeighbours, find_neighbours
from cpa.matching.readings import PreparedLine, prepare_lines
from cpa.senses.likeness import Likeness
from cpa.senses.usages import Usage, usages_of
from matcher_weights.contrasts import read_contrasts
from matcher_weights.degrading import without_punctuation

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
    unpunctuated: LabelledVerb | None = None  # its other lines, with no punctuation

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
    def is_unseen(self) -> np.ndarray:
        """Whether the entry was written without sight of the line."""
        return np.arange(len(self.labels)) >= self.seen_lines


def labelled_verb(
    entry: cpa.Entry,
    lines: list[cpa.Line],
    encoder: cpa.Encoder | None,
    parser: cpa.Parser,
    seen_lines: int,
) -> LabelledVerb:
    """A verb with its lines parsed and encoded."""
    return LabelledVerb(
        entry=entry,
        labels=[line.label for line in lines],
        lines=prepare_lines(usages_of(parser.clauses(lines), encoder), LEXICON),
        encoder=encoder,
        seen_lines=seen_lines,
    )


def read_workspace(
    folder: Path, encoder: cpa.Encoder | None, parser: cpa.Parser, seen_lines: int = SEEN_LINES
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
        verb = labelled_verb(entry, lines, encoder, parser, seen_lines)
        bare_lines = [without_punctuation(line) for line in lines[seen_lines:]]
        unpunctuated = labelled_verb(entry, bare_lines, encoder, parser, seen_lines=0)
        verbs.append(replace(verb, unpunctuated=unpunctuated))
    return verbs


def read_contrast_verbs(
    path: Path, encoder: cpa.Encoder | None, parser: cpa.Parser
) -> list[LabelledVerb]:
    """The verbs of a table of contrasts."""
    return [
        labelled_verb(entry, lines, encoder, parser, seen_lines=0)
        for entry, lines in read_contrasts(path)
    ]

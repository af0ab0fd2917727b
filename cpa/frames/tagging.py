"""Giving concordance lines their frames."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cpa.corpus.lines import Line
from cpa.frames.rules import Frame, frame_of
from cpa.support.parallel import batched
from cpa.support.progress import reporting, silent
from cpa.syntax.building import clause_at
from cpa.syntax.parser import Parser

_LINES_PER_BATCH = 512  # so that a file of any length is tagged in little memory


def frames_of_lines(lines: Iterable[Line], parser: Parser) -> Iterator[tuple[Line, Frame | None]]:
    """Each line with the frame of its target word, or None if that word is not used as a verb."""
    for batch in batched(lines, _LINES_PER_BATCH):
        with reporting(silent):  # the caller reports the progress of all the batches together
            trees = parser.trees([line.text for line in batch])
        for line, tree in zip(batch, trees, strict=True):
            token = tree.token_at(line.start)
            clause = clause_at(tree, token, line.text, (line.start, line.end), with_surface=False)
            yield line, frame_of(clause)

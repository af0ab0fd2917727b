"""The report of `cpa frames show`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.reports.layout import Report, grid, percent, shortened, tally

if TYPE_CHECKING:
    from cpa.frames.profile import FrameProfile, FrameStatistics

_WORDS_PER_FRAME = 4
_WORDS_PER_LIST = 10
_EXAMPLE_CONTEXT = 30  # characters on each side of the verb


def profile_report(profile: FrameProfile) -> Report:
    """A table of a verb's frames, and under it the verb's tenses, adjuncts and arguments."""
    table = grid(
        f"{profile.verb}: {profile.uses} uses",
        ["Frame", "Name", "Uses", "Share", "With", "Example"],
        [_frame_row(frame) for frame in profile.frames],
    )
    lists = {"tenses": profile.tenses, "adjuncts": profile.adjuncts, **profile.arguments}
    lines = [
        f"{name.capitalize()}: {tally(counts, _WORDS_PER_LIST)}"
        for name, counts in lists.items()
        if counts
    ]
    return [*table, "\n".join(lines)]


def _frame_row(frame: FrameStatistics) -> tuple[object, ...]:
    return (
        frame.frame,
        frame.name,
        f"{frame.count:g}",
        percent(frame.share),
        tally(frame.particles | frame.prepositions, _WORDS_PER_FRAME),
        shortened(frame.examples[0], _EXAMPLE_CONTEXT) if frame.examples else "",
    )

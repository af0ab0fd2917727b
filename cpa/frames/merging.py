"""Adding up the lexicons of several parts of a corpus."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cpa.frames.lexicon import SURROUNDINGS, FrameLexicon
from cpa.frames.reading import read_lexicon
from cpa.support.errors import CpaError
from cpa.support.progress import log


def merge_lexicons(paths: Sequence[Path | str]) -> FrameLexicon:
    """The sum of some stored lexicons, which must be unfiltered and have the same settings."""
    if not paths:
        raise CpaError("there is no lexicon to merge", "Name one or more.")
    merged = read_lexicon(paths[0])
    encoders = {merged.settings.pop("encoder", None)}
    some_lack_surroundings = False
    for path in paths[1:]:
        part = read_lexicon(path)
        encoders.add(part.settings.pop("encoder", None))
        if len(encoders - {None}) > 1:
            fix = "Build all the parts with one release of cpa."
            raise CpaError("its vectors are from another encoder than the others'", fix, path)
        if part.settings != merged.settings or "filter" in part.settings:
            problem = f"it was made with {part.settings}, but the first with {merged.settings}"
            raise CpaError(problem, "Merge raw lexicons of the same parser and seed.", path)
        if part.has_surroundings != merged.has_surroundings:
            some_lack_surroundings = True
        merged.add(part.plain())
    if some_lack_surroundings:
        log.warning(
            "Some of these lexicons are from cpa 0.1.0, which counted frames by other rules, and no "
            "surroundings. The sum has no surroundings either. Build them again for better classes."
        )
        for entry in merged.verbs.values():
            for table in SURROUNDINGS:
                entry.counts.pop(table, None)
    if None not in encoders:
        merged.settings["encoder"] = encoders.pop()
    elif merged.has_vectors:
        log.warning(
            "Some of these lexicons have no vectors, so the sum has none. "
            "Build every part with --vectors to keep them."
        )
        for entry in merged.verbs.values():
            entry.use_groups = []
    return merged

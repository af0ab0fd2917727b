"""Filtered lexicons, after VALEX 1, 2 and 4 and section 5.2.2 of Sun (2007)."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

from cpa.frames.lexicon import FrameLexicon, VerbFrames
from cpa.frames.verbnet import Member

FILTERS = ("raw", "threshold", "dictionary", "merge")
_PER_FRAME = ("frames", "prepositions", "particles")
_COMMON_FRAME = 0.05  # of all uses; the parser's errors mostly land in such frames


def filtered(
    lexicon: FrameLexicon, name: str, threshold: float, dictionary: Iterable[Member] = ()
) -> FrameLexicon:
    """Frames under their threshold go, unless `dictionary` lists them for the verb.

    `merge` averages the raw counts with the dictionary-filtered ones, so that listed frames
    weigh more while the information in the noise stays.
    """
    if name == "raw":
        return lexicon
    listed: dict[str, set[str]] = defaultdict(set)
    for member in dictionary:
        listed[member.verb] |= member.frames
    overall = sum((verb.counts["frames"] for verb in lexicon.verbs.values()), Counter[str]())
    common = {frame for frame, count in overall.items() if count >= _COMMON_FRAME * overall.total()}
    result = FrameLexicon({}, lexicon.settings | {"filter": name})
    for word, verb in lexicon.verbs.items():
        frames = verb.counts["frames"]
        least = threshold * frames.total()
        kept = {
            f for f, count in frames.items() if count >= least * (3 if f in common else 1)
        } | listed[word]
        rest = 0.5 * (name == "merge")
        own = result.verbs[word] = VerbFrames(uses=verb.uses)
        own.examples = {
            frame: found for frame, found in verb.examples.items() if rest or frame in kept
        }
        for table, counts in verb.counts.items():
            if table in _PER_FRAME or (table == "raw" and rest):
                weighted = {
                    k: n if k.partition("|")[0] in kept else rest * n for k, n in counts.items()
                }
                own.counts[table].update({key: count for key, count in weighted.items() if count})
            elif table != "raw":
                own.counts[table].update(counts)
    return result

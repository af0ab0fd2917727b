"""Filtering rare frames out of a lexicon, after VALEX 1, 2 and 4 and section 5.2.2 of Sun (2007)."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from cpa.frames.lexicon import FrameLexicon, VerbFrames
from cpa.frames.verbnet import read_verbnet
from cpa.support.errors import CpaError, choose

DICTIONARY_FILTERS = ("dictionary", "merge")
_FILTERS = ("raw", "threshold", *DICTIONARY_FILTERS)
_TABLES_BY_FRAME = ("frames", "prepositions", "particles", "raw")  # their keys begin with a frame

# The parser's errors mostly land in the commonest frames, so those have a higher threshold.
_COMMON_FRAME_SHARE = 0.05  # of the uses of all verbs
_COMMON_FRAME_FACTOR = 3
_MERGE_WEIGHT = 0.5  # of a rejected frame: the mean of its raw count and none


@dataclass(frozen=True, slots=True)
class Filtering:
    """How to filter a verb's rare frames, which are often the parser's errors, out of a lexicon.

    Attributes:
        name: `raw` keeps everything. `threshold` keeps the frames that reach the threshold.
            `dictionary` also keeps those that VerbNet lists for the verb. `merge` takes the mean
            of `raw` and `dictionary`, so that listed frames weigh more but no frame is lost.
        threshold: The least share of a verb's uses that a frame needs. The commonest frames of
            the lexicon need three times as much.
        dictionary: A VerbNet folder, which `dictionary` and `merge` need.

    Example:
        >>> Filtering("threshold", 0.02)
        Filtering(name='threshold', threshold=0.02, dictionary=None)
    """

    name: str = "raw"
    threshold: float = 0.01
    dictionary: Path | str | None = None


def filter_lexicon(lexicon: FrameLexicon, filtering: Filtering) -> FrameLexicon:
    """A filtered copy of the lexicon, or the lexicon itself if the filter is `raw`."""
    name = choose("filter", filtering.name, _FILTERS)
    if name == "raw":
        return lexicon
    dictionary_frames: dict[str, set[str]] = {}
    if name in DICTIONARY_FILTERS:
        if not filtering.dictionary:
            fix = "Name a VerbNet folder with --dictionary."
            raise CpaError(f"the {name} filter needs a dictionary", fix)
        dictionary_frames = _frames_by_verb(Path(filtering.dictionary))
    common_frames = _common_frames(lexicon)
    rejected_weight = _MERGE_WEIGHT if name == "merge" else 0.0

    filtered = FrameLexicon(verbs={}, settings=lexicon.settings | {"filter": name})
    for verb, entry in lexicon.verbs.items():
        accepted = _frames_over_threshold(entry, filtering.threshold, common_frames)
        accepted.update(dictionary_frames.get(verb, ()))
        filtered.verbs[verb] = _filter_entry(entry, accepted, rejected_weight)
    return filtered


def _frames_by_verb(verbnet_folder: Path) -> dict[str, set[str]]:
    """The frames that VerbNet lists for each verb, in any of its classes."""
    frames: dict[str, set[str]] = defaultdict(set)
    for member in read_verbnet(verbnet_folder):
        frames[member.verb] |= member.frames
    return frames


def _common_frames(lexicon: FrameLexicon) -> set[str]:
    overall: Counter[str] = Counter()
    for entry in lexicon.verbs.values():
        overall += entry.counts["frames"]
    least_count = _COMMON_FRAME_SHARE * overall.total()
    return {frame for frame, count in overall.items() if count >= least_count}


def _frames_over_threshold(
    entry: VerbFrames, threshold: float, common_frames: set[str]
) -> set[str]:
    least_count = threshold * entry.counts["frames"].total()
    frames = set()
    for frame, count in entry.counts["frames"].items():
        factor = _COMMON_FRAME_FACTOR if frame in common_frames else 1
        if count >= least_count * factor:
            frames.add(frame)
    return frames


def _filter_entry(entry: VerbFrames, accepted: set[str], rejected_weight: float) -> VerbFrames:
    """A copy of an entry in which the counts of all but the accepted frames are scaled down."""
    keeps_rejected = rejected_weight > 0
    filtered = VerbFrames(uses=entry.uses, use_groups=entry.use_groups)
    for frame, examples in entry.examples.items():
        if keeps_rejected or frame in accepted:
            filtered.examples[frame] = examples
    for table, counts in entry.counts.items():
        if table == "raw" and not keeps_rejected:
            continue  # it counts adjuncts as complements, which is noise that the filter removes
        if table in _TABLES_BY_FRAME:
            filtered.counts[table].update(_weighted(counts, accepted, rejected_weight))
        else:
            filtered.counts[table].update(counts)
    return filtered


def _weighted(counts: Counter[str], accepted: set[str], rejected_weight: float) -> dict[str, float]:
    """A table with its rejected frames scaled down, and no zeros."""
    weighted = {}
    for key, count in counts.items():
        frame, _, _ = key.partition("|")
        weighted_count = count if frame in accepted else rejected_weight * count
        if weighted_count:
            weighted[key] = weighted_count
    return weighted

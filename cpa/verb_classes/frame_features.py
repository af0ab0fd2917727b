"""The features of the thesis: the share of a verb's uses that each frame has.

A frame may be split by its preposition. Then `frame 49` gives way to `frame 49 into`, `frame 49 from`
and so on.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from cpa.frames.lexicon import FrameLexicon, VerbFrames
from cpa.frames.rules import frame_names

# The frames that the thesis splits, in the order in which it adds them. It lists 14 of its 15.
TABLE_3_1 = ("49", "87", "31", "56", "147", "14", "162", "122", "43", "75", "67", "85", "156", "69")
_FRAME_PREFIX = "frame "


def frames_to_split(lexicon: FrameLexicon, count: int) -> set[str]:
    """The first `count` frames of table 3.1. The 15th is the commonest other with a preposition."""
    frames = set(TABLE_3_1[:count])
    if count <= len(TABLE_3_1):
        return frames
    other_frames: Counter[str] = Counter()
    for entry in lexicon.verbs.values():
        for key, uses in entry.counts["prepositions"].items():
            frame, _, _ = key.partition("|")
            if frame not in TABLE_3_1:
                other_frames[frame] += uses
    if other_frames:
        frames.add(max(sorted(other_frames), key=lambda frame: other_frames[frame]))
    return frames


def frame_shares(entry: VerbFrames, *, split: Collection[str]) -> dict[str, float]:
    """The share of each of a verb's frames. Those in `split` are split by preposition."""
    if entry.counts["raw"]:
        return _shares(_counts_with_adjuncts(entry, split), _FRAME_PREFIX)
    # The lexicon is filtered, or is VALEX's.
    return _shares(_counts_of_complements(entry, split), _FRAME_PREFIX)


def split_frame_shares(entry: VerbFrames) -> dict[str, float]:
    """The share of each of a verb's frames, with every one split by preposition."""
    raw_frames = {key.partition("|")[0] for key in entry.counts["raw"]}
    return frame_shares(entry, split=raw_frames.union(entry.counts["frames"]))


def tense_shares(entry: VerbFrames) -> dict[str, float]:
    """The share of each of a verb's tenses."""
    return _shares(entry.counts["tenses"], "tense ")


def readable_frame(feature: str) -> str:
    """A frame feature with the frame's name put in.

    >>> readable_frame("frame 49 into")
    '49 NP-PP into'
    """
    number, *preposition = feature.removeprefix(_FRAME_PREFIX).split()
    name = frame_names().get(number)
    words = [number, name] if name else [number]
    return " ".join(words + preposition)


def _counts_with_adjuncts(entry: VerbFrames, split: Collection[str]) -> dict[str, float]:
    """The counts of the `raw` table, in which a neighbouring adjunct is part of the frame."""
    counts: dict[str, float] = defaultdict(float)
    for key, uses in entry.counts["raw"].items():
        frame, _, prepositions = key.partition("|")
        if prepositions and frame in split:
            counts[_split_frame(frame, prepositions)] += uses
        else:
            counts[frame] += uses
    return counts


def _counts_of_complements(entry: VerbFrames, split: Collection[str]) -> dict[str, float]:
    """The counts of the `frames` table. A split frame's is shared out among its prepositions."""
    counts: dict[str, float] = defaultdict(float)
    for frame, uses in entry.counts["frames"].items():
        preposition_counts = entry.counts_under("prepositions", frame) if frame in split else {}
        if preposition_counts:
            for prepositions, share in _shares(preposition_counts).items():
                counts[_split_frame(frame, prepositions)] += uses * share
        else:
            counts[frame] += uses
    return counts


def _split_frame(frame: str, prepositions: str) -> str:
    """A frame with its preposition, or with the first if it has two."""
    first, _, _ = prepositions.partition("+")
    return f"{frame} {first}"


def _shares(counts: Mapping[str, float], prefix: str = "") -> dict[str, float]:
    total = sum(counts.values())
    return {prefix + key: count / total for key, count in counts.items() if count}

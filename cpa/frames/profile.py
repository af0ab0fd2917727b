"""One verb's entry in a frame lexicon, summed up for a reader."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from cpa.frames.lexicon import VerbFrames
from cpa.frames.rules import frame_names

_WORDS_SHOWN = 8
_ADJUNCTS_SHOWN = 16  # prepositions and adverbs together
_SLOTS_SHOWN = ("subject", "sole subject", "object")


@dataclass(frozen=True, slots=True)
class FrameStatistics:
    """How one verb uses one frame.

    Attributes:
        frame: The frame's number, such as `"49"`.
        name: Its name, such as `"NP-PP"`. Empty for a frame that the rules do not know.
        count: How many of the verb's uses have it. After filtering, this may be a fraction.
        share: Its share of the verb's frames, from 0 to 1.
        prepositions: Its eight commonest prepositions, with their counts.
        particles: Its eight commonest particles, with their counts.
        examples: Up to three sentences, each with the verb in angle brackets.
    """

    frame: str
    name: str
    count: float
    share: float
    prepositions: dict[str, float]
    particles: dict[str, float]
    examples: list[str]


@dataclass(frozen=True, slots=True)
class FrameProfile:
    """A verb's frames, with the words that go with it. Each list has the commonest first.

    Attributes:
        verb: The verb, as the lexicon spells it.
        uses: How many of its uses were counted.
        frames: Its frames.
        tenses: The counts of its forms, by CLAWS tag: `VVD` for the past tense, and so on.
        adjuncts: The commonest adverbs and unselected prepositions, with their counts.
        arguments: The commonest words of `subject`, `sole subject` (of a clause with no object)
            and `object`, with their counts. A slot that is never filled is left out.
    """

    verb: str
    uses: int
    frames: list[FrameStatistics]
    tenses: dict[str, float]
    adjuncts: dict[str, float]
    arguments: dict[str, dict[str, float]]


def profile_of(verb: str, entry: VerbFrames) -> FrameProfile:
    """The profile of a verb, from its entry in a lexicon."""
    adjuncts: dict[str, float] = {}
    for key, count in entry.counts["adjuncts"].most_common(_ADJUNCTS_SHOWN):
        _, _, word = key.partition("|")
        adjuncts[word] = adjuncts.get(word, 0) + count  # *before* is an adverb and a preposition
    arguments = {}
    for slot in _SLOTS_SHOWN:
        if words := _commonest(entry.counts_under("arguments", slot)):
            arguments[slot] = words
    return FrameProfile(
        verb=verb,
        uses=entry.uses,
        frames=[_statistics(entry, frame) for frame, _ in entry.counts["frames"].most_common()],
        tenses=dict(entry.counts["tenses"].most_common()),
        adjuncts=adjuncts,
        arguments=arguments,
    )


def _statistics(entry: VerbFrames, frame: str) -> FrameStatistics:
    frame_counts = entry.counts["frames"]
    return FrameStatistics(
        frame=frame,
        name=frame_names().get(frame, ""),
        count=round(frame_counts[frame], 1),
        share=frame_counts[frame] / frame_counts.total(),
        prepositions=_commonest(entry.counts_under("prepositions", frame)),
        particles=_commonest(entry.counts_under("particles", frame)),
        examples=[sentence for _, sentence in entry.examples.get(frame, ())],
    )


def _commonest(counts: dict[str, float]) -> dict[str, float]:
    return dict(Counter(counts).most_common(_WORDS_SHOWN))

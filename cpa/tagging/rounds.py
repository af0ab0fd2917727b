"""Tagging a stream of sentences in rounds, as the command, the library and spaCy all do.

A round's sentences are first parsed and encoded in batches. Its uses are then tagged verb by verb.
So a worker holds one verb's entry or model at a time, and is sent it once in a round.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Protocol

from cpa.corpus.labels import NOT_A_VERB
from cpa.support.parallel import Workers, batched, map_chunks
from cpa.support.progress import track
from cpa.syntax.tree import Tree
from cpa.tagging.batches import AnalysedSentence, Batch, SentenceToTag, VerbTools, VerbUse
from cpa.tagging.tags import Tag
from cpa.tagging.verb_tagger import VerbTagger

_BATCH_SENTENCES = 128
# A round ends when it has so many forms for each of its verbs, which repays loading them.
_FORMS_PER_VERB = 64
_FEWEST_FORMS = 512
_MOST_FORMS_OR_SENTENCES = 8_192  # which bounds the memory for a round's clauses and vectors


class Verbs(Protocol):
    """Where the verbs come from. Each is read when it is first asked for."""

    all_forms: bool  # whether nouns and the like are tagged too

    def tools(self, verb: str) -> VerbTools:
        """The verb's parser and encoder."""

    def version(self, verb: str) -> str:
        """A digest that changes with the verb's files."""

    def taggers(self, verbs: Iterable[str], workers: Workers) -> Iterator[VerbTagger]:
        """The tagger of each of the verbs, in any order."""


class TaggedSentence(NamedTuple):
    """A sentence's tags, and its tree if it was parsed."""

    tags: list[Tag]
    tree: Tree | None


@dataclass(frozen=True)
class Round:
    """Some consecutive sentences. A resumed run knows a round by its `repr`.

    Attributes:
        sentences: The sentences, of which only those with verb forms are parsed.
        versions: The version of each verb that has a form in them.
    """

    sentences: list[SentenceToTag]
    versions: dict[str, str]

    @cached_property
    def batch_positions(self) -> list[list[int]]:
        """The positions of the sentences in each batch. There is at least one, even if it is empty.

        A transformer pads sentences to the same length, so those of like length go together. The
        longest come first, so that the workers finish together.
        """
        with_forms = [position for position, found in enumerate(self.sentences) if found.forms]
        with_forms.sort(key=lambda position: -len(self.sentences[position].sentence.text))
        return list(batched(with_forms, _BATCH_SENTENCES)) or [[]]


def rounds_of(sentences: Iterable[SentenceToTag], verbs: Verbs) -> Iterator[Round]:
    """The sentences, in rounds that do not depend on where or on how many workers they are tagged."""
    round_ = Round([], {})
    forms = 0
    for found in sentences:
        round_.sentences.append(found)
        for verb, _, _ in found.forms:
            round_.versions[verb] = verbs.version(verb)
        forms += len(found.forms)
        has_enough = forms >= max(_FEWEST_FORMS, _FORMS_PER_VERB * len(round_.versions))
        if has_enough or max(forms, len(round_.sentences)) >= _MOST_FORMS_OR_SENTENCES:
            yield round_
            round_ = Round([], {})
            forms = 0
    if round_.sentences:
        yield round_


def tag_rounds(
    rounds: Iterable[Round], verbs: Verbs, workers: Workers
) -> Iterator[tuple[Round, list[TaggedSentence]]]:
    """Each round with its sentences' tags. Of two for one word, the more confident is first."""
    begun: deque[Round] = deque()  # the workers go on to the next round before this one is tagged

    def batches() -> Iterator[Batch]:
        for round_ in rounds:
            begun.append(round_)
            for positions in round_.batch_positions:
                yield _batch([round_.sentences[position] for position in positions], verbs)

    results = (analysed for _, analysed in map_chunks(Batch.analysed, batches(), workers))
    for first in results:
        round_ = begun.popleft()
        tagged = _tag_by_verb(_analyses(round_, chain([first], results)), verbs, workers)
        all_positions = range(len(round_.sentences))
        yield round_, [tagged.get(position, TaggedSentence([], None)) for position in all_positions]


def _batch(sentences: Sequence[SentenceToTag], verbs: Verbs) -> Batch:
    tools = {verb: verbs.tools(verb) for found in sentences for verb, _, _ in found.forms}
    return Batch(sentences, tools, verbs.all_forms)


def _analyses(
    round_: Round, results: Iterator[list[AnalysedSentence]]
) -> dict[int, AnalysedSentence]:
    """A round's analysed sentences by their positions, from the next results of the batches."""
    analysed: dict[int, AnalysedSentence] = {}
    for positions in track(round_.batch_positions, "Parsing the next sentences"):
        analysed.update(zip(positions, next(results), strict=True))
    return analysed


def _tag_by_verb(
    analysed: Mapping[int, AnalysedSentence], verbs: Verbs, workers: Workers
) -> dict[int, TaggedSentence]:
    """The tags of some analysed sentences, which are known by their positions."""
    uses: dict[str, list[VerbUse]] = defaultdict(list)
    positions: dict[str, list[int]] = defaultdict(list)
    for position in sorted(analysed):
        for use in analysed[position].uses:
            uses[use.verb].append(use)
            positions[use.verb].append(position)

    commonest_first = sorted(uses, key=lambda verb: -len(uses[verb]))
    tasks = ((tagger, uses[tagger.verb]) for tagger in verbs.taggers(commonest_first, workers))
    tagged = {position: TaggedSentence([], tree) for position, (tree, _) in analysed.items()}
    results = map_chunks(_tag_uses, tasks, workers)
    for (tagger, _), tags in track(results, "Matching their verbs", len(uses)):
        for position, tag in zip(positions[tagger.verb], tags, strict=True):
            if verbs.all_forms or tag.pattern != NOT_A_VERB:
                tagged[position].tags.append(tag)
    for sentence in tagged.values():
        sentence.tags.sort(key=lambda tag: (tag.start, -tag.confidence, tag.verb))
    return tagged


def _tag_uses(task: tuple[VerbTagger, list[VerbUse]]) -> list[Tag]:
    tagger, uses = task
    return tagger.tags(uses)

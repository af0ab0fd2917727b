"""Seeded samples of verbs' uses: one pass over the corpus finds candidates, and few are parsed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from cpa.corpus.corpora import Corpus, Skipped, chunks
from cpa.corpus.hits import Candidate, CandidateFinder
from cpa.corpus.lines import Line
from cpa.semantics.words.lists import is_preposition
from cpa.semantics.words.verbs import inflection, verb_bases
from cpa.support.cache import digest
from cpa.support.errors import some
from cpa.support.parallel import Workers, batched, map_chunks
from cpa.support.progress import stage
from cpa.syntax.parser import Parser
from cpa.syntax.repair.verb_group import is_verb_use

_PARSED_AT_ONCE = 256
_WORTH_A_PROCESS = 3_000  # lines, below which starting workers costs more than it saves
# A verb's shortlist holds so many candidates for each line wanted, and some to spare.
_CANDIDATES_A_LINE, _SPARE, _SPARE_IN_ALL = 4, 2_000, 400_000
_LEAST_STEP = 16


@dataclass(slots=True)
class _Draw:
    """One verb's sample so far. It takes the uses with the smallest seeded hashes."""

    wanted: int
    seen: set[str]
    chosen: list[Candidate] = field(default_factory=list)
    floor: str = ""  # all candidates up to this rank have been tried
    tried: int = 0

    @property
    def step(self) -> int:
        """How many more candidates it will probably take."""
        lacking = self.wanted - len(self.chosen)
        return lacking and max(_LEAST_STEP, lacking * (self.tried + 1) // (len(self.chosen) + 1))

    def offer(self, candidate: Candidate, is_use: bool) -> bool:
        self.floor, self.tried = candidate.rank, self.tried + 1
        if not (is_use and self.step) or (key := candidate.line().key) in self.seen:
            return False
        self.seen.add(key)
        self.chosen.append(candidate)
        return True


@dataclass(frozen=True, slots=True)
class Search:
    corpus: Corpus
    finder: CandidateFinder
    tagger: Parser | None  # with none, every form counts as a use
    workers: Workers

    def every_use(self, skipped: Skipped) -> Iterator[Candidate]:
        return self._scan(partial(_uses_in, self.finder, self.tagger), skipped, "all")

    def samples(
        self, wanted: int, known: Mapping[str, Sequence[Line]], skipped: Skipped
    ) -> dict[str, list[Candidate]]:
        """For each verb, `wanted` uses that are not among its `known` lines."""
        draws = {v: _Draw(wanted, {x.key for x in known.get(v, ())}) for v in self.finder.verbs}
        spare = min(_SPARE, _SPARE_IN_ALL // len(draws))
        rooms = {v: _CANDIDATES_A_LINE * (wanted + len(d.seen)) + spare for v, d in draws.items()}
        while rooms:
            search = replace(self, finder=replace(self.finder, verbs=tuple(rooms)))
            found = search._scan(search.finder, skipped, "scan")
            shortlists = _smallest((c for c in found if c.rank > draws[c.verb].floor), rooms)
            has_more = [verb for verb, room in rooms.items() if len(shortlists[verb]) == room]
            self._try(shortlists, draws)
            # Mostly nouns so far: only then is the corpus read again.
            rooms = {v: _CANDIDATES_A_LINE * rooms[v] for v in has_more if draws[v].step}
            skipped = Skipped()
        return {verb: draw.chosen for verb, draw in draws.items()}

    def _job(self, *more: object) -> str:
        return digest("concordance", self.corpus.key, self.finder, self.tagger, *more)

    def _scan(self, work: Callable[..., Any], skipped: Skipped, name: str) -> Iterator[Candidate]:
        passages = self.corpus.passages(f"Searching for {some(self.finder.verbs, 3)}")
        worth = chunks(filter(self.finder.is_worth_reading, passages))
        for _, result in map_chunks(work, worth, self.workers, self._job(name)):
            skipped.add(result["skipped"])
            yield from (Candidate(*row) for row in result["found"])

    def _try(self, shortlists: dict[str, list[Candidate]], draws: Mapping[str, _Draw]) -> None:
        """In rounds, each of which parses as many candidates as the samples probably still need."""
        lacking = sum(draw.wanted - len(draw.chosen) for draw in draws.values())
        with stage("Checking candidates", lacking) as advance:
            while True:
                taken = []
                for verb, shortlist in shortlists.items():
                    taken += shortlist[: draws[verb].step]
                    del shortlist[: draws[verb].step]
                if not taken:
                    return
                is_long = self.workers.scheduler or len(taken) >= _WORTH_A_PROCESS
                for batch, verdicts in map_chunks(
                    partial(_verb_uses, self.tagger),
                    batched(taken, _PARSED_AT_ONCE),
                    self.workers if is_long else Workers(1),
                    self._job(taken[0].rank, len(taken)),
                ):
                    pairs = zip(batch, verdicts, strict=True)
                    advance(sum(draws[own.verb].offer(own, is_use) for own, is_use in pairs))


def _smallest(found: Iterable[Candidate], rooms: Mapping[str, int]) -> dict[str, list[Candidate]]:
    kept: dict[str, list[Candidate]] = {verb: [] for verb in rooms}
    worst: dict[str, Candidate] = {}
    for candidate in found:
        verb = candidate.verb
        if verb not in worst or candidate < worst[verb]:
            kept[verb].append(candidate)
            if len(kept[verb]) > rooms[verb] + rooms[verb] // _CANDIDATES_A_LINE:
                kept[verb] = sorted(kept[verb])[: rooms[verb]]
                worst[verb] = kept[verb][-1]
    return {verb: sorted(own)[: rooms[verb]] for verb, own in kept.items()}


def is_use_by_form(word: str, verb: str) -> bool:
    """Where `is_verb_use` needs no tree: a regular participle that can be no other word."""
    word = word.lower()
    is_regular = word.endswith(("ed", "ing")) and inflection(word, verb) != "base"
    could_govern = is_preposition(word) or is_preposition(f"{word} to")  # `according to`
    return is_regular and not could_govern and len(verb_bases(word)) < 2


def _verb_uses(tagger: Parser | None, candidates: Sequence[Candidate]) -> list[bool]:
    if not tagger:
        return [True] * len(candidates)
    doubtful = [c for c in candidates if not is_use_by_form(c.text[c.start : c.end], c.verb)]
    trees = tagger.sentence_trees([candidate.sentence() for candidate in doubtful])
    others = {
        c for c, t in zip(doubtful, trees, strict=True) if not is_verb_use(t, c.start, c.verb)
    }
    return [candidate not in others for candidate in candidates]


def _uses_in(finder: CandidateFinder, tagger: Parser | None, chunk: list[Any]) -> dict[str, Any]:
    result = finder(chunk)
    keep = _verb_uses(tagger, result["found"])
    return result | {"found": [c for c, kept in zip(result["found"], keep, strict=True) if kept]}

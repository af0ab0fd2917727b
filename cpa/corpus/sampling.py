"""Searching a corpus for all the uses of verbs, or for seeded samples of them.

Each candidate has a rank, which is a seeded hash, and a sample is the uses with the smallest ranks.
So one pass over the corpus can keep a shortlist for each verb, and only the top of it is parsed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, compress, islice

from cpa.corpus.candidates import Candidate, CandidateFinder
from cpa.corpus.corpora import Corpus, Skipped, chunks
from cpa.corpus.line_ids import with_ids
from cpa.corpus.lines import Line
from cpa.corpus.passages import Passage
from cpa.corpus.surveys import (
    Survey,
    store_survey,
    store_word_counts,
    stored_survey,
    stored_word_counts,
)
from cpa.corpus.word_counts import WordCounter
from cpa.support.cache import digest
from cpa.support.errors import some
from cpa.support.parallel import Workers, batched, map_chunks
from cpa.support.progress import stage

# Says of each candidate whether it is wanted: a use of its verb, and of the kind that is sought.
UseTest = Callable[[Sequence[Candidate]], list[bool]]

PARSED_AT_ONCE = 256  # candidates in one task
_WORTH_A_PROCESS = 6_000  # candidates, below which starting workers costs more than it saves
_FEWEST_TESTED_IN_A_ROUND = 16
# A verb's shortlist holds so many candidates for each line wanted, and some to spare.
_CANDIDATES_A_LINE = 4
_SPARE_FOR_A_VERB = 2_000
_SPARE_IN_ALL = 400_000
_SHORTLIST_GROWTH = 4  # how much longer a shortlist is made if the corpus must be read again
_LONGEST_GROWN_SHORTLIST = 100_000  # so that a search for something rare has bounded memory


@dataclass(slots=True)
class _Draw:
    """One verb's sample so far."""

    wanted: int
    seen_keys: set[str]  # of the lines that are known already or have been chosen
    chosen: list[Candidate] = field(default_factory=list)
    last_rank: str = ""  # all candidates up to this rank have been tested
    tested: int = 0

    @property
    def lacking(self) -> int:
        """How many more lines are wanted."""
        return self.wanted - len(self.chosen)

    @property
    def round_size(self) -> int:
        """How many more candidates it will probably take, at the rate of success so far."""
        if not self.lacking:
            return 0
        estimate = self.lacking * (self.tested + 1) // (len(self.chosen) + 1)
        return max(_FEWEST_TESTED_IN_A_ROUND, estimate)

    def offer(self, candidate: Candidate, is_use: bool) -> bool:
        """Consider the next candidate by rank, and return whether it was chosen."""
        self.last_rank = candidate.rank
        self.tested += 1
        if not is_use or not self.lacking:
            return False
        key = candidate.line().key
        if key in self.seen_keys:
            return False
        self.seen_keys.add(key)
        self.chosen.append(candidate)
        return True


@dataclass(frozen=True, slots=True)
class Search:
    """A search of a corpus for the uses of some verbs.

    Attributes:
        corpus: What is searched.
        finder: Has the verbs and the seed.
        use_test: Tells uses from other words; with None, every form counts as a use. It is sent
            to the workers, and its `repr` is part of the key by which a killed search resumes.
        workers: Where the work runs.
        found_by: What is sought, in words, with which each line is marked. It is empty if any use
            will do, so that the lines are a random sample.
    """

    corpus: Corpus
    finder: CandidateFinder
    use_test: UseTest | None
    workers: Workers
    found_by: str = ""

    def all_uses(self, skipped: Skipped) -> Iterator[Line]:
        """A line for every use, in the order of the corpus."""
        if self.found_by:  # few sentences have the needed words, so they are tested together
            return self._as_lines(self._passing(self._candidates(skipped)))
        return self._as_lines(self._scan(self.use_test, skipped, "all"))

    def survey(self, size: int) -> tuple[Survey, dict[str, int]]:
        """The survey of the only verb, and the corpus's word counts. Both are kept in the cache."""
        (verb,) = self.finder.verbs
        survey = stored_survey(self.corpus, verb, self.finder.seed)
        counts = stored_word_counts(self.corpus)
        if survey and counts is not None and (survey.is_complete or survey.size >= size):
            return survey, counts
        counter = WordCounter() if counts is None else None
        skipped = Skipped()
        survey = Survey.of(self._scan(None, skipped, "scan", counter), size, skipped)
        store_survey(self.corpus, verb, self.finder.seed, survey)
        if counter:
            counts = counter.counts()
            store_word_counts(self.corpus, counts)
        return survey, counts or {}

    def workers_for(self, candidates: int) -> Workers:
        """Where to parse so many candidates: in this process, unless they are many."""
        is_long = self.workers.scheduler or candidates >= _WORTH_A_PROCESS
        return self.workers if is_long else Workers(1)

    def samples(
        self, wanted: int, known: Mapping[str, Sequence[Line]], skipped: Skipped
    ) -> dict[str, list[Line]]:
        """For each verb, up to `wanted` uses that are not among its `known` lines."""
        draws = {
            verb: _Draw(wanted, {line.key for line in known.get(verb, ())})
            for verb in self.finder.verbs
        }
        spare = min(_SPARE_FOR_A_VERB, _SPARE_IN_ALL // len(draws))
        sizes = {
            verb: _CANDIDATES_A_LINE * (wanted + len(draw.seen_keys)) + spare
            for verb, draw in draws.items()
        }
        while sizes:
            shortlists = self._shortlists(sizes, draws, skipped)
            with_more = [verb for verb, size in sizes.items() if len(shortlists[verb]) == size]
            self._draw_from(shortlists, draws)
            # The corpus is read again only for a verb whose shortlist mostly failed the test.
            sizes = {verb: _grown(sizes[verb]) for verb in with_more if draws[verb].lacking}
            skipped = Skipped()  # what is skipped again has been counted already
        return {verb: list(self._as_lines(draw.chosen)) for verb, draw in draws.items()}

    def _shortlists(
        self, sizes: Mapping[str, int], draws: Mapping[str, _Draw], skipped: Skipped
    ) -> dict[str, list[Candidate]]:
        """For each verb in `sizes`, so many untested candidates with the smallest ranks."""
        search = replace(self, finder=replace(self.finder, verbs=tuple(sizes)))
        untested = (
            candidate
            for candidate in search._candidates(skipped)
            if candidate.rank > draws[candidate.verb].last_rank
        )
        return _smallest(untested, sizes)

    def _candidates(self, skipped: Skipped) -> Iterator[Candidate]:
        """Every candidate, untested: from the cache if a survey has them all, or from the corpus."""
        finder = self.finder
        if self.found_by and len(finder.verbs) == 1:
            survey = stored_survey(self.corpus, finder.verbs[0], finder.seed)
            if survey and survey.is_complete:
                skipped.include(survey.skipped)
                return (each for each in survey.candidates if finder.has_needed_words(each.text))
        return self._scan(None, skipped, "scan")

    def _passing(self, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
        """The candidates that pass the test, however many there are."""
        first = list(islice(candidates, _WORTH_A_PROCESS))
        tasks = batched(chain(first, candidates), PARSED_AT_ONCE)
        workers = self.workers_for(len(first))
        total = len(first) if len(first) < _WORTH_A_PROCESS else None
        test = self.use_test or _accept_all
        with stage("Checking candidates", total) as advance:
            for batch, verdicts in map_chunks(test, tasks, workers, self._job_key("test")):
                advance(len(batch))
                yield from compress(batch, verdicts)

    def _scan(
        self,
        use_test: UseTest | None,
        skipped: Skipped,
        name: str,
        counter: WordCounter | None = None,
    ) -> Iterator[Candidate]:
        """The candidates that pass `use_test`, from one pass over the corpus."""
        passages = self.corpus.passages(f"Searching for {some(self.finder.verbs, 3)}")
        if counter:
            passages = counter.counting(passages)
        tasks = chunks(filter(self.finder.is_worth_reading, passages))
        work = partial(_search_chunk, self.finder, use_test)
        for _, (rows, pieces) in map_chunks(work, tasks, self.workers, self._job_key(name)):
            skipped.add(pieces)
            yield from map(Candidate._make, rows)  # a resumed job gives them as lists

    def _draw_from(
        self, shortlists: Mapping[str, list[Candidate]], draws: Mapping[str, _Draw]
    ) -> None:
        """Fill the samples in rounds, each of which tests as many candidates as seem needed."""
        lacking = sum(draw.lacking for draw in draws.values())
        with stage("Checking candidates", lacking) as advance:
            while candidates := _take_round(shortlists, draws):
                for batch, verdicts in self._tested(candidates):
                    chosen = 0
                    for candidate, is_use in zip(batch, verdicts, strict=True):
                        if draws[candidate.verb].offer(candidate, is_use):
                            chosen += 1
                    advance(chosen)

    def _tested(self, candidates: list[Candidate]) -> Iterator[tuple[list[Candidate], list[bool]]]:
        """The candidates in batches, each with the verdicts of the test."""
        return map_chunks(
            self.use_test or _accept_all,
            batched(candidates, PARSED_AT_ONCE),
            self.workers_for(len(candidates)),
            self._job_key(candidates[0].rank, len(candidates)),
        )

    def _as_lines(self, candidates: Iterable[Candidate]) -> Iterator[Line]:
        """The candidates as lines with ids. A search gives only the first copy of a sentence."""
        lines = with_ids(candidate.line(self.found_by) for candidate in candidates)
        if self.found_by:  # the id of a later copy has a number after the key
            return (line for line in lines if line.id.endswith(line.key))
        return lines

    def _job_key(self, *details: object) -> str:
        return digest("concordance", self.corpus.key, self.finder, self.use_test, *details)


def _search_chunk(
    finder: CandidateFinder, use_test: UseTest | None, chunk: list[Passage]
) -> tuple[list[Candidate], list[tuple[str, str]]]:
    """A worker's task: the candidates in a chunk that pass the test, and the pieces skipped."""
    candidates, skipped = finder.find(chunk)
    if use_test:
        candidates = list(compress(candidates, use_test(candidates)))
    return candidates, skipped


def _accept_all(candidates: Sequence[Candidate]) -> list[bool]:
    return [True for _ in candidates]


def _grown(size: int) -> int:
    """The length of a verb's next shortlist."""
    return max(size, min(_SHORTLIST_GROWTH * size, _LONGEST_GROWN_SHORTLIST))


def _take_round(
    shortlists: Mapping[str, list[Candidate]], draws: Mapping[str, _Draw]
) -> list[Candidate]:
    """Remove the candidates for the next round from the tops of the shortlists."""
    taken = []
    for verb, shortlist in shortlists.items():
        size = draws[verb].round_size
        taken += shortlist[:size]
        del shortlist[:size]
    return taken


def _smallest(
    candidates: Iterable[Candidate], sizes: Mapping[str, int]
) -> dict[str, list[Candidate]]:
    """For each verb, so many candidates with the smallest ranks, in order."""
    kept: dict[str, list[Candidate]] = {verb: [] for verb in sizes}
    cut_off: dict[str, Candidate] = {}
    for candidate in candidates:
        verb = candidate.verb
        if verb in cut_off and candidate >= cut_off[verb]:
            continue
        kept[verb].append(candidate)
        # A list may grow a quarter too long, so that it is seldom sorted.
        if len(kept[verb]) > sizes[verb] + sizes[verb] // 4:
            kept[verb] = sorted(kept[verb])[: sizes[verb]]
            cut_off[verb] = kept[verb][-1]
    return {verb: sorted(shortlist)[: sizes[verb]] for verb, shortlist in kept.items()}

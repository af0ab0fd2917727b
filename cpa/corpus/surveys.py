"""What one pass over a corpus found of a verb, kept in the cache so that it need not be repeated."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from cpa.corpus.candidates import Candidate
from cpa.corpus.corpora import Corpus, Skipped
from cpa.support.cache import Store, digest, installation_key

_STORE = "corpora"


@dataclass(frozen=True, slots=True)
class Survey:
    """A verb's candidates in a corpus.

    Attributes:
        total: How many there are, copies included.
        size: The most that were to be kept.
        candidates: All of them in the order of the corpus, if there are no more than `size`.
            Otherwise, so many different ones with the smallest ranks.
        skipped: The pieces of the corpus that could not be read.
    """

    total: int
    size: int
    candidates: list[Candidate]
    skipped: Skipped

    @classmethod
    def of(cls, candidates: Iterable[Candidate], size: int, skipped: Skipped) -> Survey:
        """The survey of a stream of candidates, of which at most twice `size` are held at once."""
        kept: list[Candidate] = []
        total = 0
        for candidate in candidates:
            total += 1
            kept.append(candidate)
            if len(kept) >= 2 * size:
                kept = _first_by_rank(kept, size)
        if total > size:
            kept = _first_by_rank(kept, size)
        return cls(total=total, size=size, candidates=kept, skipped=skipped)

    @property
    def is_complete(self) -> bool:
        """Whether it holds every candidate."""
        return self.total <= self.size

    def sample(self, size: int) -> list[Candidate]:
        """Up to `size` different candidates, which are a random sample of all."""
        return _first_by_rank(self.candidates, size)


def _first_by_rank(candidates: Iterable[Candidate], size: int) -> list[Candidate]:
    """So many candidates with the smallest ranks. Copies share a rank, and the first is kept."""
    by_rank: dict[str, Candidate] = {}
    for candidate in candidates:
        by_rank.setdefault(candidate.rank, candidate)
    return [by_rank[rank] for rank in sorted(by_rank)[:size]]


def stored_survey(corpus: Corpus, verb: str, seed: int) -> Survey | None:
    """The verb's survey from the cache, if there is one of the corpus as it is now."""
    key = _survey_key(corpus, verb, seed)
    data = Store(_STORE).get([key]).get(key)
    if data is None:
        return None
    total, size, rows, counts, first_sources = json.loads(data)
    return Survey(
        total=total,
        size=size,
        candidates=list(map(Candidate._make, rows)),
        skipped=Skipped(Counter(counts), first_sources),
    )


def store_survey(corpus: Corpus, verb: str, seed: int, survey: Survey) -> None:
    """Put a survey in the cache."""
    skipped = survey.skipped
    parts = [survey.total, survey.size, survey.candidates, skipped.counts, skipped.first_sources]
    Store(_STORE).put({_survey_key(corpus, verb, seed): json.dumps(parts).encode()})


def stored_word_counts(corpus: Corpus) -> dict[str, int] | None:
    """The corpus's word counts from the cache, if they are there."""
    key = _counts_key(corpus)
    data = Store(_STORE).get([key]).get(key)
    return None if data is None else json.loads(data)


def store_word_counts(corpus: Corpus, counts: dict[str, int]) -> None:
    """Put a corpus's word counts in the cache."""
    Store(_STORE).put({_counts_key(corpus): json.dumps(counts).encode()})


def _survey_key(corpus: Corpus, verb: str, seed: int) -> str:
    return digest("survey", installation_key(), corpus.key, verb, seed)


def _counts_key(corpus: Corpus) -> str:
    return digest("word counts", installation_key(), corpus.key)

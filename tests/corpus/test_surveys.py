"""What one pass over a corpus keeps: word counts, and a bounded sample of a verb's candidates."""

from hypothesis import given
from hypothesis import strategies as st

from cpa.corpus import corpora, word_counts
from cpa.corpus.candidates import CandidateFinder
from cpa.corpus.corpora import Skipped
from cpa.corpus.passages import Passage, PassageKind
from cpa.corpus.surveys import Survey


def passages_of(texts):
    return [Passage(PassageKind.TEXT, text, str(number)) for number, text in enumerate(texts)]


def counted(texts):
    counter = word_counts.WordCounter()
    passages = passages_of(texts)
    assert list(counter.counting(passages)) == passages
    return counter.counts()


def test_words_are_counted_without_case_or_punctuation():
    assert counted(["“Café—café,” the cook’s", "THE end."]) == {
        "café": 2, "the": 2, "cook": 1, "s": 1, "end": 1,
    }  # fmt: skip


def test_a_large_corpus_is_thinned_and_its_counts_scaled(monkeypatch):
    monkeypatch.setattr(corpora, "_CHUNK_CHARACTERS", 1)
    monkeypatch.setattr(word_counts, "_EXACT_CHARACTERS", 1_000)
    unique = [f"x{chr(0x4E00 + number)}" for number in range(5_000)]
    counts = counted([f"the cat {word}" for word in unique])
    assert 4_950 <= counts["cat"] <= 5_000
    assert len(counts) < 500


@given(st.lists(st.integers(0, 30), max_size=60), st.integers(1, 20))
def test_a_survey_samples_as_if_it_had_held_everything(days, size):
    finder = CandidateFinder(("pay",))
    candidates, _ = finder.find(passages_of(f"We paid on day {day}." for day in days))
    survey = Survey.of(candidates, size, Skipped())
    first_copies = {candidate.text: candidate for candidate in reversed(candidates)}
    assert survey.sample(size) == sorted(first_copies.values())[:size]
    assert survey.total == len(days) and len(survey.candidates) <= size
    assert survey.is_complete == (len(days) <= size)
    assert not survey.is_complete or survey.candidates == candidates

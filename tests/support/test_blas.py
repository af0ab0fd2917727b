"""No result depends on how many threads BLAS has."""

import numpy  # noqa: F401  (which loads BLAS)
import pytest
from conftest import EXAMPLE_ENTRY, example_lines
from threadpoolctl import threadpool_info, threadpool_limits

import cpa
from cpa.senses.wordnet_senses import wordnet_senses
from cpa.support.blas import one_blas_thread


def thread_counts():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


@pytest.mark.skipif(not thread_counts(), reason="NumPy's BLAS has no threads that can be set")
def test_the_limit_lasts_until_the_last_of_two_overlapping_blocks_ends():
    first, second = one_blas_thread(), one_blas_thread()
    with threadpool_limits(3, "blas"):
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert thread_counts() == {1}
        second.__exit__(None, None, None)
        assert thread_counts() == {3}


def results_with(threads):
    wordnet_senses.cache_clear()
    with threadpool_limits(threads, "blas"):
        model = cpa.train("throw", save=False).trained
        matcher = cpa.Matcher(cpa.read_entry(EXAMPLE_ENTRY))
        return (
            matcher.match_all(cpa.Parser().clauses(example_lines())),
            cpa.cover("throw"),
            model.predict(example_lines()),
            model.reference.statistics.cover.tolist(),
            cpa.explain("throw", "She threw the letter into the fire."),
        )


@pytest.mark.slow
def test_matches_and_predictions_are_the_same_to_the_last_bit(workspace):
    assert results_with(threads=1) == results_with(threads=3)

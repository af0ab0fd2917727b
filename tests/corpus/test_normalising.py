"""The normaliser that all text passes through."""

from hypothesis import given
from hypothesis import strategies as st

from cpa.corpus.normalising import normalise


@given(
    st.lists(st.sampled_from([*"\"',.()$?", "dogs", "n't", "'s", "5", "\xa0", "He"]), max_size=12)
)
def test_normalising_moves_only_spaces(tokens):
    assert normalise(" ".join(tokens)).replace(" ", "") == "".join(tokens).replace("\xa0", "")

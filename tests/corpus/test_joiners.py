import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpa.corpus.lines import make_line
from cpa.corpus.normalising import normalise

FARMER = "\U0001f469\U0001f3fd\u200d\U0001f33e"
RAINBOW_FLAG = "\U0001f3f3\ufe0f\u200d\U0001f308"
PERSIAN = "\u0645\u06cc\u200c\u0631\u0648\u0645"
HINDI = "\u0915\u094d\u200d\u0937"
MALAYALAM = "\u0d05\u0d35\u0d28\u0d4d\u200d"


@pytest.mark.parametrize("word", [FARMER, RAINBOW_FLAG, PERSIAN, HINDI, MALAYALAM])
def test_a_joiner_that_is_part_of_the_spelling_is_kept(word):
    line = make_line(f"She wrote {word} and ", "waved", f" at {word}.")
    assert line.text == f"She wrote {word} and waved at {word}."


def test_a_joiner_does_not_hide_an_english_word_or_a_sentences_end():
    assert normalise("\u200dShe wa\u200cved.\u200d \u200c\u200dHe left.") == "She waved. He left."


PIECES = [
    "\u200c",
    "\u200d",
    "\u0645",
    "\u094d",
    "\U0001f33e",
    " ",
    ". ",
    "...",
    "'",
    '"',
    "”",
    "He",
    "a",
]
CONTEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(CONTEXTS, CONTEXTS)
def test_joiners_do_not_change_a_lines_key(left, right):
    """Earlier releases removed every joiner, and labels are stored under the keys they made."""
    without = (text.replace("\u200c", "").replace("\u200d", "") for text in (left, right))
    bare_left, bare_right = without
    old = make_line(f"{bare_left} we ", "waved", f" on {bare_right}")
    assert make_line(f"{left} we ", "waved", f" on {right}").key == old.key

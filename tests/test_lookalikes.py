"""Words that are only spelt like a form of a verb."""

import pytest
from conftest import clause_of

import cpa


@pytest.mark.parametrize(
    ("sentence", "verb", "use"),
    [
        ("She picked a <rose>.", "rise", "noun"),
        ("The <wound> healed slowly.", "wind", "noun"),
        ("I had a sudden <thought>.", "think", "noun"),
        ("Turn <left> at the church.", "leave", "noun"),
        ("<According> to Ann, it rained.", "accord", "noun"),
        ("He wrote <concerning> the rent.", "concern", "noun"),
        ("This is <concerning> a lot of parents.", "concern", "verb"),
        ("The river <rose> in the night.", "rise", "verb"),
        ("Add the <ground> almonds.", "grind", "adjective"),
    ],
)
def test_the_use_of_a_lookalike(sentence, verb, use):
    clause = clause_of(sentence)
    assert clause.use_as(verb) == use
    assert (cpa.frame_of(clause) is not None) == (use == "verb")

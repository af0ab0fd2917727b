"""The check of the arguments that a public function is given."""

from pathlib import Path

import numpy
import pytest
from conftest import write

import cpa


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: cpa.cover("throw", "dictionary"), r"Make one with cpa\.Inputs\(workspace\)"),
        (lambda: cpa.cover("throw", workspace="."), r"The call is cpa\.cover\(verb, inputs=None"),
        (lambda: cpa.cover(cpa.Inputs()), "`verb` must be a string"),
        (lambda: cpa.train("throw", None, "U1"), r"cpa\.TrainingOptions\(\.\.\.\)"),
        (lambda: cpa.train_verbs("throw"), "Put it in a list"),
        (lambda: cpa.concordance("throw", "corpus.txt"), "Put it in a list"),
        (lambda: cpa.concordance("throw", ["a.txt"], sample="9"), "a whole number"),
        (lambda: cpa.format_pattern("[[Human]] throw"), r"cpa\.parse_pattern\(text\)"),
        (lambda: cpa.frame_of("She threw it."), r"cpa\.Parser\(\)\.clauses\(lines\)"),
        (lambda: cpa.Matcher("throw"), r"cpa\.show\(verb\)"),
        (lambda: cpa.Parser().clauses(["She threw it."]), r"cpa\.Tagger"),
        (lambda: cpa.train(["throw", "stir"]), r"cpa\.train_verbs"),
    ],
)
def test_a_wrong_argument_names_the_right_call(call, advice):
    with pytest.raises(cpa.CpaError, match=advice) as caught:
        call()
    assert isinstance(caught.value, TypeError)


@pytest.mark.slow
def test_near_kinds_of_argument_are_taken():
    corpus = write("corpus.txt", "She threw it away. He throws darts.\n")
    drawn = cpa.concordance(
        numpy.str_("throw"), Path().glob("*.txt"), "o.tsv", sample=numpy.int64(1), all_forms=1
    )
    assert drawn.lines == 1
    assert corpus.exists()

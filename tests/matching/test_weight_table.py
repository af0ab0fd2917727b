"""The table of weights is checked against the enums of evidence when it is read."""

import os

import pytest
from conftest import run_cpa, write

from cpa import CpaError
from cpa.matching.evidence import Sign
from cpa.matching.weight_table import WeightColumn, read_weights, shipped_weights
from cpa.matching.weights import Question, Threshold, evidence_for
from cpa.support.resources import resource

SHIPPED = resource("lexicons", "fitted/weights.tsv").read_text(encoding="utf-8")
ADDED_LINE = len(SHIPPED.splitlines()) + 1


def weights_of(table):
    return read_weights(write("weights.tsv", table), WeightColumn.FORM_ONLY)


def shipped_without(start):
    lines = SHIPPED.splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith(start))


@pytest.mark.parametrize("question", Question)
def test_no_two_pieces_of_evidence_can_be_taken_for_each_other(question):
    evidence = evidence_for(question)
    assert len(set(evidence)) == len({each.name for each in evidence}) == len(evidence)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("broken", "this is no row of weights"),
        ("THRESHOLD\tSURE\t1\t2\t3", "this is no row of weights"),
        ("which pattern\tis in the set\t1\t1", "unknown question 'which pattern'"),
        ("PATTERN\tIN_SETT\t1\t1", "Did you mean IN_SET?"),
        ("THRESHOLD\tFORM_SCORE\t1\t1", "THRESHOLD has no evidence called 'FORM_SCORE'"),
        ("THRESHOLD\tSURE\t1\t1", "THRESHOLD has a second row for SURE"),
        ("PATTERN\tTHERE\t1,5\t1", "the weight '1,5' is not a number"),
        ("PATTERN\tTHERE\t1\tnan", "the weight 'nan' is not a number"),
        ("PATTERN\tIN_SET\t-1\t1", "the weight of IN_SET may not be negative"),
        ("COVERS\tEMPTY_SLOT\t-1\t0.5", "the weight of EMPTY_SLOT may not be positive"),
    ],
)
def test_a_faulty_row_is_reported_with_its_line(row, message):
    with pytest.raises(CpaError) as caught:
        weights_of(SHIPPED + row + "\n")
    assert message in str(caught.value)
    assert (caught.value.path.name, caught.value.line) == ("weights.tsv", ADDED_LINE)


@pytest.mark.parametrize(
    "table", ["", "question\tpart\tevidence\nbroken\n", SHIPPED.encode("utf-16")], ids=len
)
def test_a_file_that_is_no_table_of_weights_is_refused(table):
    with pytest.raises(CpaError, match="lacks its header"):
        weights_of(table)


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ("PATTERN\tEXTRA\t", "PATTERN has no row for EXTRA"),
        ("NOT_A_VERB\tGERUND\t", "NOT_A_VERB has no row for GERUND"),
        ("SAME_PATTERN\t", "SAME_PATTERN has no row for INTERCEPT"),
    ],
)
def test_missing_evidence_is_named(start, message):
    with pytest.raises(CpaError, match=message):
        weights_of(shipped_without(start))


def test_an_empty_cell_is_never_taken_for_zero():
    weights = weights_of(shipped_without("THRESHOLD\tSURE\t") + "THRESHOLD\tSURE\t0.8\t\n")
    with pytest.raises(CpaError, match="no weight for SURE"):
        weights[Question.THRESHOLD][Threshold.SURE]


@pytest.mark.parametrize("column", WeightColumn)
def test_every_sign_that_speaks_for_or_against_a_pattern_has_some_weight(column):
    weights = shipped_weights(column)[Question.PATTERN]
    assert all(weights[sign] * sign.polarity >= 0.2 for sign in Sign if sign.polarity)


def test_a_table_that_an_editor_has_saved_reads_the_same():
    saved = "\ufeff" + "\r\n".join(line.rstrip() for line in SHIPPED.splitlines())
    assert weights_of(saved) == shipped_weights(WeightColumn.FORM_ONLY)


@pytest.mark.slow
def test_a_command_names_the_users_faulty_table(stir, folder):
    write("data/lexicons/fitted/weights.tsv", SHIPPED + "broken\n")
    environment = os.environ | {"CPA_DATA": str(folder / "data")}
    run = run_cpa("explain", "stir", "I stir soup.", "--encoder", "none", env=environment)
    assert run.code == 2
    assert f"weights.tsv, line {ADDED_LINE}: this is no row" in " ".join(run.err.split())

"""What `cpa train --compare` says of the models."""

from pathlib import Path
from statistics import mean

import pytest
from browsing import accessibility_faults, browser, open_page  # noqa: F401

from cpa.classifiers.paper.comparison import VerbComparison, summarise
from cpa.reports.train_comparison import comparison_report, comparison_tables
from cpa.reports.train_pages import comparison_page

BY_FOLD = {
    "MFC": [0.3, 0.3, 0.3, 0.3],
    "U1": [0.5, 0.6, 0.5, 0.6],
    "U2": [0.8, 0.9, 0.8, 0.9],
    "T1": [0.9, 0.8, 0.8, 0.8],
    "T2": [0.6, 0.7, 0.6, 0.7],
    "T3": [0.7, 0.8, 0.7, 0.8],
    "best": [0.6, 0.7, 0.6, 0.7],
}


@pytest.fixture
def comparison():
    verb = VerbComparison(
        verb="stir",
        labels_before_pooling=2,
        label_counts=[25, 15],
        perplexity=2,
        accuracy={model: mean(folds) for model, folds in BY_FOLD.items()},
        by_fold=BY_FOLD,
        test_accuracy={},
        best_model="T2",
        best_features=[],
        sizes={},
    )
    return summarise([verb], {})


def test_the_highest_model_is_named_apart_from_the_one_that_the_papers_method_chooses(comparison):
    first, second, _advice = comparison_report(comparison)[0].splitlines()
    assert first == (
        "Highest on held-out lines: U2 85.0%. Then T1 82.5%, T3 75.0%, T2 65.0%, U1 55.0%."
    )
    assert second.startswith("These lines cannot tell U2 from T1:")
    table = comparison_tables(comparison)[2]
    row = dict(zip(table.header, table.rows[0], strict=True))
    assert (row["Highest"], row["Chosen"]) == ("U2", "T2") and "Best" not in row


@pytest.mark.slow
def test_the_page_has_no_serious_fault(comparison, open_page):  # noqa: F811
    comparison_page(comparison, Path("c.html"))
    assert accessibility_faults(open_page(Path("c.html").resolve().as_uri())) == []

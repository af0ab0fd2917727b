"""The report of `cpa agree`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.corpus.labels import label_order
from cpa.reports.layout import Grid, Report, grid, percent, shortened, tally

if TYPE_CHECKING:
    from cpa.agreement import Agreement, PairAgreement

_ANNOTATORS_SHOWN = 20
_DISPUTES_SHOWN = 20
_EXAMPLE_CONTEXT = 30  # characters on each side of the verb
_WIDEST_MATRIX = 14  # labels; more would not fit a terminal
_LABELS_IN_A_ROW = 99


def agreement_report(agreement: Agreement) -> Report:
    """The kappas, each pair's confusions, the accuracies, and the first of the disputed lines."""
    report: Report = [
        f"{agreement.lines} lines labelled by all of {', '.join(agreement.annotators)}.\n"
        f"Fleiss' kappa {_kappa(agreement.kappa)}; "
        f"with exploitation suffixes {_kappa(agreement.kappa_with_suffixes)}."
    ]
    if left_out := {name: count for name, count in agreement.left_out.items() if count}:
        counts = tally(left_out, _ANNOTATORS_SHOWN)
        report.append(f"Left out, since another file lacks them: {counts}.")
    report += _pairs_table(agreement)
    for pair in agreement.pairs:
        report += _confusion_table(pair)
    report += _accuracy_table(agreement)
    report += _disputes_table(agreement)
    return report


def _kappa(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"


def _pairs_table(agreement: Agreement) -> list[Grid]:
    rows = [
        (
            " and ".join(pair.annotators),
            percent(pair.observed),
            _kappa(pair.kappa),
            _kappa(pair.kappa_with_suffixes),
        )
        for pair in agreement.pairs
    ]
    return grid("Pairs", ["Annotators", "Agree", "Cohen's kappa", "With suffixes"], rows)


def _confusion_table(pair: PairAgreement) -> list[Grid]:
    """A pair's confusion matrix; or, if that is too wide, a list of the rows with a confusion."""
    first, second = pair.annotators
    columns = sorted({label for row in pair.confusion.values() for label in row}, key=label_order)
    if len(columns) > _WIDEST_MATRIX:
        confused = [
            (label, tally(counts, _LABELS_IN_A_ROW))
            for label, counts in pair.confusion.items()
            if set(counts) != {label}
        ]
        return grid(f"Confusions: {first} against {second}", [first, second], confused)
    rows = []
    for label, counts in pair.confusion.items():
        rows.append((label, *(counts.get(column, "") for column in columns)))
    return grid(f"Confusion matrix: {first} (rows) against {second}", ["", *columns], rows)


def _accuracy_table(agreement: Agreement) -> list[Grid]:
    rows = [
        (accuracy.annotator, accuracy.lines, percent(accuracy.best), percent(accuracy.acceptable))
        for accuracy in agreement.accuracy
    ]
    header = ["Annotator", "Lines", "Best label", "Acceptable"]
    return grid("Against the adjudicated labels", header, rows)


def _disputes_table(agreement: Agreement) -> list[Grid]:
    rows = [
        (dispute.id, *dispute.labels, shortened(dispute.text, _EXAMPLE_CONTEXT))
        for dispute in agreement.disagreements
    ]
    header = ["Id", *agreement.annotators, "Line"]
    return grid("Disagreements, all of which -o writes", header, rows, _DISPUTES_SHOWN)

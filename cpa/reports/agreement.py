"""The report on agreement between annotators."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.corpus.labels import label_order
from cpa.reports.layout import Report, counted, grid, percent, shortened, tally
from cpa.support.errors import some

if TYPE_CHECKING:
    from cpa.agreement import Agreement, PairAgreement
    from cpa.commands.adjudication import Adopted

_ROWS = 20
_WIDEST_MATRIX = 14


def _kappa(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"


def agreement_report(found: Agreement) -> Report:
    report: Report = [
        f"{found.lines} lines labelled by all of {', '.join(found.annotators)}.\n"
        f"Fleiss' kappa {_kappa(found.kappa)}; with exploitation suffixes {_kappa(found.kappa_with_suffixes)}."
    ]
    if left_out := {name: count for name, count in found.left_out.items() if count}:
        report.append(f"Left out, since another file lacks them: {tally(left_out, 20)}.")
    pairs = (
        (
            " and ".join(p.annotators),
            percent(p.observed),
            _kappa(p.kappa),
            _kappa(p.kappa_with_suffixes),
        )
        for p in found.pairs
    )
    report += grid("Pairs", ["Annotators", "Agree", "Cohen's kappa", "With suffixes"], pairs)
    for pair in found.pairs:
        report += _confusion(pair)
    accuracy = (
        (a.annotator, a.lines, percent(a.best), percent(a.acceptable)) for a in found.accuracy
    )
    report += grid(
        "Against the adjudicated labels",
        ["Annotator", "Lines", "Best label", "Acceptable"],
        accuracy,
    )
    disputes = ((d.id, *d.labels, shortened(d.text, 30)) for d in found.disagreements)
    title = "Disagreements, all of which -o writes"
    return [*report, *grid(title, ["Id", *found.annotators, "Line"], disputes, _ROWS)]


def _confusion(pair: PairAgreement) -> Report:
    first, second = pair.annotators
    labels = sorted({label for row in pair.confusion.values() for label in row}, key=label_order)
    if len(labels) > _WIDEST_MATRIX:  # too wide for a terminal: list each row's cells instead
        rows = (
            (label, tally(row, 99)) for label, row in pair.confusion.items() if set(row) != {label}
        )
        return [*grid(f"Confusions: {first} against {second}", [first, second], rows)]
    cells = (
        (label, *(row.get(other, "") for other in labels)) for label, row in pair.confusion.items()
    )
    return [*grid(f"Confusion matrix: {first} (rows) against {second}", ["", *labels], cells)]


def adoption_report(found: Adopted) -> Report:
    report: Report = [
        f"Took {counted(found.adjudicated, 'label')} from the sheet, "
        f"and {found.unanimous} on which the annotators agree.",
        f"That changed {found.changed} in {found.labels}; `cpa undo {found.verb}` takes it back."
        if found.changed
        else "The workspace had them all already.",
    ]
    if found.undecided:
        report.append(f"Still undecided, and left as they were: {some(found.undecided, 10)}.")
    return report

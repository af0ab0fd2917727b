"""Label Studio's exports: JSON with its tasks in full, and JSON-MIN, CSV and TSV."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from cpa.corpus.column_names import CONCORDANCE_ROLES
from cpa.corpus.concordances.annotations import has_spans, hits_for_annotations, items_in
from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.concordances.row_numbers import RowNumbers
from cpa.corpus.concordances.shared_verb import shared_verb
from cpa.corpus.hits import Hit
from cpa.corpus.lines import COLUMNS
from cpa.io.files import TextFile, opening_text
from cpa.io.tables.columns import column_key, find_column, without_repeated_names
from cpa.io.tables.json_records import cell_of
from cpa.io.tables.reading import Table, find_table
from cpa.support.errors import CpaError
from cpa.support.progress import log

_SIGNS = ("annotation_id", '"annotations"', '"completions"')
_SAMPLE_ROWS = 200
# The names that Label Studio's own templates give to their controls come after ours.
_LABEL_NAMES = (*CONCORDANCE_ROLES["label"], "choice", "choices", "sentiment", "taxonomy")
_BOOKKEEPING = ("id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time")


@dataclass(frozen=True, slots=True)
class _Row:
    """One annotation of a task, or a task that has none.

    Attributes:
        number: Where it is in the file.
        cells: The task's id and data, and what was given in each control, by name.
        controls: The names of the cells that are known to be controls.
    """

    number: int
    cells: dict[str, str]
    controls: tuple[str, ...] = ()


def read(file: TextFile, options: ReadOptions) -> Iterator[Hit] | None:
    """The hits of an export; None for any other file."""
    start = opening_text(file)
    if not any(sign in start for sign in _SIGNS):
        return None
    table = find_table(file, _is_header)
    if not table:
        return None
    rows = _flat_rows(table) if "annotation_id" in table.header else _task_rows(table)
    return _hits(rows, options, file.path)


def _is_header(names: list[str]) -> bool:
    if "annotation_id" in names:
        return "annotator" in names and "node" not in names  # with that, it has been converted
    return "data" in names and ("annotations" in names or "completions" in names)


def _flat_rows(table: Table) -> Iterator[_Row]:
    for number, cells in table.rows():
        yield _Row(number, dict(zip(table.header, cells, strict=True)))


def _task_rows(table: Table) -> Iterator[_Row]:
    """The rows that the flat exports would have. Predictions, drafts and skips are no labels."""
    for task in _flat_rows(table):
        try:
            data = {name: cell_of(value) for name, value in json.loads(task.cells["data"]).items()}
            given = json.loads(task.cells.get("annotations") or task.cells.get("completions", "[]"))
            done = [
                item for item in given if not (item.get("was_cancelled") or item.get("skipped"))
            ]
            for annotation in [item for item in done if item.get("ground_truth")] or done or [{}]:
                results = _results(annotation)
                cells = {**_with_sentence(data), "id": task.cells.get("id", ""), **results}
                cells["annotator"] = _annotator(annotation.get("completed_by"))
                yield _Row(task.number, cells, tuple(results))
        except (ValueError, TypeError, AttributeError):
            fix = "Export the project again as JSON."
            raise CpaError("this is no task of Label Studio's", fix, line=task.number) from None


def _with_sentence(data: dict[str, str]) -> dict[str, str]:
    """A task's data, with a marked sentence if it has come from a row of our table."""
    if {"left", "node", "right"} <= set(data) and "text" not in data:
        return {"sentence": f"{data['left']}<{data['node']}>{data['right']}", **data}
    return data


def _results(annotation: dict[str, Any]) -> dict[str, str]:
    """The values in each control, as a list in JSON. Relations between spans have none."""
    values = defaultdict(list)
    for result in annotation.get("result") or ():
        if "value" in result:
            name = "label" if result.get("from_name") in (None, "text") else result["from_name"]
            values[name].append(result["value"])
    return {name: cell_of(items) for name, items in values.items()}


def _annotator(user: Any) -> str:
    return cell_of(user.get("email", user.get("id")) if isinstance(user, dict) else user)


def _hits(rows: Iterator[_Row], options: ReadOptions, path: Path) -> Iterator[Hit]:
    everything = list(rows)  # the first tasks may all be unlabelled
    names = list(dict.fromkeys(chain.from_iterable(row.cells for row in everything)))
    if not names:
        return
    labels = _label_names(everything, names, options.columns.get("label"))
    free_names = [name for name in names if name not in (*labels, *_BOOKKEEPING)]
    text = _text_name(everything[:_SAMPLE_ROWS], free_names, options.columns.get("sentence"))
    kept = [name for name in free_names if name != text and column_key(name) not in COLUMNS]
    sentences = (Hit(row.cells.get(text, "")) for row in islice(everything, _SAMPLE_ROWS))
    verb = options.verb or shared_verb(sentences, path)

    def hits_of(row: _Row) -> list[Hit]:
        hit = Hit(
            row.cells.get(text, ""),
            label=_joined([row.cells.get(name, "") for name in labels]),
            id=row.cells.get("id", ""),
            extra={name: row.cells.get(name, "") for name in (*kept, "annotator")},
            row=row.number,
        )
        return hits_for_annotations(hit, verb)

    disputed = RowNumbers()
    for _, task in groupby(everything, lambda row: row.cells.get("id") or row.number):
        for hit, is_disputed in _merged(list(map(hits_of, task))):
            if is_disputed:
                disputed.add(hit.row)
            yield hit
    if disputed.count:
        log.warning(
            f"{path}: annotators disagree on {disputed.count} line(s) (line {disputed}). These are "
            "left unlabelled, and the column `annotator` has each one's label."
        )


def _label_names(rows: list[_Row], names: list[str], chosen: str | None) -> list[str]:
    """The controls with the labels: any that marks spans, and one that labels whole texts."""
    if chosen:
        return [_named(names, chosen)]
    with_spans = [name for name in names if any(has_spans(row.cells.get(name, "")) for row in rows)]
    controls = set(chain.from_iterable(row.controls for row in rows))
    # The tasks' own data may have a field named `label` too.
    others = [
        name for name in names if name not in with_spans and (name in controls or not controls)
    ]
    usual = find_column(without_repeated_names(others), _LABEL_NAMES)
    if usual is not None:
        return [*with_spans, others[usual]]
    return [*with_spans, *others] if controls and len(others) == 1 else with_spans


def _text_name(sample: list[_Row], names: list[str], chosen: str | None) -> str:
    """The field with the text, which has a usual name or else the most words."""
    if chosen:
        return _named(names, chosen)
    usual = find_column(without_repeated_names(names), CONCORDANCE_ROLES["sentence"])
    if usual is not None:
        return names[usual]
    if not names:
        raise CpaError("the tasks have no text", "Export a project of sentences.")
    return max(names, key=lambda name: sum(row.cells.get(name, "").count(" ") for row in sample))


def _named(names: list[str], chosen: str) -> str:
    column = find_column(names, [chosen])
    if column is None:
        raise CpaError(f"the tasks have no field '{chosen}'", f"Choose from: {', '.join(names)}.")
    return names[column]


def _joined(cells: Iterable[str]) -> str:
    """Several controls' cells as one list."""
    filled = [cell for cell in cells if cell.strip("[] ")]
    if len(filled) < 2:
        return "".join(filled)
    return json.dumps([item for cell in filled for item in items_in(cell) or [cell]])


def _merged(annotations: list[list[Hit]]) -> Iterator[tuple[Hit, bool]]:
    """One hit for each target of a task, and whether its annotators gave it different labels."""
    hits = list(chain.from_iterable(annotations))
    if len(annotations) == 1 or any(hit.fault for hit in hits):
        yield from ((hit, False) for hit in hits)
        return
    by_target = defaultdict(list)
    for hit in [hit for hit in hits if hit.label] or hits[:1]:
        by_target[len(hit.left)].append(hit)
    for start, same in sorted(by_target.items()):
        first = same[0]
        if len(by_target) > 1:
            first = replace(first, id=f"{first.id.removesuffix(f'-{start}')}-{start}")
        is_disputed = len({hit.label for hit in same}) > 1
        names = [hit.extra["annotator"] for hit in same]
        if is_disputed:
            names = [f"{name}: {hit.label}" for name, hit in zip(names, same, strict=True)]
            first = replace(first, label="")
        yield replace(first, extra=first.extra | {"annotator": "; ".join(names)}), is_disputed

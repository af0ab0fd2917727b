"""Showing and checking an entry."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.patterns.entries import read_entry
from cpa.patterns.model import Entry, Problem
from cpa.support.progress import log
from cpa.workspace.inputs import Inputs, own_lexicon
from cpa.workspace.verb_files import VerbFiles

if TYPE_CHECKING:
    from cpa.corpus.lines import Line


@dataclass(frozen=True, slots=True)
class Findings:
    verb: str
    problems: list[Problem]

    @property
    def passed(self) -> bool:
        return all(problem.warning for problem in self.problems)


def is_file_name(name: str) -> bool:
    return Path(name).is_file() or any(mark in name for mark in "./\\")


def show(source: Path | str, inputs: Inputs | None = None, verb: str | None = None) -> Entry:
    """The entry of a verb, or the entry in a file."""
    inputs = inputs or Inputs()
    if isinstance(source, Path) or is_file_name(source):
        types = own_lexicon(inputs.folder).own_type_names
        return read_entry(source, verb, types, inputs.reading.sheet)
    return VerbFiles(source, inputs).required_entry()


def check(verb: str, inputs: Inputs | None = None, cross_validate: bool = False) -> Findings:
    """Lint an entry and its labels.

    Doubtful labels are found from the newest model's held-out predictions, or from fresh ones with
    `cross_validate`.
    """
    from cpa.coverage.checks import check_entry, check_labels, doubtful_labels

    if is_file_name(verb):
        verb, inputs = show(verb, inputs).verb, replace(inputs or Inputs(), entry=verb)
    files = VerbFiles(verb, inputs)
    entry = files.entry if files.lines_path else files.required_entry()
    problems = check_entry(entry, files.lexicon.ontology) if entry else []
    if files.lines_path:
        lines, unjoined = files.joined
        path = str(files.lines_path)
        problems += [*unjoined, *check_labels(lines, entry, path)]
        problems += doubtful_labels(lines, _held_out(files, lines, cross_validate), path)
    else:
        problems += files.shift_problems
    return Findings(files.verb, [*problems, *files.unused_files()])


def _held_out(files: VerbFiles, lines: list[Line], fresh: bool) -> dict[str, tuple[str, float]]:
    saved = files.workspace.newest_model(files.verb)
    if fresh:
        from cpa.tasks.training import train

        examples = train(files.verb, files.inputs, save=False).trained.examples
    elif saved:
        from cpa.learning.model import load_model

        examples = load_model(saved).examples
    else:
        if any(line.label for line in lines):
            log.info("To find doubtful labels too, run `cpa train` first or add --cross-validate.")
        return {}
    return {e["key"]: (e["held_out"], e["confidence"]) for e in examples if "held_out" in e}

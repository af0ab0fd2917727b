"""Showing and checking an entry."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from cpa.corpus.labels import pattern_of
from cpa.patterns.entries import read_entry
from cpa.patterns.model import Entry, Problem
from cpa.support.errors import CpaError
from cpa.support.progress import log, track
from cpa.workspace.folder import CONCORDANCES, ENTRIES
from cpa.workspace.inputs import Inputs, own_lexicon
from cpa.workspace.verb_files import VerbFiles

_STRAY = "unused-file"


@dataclass(frozen=True, slots=True)
class Findings:
    verb: str
    problems: list[Problem]

    @property
    def passed(self) -> bool:
        return all(problem.warning for problem in self.problems)


@dataclass(frozen=True, slots=True)
class WorkspaceFindings:
    verbs: list[Findings]

    @property
    def passed(self) -> bool:
        return all(own.passed for own in self.verbs)


def is_file_name(name: str) -> bool:
    return Path(name).is_file() or any(mark in name for mark in "./\\")


def show(source: Path | str, inputs: Inputs | None = None, verb: str | None = None) -> Entry:
    """The entry of a verb, or the entry in a file."""
    inputs = inputs or Inputs()
    if isinstance(source, Path) or is_file_name(source):
        types = own_lexicon(inputs.folder).own_type_names
        return read_entry(source, verb, types, inputs.reading.sheet, inputs.reading.encoding)
    return VerbFiles(source, inputs).required_entry()


def check(verb: str, inputs: Inputs | None = None, cross_validate: bool = False) -> Findings:
    """Lint an entry and its labels.

    Doubtful labels are found from the newest model's held-out predictions, or from fresh ones with
    `cross_validate`.
    """
    if is_file_name(verb):
        verb, inputs = show(verb, inputs).verb, replace(inputs or Inputs(), entry=verb)
    files = VerbFiles(verb, inputs)
    found = _findings(files, cross_validate)
    if not (cross_validate or files.workspace.newest_model(files.verb)):
        if any(line.label for line in files.labelled_sample):
            log.info("To find doubtful labels too, run `cpa train` first or add --cross-validate.")
    return found


def check_workspace(
    inputs: Inputs | None = None, cross_validate: bool = False
) -> WorkspaceFindings:
    """As `check`, for every verb. A file that cannot be read is a finding, and stops nothing."""
    inputs, found = inputs or Inputs(), []
    strays: set[str] = set()  # every verb would report these
    for verb in track(workspace_verbs(inputs), "Verbs"):
        own = findings_for(verb, inputs, cross_validate).problems
        found.append(Findings(verb, [p for p in own if p.code != _STRAY or p.path not in strays]))
        strays.update(problem.path for problem in own if problem.code == _STRAY)
    return WorkspaceFindings(found)


def workspace_verbs(inputs: Inputs) -> list[str]:
    if inputs.lines or inputs.entry:
        raise CpaError("--lines and --entry are for one verb", "Name the verb.")
    if not (verbs := inputs.folder.verbs(ENTRIES, CONCORDANCES)):
        fix = "Name a verb, or run `cpa init --example`."
        raise CpaError("this folder has no entries or concordances", fix)
    return verbs


def findings_for(verb: str, inputs: Inputs, cross_validate: bool = False) -> Findings:
    try:
        files = VerbFiles(verb, inputs)
        labels = (
            {pattern_of(x.label) for x in files.joined[0] if x.label} if files.lines_path else ()
        )
        return _findings(files, cross_validate and len(labels) > 1)
    except CpaError as error:
        message, path = f"{error.problem}. {error.fix}".strip(), str(error.path or verb)
        return Findings(verb, [Problem("unreadable", message, path=path, line=error.line)])


def _findings(files: VerbFiles, cross_validate: bool) -> Findings:
    from cpa.coverage.checks import check_entry, check_labels, doubtful_labels
    from cpa.workspace.example_marks import unknown_marks

    entry = files.entry if files.lines_path else files.required_entry()
    problems = check_entry(entry, files.lexicon.ontology) if entry else []
    if files.lines_path:
        lines, unjoined = files.joined
        path = str(files.lines_path)
        problems += [*unjoined, *check_labels(lines, entry, path), *unknown_marks(files)]
        problems += doubtful_labels(lines, _held_out(files, cross_validate), path)
    else:
        problems += files.shift_problems
    return Findings(files.verb, [*problems, *files.unused_files()])


def _held_out(files: VerbFiles, fresh: bool) -> dict[str, tuple[str, float]]:
    saved = files.workspace.newest_model(files.verb)
    if fresh:
        from cpa.commands.training import train

        examples = train(files.verb, files.inputs, save=False).trained.examples
    elif saved:
        from cpa.classifiers.model import load_model

        examples = load_model(saved).examples
    else:
        return {}
    return {e["key"]: (e["held_out"], e["confidence"]) for e in examples if "held_out" in e}

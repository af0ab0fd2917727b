"""The annotators of a verb, their labels side by side, and how far each verb has come."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from cpa.corpus.labels import UNCLASSIFIED
from cpa.support.cache import fingerprint
from cpa.support.errors import CpaError
from cpa.workspace.folder import CONCORDANCES, ENTRIES, LABELS, annotator_of
from cpa.workspace.inputs import Inputs
from cpa.workspace.labelling import LabelStore
from cpa.workspace.store import history_of
from cpa.workspace.verb_files import VerbFiles


def annotators(files: VerbFiles) -> list[str]:
    """The names of those who have labels of their own, beside the main ones."""
    strays = {path for path, _ in files.workspace.strays(files.verb)}
    paths = set(files.workspace.files(LABELS, files.verb)) - strays
    return sorted(filter(None, map(annotator_of, paths)))


def team_stamp(files: VerbFiles) -> str:
    """Changes with any annotator's labels; empty if there are only the main ones."""
    paths = filter(annotator_of, files.workspace.files(LABELS, files.verb))
    return "".join(map(fingerprint, paths))


def store_of(files: VerbFiles, annotator: str | None) -> LabelStore:
    return LabelStore(VerbFiles(files.verb, replace(files.inputs, annotator=annotator)))


@dataclass(frozen=True, slots=True)
class Opinions:
    """One annotator's labels and notes, by line id."""

    annotator: str
    labels: dict[str, str]
    notes: dict[str, str]


def opinions(files: VerbFiles) -> list[Opinions]:
    stores = {name: store_of(files, name) for name in annotators(files)}
    return [Opinions(name, filled(s, "label"), filled(s, "note")) for name, s in stores.items()]


def filled(store: LabelStore, column: str) -> dict[str, str]:
    return {own: value for own in store.lines if (value := store.get(own, column))}


@dataclass(frozen=True, slots=True)
class Progress:
    verb: str
    lines: int = 0
    labelled: int = 0
    without_pattern: int = 0  # the lines labelled `u`
    patterns: int = 0
    others: dict[str, int] = field(default_factory=dict)  # lines labelled, by annotator
    to_adjudicate: int = 0  # lines on which annotators differ, and that have no main label
    changed: str = ""  # the time of the latest step
    problem: str = ""  # why the verb cannot be opened


def workspace_progress(inputs: Inputs, with_others: bool = True) -> list[Progress]:
    found = []
    for verb in inputs.folder.verbs(ENTRIES, CONCORDANCES):
        try:
            found.append(_progress(VerbFiles(verb, inputs), with_others))
        except CpaError as error:
            found.append(Progress(verb, problem=str(error)))
    return found


def _progress(files: VerbFiles, with_others: bool) -> Progress:
    store, annotator = LabelStore(files), files.inputs.annotator
    labels = filled(store, "label")
    others = [own for own in opinions(files) if own.annotator != annotator] if with_others else []
    undecided = () if annotator else store.lines.keys() - labels.keys()
    latest = next(history_of(files.workspace, files.verb).newest_first(), None)
    return Progress(
        files.verb,
        len(store.lines),
        len(labels),
        list(labels.values()).count(UNCLASSIFIED),
        len(files.entry.patterns) if files.entry else 0,
        {own.annotator: len(own.labels) for own in others},
        sum(len({own.labels.get(line) for own in others} - {None}) > 1 for line in undecided),
        latest.time if latest else "",
    )

"""Where a verb's files come from: the workspace, files named outright, or the packaged example."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.corpus.concordances import ReadOptions
from cpa.corpus.lines import Line
from cpa.patterns.entries import read_entry
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
from cpa.support.defaults import DEFAULT_PARSER
from cpa.support.errors import CpaError, choose, nearest, some
from cpa.support.progress import log
from cpa.support.resources import resource
from cpa.workspace.entry_file import require_originals_unchanged
from cpa.workspace.folder import (
    CONCORDANCES,
    ENTRIES,
    LEXICONS,
    Workspace,
    checked_name,
)
from cpa.workspace.memory import Memory
from cpa.workspace.transaction import settle

if TYPE_CHECKING:  # `cpa show` needs no parser and no concordance reader, and starts sooner for it
    from cpa.syntax.parser import Parser

EXAMPLE_VERB = "throw"


def example_workspace() -> Workspace:
    return Workspace(resource("examples", EXAMPLE_VERB))


def own_lexicon(workspace: Workspace) -> SemanticLexicon:
    return SemanticLexicon.from_folder(workspace.root / LEXICONS)


@dataclass(frozen=True, slots=True)
class Inputs:
    """Where to find a verb's entry and lines, and how to read and parse them."""

    workspace: Path | str | None = None
    lines: Path | str | None = None
    entry: Path | str | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)
    annotator: str | None = None
    parser: str = DEFAULT_PARSER
    trees: str = "parser"  # or "record", for the Stanford trees of VPS records

    @property
    def folder(self) -> Workspace:
        root = Path(self.workspace or ".")
        if not root.is_dir():
            raise CpaError("no such folder", "Make a workspace with `cpa init`.", root)
        return Workspace(root)


class Sources:
    """One verb's entry and lines, read when first needed."""

    def __init__(self, verb: str, inputs: Inputs | None = None) -> None:
        self.verb, self.inputs = checked_name("a verb", verb.strip().lower()), inputs or Inputs()
        self.workspace = self._source = self.inputs.folder
        settle(self.workspace.root)
        names_files = self.inputs.lines or self.inputs.entry
        self.is_example = self.verb == EXAMPLE_VERB and not (self.workspace.exists or names_files)
        if self.is_example:
            self._source = example_workspace()
            log.info("This folder is no workspace, so `throw` is the packaged example.")
        self._trees = choose("source of trees", self.inputs.trees, ("parser", "record"))

    @cached_property
    def parser(self) -> Parser:
        from cpa.syntax.parser import Parser

        return Parser(self.inputs.parser, own_trees=self._trees == "record")

    @cached_property
    def entry_path(self) -> Path | None:
        return Path(self.inputs.entry) if self.inputs.entry else self._source.entry_file(self.verb)

    @cached_property
    def lines_path(self) -> Path | None:
        return Path(self.inputs.lines) if self.inputs.lines else self._source.lines_file(self.verb)

    @property
    def labels_path(self) -> Path:
        return self.workspace.labels_file(self.verb, self.inputs.annotator)

    @property
    def paths(self) -> list[Path | None]:
        return [self.entry_path, self.lines_path, self.labels_path]

    @cached_property
    def lexicon(self) -> SemanticLexicon:
        return own_lexicon(self.workspace)

    @cached_property
    def entry(self) -> Entry | None:
        if self.entry_path is None:
            return None
        entry = read_entry(
            self.entry_path,
            self.verb,
            self.lexicon.own_type_names,
            encoding=self.inputs.reading.encoding,
        )
        if not self.inputs.entry:
            require_originals_unchanged(self.workspace, entry, self.memory.originals)
        return entry

    def required_entry(self) -> Entry:
        if self.entry is None:
            raise self._missing("entry", ENTRIES, "--entry")
        return self.entry

    def required_lines_path(self) -> Path:
        if self.lines_path is None:
            raise self._missing("lines", CONCORDANCES, "--lines")
        return self.lines_path

    def _read_lines(self) -> Iterator[Line]:
        from cpa.corpus.reading import read_lines

        lines = read_lines(self.required_lines_path(), self.verb, self.inputs.reading)
        return (replace(line, label="") for line in lines) if self.inputs.annotator else lines

    @cached_property
    def file_lines(self) -> list[Line]:
        """The lines as the concordance file has them. An annotator starts with no labels."""
        return list(self._read_lines())

    def require_unique_ids(self) -> None:
        counts = Counter(line.id for line in self.file_lines)
        if repeated := [line for line in self.file_lines if counts[line.id] > 1]:
            problem = f"id {repeated[0].id} is used twice, so labels cannot be joined to the lines"
            raise CpaError(problem, "Give each line its own id.", self.lines_path, repeated[-1].row)

    @cached_property
    def memory(self) -> Memory:
        return Memory() if self.is_example else Memory.read(self.workspace, self.verb)

    def _missing(self, what: str, folder: str, option: str) -> CpaError:
        known = self.workspace.verbs(folder)
        fix = f"Put the file at {self.workspace.root / folder / self.verb}.tsv, or name it with {option}."
        if close := nearest(self.verb, known):
            fix = f"Did you mean '{close}'? {fix}"
        elif known:
            fix += f" The workspace has: {some(known, 10)}."
        return CpaError(f"no {what} for the verb '{self.verb}'", fix)

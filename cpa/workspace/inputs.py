"""Where a verb's files come from: the workspace, files or data given outright, or the packaged example."""

from __future__ import annotations

import os
import reprlib
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.corpus.concordances.given_lines import LineSource
from cpa.corpus.concordances.options import ReadOptions
from cpa.io.memory import source_of
from cpa.io.windows import file_stem
from cpa.patterns.layouts.given_entry import EntrySource
from cpa.semantics.lexicon import SemanticLexicon
from cpa.support.arguments import WrongCall
from cpa.support.cache import digest
from cpa.support.defaults import DEFAULT_PARSER
from cpa.support.errors import CpaError, choose, nearest, some
from cpa.support.resources import resource
from cpa.workspace.files.transaction import checksum, content
from cpa.workspace.folder import CONCORDANCES, ENTRIES, LEXICONS, MAIN, Workspace, checked_name

if TYPE_CHECKING:  # `cpa show` needs no parser, and starts sooner without its imports
    from cpa.syntax.parser import Parser

EXAMPLE_VERB = "throw"
_TREES = ("parser", "record")


@dataclass(frozen=True, slots=True)
class Inputs:
    """Where to find a verb's entry and lines, and how to read and parse them.

    Attributes:
        workspace: The workspace's folder; by default, the current one.
        lines: Lines to use in place of the workspace's: a concordance file, a DataFrame, or a list
            of `Line` objects, of sentences or of dictionaries.
        entry: An entry to use in place of the workspace's: a file, an `Entry` or a DataFrame.
        reading: How to read the lines, where their layout is not recognised.
        annotator: Whose labels to use and change; by default, the main labels.
        parser: The name of a spaCy pipeline, or its folder.
        trees: `"record"` takes the Stanford trees of VPS records in place of the parser's.

    Example:
        Data in memory are copied, so that a later change to them has no effect.

        >>> import cpa
        >>> inputs = cpa.Inputs(entry=[{"number": 1, "pattern": "[[Human]] stir [[Food]]"}])
        >>> cpa.show("stir", inputs).numbers
        ('1',)
    """

    workspace: Path | str | None = None
    lines: LineSource | None = None
    entry: EntrySource | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)
    annotator: str | None = None
    parser: str = DEFAULT_PARSER
    trees: str = "parser"

    def __post_init__(self) -> None:
        if not isinstance(self.workspace, str | os.PathLike | None):
            problem = f"`workspace` must be a folder, not {reprlib.repr(self.workspace)}"
            raise WrongCall(problem, "Give data by name, as in cpa.Inputs(lines=..., entry=...).")
        for name in ("lines", "entry"):
            given = getattr(self, name)
            if not isinstance(given, str | os.PathLike | None):
                object.__setattr__(self, name, source_of(given))


def named_paths(inputs: Inputs) -> list[Path]:
    """The entry and the lines that `inputs` name outright."""
    return [Path(source_of(given)) for given in (inputs.entry, inputs.lines) if given]


def workspace_of(inputs: Inputs) -> Workspace:
    """The workspace that `inputs` name. Its folder must exist."""
    root = Path(inputs.workspace or ".")
    if not root.is_dir():
        raise CpaError("no such folder", "Make a workspace with `cpa init`.", root)
    return Workspace(root)


def with_absolute_workspace(inputs: Inputs) -> Inputs:
    """The same inputs, which still name that workspace after the current folder has changed."""
    return replace(inputs, workspace=workspace_of(inputs).root.absolute())


def parser_of(inputs: Inputs) -> Parser:
    """The parser that `inputs` name."""
    from cpa.syntax.parser import Parser

    trees = choose("source of trees", inputs.trees, _TREES)
    return Parser(inputs.parser, own_trees=trees == "record")


def example_workspace() -> Workspace:
    """The workspace that ships with the package."""
    return Workspace(resource("examples", EXAMPLE_VERB))


def lexicon_of(workspace: Workspace) -> SemanticLexicon:
    """The semantic lexicon, with the nouns and types that the workspace adds."""
    tables = [(path, checksum(content(path))) for path in workspace.listing(LEXICONS)]
    return _lexicon_from(workspace.root / LEXICONS, digest(*tables))


@lru_cache(maxsize=1)  # so that the verbs of a workspace share it, and what it has looked up
def _lexicon_from(folder: Path, version: str) -> SemanticLexicon:
    """The lexicon with a folder's tables. `version` is only a key, which changes when they do."""
    return SemanticLexicon.from_folder(folder)


@dataclass(frozen=True, slots=True)
class VerbPaths:
    """Where one verb's files are. Nothing has been read.

    Attributes:
        is_example: Outside a workspace, `throw` is the packaged example, which cannot be changed.
    """

    verb: str
    inputs: Inputs
    workspace: Workspace
    is_example: bool

    @classmethod
    def of(cls, verb: str, inputs: Inputs | None = None) -> VerbPaths:
        """The paths for a verb, once its name and the options have been checked."""
        verb = checked_name("a verb", verb.strip().lower())
        inputs = inputs or Inputs()
        workspace = workspace_of(inputs)
        choose("source of trees", inputs.trees, _TREES)
        has_files = workspace.exists or inputs.lines or inputs.entry
        return cls(verb, inputs, workspace, is_example=verb == EXAMPLE_VERB and not has_files)

    @property
    def _source(self) -> Workspace:
        return example_workspace() if self.is_example else self.workspace

    def entry(self) -> Path | None:
        """The entry file, if there is one; `IN_MEMORY` for an entry that is in no file."""
        given = self.inputs.entry
        return Path(source_of(given)) if given else self._source.entry_file(self.verb)

    def lines(self) -> Path | None:
        """The concordance file, if there is one; `IN_MEMORY` for lines that are in no file."""
        given = self.inputs.lines
        return Path(source_of(given)) if given else self._source.lines_file(self.verb)

    def labels(self) -> Path:
        """The label file of the annotator in `inputs`, which may not exist yet."""
        return self.workspace.labels_file(self.verb, self.inputs.annotator or MAIN)

    def no_entry(self) -> CpaError:
        """The error to raise where the verb needs an entry and has none."""
        return self._missing("entry", ENTRIES, "--entry")

    def no_lines(self) -> CpaError:
        """The error to raise where the verb needs lines and has none."""
        return self._missing("lines", CONCORDANCES, "--lines")

    def _missing(self, what: str, folder: str, option: str) -> CpaError:
        known = self.workspace.verbs(folder)
        usual_path = self.workspace.root / folder / f"{file_stem(self.verb)}.tsv"
        fix = f"Put the file at {usual_path}, or name it with {option}."
        if close := nearest(self.verb, known):
            fix = f"Did you mean '{close}'? {fix}"
        elif known:
            fix += f" The workspace has: {some(known, 10)}."
        return CpaError(f"no {what} for the verb '{self.verb}'", fix)

"""An output replaces only what `cpa` wrote, and what nobody has changed or built on since."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from cpa.io.tables.writing import send_table, table_suffix
from cpa.io.writing import replacing
from cpa.support.errors import CpaError, write_failure
from cpa.workspace.changes.commit import record
from cpa.workspace.files import ledger
from cpa.workspace.files.transaction import Rewrite, content
from cpa.workspace.folder import CONCORDANCES, ENTRIES, LABELS, Workspace
from cpa.workspace.history.steps import Step
from cpa.workspace.listings import verb_of

# The first two may be the only copy of someone's work, so only their like replaces them.
ENTRY, LABELLED, RESULT = "an entry", "labelled lines", "a result"
_LARGEST_KEPT = 50_000_000  # bytes of a replaced file that the history will hold
Source = Path | str | None


@dataclass(slots=True)
class Output:
    """Where a command's result goes. It is made before the work, so that a refusal comes first.

    Attributes:
        path: None for standard output.
        force: Whether it may replace any file.
        kind: `ENTRY`, `LABELLED` or `RESULT`.
    """

    path: Path | None
    force: bool
    kind: str

    @classmethod
    def at(
        cls, path: Source, force: bool = False, inputs: Iterable[Source] = (), kind: str = RESULT
    ) -> Output:
        """The output at `path`, if that may be written. It must be none of the command's `inputs`."""
        if not path:
            return cls(None, force, kind)
        output = cls(Path(path), force, kind)
        if Path(path).exists():
            _require_writable_file(Path(path), inputs)
        output._require_replaceable(Path(path))
        return output

    @classmethod
    def for_table(cls, path: Source, force: bool = False, inputs: Iterable[Source] = ()) -> Output:
        """As `at`, for a table, whose kind the file's extension must name."""
        if path:
            table_suffix(Path(path))
        return cls.at(path, force, inputs)

    def _require_replaceable(self, path: Path, written: Path | None = None) -> None:
        """Refuse to replace a file that somebody needs. `written` is the new content, once it exists."""
        if self.force or not path.exists() or not path.stat().st_size:
            return
        if self.kind != RESULT and written and content(path) == content(written):
            return
        present_kind = ledger.kind_of(path)
        if not present_kind:
            reason = "cpa did not write this file, or it has been changed or labelled since"
        elif present_kind not in (RESULT, self.kind):
            reason = f"this file holds {present_kind}"
        elif self.kind != RESULT and not written:
            return  # a conversion is quick, and may turn out to change nothing
        else:
            reason = _what_rests_on(path, present_kind)
        if reason:
            adding = "add to it with --add, " if Workspace.holding(path, CONCORDANCES) else ""
            fix = f"Write to another name, {adding}or give --force."
            raise CpaError(f"{reason}, and it would be replaced", fix, path)

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Where to write. It takes the output's place at the end, if that is still free."""
        path = self.path
        assert path is not None
        with replacing(path) as temporary:
            try:
                yield temporary
            except CpaError as error:
                if error.path == temporary:  # a name that the user has never seen
                    raise CpaError(error.problem, error.fix, path) from None
                raise
            self._require_replaceable(path, temporary)
            ledger.record_outputs({path.name: temporary}, self.kind)
            workspace = Workspace.holding(path, ENTRIES, CONCORDANCES, LABELS)
            if workspace and path.is_file() and (self.force or self.kind != RESULT):
                _replace_in_history(workspace, path, temporary)

    def send(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> int:
        """Write a table, and return how many rows it has."""
        if not self.path:
            return send_table(None, header, rows)
        with self.writing() as temporary:
            return send_table(temporary, header, rows)


def _require_writable_file(path: Path, inputs: Iterable[Source]) -> None:
    if not path.is_file():
        raise CpaError("this is a folder or a device", "Name a file to write.", path)
    if any(source and Path(source).exists() and path.samefile(source) for source in inputs):
        raise CpaError(
            "this file is an input, and would be replaced", "Write to another name.", path
        )
    try:
        os.close(os.open(path, os.O_WRONLY))  # fails at once if Excel has it open
    except OSError as error:
        raise write_failure(error, path) from None


def _what_rests_on(path: Path, kind: str) -> str:
    """Why an output of ours is now part of a workspace's work; empty if it is not."""
    workspace = Workspace.holding(path, ENTRIES, CONCORDANCES, LABELS)
    if workspace is None:
        return ""
    verb = verb_of(path)
    label_files = workspace.files(LABELS, verb)
    if label_files and Workspace.holding(path, LABELS):
        return "this file holds labels"
    if label_files:
        return f"the labels in {label_files[0]} rest on this file"
    if kind == LABELLED:
        return "this file holds the workspace's labels"
    if kind == ENTRY and _has_labelled_lines(workspace, verb):
        return "the concordance's labels rest on this file"
    if Workspace.holding(path, ENTRIES) and len(workspace.files(ENTRIES, verb)) > 1:
        return "this entry has an edited copy"
    return ""


def _has_labelled_lines(workspace: Workspace, verb: str) -> bool:
    from cpa.corpus.concordances.reading import read_lines

    paths = workspace.files(CONCORDANCES, verb)
    return any(line.label for path in paths for line in read_lines(path, verb))


def _replace_in_history(workspace: Workspace, path: Path, written: Path) -> None:
    """Replace one of a workspace's files as a step, so that it can be undone."""
    if max(path.stat().st_size, written.stat().st_size) <= _LARGEST_KEPT:
        before, after = content(path), content(written)
        step = Step(f"replaced {path.parent.name}/{path.name}")
        record(workspace, verb_of(path), step, [Rewrite(path, before, after)])
        written.unlink()

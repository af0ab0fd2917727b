"""A verb's lines with their labels, as every command sees them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from cpa.corpus.concordances import ReadOptions
from cpa.corpus.lines import Line, label_like_column
from cpa.io.files import state_encoding
from cpa.patterns.model import Problem
from cpa.support.cache import fingerprint
from cpa.support.errors import CpaError, some
from cpa.support.progress import log
from cpa.workspace.folder import (
    CONCORDANCES,
    ENTRIES,
    LABELS,
    Workspace,
    annotator_of,
    verb_of,
)
from cpa.workspace.inputs import Inputs, Sources
from cpa.workspace.labels import LabelFile, Owners
from cpa.workspace.meanings import Shift, Wording, number_of, outdated_copy, shifts, wording_of
from cpa.workspace.memory import Labels, Memory, memory_path
from cpa.workspace.transaction import Conflict

_UNSETTLED = "?"  # a key that no line has


class VerbFiles(Sources):
    @cached_property
    def label_file(self) -> LabelFile:
        state_encoding(self.labels_path, self.inputs.reading.encoding)
        return LabelFile.read(self.labels_path)

    @cached_property
    def _home(self) -> VerbFiles | None:
        """The workspace's own concordance, where other lines were named in its place."""
        if not self.inputs.lines:
            return None
        home = VerbFiles(self.verb, replace(self.inputs, lines=None, reading=ReadOptions()))
        paths = [] if home.is_example else self.workspace.files(CONCORDANCES, self.verb)
        named = self.required_lines_path()
        return (
            home if len(paths) == 1 and not (named.exists() and named.samefile(paths[0])) else None
        )

    @property
    def is_own_sample(self) -> bool:
        """Whether the lines are the workspace's concordance, even if that was named outright."""
        return not self.inputs.lines or (
            bool(self.workspace.files(CONCORDANCES, self.verb)) and not self._home
        )

    def known_keys(self, file: LabelFile) -> dict[str, str]:
        """The sentence that each id stood for, in the rows of a label file that give none."""
        if not (bare := file.bare_ids()):
            return {}
        annotator = annotator_of(file.path) or ""
        now = {line.id: line.key for line in (self._home or self).file_lines if line.id in bare}
        then, seen = self.memory.keys.get(annotator, {}), self.memory.labels.get(annotator, {})
        stale = {own: key for own, key in then.items() if now.get(own) != key}
        # A row that was rewritten after its id changed hands is meant for the new sentence.
        rewritten = {
            n
            for at, label in file.labels()
            if (n := file.key(at)) in stale and seen.get(n, label) != label
        }
        return now | {
            own: _UNSETTLED if rewritten else stale[own] for own in stale.keys() - rewritten
        }

    @cached_property
    def owners(self) -> Owners:
        file = self.label_file
        return file.owners(self.file_lines, self.known_keys(file)) if file.data else Owners()

    @cached_property
    def joined(self) -> tuple[list[Line], list[Problem]]:
        """The lines with the labels of `labels/`, which win over their own, and what did not fit."""
        lines, file = self.file_lines, self.label_file
        if self.is_example:
            return lines, []
        if file.data:
            self.require_unique_ids()
        owners = Owners(self.owners) if self._home else self.owners
        problems = list(file.problems(lines, owners, self.memory.moved.get("", {})))
        if not self.is_own_sample:  # the workspace's labels need not all be for these lines
            problems = [problem for problem in problems if problem.code != "label-without-line"]
        lines = [file.applied(line, owners) for line in lines]
        self._remember(lines)
        return lines, [*self.shift_problems, *problems]

    @cached_property
    def lines(self) -> list[Line]:
        lines, problems = self.joined
        self._announce(sorted(problems, key=lambda problem: problem.warning))
        if not any(line.label for line in lines) and (column := label_like_column(lines)):
            log.warning(
                f"{self.lines_path}: no line has a label. If the column '{column}' holds them, "
                f'name it `label`, or give --column "label={column}".'
            )
        return lines

    @property
    def sound_lines(self) -> list[Line]:
        """The lines, less the labels whose numbers have come to mean other patterns."""
        annotator = self.inputs.annotator or ""
        doubtful = {*self.left_behind.get(annotator, ()), *self.returned.get(annotator, ())}
        return [
            replace(line, label="")
            if number_of(line.label, self.memory.wording) in doubtful
            else line
            for line in self.lines
        ]

    @property
    def labelled_sample(self) -> list[Line]:
        """The lines, if there are any, for a command that can do without them."""
        try:
            return self.joined[0] if self.lines_path else []
        except CpaError as error:
            log.warning(f"The labelled lines cannot be consulted: {error}")
            return []

    def with_lines(self, path: Path | str) -> VerbFiles:
        """Another file's lines, which have the workspace's labels where it has labelled them."""
        root = self.inputs.workspace
        if not (root or self.workspace.exists) and (
            found := Workspace.holding(Path(path), CONCORDANCES)
        ):
            root = found.root
        return VerbFiles(self.verb, replace(self.inputs, workspace=root, lines=path))

    def stream(self) -> Iterator[Line]:
        """As `lines`, for a file that may be too long to hold."""
        if self.is_own_sample and not self.is_example:
            return iter(self.lines)
        if self.is_example or not self.label_file.data:
            return self._read_lines()
        self._announce(self.shift_problems)
        file, keys = self.label_file, self.known_keys(self.label_file)
        owners = file.owners(self._read_lines(), keys)
        return (file.applied(line, owners) for line in self._read_lines())

    def _announce(self, problems: list[Problem]) -> None:
        if problems:
            more = f" ({len(problems) - 1} more: see `cpa check {self.verb}`)" * (len(problems) > 1)
            log.warning(f"{problems[0].path}: {problems[0].message}{more}.")
        for problem in self.unused_files():
            log.warning(f"{problem.path}: {problem.message}.")
        others = {annotator_of(path) for path in self.workspace.files(LABELS, self.verb)} - {None}
        if others and not self.inputs.annotator:
            log.info(
                f"The labels of {some(sorted(map(str, others)))} are used only with --annotator."
            )

    def unused_files(self) -> list[Problem]:
        return [
            Problem("unused-file", f"no command reads this. {fix}", path=str(path), warning=True)
            for path, fix in self.workspace.strays(self.verb)
        ]

    def sources(self) -> list[VerbFiles]:
        """The concordance files whose own labels name this entry's patterns."""
        if self.inputs.annotator:
            return VerbFiles(self.verb, replace(self.inputs, annotator=None)).sources()
        return [files for files in (self._home, self) if files and files.lines_path]

    def all_labels(
        self, strict: bool = False, read: Callable[[Path], LabelFile] = LabelFile.read
    ) -> Labels:
        """Every annotator's labels. Unless `strict`, a file that cannot be read is passed over."""
        found: Labels = {}
        main = self.workspace.labels_file(self.verb)
        for path in dict.fromkeys([main, *self.workspace.files(LABELS, self.verb)]):
            with nullcontext() if strict else suppress(CpaError):
                file, own = read(path), found.setdefault(annotator_of(path) or "", {})
                for source in self.sources() if path == main else ():
                    owners = (
                        file.owners(source.file_lines, source.known_keys(file))
                        if file.data
                        else Owners()
                    )
                    inherited = (
                        x
                        for x in source.file_lines
                        if not (file.value(owners.get(x.id, ()), "label") or x.id in owners.changed)
                    )
                    own |= {line.key: line.label for line in inherited if line.label}
                own |= {file.key(at): label for at, label in file.labels()}
        return found

    @cached_property
    def has_memory(self) -> bool:
        """Only the wording of the workspace's own entry is followed."""
        if self.is_example or not self.workspace.exists:
            return False
        path, own = self.entry_path, self.workspace.files(ENTRIES, self.verb)
        return not self.inputs.entry or bool(
            path and path.exists() and any(map(path.samefile, own))
        )

    @property
    def meanings_stamp(self) -> str:
        paths = self.entry_path, memory_path(self.workspace, self.verb)
        return "".join(fingerprint(path) for path in paths if path)

    @cached_property
    def shifts(self) -> list[Shift]:
        if not (self.has_memory and self.entry):
            return []
        return shifts(self.verb, self.memory.wording, wording_of(self.entry.rows))

    @cached_property
    def left_behind(self) -> dict[str, Counter[str]]:
        """For each annotator, the lines whose numbers have come to mean other patterns."""
        return (
            self.memory.left_behind(self.shifts, self.all_labels(strict=True))
            if self.shifts
            else {}
        )

    @cached_property
    def returned(self) -> dict[str, dict[str, str]]:
        """For each annotator whose file is again as it was before a renumbering, the moves that it lacks."""
        found = {}
        for path in self.workspace.files(LABELS, self.verb):
            if self.memory.moved.get(annotator := annotator_of(path) or ""):
                with suppress(CpaError):
                    file = LabelFile.read(path)
                    found[annotator] = self.memory.returned(
                        annotator, {file.key(at): own for at, own in file.labels()}
                    )
        return {annotator: moves for annotator, moves in found.items() if moves}

    @property
    def shift_problems(self) -> list[Problem]:
        counts = sum(self.left_behind.values(), Counter[str]())
        shifted = (
            s.problem(self.required_entry(), counts[s.number])
            for s in self.shifts
            if counts[s.number]
        )
        copies = (
            (self.workspace.labels_file(self.verb, who or None), moves)
            for who, moves in self.returned.items()
        )
        return [*shifted, *(outdated_copy(path, self.verb, moves) for path, moves in copies)]

    @property
    def meant_wording(self) -> Wording:
        """The wording that the labels stand for; a deleted pattern's too, in case its number is reused."""
        if self.left_behind:
            return self.memory.wording
        moved = {shift.number for shift in self.shifts}
        kept = {n: own for n, own in self.memory.wording.items() if n not in moved}
        return kept | wording_of(self.entry.rows if self.entry else ())

    def require_same_meanings(self) -> None:
        for problem in self.shift_problems:
            raise Conflict(problem.message, path=problem.path)
        self._remember()

    def _remember(self, lines: Sequence[Line] = ()) -> None:
        if not self.has_memory or self.left_behind:
            return
        labels = {} if self.shifts else self.memory.labels
        memory = replace(self.memory, wording=self.meant_wording, labels=labels)
        if lines and self.is_own_sample:
            memory = memory.having_seen(self.all_labels(), self.entry.numbers if self.entry else ())
            annotator = self.inputs.annotator or ""
            known, then = self.known_keys(self.label_file), memory.keys.get(annotator, {})
            if _UNSETTLED in known.values():  # which the next look must find too
                known, memory = then, replace(memory, labels=self.memory.labels)
            memory = replace(memory, keys=memory.keys | {annotator: known})
        if memory != self.memory or (memory.source is None and memory.wording):
            memory.save(self.workspace, self.verb)
            self.memory = Memory.read(self.workspace, self.verb)


def current_lines(
    path: Path | str, verb: str | None, options: ReadOptions | None
) -> Iterator[Line]:
    """The lines of any file. A workspace's concordance has the labels that its commands see."""
    from cpa.corpus.reading import read_lines

    path = Path(path)
    workspace = Workspace.holding(path, CONCORDANCES)
    is_known = workspace and verb_of(path) in workspace.verbs(LABELS, ENTRIES)
    if not (workspace and is_known and verb in (None, verb_of(path))):
        return read_lines(path, verb, options)
    return VerbFiles(
        verb_of(path), Inputs(workspace.root, path, reading=options or ReadOptions())
    ).stream()

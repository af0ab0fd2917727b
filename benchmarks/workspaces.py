"""The commands for a whole workspace: on many small verbs, and after one entry has changed.

If `CPA_EARLIER_PYTHON` names a Python that has an earlier release, that is timed too.
"""

from __future__ import annotations

import shutil
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from common import (
    Cost,
    command_cost,
    compare_releases,
    cost_of,
    run_parts,
    scratch,
    verbs_by_frequency,
)

from cpa.semantics.words.verbs import is_mostly_transitive, verb_bases

SIZES = (250, 2000)
CHECKED_VERBS = 1000
# A small verb's entry and lines, with a place for the verb.
PATTERNS = (
    ("1", "[[Human]] VERB [[Physical Object]]", "[[Human]] handles [[Physical Object]]"),
    ("2", "[[Human | Institution]] VERB [[Plan]]", "[[Institution]] deals with [[Plan]]"),
    ("3", "[[Human]] VERB [NO OBJ] {with [[Human]]}", "[[Human]] spends time with someone"),
)
LINES = (
    ("1", "She will ", " the box."),
    ("1", "They did not ", " the rope."),
    ("1", "Farmers often ", " the gate."),
    ("1", "We must ", " these stones."),
    ("2", "The council will ", " the scheme."),
    ("2", "Ministers may ", " the policy."),
    ("2", "The firm could ", " its plan."),
    ("3", "He will ", " with his sister."),
    ("3", "Children often ", " with their friends."),
    ("", "You should ", " the ladder."),
)
LISTING_PROGRAM = """
import sys, cpa
from cpa.workspace.labels.team import workspace_progress
workspace_progress(cpa.Inputs(sys.argv[1]))
"""


def small_verbs(count: int) -> Path:
    """A new workspace of the commonest transitive verbs, each with `PATTERNS` and `LINES`."""
    verbs = [
        verb
        for verb in verbs_by_frequency()
        if is_mostly_transitive(verb) and verb_bases(verb) == (verb,)
    ]
    root = Path(tempfile.mkdtemp(dir=scratch()))
    for verb in verbs[:count]:
        patterns = [[cell.replace("VERB", verb) for cell in row] for row in PATTERNS]
        lines = [[number, left, verb, right] for number, (_, left, right) in enumerate(LINES, 1)]
        labels = [[number, label] for number, (label, _, _) in enumerate(LINES, 1) if label]
        _write(root / f"entries/{verb}.tsv", ["number", "pattern", "implicature"], patterns)
        _write(root / f"concordances/{verb}.tsv", ["id", "left", "node", "right"], lines)
        _write(root / f"labels/{verb}.tsv", ["id", "label"], labels)
    return root


def _write(path: Path, header: list[str], rows: Sequence[Sequence[object]]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in [header, *rows]), "utf-8")


def _change_an_entry(root: Path) -> None:
    """Widen the first slot of the first entry that starts with a person."""
    for path in sorted((root / "entries").iterdir()):
        text = path.read_text("utf-8")
        if "[Human" in text:
            path.write_text(text.replace("[Human", "[Animal | Human", 1), "utf-8")
            return


def _job_cost(job: str, root: Path, python: str = sys.executable) -> Cost:
    if job == "list":  # as the workbench makes it
        return cost_of("-c", LISTING_PROGRAM, root)
    output = ["-o", root / "site"] if job == "publish" else []
    return command_cost(job, "--workspace", root, *output, python=python)


def growth(data: Path) -> None:
    """Each job on small verbs, and again after an edit. Their parses and vectors are cached."""
    print("Parsing and encoding, if need be:", _job_cost("coverage", small_verbs(max(SIZES))))
    for size in SIZES:
        root = small_verbs(size)
        for job in ("list", "check", "coverage", "publish", "train"):
            first = _job_cost(job, root)
            _change_an_entry(root)
            print(f"{job}, {size} verbs: {first}; after an edit {_job_cost(job, root)}", flush=True)


def checking(data: Path) -> None:
    """A first `check` of many verbs. Release 0.2.0 takes some minutes."""
    measure = partial(_job_cost, "check", small_verbs(CHECKED_VERBS))
    compare_releases(f"check, {CHECKED_VERBS} verbs", measure)


def real_verbs(data: Path) -> None:
    """Each job on the 23 verbs, and again after an edit. The first run fills the caches."""
    compare_releases("coverage, filling the caches", partial(_first_run, data, "coverage", {}))
    for job in ("check", "coverage", "publish", "train"):
        roots: dict[str, Path] = {}
        compare_releases(job, partial(_first_run, data, job, roots))
        compare_releases(f"{job} after an edit", partial(_run_after_edit, job, roots))


def _first_run(data: Path, job: str, roots: dict[str, Path], python: str) -> Cost:
    """Run a job in a new copy of the workspace, which is noted in `roots` under its Python."""
    roots[python] = Path(tempfile.mkdtemp(dir=scratch()), "verbs")
    shutil.copytree(data / "verbs", roots[python], copy_function=shutil.copyfile)
    return _job_cost(job, roots[python], python)


def _run_after_edit(job: str, roots: dict[str, Path], python: str) -> Cost:
    _change_an_entry(roots[python])
    return _job_cost(job, roots[python], python)


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (growth, checking, real_verbs)})

"""The files on which `commands.py` runs its jobs. Each workload fills the current folder."""

from __future__ import annotations

import shutil
from collections import defaultdict
from collections.abc import Callable
from contextlib import chdir
from functools import cache
from itertools import cycle, islice
from pathlib import Path

from common import copy_rows, entry_file, levin_sentences, lines_file, scratch

import cpa
from cpa.io.tables.writing import write_table
from cpa.verb_classes.classes import read_classes

# The sizes at scale 1.
LINES = 20
ROWS = 1_000
SENTENCES = 500
LISTED_VERBS = 20
VERBS_PER_CLASS = 5  # at most

DISPUTED_EVERY = 10  # rows, the second annotator gives pattern 1
COLUMNS = ["id", "label", "left", "node", "right"]

Workload = Callable[[Path, int], None]  # it is given the data folder and the scale


def lines(data: Path, scale: int) -> None:
    """Lines to analyse, with a trained model, and as many others that are new."""
    _start_workspace(data)
    count = LINES * scale
    copy_rows(lines_file(data, "throw"), Path("concordances/throw.tsv"), 0, count)
    copy_rows(lines_file(data, "throw"), Path("new.tsv"), count, 2 * count)
    new_sentences = [line.text for line in cpa.read_lines("new.tsv")]
    Path("new.txt").write_text("\n".join(new_sentences), encoding="utf-8")
    cpa.train("throw", output="model.npz")


def rows(data: Path, scale: int) -> None:
    """A long concordance with two annotators, and a history with steps to undo and redo."""
    _start_workspace(data)
    repeated_lines = islice(cycle(cpa.read_lines(lines_file(data, "throw"))), ROWS * scale)
    first_annotator = []
    second_annotator = []
    settled = []
    for number, line in enumerate(repeated_lines, 1):
        sentence = [f"({number}) {line.left}", line.node, line.right]  # so that no two are alike
        first_annotator.append([number, line.label, *sentence])
        if number % DISPUTED_EVERY == 0:
            second_annotator.append([number, "1", *sentence])
            settled.append([number, "1", *sentence])
        else:
            second_annotator.append([number, line.label, *sentence])

    for name in ("concordances/throw.tsv", "lines.xlsx", "first.tsv"):
        write_table(Path(name), COLUMNS, first_annotator)
    write_table(Path("second.tsv"), COLUMNS, second_annotator)
    write_table(Path("settled.tsv"), COLUMNS, settled)
    cpa.renumber("throw", "2", "102")
    cpa.renumber("throw", "3", "103")
    cpa.undo("throw")


def corpus(data: Path, scale: int) -> None:
    """Sentences, their frame lexicon, and classes for some of its verbs."""
    sentences = levin_sentences(data, SENTENCES * scale)
    Path("corpus.txt").write_text("\n".join(sentences), encoding="utf-8")
    cpa.build_frames(["corpus.txt"], "frames.json")
    shutil.copyfile("frames.json", "more.json")

    verbs_in_corpus = cpa.read_lexicon("frames.json").verbs
    members = defaultdict(list)
    for verb, (label,) in read_classes().of_verb.items():
        if verb in verbs_in_corpus:
            members[label].append(verb)
    listed = []
    for label, verbs in members.items():
        listed += [[verb, label] for verb in verbs[: VERBS_PER_CLASS * scale]]
    write_table(Path("classes.tsv"), ["verb", "class"], listed[: LISTED_VERBS * scale])


def _start_workspace(data: Path) -> None:
    cpa.init()
    shutil.copyfile(entry_file(data, "throw"), "entries/throw.tsv")


def sizes() -> str:
    """The three workloads at scale 1, in words."""
    return f"{LINES} lines; {ROWS:,} rows; {SENTENCES:,} sentences, {LISTED_VERBS} listed verbs"


@cache
def folder_with(workload: Workload, data: Path, scale: int) -> Path:
    """A folder that holds a workload's files. It is made once, so a job must run in a copy."""
    folder = scratch() / f"{workload.__name__}-{scale}"
    folder.mkdir()
    with chdir(folder):
        workload(data, scale)
    return folder

"""The folders in which `commands.py` runs, each at a given scale."""

from __future__ import annotations

import gzip
import shutil
from collections import defaultdict
from contextlib import chdir
from itertools import cycle, islice
from pathlib import Path

from common import throw_lines

import cpa
from cpa.io.tables.writing import write_table
from cpa.verb_classes.classes import read_classes

LINES, ROWS, SENTENCES, VERBS = 20, 1_000, 500, 20  # at scale 1
_CLASS_SIZE, _DISPUTED_EVERY = 5, 10
_COLUMNS = ["id", "label", "left", "node", "right"]


def sentences(data: Path, count: int) -> list[str]:
    with gzip.open(data / "levin/sentences.txt.gz", "rt", encoding="utf-8") as file:
        return [line.strip() for line in islice(file, count)]


def _workspace(data: Path) -> None:
    cpa.init()
    shutil.copyfile(data / "throw/throw.entry.tsv", "entries/throw.tsv")


def lines(data: Path, scale: int) -> None:
    """Lines to analyse, with a trained model, and as many others that are new."""
    _workspace(data)
    count = LINES * scale
    throw_lines(data, Path("concordances/throw.tsv"), 1, count)
    new = throw_lines(data, Path("new.tsv"), count + 1, 2 * count)
    Path("new.txt").write_text("\n".join(x.text for x in cpa.read_lines(new)), encoding="utf-8")
    cpa.train("throw", output="model.npz")


def rows(data: Path, scale: int) -> None:
    """A long concordance with two annotators, and a history with steps to undo and redo."""
    _workspace(data)
    real = islice(cycle(cpa.read_lines(data / "throw/throw.tsv")), ROWS * scale)
    first = [[at, x.label, f"({at}) {x.left}", x.node, x.right] for at, x in enumerate(real, 1)]
    second = [[at, label if at % _DISPUTED_EVERY else "1", *rest] for at, label, *rest in first]
    for name in ("concordances/throw.tsv", "lines.xlsx", "first.tsv"):
        write_table(Path(name), _COLUMNS, first)
    write_table(Path("second.tsv"), _COLUMNS, second)
    write_table(Path("settled.tsv"), _COLUMNS, second[_DISPUTED_EVERY - 1 :: _DISPUTED_EVERY])
    cpa.renumber("throw", "2", "102")
    cpa.renumber("throw", "3", "103")
    cpa.undo("throw")


def corpus(data: Path, scale: int) -> None:
    """Sentences, their frame lexicon, and classes for some of its verbs."""
    Path("corpus.txt").write_text("\n".join(sentences(data, SENTENCES * scale)), encoding="utf-8")
    cpa.build_frames(["corpus.txt"], "frames.json")
    shutil.copyfile("frames.json", "more.json")
    found, members = cpa.read_lexicon("frames.json").verbs, defaultdict(list)
    for verb, (label,) in read_classes().of_verb.items():
        if verb in found:
            members[label].append([verb, label])
    listed = [row for own in members.values() for row in own[: _CLASS_SIZE * scale]]
    write_table(Path("classes.tsv"), ["verb", "class"], listed[: VERBS * scale])


SIZES = {
    lines: f"{LINES} lines",
    rows: f"{ROWS:,} rows",
    corpus: f"{SENTENCES:,} sentences, {VERBS} listed verbs",
}


def prepared(workload: object, data: Path, scale: int, scratch: Path) -> Path:
    """The workload's folder, which is made once."""
    folder = scratch / f"{workload.__name__}-{scale}"
    if not folder.is_dir():
        folder.mkdir()
        with chdir(folder):
            workload(data, scale)
    return folder

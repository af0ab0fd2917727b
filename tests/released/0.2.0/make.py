"""Writes the files beside it. Run it only with release 0.2.0 (commit f4fb108) installed."""

import os
import shutil
import tempfile
from pathlib import Path

from cpa.workspace.labelling import Change, LabelStore
from cpa.workspace.splitting import save_and_move
from cpa.workspace.store import changing
from cpa.workspace.verb_files import VerbFiles

import cpa
from cpa.patterns.model import PatternText

HERE = Path(__file__).resolve().parent
LINES = """\
id\tlabel\tleft\tnode\tright
a\t1\tThe cook \tstirred\t the soup.
b\t2.f\tHis letters \tstirred\t up old quarrels.
c\t\tNothing \tstirred\t in the barn.
d\t\tShe \tstirs\t her tea twice.
e\t\tThe news \tstirred\t him deeply.
f\t\tThey \tstir\t the paint, "gently".
"""
PATTERNS = [
    ("[[Human]] stir [[Food]]", "[[Human]] mixes [[Food]]"),
    ("[[Anything]] stir {up} [[Eventuality]]", "[[Anything]] causes [[Eventuality]]"),
    ("[[Animate]] stir [NO OBJ]", "[[Animate]] moves a little"),
    ("[[Human]] stir [[Liquid]]", "[[Human]] mixes [[Liquid]]"),
]
TABLE = "number\tpattern\timplicature\n" + "".join(
    f"{number}\t{text}\t{meaning}\n" for number, (text, meaning) in enumerate(PATTERNS, 1)
)
PASTED = "".join(f"{n}. {text}\n{meaning}\n" for n, (text, meaning) in enumerate(PATTERNS, 1))


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode())


def give(line, value, column="label", annotator=None):
    store = LabelStore(VerbFiles("stir", cpa.Inputs(annotator=annotator)))
    store.apply([Change(line, value, store.get(line, column), column)])


def save(row):
    with changing("stir", None) as files:
        save_and_move(files, row, {})


def edited():
    """Every kind of step, on our own table."""
    write("entries/stir.tsv", TABLE)
    give("c", "3")
    give("d", "4")
    give("a", "4", annotator="ann")
    give("f", '=say "why"', "note")
    give("f", "reject", "example")
    save(PatternText("3", *PATTERNS[2], secondary=("ask the editor",)))
    cpa.renumber("stir", 2, 7)
    cpa.renumber("stir", 4, 1, merge=True)
    save(PatternText("", "[[Eventuality]] stir [[Human]]", "[[Human]] is moved"))
    give("e", "8")
    give("f", "u")
    cpa.undo("stir")
    cpa.check("stir")


def copied():
    """A pasted entry with an edited copy, and labels by id alone."""
    write("entries/stir.txt", PASTED)
    write("labels/stir.tsv", "id\tlabel\nc\t3\nd\t4\n")
    cpa.renumber("stir", 3, 5)
    cpa.check("stir")


def swapped():
    """Two numbers were swapped in an editor, and the labels have yet to follow."""
    write("entries/stir.tsv", TABLE)
    write("labels/stir.tsv", "id\tlabel\nc\t3\nd\t4\n")
    cpa.check("stir")
    write("entries/stir.tsv", TABLE.replace("\n1\t", "\n0\t").replace("\n3\t", "\n1\t").replace("\n0\t", "\n3\t"))  # fmt: skip


for make in (edited, copied, swapped):
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        write("concordances/stir.tsv", LINES)
        make()
        Path(".cpa/lock").unlink(missing_ok=True)
        shutil.rmtree(HERE / make.__name__, ignore_errors=True)
        shutil.copytree(".", HERE / make.__name__)

with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    cpa.init(example=True)
    header, *rows = Path("concordances/throw.tsv").read_text("utf-8").splitlines(keepends=True)
    write("concordances/throw.tsv", "".join([header, *rows[:30]]))
    write("new.tsv", "".join([header, *rows[50:100]]))
    for name in ("T1", "context"):
        model = HERE / f"throw.{name}.npz"
        cpa.train("throw", options=cpa.TrainingOptions(name), output=model, force=True)
        cpa.predict("throw", "new.tsv", HERE / f"predicted.{name}.tsv", model=model, force=True)

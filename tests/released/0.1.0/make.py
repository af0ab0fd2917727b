"""Writes the files beside it. Run it only with release 0.1.0 (commit 876c56d) installed."""

import os
import shutil
import tempfile
from pathlib import Path

import cpa
from cpa.workspace import editing
from cpa.workspace.inputs import VerbFiles

HERE = Path(__file__).resolve().parent
QUOTED = """\
"We never throw food away. It is a sin," said the cook.
Her aunt threw a dinner for the team.
The guard called, "Throw the rope down. Be quick!"
She said "throw it" and he did.
The twins threw the "best" plates out.
"""
NOTES = ['"sure"', '"opens', 'closes"', '=1+1 ""', "'-2"]

with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    cpa.init(example=True)
    header, *rows = Path("concordances/throw.tsv").read_text("utf-8").splitlines(keepends=True)
    Path("concordances/throw.tsv").write_text("".join([header, *rows[:50]]), "utf-8")
    Path("new.tsv").write_text("".join([header, *rows[50:150]]), "utf-8")
    for name in ("T1", "context"):
        model = HERE / f"throw.{name}.npz"
        cpa.train("throw", options=cpa.TrainingOptions(name), output=model)
        cpa.predict("throw", "new.tsv", HERE / f"predicted.{name}.tsv", model=model)
    cpa.convert("entries/throw.tsv", HERE / "throw.entry.json")
    sentences = (line.text for line in cpa.read_lines("new.tsv"))
    Path("corpus.txt").write_text("\n".join(sentences), "utf-8")
    cpa.build_frames(["corpus.txt"], HERE / "frames.json.gz", verbs=["throw"])

    Path("concordances/throw.tsv").unlink()
    Path("quoted.txt").write_text(QUOTED, "utf-8")
    cpa.concordance("throw", ["quoted.txt"], "concordances/throw.tsv")
    for annotator in (None, "notes"):
        files = VerbFiles("throw", cpa.Inputs(annotator=annotator))
        store = editing.LabelStore(files.labels_path, files.file_lines)
        for line, label in zip(files.file_lines, ["6", "11", "1", "1.a", "6"], strict=True):
            store.apply([editing.Change(line.id, label, "")])
        for line, note in zip(files.file_lines, NOTES if annotator else (), strict=False):
            store.apply([editing.Change(line.id, note, "", "note")])
    entry = editing.with_pattern(files.entry, "1", files.entry.rows[0].text, '"flings it', ())
    entry = editing.with_pattern(entry, "2", entry.rows[1].text, 'aims it"', ())
    Path("entries/throw.tsv").write_text(editing.entry_text(entry), "utf-8")
    for folder in ("entries", "concordances", "labels"):
        shutil.copytree(folder, HERE / "workspace" / folder, dirs_exist_ok=True)

import csv
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

import cpa
from cpa.corpus.hits import Hit
from cpa.corpus.targets import locate
from cpa.patterns.entries import build_entry
from cpa.patterns.model import PatternText
from cpa.workspace.changes.commit import changing, commit
from cpa.workspace.changes.labelling import set_values
from cpa.workspace.inputs import example_workspace
from cpa.workspace.labels.findings import announced_lines
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.reading import read

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")

SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
EXAMPLE_LINES = example_workspace().lines_file("throw")
EXAMPLE_ENTRY = example_workspace().entry_file("throw")
STIR_LINES = "id\tlabel\tsentence\na\t1\tI <stir> soup.\nb\t2.f\tWe <stir> up trouble.\nc\t\tNothing <stirs>.\n"
STIR_ENTRY = "1. [Human] stir [Food]\n2. [Human] stir [{up}] [Eventuality]\n"


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code in (0, 1), self.err
        return json.loads(self.out)


def run_cpa(*arguments, cwd=None, env=None):
    command = [sys.executable, "-m", "cpa", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=cwd, env=env)
    assert "Traceback" not in done.stderr, done.stderr
    return Run(done.returncode, done.stdout, done.stderr)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def workspace(folder):
    cpa.init(folder, example=True)
    return folder


@pytest.fixture
def stir():
    write("concordances/stir.tsv", STIR_LINES)
    write("entries/stir.txt", STIR_ENTRY)


def write(name, content, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file, "excel-tab")
    return [dict(zip(header, row, strict=True)) for row in rows]


def labels(annotator=None, verb="stir"):
    """Each line's label, as commands see it."""
    return [line.label for line in announced_lines(read(verb, cpa.Inputs(annotator=annotator)))]


def values(column="label", annotator=None, verb="stir"):
    """The labels, notes or example marks that there are, by line id."""
    return reconcile(read(verb, cpa.Inputs(annotator=annotator))).current.values(column)


def give(by_id, annotator=None, verb="stir", column="label", **inputs):
    """Label lines, or give them notes or marks, as the workbench does."""
    with changing(verb, cpa.Inputs(annotator=annotator, **inputs)) as snapshot:
        return commit(snapshot, set_values(snapshot, by_id, column)).step


def users_files(root="."):
    """Every file in a folder but the workspace's own records, with its bytes."""
    found = (path for path in Path(root).rglob("*") if path.is_file() and ".cpa" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in found}


def line_of(marked):
    return locate(Hit(marked), None)[0]


def clause_of(marked):
    return cpa.Parser().clauses([line_of(marked)])[0]


def entry_of(verb, *patterns):
    return build_entry(verb, [PatternText(str(at), text) for at, text in enumerate(patterns, 1)])


def example_lines(count=None):
    return list(cpa.read_lines(EXAMPLE_LINES))[:count]


def write_few_contrasts(name="contrasts.tsv"):
    """The first verbs of the shipped contrasts."""
    shipped = Path(__file__).parents[1] / "lexicons/fitting/contrasts.tsv"
    blocks = shipped.read_text(encoding="utf-8").split("\n#")
    return write(name, "\n#".join(blocks[:5]) + "\n")


def write_example_lines(name, first, last, relabel=lambda line: line.label):
    rows = (
        f"{x.id}\t{relabel(x)}\t{x.left}\t{x.node}\t{x.right}\n"
        for x in example_lines()[first:last]
    )
    return write(name, "id\tlabel\tleft\tnode\tright\n" + "".join(rows))

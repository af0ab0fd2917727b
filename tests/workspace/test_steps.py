"""Every change is one step, which is made whole or not at all, and can be undone."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from conftest import STIR_ENTRY, STIR_LINES, give, labels, run_cpa, users_files, values, write
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

import cpa
from cpa import CpaError, Inputs
from cpa.patterns.model import PatternText
from cpa.workspace.changes import pattern_changes
from cpa.workspace.changes.commit import changing, commit
from cpa.workspace.changes.labelling import set_values
from cpa.workspace.files.transaction import Conflict
from cpa.workspace.history import patches
from cpa.workspace.reading import read

TABLE = "Draft 3\t\t\t\nNo\tpattern\timplicature\t\n1\t[Human] stir [Food]\tmixes\tmy note\n\n2\t[group: 1, 2] [Human] stir [{up}] [Eventuality]\tcauses\tanother\n"


def save(number, text, implicature=""):
    with changing("stir", None) as snapshot:
        number, change = pattern_changes.save(
            snapshot, PatternText(number or "", text, implicature)
        )
        commit(snapshot, change)
        return number


def without_keys(text):
    return re.sub(r"\tpattern_key|\t[\d.]+:[a-z]+[^\t\n]*", "", text)


def test_a_stale_writer_overwrites_nothing(stir):
    stale = read("stir")
    give({"c": "1"})
    with pytest.raises(Conflict, match="has just changed"):
        commit(stale, set_values(stale, {"c": "2"}))
    assert labels() == ["1", "2.f", "1"]


def test_a_label_is_not_stored_under_a_numbering_that_is_gone(stir):
    stale = read("stir")
    cpa.renumber("stir", 1, 7)
    with pytest.raises(Conflict, match="has just changed"):
        commit(stale, set_values(stale, {"c": "1"}))
    assert labels() == ["7", "2.f", ""]


def test_a_label_file_keeps_its_rows_columns_and_dialect(stir):
    own = "Round 1;;;\r\nid;label;checked;\r\na;2;yes;x\r\n;;a remark;\r\na;2;twice;\r\ngone;1;-1;\r\n"
    path = write("labels/stir.csv", own)
    give({"a": "1.a"})
    give({"b": "hm"}, column="note")
    rows = [row.split(";") for row in path.read_bytes().decode().split("\r\n")]
    assert [row[1:4] for row in rows[2:6]] == [
        ["1.a", "yes", "x"], ["", "a remark", ""], ["1.a", "twice", ""], ["1", "-1", ""],
    ]  # fmt: skip
    assert (labels(), values("note")["b"]) == (["1.a", "2.f", ""], "hm")
    cpa.undo("stir")
    cpa.undo("stir")
    assert path.read_bytes().decode() == own


def test_an_entry_keeps_its_title_and_its_unnamed_column():
    write("concordances/stir.tsv", STIR_LINES)
    path = write("entries/stir.tsv", TABLE)
    save("1", "[Human] stir [Liquid]", "mixes")
    cpa.renumber("stir", "2", "07.")
    assert (
        without_keys(path.read_text())
        == TABLE.replace("Food", "Liquid").replace("\n\n2\t[group: 1, 2", "\n7\t[group: 1, 7")
        + "\n"
    )
    cpa.renumber("stir", 7, 1, merge=True)
    assert "my note // another" in path.read_text()
    for _ in range(3):
        cpa.undo("stir")
    assert (path.read_text(), labels()) == (TABLE, ["1", "2.f", ""])


def test_a_merge_moves_every_annotators_labels_and_rewrites_no_foreign_file(stir):
    give({"a": "2", "c": "21"}, "second")
    for taken in ("1", "01", "21"):
        with pytest.raises(CpaError, match="--merge"):
            cpa.renumber("stir", "2", taken)
    assert run_cpa("renumber", "stir", "2", "1", "--merge").code == 0
    assert (labels(), labels("second")) == (["1", "1.f", ""], ["1", "", "21"])
    (merged,) = cpa.show("stir").patterns
    assert "[Eventuality]" in merged.private_notes[0] and not merged.secondary
    assert Path("entries/stir.txt").read_text() == STIR_ENTRY
    assert Path("concordances/stir.tsv").read_text() == STIR_LINES
    assert save(None, "[Animal] stir") == "22"  # past the stray label, which must not take it


def test_a_pattern_with_labels_cannot_be_deleted(stir):
    with pytest.raises(CpaError, match="lines are labelled 2"), changing("stir", None) as snapshot:
        pattern_changes.delete(snapshot, "2")
    assert cpa.show("stir").numbers == ("1", "2")


@pytest.mark.slow
def test_history_undo_and_redo_on_the_command_line(stir):
    before = users_files()
    give({"c": "u"})
    cpa.renumber("stir", 2, 5)
    after = users_files()
    assert [run_cpa("undo", "stir").code for _ in range(3)] == [0, 0, 2]
    assert users_files() == before
    steps = run_cpa("history", "stir", "--json").json["steps"]
    assert [(step["summary"], step["undone"]) for step in steps[2:]] == [
        ("renumbered 2 as 5, with 1 label(s)", True), ("labelled line c as u", True),
    ]  # fmt: skip
    cpa.redo("stir")
    assert run_cpa("redo", "stir").code == 0
    assert users_files() == after


def test_undo_leaves_later_work_alone(stir):
    give({"c": "1"})
    path = Path("labels/stir.tsv")
    write(path, (path.read_text() + "a\tx\t\t\t\t\n").replace("\n", "\r\n"))  # as Excel saves it
    cpa.undo("stir")
    assert labels() == ["x", "2.f", ""]

    give({"c": "1"})
    write(path, path.read_text().replace("c\t1", "c\tu"))
    with pytest.raises(Conflict, match="changed since"):
        cpa.undo("stir")

    cpa.renumber("stir", 2, 5)
    give({"a": "5"}, "ann")
    cpa.undo("stir")
    assert (labels(), labels("ann")) == (["x", "2.f", "u"], ["2", "", ""])

    number = save(None, "[Animal] stir")
    give({"b": number}, "ann")
    with pytest.raises(Conflict, match=f"labelled {number} by ann would lose their pattern"):
        cpa.undo("stir")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit a file's size")
def test_a_full_disk_loses_nothing(stir):
    give({"c": "1"})
    before = users_files()
    script = """
import resource, signal, sys, cpa
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
for size in range(0, 5000, 50):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, -1))
    try:
        cpa.renumber("stir", 2, 1, merge=True)
        break
    except cpa.CpaError as error:
        assert "cannot write it" in str(error) and cpa.show("stir").numbers == ("1", "2")
print(size)
"""
    assert int(subprocess.check_output([sys.executable, "-Bc", script])) > 300
    cpa.undo("stir")
    assert users_files() == before


@pytest.mark.parametrize("renames", range(1, 8))
def test_a_real_kill_then_a_moved_folder(folder, renames):
    write("old/concordances/stir.tsv", STIR_LINES)
    write("old/entries/stir.tsv", TABLE)
    write("old/labels/stir.ann.tsv", "id\tlabel\na\t2\n")
    cpa.check("stir", Inputs("old"))
    before = users_files("old")
    script = f"""
import os, cpa
left, rename = {renames}, os.replace
def dying(*paths):
    global left
    rename(*paths)
    if not (left := left - 1):
        os._exit(9)
os.replace = dying
cpa.renumber("stir", 2, 1, cpa.Inputs("old"), merge=True)
"""
    subprocess.run([sys.executable, "-c", script])
    os.chdir(Path("old").rename("new"))
    state = cpa.show("stir").numbers, labels(), labels("ann")
    if renames < 6:
        assert users_files() == before
    else:
        assert state == (("1",), ["1", "1.f", ""], ["1", "", ""])
        cpa.undo("stir")
        assert users_files() == before


class Killed(BaseException):
    pass


@contextmanager
def failing(after, error):
    """The rename after `after` others raises `error`. A kill also stops all clearing up."""
    real, calls = (os.replace, os.unlink), []

    def replace(*paths):
        calls.append(paths)
        if len(calls) == after + 1 or (error is Killed and len(calls) > after):
            raise error
        real[0](*paths)

    def unlink(*arguments, **options):
        if error is Killed and len(calls) > after:
            raise Killed
        real[1](*arguments, **options)

    os.replace, os.unlink = replace, unlink
    try:
        yield
    finally:
        os.replace, os.unlink = real


def test_an_edit_after_a_kill_is_kept(stir):
    write("entries/stir.tsv", TABLE)
    Path("entries/stir.txt").unlink()
    cpa.check("stir")
    with suppress(Killed), failing(4, Killed):
        cpa.renumber("stir", 2, 1, merge=True)
    entry = Path("entries/stir.tsv")
    write(entry, entry.read_text().replace("mixes", "mixes it"))
    assert labels() == ["1", "1.f", ""]
    assert cpa.show("stir").patterns[0].implicature == "mixes it"


@given(*[st.lists(st.sampled_from([b"a\n", b"b\n", b"c\r\n", b"\xff", b"d\n"]))] * 2)
def test_any_change_to_a_file_can_be_reverted(old, new):
    before, after = b"".join(old), b"".join(new)
    assert patches.reverted(after, patches.hunks(before, after)) == before


IDS, WHO = "abcd", st.sampled_from([None, "ann"])
PICK = st.integers(0, 9)
FAULTS = (
    st.none() | st.none() | st.tuples(st.integers(0, 5), st.sampled_from([PermissionError, Killed]))
)
NOUNS = ["soup", "paint", "trouble", "memory", "crowd", "dust", "leaf", "ember", "tea", "pity"]


class FailingDisk(RuleBasedStateMachine):
    """Steps are made and undone while writes fail. The model knows labels by what they mean: the word in their pattern's implicature."""

    def __init__(self):
        super().__init__()
        self.home, self.root = Path.cwd(), tempfile.mkdtemp()
        os.chdir(self.root)
        rows = (f'{n}\t{"2" * (n == "a")}\t"Cook {n} <stirs>.\n' for n in IDS)
        write("concordances/stir.tsv", "id\tlabel\tsentence\n" + "".join(rows))
        write("entries/stir.tsv", "number\tpattern\timplicature\n" + "".join(f"{n}\tstir {{{w}}}\t{w}\n" for n, w in enumerate(NOUNS[:3], 1)))  # fmt: skip
        cpa.check("stir")
        self.meant = {(None, "a"): "paint"}
        self.unused, self.steps = NOUNS[3:], {}

    def teardown(self):
        os.chdir(self.home)
        shutil.rmtree(self.root)

    def pattern(self, pick):
        patterns = cpa.show("stir").patterns
        return patterns[pick % len(patterns)]

    def attempt(self, fault, action, changes):
        """Only a confirmed step changes the model; then it is remembered for an undo."""
        with suppress(CpaError, Killed), failing(*fault or (99, OSError)):
            action()
            (step,) = cpa.history("stir", limit=1).steps or [None]
            if step and step.step not in self.steps:
                self.steps[step.step] = {
                    key: (self.meant.get(key), new) for key, new in changes.items()
                }
            self.meant |= changes

    @rule(who=WHO, line=st.sampled_from(IDS), pick=PICK, fault=FAULTS)
    def label(self, who, line, pick, fault):
        pattern = self.pattern(pick)
        self.attempt(
            fault, lambda: give({line: pattern.number}, who), {(who, line): pattern.implicature}
        )

    @rule(pick=PICK, fault=FAULTS, is_new=st.booleans())
    def edit(self, pick, fault, is_new):
        old = self.pattern(pick)
        if is_new and self.unused:
            word = self.unused.pop()
            self.attempt(fault, lambda: save(None, f"stir {{{word}}}", word), {})
        else:
            self.attempt(fault, lambda: save(old.number, f'{old.text} "', old.implicature), {})

    @rule(pick=PICK, new=st.integers(1, 5), fault=FAULTS)
    def renumber_or_merge(self, pick, new, fault):
        old = self.pattern(pick)
        into = {p.number: p.implicature for p in cpa.show("stir").patterns}.get(str(new))
        merged = {key: into for key, word in self.meant.items() if into and word == old.implicature}
        self.attempt(fault, lambda: cpa.renumber("stir", old.number, new, merge=True), merged)

    @rule(who=WHO, fault=FAULTS, action=st.sampled_from([cpa.undo, cpa.undo, cpa.redo]))
    def go_back_or_forth(self, who, fault, action):
        with suppress(CpaError, Killed), failing(*fault or (99, OSError)):
            done = action("stir", Inputs(annotator=who))
            self.steps[done.step] = {}
            for key, pair in self.steps.get(int(done.summary.split()[2].rstrip(":")), {}).items():
                now, then = pair if action is cpa.redo else pair[::-1]
                assert self.meant.get(key) == now, "work done since was overwritten"
                self.meant[key] = then

    @invariant()
    def every_confirmed_label_means_what_it_did(self):
        words = {pattern.number: pattern.implicature for pattern in cpa.show("stir").patterns}
        for who in (None, "ann"):
            found = [words[label] if label else None for label in labels(who)]
            assert found == [self.meant.get((who, line)) for line in IDS]
        assert not [path for path in users_files() if "/." in path]


TestFailingDisk = pytest.mark.slow(FailingDisk.TestCase)
TestFailingDisk.settings = settings(max_examples=25, stateful_step_count=20)


def test_the_history_tells_a_pin_from_a_bar(stir):
    give({"a": "pin"}, column="example")
    give({"b": "reject"}, column="example")
    summaries = {step.summary for step in cpa.history("stir").steps}
    assert {"pinned line a for the examples", "barred line b from the examples"} <= summaries

"""Two colleagues work on one verb in two git clones, and do whatever `cpa` advises.

Each pattern is about a noun of its own, and each label has that noun as its suffix, as in `3.soup`.
So a label shows which pattern was meant, wherever git, a backup or a spreadsheet has taken it.

Set CPA_STEPS=10000 for a long run, and CPA_SEED for another walk.
"""

import csv
import itertools
import os
import random
import re
import shutil
import string
import subprocess
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
from conftest import write

import cpa
from cpa import CpaError, Inputs
from cpa.patterns.model import PatternText
from cpa.workspace.changes import pattern_changes
from cpa.workspace.changes.commit import changing, commit
from cpa.workspace.changes.labelling import set_values
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.reading import read

STEPS = int(os.environ.get("CPA_STEPS", 300))
FIRST_SEED = int(os.environ.get("CPA_SEED", 0))
STEPS_IN_A_WALK = 50
LINE_IDS = [str(number) for number in range(1, 11)]
ANNOTATORS = ["", "ann"]
ENTRY = "entries/stir.tsv"
LINES = "concordances/stir.tsv"
ADVICE = {
    "renumber stir --follow": cpa.follow_patterns,
    "renumber stir --follow --recent old": lambda *verb: cpa.follow_patterns(*verb, recent="old"),
    "renumber stir --follow --recent new": lambda *verb: cpa.follow_patterns(*verb, recent="new"),
    "renumber stir --keep": cpa.keep_labels,
    "restore stir": cpa.restore,
}

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("git"), reason="git is not installed"),
]


def git(folder, *arguments, check=True):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "gc.auto=0"]
    command = ["git", "-C", folder, *settings, *arguments]
    return subprocess.run(command, check=check, capture_output=True, text=True)


def pattern_about(noun, number=""):
    return PatternText(number, f"[[Human]] stir {{{noun}}}", f"[[Human]] works on {noun}")


def noun_of(pattern):
    return re.search(r"\{(\w+)", pattern.text)[1]


def read_table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file, "excel-tab")
    return header, [row + [""] * (len(header) - len(row)) for row in rows]


def write_table(path, header, rows, **dialect):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, "excel-tab", **({"lineterminator": "\n"} | dialect)).writerows(
            [header, *rows]
        )


class Clone:
    def __init__(self, name):
        self.root = Path(name)
        self.backups = []  # pairs of a file's name and an earlier content
        self.saved = {}  # by annotator, line and column: all that cpa confirmed here, in order

    def inputs(self, annotator=""):
        return Inputs(self.root, annotator=annotator or None)

    def patterns(self):
        return cpa.show("stir", self.inputs()).patterns

    def label_files(self):
        return sorted(self.root.glob("labels/*.tsv"))


class Walk:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.log = []
        self.counts = Counter()
        self.nouns = (
            "".join(pair) + "o" for pair in itertools.product(string.ascii_lowercase, repeat=2)
        )
        self.merged_into = {}  # the nouns whose patterns a noun's labels may rightly be on
        nouns = [next(self.nouns) for _ in range(4)]
        rows = [pattern_about(noun, str(number)) for number, noun in enumerate(nouns, 1)]
        write(f"first/{ENTRY}", "number\tpattern\timplicature\n" + "".join(f"{r.number}\t{r.text}\t{r.implicature}\n" for r in rows))  # fmt: skip
        lines = [
            f"{n}\t{f'{n}.{nouns[int(n) - 1]}' if int(n) < 3 else ''}\t"
            f"On day {n} the tired old cook \tstirred\t pot {n} for a very long time.\n"
            for n in LINE_IDS
        ]
        write(f"first/{LINES}", "id\tlabel\tleft\tnode\tright\n" + "".join(lines))
        cpa.init("first")
        cpa.follow_patterns("stir", Inputs("first"))  # writes the keys
        shutil.rmtree("first/.cpa/verbs")  # which is not to be undone
        git(".", "init", "--bare", "--initial-branch=main", "origin")
        git("first", "init", "--initial-branch=main")
        git("first", "remote", "add", "origin", str(Path("origin").absolute()))
        self.clones = [Clone("first"), Clone("second")]
        self.git_commit(self.clones[0])
        git("first", "push", "origin", "main")
        git(".", "clone", "origin", "second")

    def is_right(self, noun, pattern):
        reachable, waiting = set(), [noun]
        while waiting:
            reachable.add(current := waiting.pop())
            waiting += self.merged_into.get(current, set()) - reachable
        return noun_of(pattern) in reachable

    # Work through cpa

    def give(self, clone, column, value):
        annotator, line = self.random.choice(ANNOTATORS), self.random.choice(LINE_IDS)
        with changing("stir", clone.inputs(annotator)) as snapshot:
            commit(snapshot, set_values(snapshot, {line: value}, column))
        clone.saved.setdefault((annotator, line, column), []).append(value.rpartition(".")[2])

    def label(self, clone):
        pattern = self.random.choice(clone.patterns())
        self.give(clone, "label", f"{pattern.number}.{noun_of(pattern)}")

    def note(self, clone):
        self.give(clone, "note", f"note {len(self.log)}")

    def mark(self, clone):
        self.give(clone, "example", self.random.choice(["pin", "reject"]))

    def renumber(self, clone):
        pattern = self.random.choice(clone.patterns())
        cpa.renumber("stir", pattern.number, self.random.randint(1, 7), clone.inputs())

    def swap(self, clone):
        first, second = (self.random.choice(clone.patterns()).number for _ in range(2))
        if first != second:
            for old, new in ((first, 99), (second, first), (99, second)):
                cpa.renumber("stir", old, new, clone.inputs())

    def merge(self, clone):
        if len(clone.patterns()) > 2:
            moved, target = self.random.sample(clone.patterns(), 2)
            cpa.renumber("stir", moved.number, target.number, clone.inputs(), merge=True)
            self.merged_into.setdefault(noun_of(moved), set()).add(noun_of(target))

    def split(self, clone):
        old, noun = self.random.choice(clone.patterns()), next(self.nouns)
        narrowed = PatternText(old.number, f"{old.text} ([[Time]])", old.implicature)
        with changing("stir", clone.inputs()) as snapshot:
            lines = self.random.sample(LINE_IDS, 4)
            commit(
                snapshot, pattern_changes.split(snapshot, narrowed, pattern_about(noun), lines)[1]
            )
        self.merged_into.setdefault(noun_of(old), set()).add(noun)

    def undo_or_redo(self, clone):
        action = self.random.choice([cpa.undo, cpa.undo, cpa.redo])
        steps = cpa.history("stir", clone.inputs(), limit=6).steps
        if steps:
            action("stir", clone.inputs(), step=self.random.choice(steps).step)
            clone.saved.clear()

    # Work by hand

    def swap_in_an_editor(self, clone):
        """Either the numbers change places, or the wordings do and leave their keys behind."""
        header, rows = read_table(clone.root / ENTRY)
        first, second = self.random.choice(rows), self.random.choice(rows)
        for column in self.random.choice([[0], [0], [1, 2]]):
            first[column], second[column] = second[column], first[column]
        write_table(clone.root / ENTRY, header, rows)

    def reword_in_an_editor(self, clone):
        header, rows = read_table(clone.root / ENTRY)
        row = self.random.choice(rows)
        row[1] += " ([[Location]])"
        row[2] += " there"
        write_table(clone.root / ENTRY, header, rows)
        self.record(clone)

    def type_a_label(self, clone):
        if not clone.label_files():
            return
        path, line = self.random.choice(clone.label_files()), self.random.choice(LINE_IDS)
        pattern = self.random.choice(clone.patterns())
        header, rows = read_table(path)
        if not any(row[0] == line for row in rows):
            rows.append([line] + [""] * (len(header) - 1))
        for row in rows:
            if row[0] == line and row[1].partition(".")[0] != pattern.number:
                row[1] = f"{pattern.number}.{noun_of(pattern)}"
        write_table(path, header, rows)
        clone.saved.pop((path.stem.partition(".")[2], line, "label"), None)

    def correct_a_sentence(self, clone):
        header, rows = read_table(clone.root / LINES)
        row = self.random.choice(rows)
        row[2] = (
            row[2].replace("tired", "tried")
            if "tired" in row[2]
            else row[2].replace("tried", "tired")
        )
        write_table(clone.root / LINES, header, rows)

    def save_in_a_spreadsheet(self, clone):
        path = self.random.choice([*clone.label_files(), clone.root / ENTRY])
        header, rows = read_table(path)
        match self.random.choice(["sort", "quote", "pandas"]):
            case "sort":
                write_table(
                    path, header, sorted(rows, key=lambda row: row[1]), lineterminator="\r\n"
                )
            case "quote":
                write_table(path, header, rows, quoting=csv.QUOTE_ALL)
            case "pandas":
                pd.read_csv(path, sep="\t").to_csv(path, sep="\t", index=False)

    def record(self, clone):
        """A label typed by hand means today's number, so the manual says to record it before it travels."""
        self.follow_advice(clone)
        cpa.follow_patterns("stir", clone.inputs())

    def back_up(self, clone):
        self.record(clone)
        path = self.random.choice([*clone.label_files(), clone.root / ENTRY])
        clone.backups.append((path.relative_to(clone.root), path.read_bytes()))

    def restore_a_backup(self, clone):
        """One's own, or a file that the colleague has sent."""
        if backups := [backup for anyone in self.clones for backup in anyone.backups]:
            self.record(clone)
            name, content = self.random.choice(backups)
            write(clone.root / name, content)

    # Git

    def git_commit(self, clone):
        git(clone.root, "add", "--all")
        git(clone.root, "commit", "--allow-empty", "--message", "Work")
        assert ".cpa" not in git(clone.root, "ls-files").stdout

    def pull_and_push(self, clone):
        self.record(clone)
        self.git_commit(clone)
        if git(
            clone.root, "pull", "--no-rebase", "--no-edit", "origin", "main", check=False
        ).returncode:
            self.counts["conflict"] += 1
            if any(b"<<<<<<<" in path.read_bytes() for path in clone.root.glob("*/*.tsv")):
                assert "conflict marker" in str(cpa.check_workspace(clone.inputs()))
            for name in git(clone.root, "diff", "--name-only", "--diff-filter=U").stdout.split():
                side = self.random.choice(["--ours", "--theirs"])
                git(
                    clone.root, "checkout", side, name, check=False
                )  # that side may have deleted it
            self.git_commit(clone)
        git(clone.root, "push", "origin", "main")

    def check_out(self, clone):
        """An earlier commit's files: all of them, or one folder."""
        self.record(clone)
        self.git_commit(clone)
        earlier = self.random.choice(git(clone.root, "rev-list", "-5", "HEAD").stdout.split())
        part = self.random.choice([".", ".", "entries", "labels"])
        git(clone.root, "restore", "--source", earlier, "--", part, check=False)

    # What must hold

    def problems(self, clone, annotator=""):
        return cpa.check("stir", clone.inputs(annotator)).problems

    def follow_advice(self, clone):
        for annotator in ANNOTATORS:
            for _ in range(8):
                problems = self.problems(clone, annotator)
                if any(problem.code == "duplicate-number" for problem in problems):
                    self.number_afresh(clone)
                    continue
                advised = [problem for problem in problems if "`cpa re" in problem.message]
                if not advised:
                    break
                self.follow(clone, annotator, self.random.choice(advised))
                self.check_labels(clone)
            else:
                pytest.fail(f"the advice does not end: {problems}")

    def number_afresh(self, clone):
        header, rows = read_table(clone.root / ENTRY)
        for position, row in enumerate(rows):
            if row[0] in (other[0] for other in rows[:position]):
                row[0] = str(max(int(other[0]) for other in rows) + 1)
        write_table(clone.root / ENTRY, header, rows)

    def follow(self, clone, annotator, problem):
        """Where the advice asks a question, answer it truly."""
        commands = re.findall(r"`cpa ([^`]+)`", problem.message)
        command = commands[0]
        if problem.code in ("number-moved", "number-reused"):
            snapshot = read("stir", clone.inputs())
            in_doubt = reconcile(snapshot).in_doubt
            by_number = {pattern.number: pattern for pattern in snapshot.entry.patterns}

            def fits(label, number):
                pattern = by_number.get(number)
                return pattern is None or self.is_right(label.written.partition(".")[2], pattern)

            doubts = [(label, label.meaning.doubt) for label in in_doubt]
            is_right = all(fits(label, doubt.number) for label, doubt in doubts)
            has_moved = all(
                fits(label, doubt.moved_to.number) for label, doubt in doubts if doubt.moved_to
            )
            has_one_cause = len({doubt.cause for _, doubt in doubts}) == 1
            follow, keep = commands if problem.code == "number-moved" else commands[::-1]
            if not (has_moved or (is_right and has_one_cause)):
                self.counts["by hand"] += 1
                self.label_again_by_hand(clone, snapshot, in_doubt)
                return
            command = keep if is_right and has_one_cause else follow
        self.log.append(f"    {clone.root} {annotator}: cpa {command}, for: {problem.message}")
        self.counts[f"{problem.code}: {command}"] += 1
        ADVICE[command]("stir", clone.inputs(annotator))

    def label_again_by_hand(self, clone, snapshot, in_doubt):
        """Some labels use the old numbers and some the new, so no one answer is true."""
        for label in in_doubt:
            path = (
                label.concordance.path
                if label.concordance
                else snapshot.label_files[label.annotator].path
            )
            header, rows = read_table(path)
            write_table(
                path,
                header,
                [[row[0], "u", *row[2:]] if row[0] == label.id else row for row in rows],
            )
            clone.saved.pop((label.annotator, label.id, "label"), None)

    def check_labels(self, clone):
        """No label is on another pattern than the one that was meant."""
        snapshot = read("stir", clone.inputs())
        for annotator, labels in reconcile(snapshot).by_annotator.items():
            for line in labels.lines:
                number, _, noun = line.label.partition(".")
                patterns = [
                    pattern for pattern in snapshot.entry.patterns if pattern.number == number
                ]
                if patterns:
                    self.counts["labels checked"] += 1
                    assert any(self.is_right(noun, p) for p in patterns), (
                        annotator,
                        line.id,
                        line.label,
                    )

    def check_losses(self, clone):
        """A note, a mark or a label that was confirmed is there, or was replaced, or is reported."""
        for annotator in ANNOTATORS:
            snapshot = read("stir", clone.inputs(annotator))
            labels = reconcile(snapshot).current
            for (whose, line, column), saved in clone.saved.items():
                now = labels.values(column).get(line, "").rpartition(".")[2]
                is_replaced = now and (now not in saved or column == "label")
                if whose != annotator or now == saved[-1] or is_replaced:
                    continue
                self.counts["losses reported"] += 1
                messages = [problem.message for problem in self.problems(clone, annotator)]
                assert any(re.search(rf"id (\d+, )*{line}\b", text) for text in messages), (annotator, line, column)  # fmt: skip

    def step(self):
        weights = {
            self.label: 10, self.note: 2, self.mark: 2, self.renumber: 2, self.swap: 2, self.merge: 0.7,
            self.split: 1, self.undo_or_redo: 3, self.swap_in_an_editor: 2, self.reword_in_an_editor: 1,
            self.type_a_label: 2, self.correct_a_sentence: 1, self.save_in_a_spreadsheet: 1,
            self.back_up: 2, self.restore_a_backup: 2, self.pull_and_push: 5, self.check_out: 2,
        }  # fmt: skip
        (action,) = self.random.choices(list(weights), list(weights.values()))
        clone = self.random.choice(self.clones)
        self.log.append(f"{clone.root}: {action.__name__}")
        try:
            action(clone)
            self.counts[action.__name__] += 1
        except CpaError as refusal:
            self.log.append(f"    refused: {refusal}")
            assert action.__name__ not in (
                "pull_and_push",
                "check_out",
                "back_up",
                "restore_a_backup",
            )
        self.check_labels(clone)
        self.check_losses(clone)
        if self.random.random() < 0.6 or action == self.swap_in_an_editor:
            self.follow_advice(clone)


def test_no_label_ends_on_another_pattern_and_nothing_is_lost_in_silence(folder):
    counts = Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + STEPS // STEPS_IN_A_WALK):
        (folder / str(seed)).mkdir()
        os.chdir(folder / str(seed))
        walk = Walk(seed)
        try:
            for _ in range(STEPS_IN_A_WALK):
                walk.step()
        except BaseException:
            print(f"Seed {seed}, in {Path.cwd()}:", *walk.log, sep="\n")
            raise
        counts += walk.counts
    print(*sorted(counts.items()), sep="\n")
    assert counts["labels checked"] > STEPS
    assert counts["label"] > STEPS / 10 and counts["losses reported"] > 0

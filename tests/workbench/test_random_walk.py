"""Random keys, clicks, reloads and undos leave in the files just what the user meant."""

# ruff: noqa: F811

import random

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import write_example_lines
from playwright.sync_api import expect
from workbench.annotating import LABELS, Tab, serve  # noqa: F401

from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.reading import read

pytestmark = pytest.mark.slow

LINES = 8  # so few that the whole list is in sight, and its groups' ends are often met
MOVES = 90
COLUMNS = "label", "note", "example"
TEXTS = "ask us", "fix 3.f", "x or u", "zap 12"  # every word of them is made of commands


class User:
    """Works a page at random, and keeps a model of what that was meant to do.

    The model reads only the groups and the suggestions from the page, and those once.

    Attributes:
        cells: What should be on disk, by column and line id.
        is_past_end: Whether the cursor should be waiting after its group's last line.
        done: For each step that can be undone, the cells before it and its first line; `undone` is
            its like.
    """

    def __init__(self, tab, seed):
        self.tab = tab
        self.random = random.Random(seed)
        groups = tab.find(".group").all()
        self.groups = [tab.lines_of(group) for group in groups]
        self.group_labels = [group.locator("input").input_value() for group in groups]
        self.rows = [line for group in self.groups for line in group]
        self.suggested = {line: tab.suggested_label(line) for line in self.rows}
        self.cells = {}
        self.line = self.rows[0]
        self.is_past_end = False
        self.done = []
        self.undone = []

    # The model

    @property
    def group(self):
        return next(group for group in self.groups if self.line in group)

    def go_to(self, line, is_past_end=False):
        self.line = line
        self.is_past_end = is_past_end

    def go_on(self):
        if self.line == self.group[-1]:
            self.is_past_end = True
        else:
            self.go_to(self.rows[self.rows.index(self.line) + 1])

    def mean(self, lines, value, column="label"):
        changing = [line for line in lines if self.cells.get((column, line), "") != value]
        if changing:
            self.done.append((self.cells, changing[0]))
            self.undone = []
            self.cells = self.cells | {(column, line): value for line in changing}

    def mean_label(self, label):
        """A label for the cursor's line, if there is one, after which the cursor goes on."""
        if not self.is_past_end:
            self.mean([self.line], label)
            self.go_on()

    def check(self):
        on_disk = reconcile(read("throw")).current
        for column in COLUMNS:
            meant = {
                line: value for (of, line), value in self.cells.items() if of == column and value
            }
            assert on_disk.values(column) == meant
        row = self.tab.find(".line.past" if self.is_past_end else ".line.cursor")
        assert row.get_attribute("id") == f"line-{self.line}"

    # The moves

    def make_a_move(self):
        weights = {
            self.move_cursor: 5,
            self.type_label: 5,
            self.give_up_label: 1,
            self.take_back_refused_label: 1,
            self.clear: 2,
            self.pin: 1,
            self.write_note: 2,
            self.write_without_a_box: 1,
            self.label_group_twice: 1,
            self.click_suggestion: 2,
            self.label_selection: 1,
            self.undo_or_redo: 5,
            self.reload: 1,
        }
        (move,) = self.random.choices(list(weights), list(weights.values()))
        move()
        self.tab.settle()

    def move_cursor(self):
        key, step = self.random.choice([("ArrowDown", 1), ("j", 1), ("ArrowUp", -1)])
        self.tab.press(key)
        if self.is_past_end and step < 0:
            step = 0
        index = self.rows.index(self.line) + step
        self.go_to(self.rows[min(max(index, 0), len(self.rows) - 1)])

    def type_label(self):
        keys, label = self.random.choice(
            [("u", "u"), ("x", "x"), ("1 2 Enter", "12"), ("3 f", "3.f"), ("4 . a Enter", "4.a")]
        )
        self.tab.press(keys)
        self.mean_label(label)

    def give_up_label(self):
        self.tab.press(self.random.choice(["4 . f Delete", "7 Escape", "4 . f z", "2 Backspace"]))

    def take_back_refused_label(self):
        if not self.is_past_end:
            self.tab.press("9 9 Enter z")

    def clear(self):
        self.tab.press("Delete")
        if not self.is_past_end:
            self.mean([self.line], "")

    def pin(self):
        self.tab.press("p")
        if not self.is_past_end:
            self.mean(
                [self.line], "" if self.cells.get(("example", self.line)) else "pin", "example"
            )

    def write_note(self):
        text = self.random.choice(TEXTS)
        self.tab.press("n ControlOrMeta+a")
        self.tab.page.keyboard.type(f"{text}\n")
        self.mean([self.line], text, "note")

    def write_without_a_box(self):
        self.tab.take_a_break()
        self.tab.page.keyboard.type(f"I {self.random.choice(TEXTS)}\n")
        self.tab.press("Escape")

    def label_group_twice(self):
        self.tab.press("Shift+Enter Shift+Enter")
        unlabelled = [line for line in self.group if not self.cells.get(("label", line))]
        self.mean(unlabelled, self.group_labels[self.groups.index(self.group)])
        self.go_to(self.group[-1], is_past_end=True)

    def click_suggestion(self):
        line = self.random.choice(self.rows)
        if not self.cells.get(("label", line)):
            self.tab.find(f"#line-{line} .chip").click()
            self.mean([line], self.suggested[line])
            self.go_to(line)

    def label_selection(self):
        lines = sorted(self.random.sample(self.rows, 2), key=self.rows.index)
        for line in lines:
            self.tab.point(line, modifiers=["ControlOrMeta"])
        self.tab.find("[aria-label^='Label as u:']").click()
        self.mean(lines, "u")
        self.go_to(lines[-1])

    def undo_or_redo(self):
        undo = ("z", self.done, self.undone)
        key, source, target = self.random.choice([undo, undo, ("y", self.undone, self.done)])
        self.tab.press(key)
        if source:
            cells, line = source.pop()
            target.append((self.cells, line))
            self.cells = cells
            self.go_to(line)

    def reload(self, address=None):
        self.tab.page.goto(address or self.tab.page.url)
        expect(self.tab.find("#rows .line")).to_have_count(LINES)


def test_the_files_always_hold_what_the_user_meant(serve, open_page):
    LABELS.unlink()
    write_example_lines("concordances/throw.tsv", 0, LINES, lambda line: "")
    server = serve("throw", "--encoder", "none")
    tab = Tab(open_page(server.address))
    tab.arrange("all")
    user = User(tab, seed=0)
    for move in range(MOVES):
        if move == MOVES // 2:
            server.kill()
            server = serve("throw", "--encoder", "none", "--port", server.port)
            user.reload(server.address)
        user.make_a_move()
        user.check()
    assert len(user.done) > 10

"""Random work in two tabs, with the server killed now and then, loses and invents no label."""

# ruff: noqa: F811

import random

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import write_example_lines
from playwright.sync_api import expect
from workbench.annotating import (
    LABELS,
    Tab,
    serve,  # noqa: F401
    stored,
)

pytestmark = pytest.mark.slow

LINES = 24
ROUNDS = 3  # the server is restarted between them
MOVES_IN_ROUND = 24
LABEL_KEYS = [("u", "u"), ("x", "x"), ("1 2 Enter", "12"), ("3 f", "3.f"), ("Delete", "")]


class Walk:
    """Works out from what the page shows, before each move, what that move should store.

    Attributes:
        labels: What should now be on disk.
        undoable: The labels before each step that can be undone; `redoable` is its like.
    """

    def __init__(self, tabs, seed):
        self.tabs = tabs
        self.random = random.Random(seed)
        self.labels = {}
        self.undoable = []
        self.redoable = []
        self.refusals = 0

    def make_a_move(self):
        weights = {
            self.label_by_key: 6,
            self.accept_suggestion: 3,
            self.label_selection: 2,
            self.label_group: 1,
            self.undo_or_redo: 4,
            self.update_view: 1,
        }
        (move,) = self.random.choices(list(weights), list(weights.values()))
        move(self.random.choice(self.tabs))

    def note_outcome(self, tab, line_ids, label):
        """After the tab was asked to give these lines a label: expect that, unless it says no."""
        tab.settle()
        if tab.find(".refused").count():
            self.refusals += 1
            tab.click("Discard mine")
            return
        labels = without_blanks(self.labels | dict.fromkeys(line_ids, label))
        if labels != self.labels:
            self.undoable.append(self.labels)
            self.redoable = []
            self.labels = labels

    def point_at_a_line(self, tab):
        line_id = self.random.choice(list(tab.rows()))
        tab.point(line_id)
        return line_id

    def label_by_key(self, tab):
        keys, label = self.random.choice(LABEL_KEYS)
        tab.press(" ".join(self.random.choices(["ArrowUp", "ArrowDown", "ArrowRight"], k=3)))
        if tab.find(".line.cursor").count():
            line_id = tab.cursor
            tab.press(keys)
            self.note_outcome(tab, [line_id], label)

    def accept_suggestion(self, tab):
        line_id = self.point_at_a_line(tab)
        chip = tab.find(f"#line-{line_id} .chip b")
        if not chip.count():
            return
        label = chip.inner_text()
        is_unlabelled = not tab.rows()[line_id]
        if is_unlabelled and self.random.random() < 0.5:
            tab.press("Enter")
        else:
            chip.click()
        self.note_outcome(tab, [line_id], label)

    def label_selection(self, tab):
        self.point_at_a_line(tab)
        tab.press("Shift+ArrowDown Shift+ArrowDown")
        line_ids = tab.selected_lines()
        tab.find("[aria-label^='Label as u:']").click()
        self.note_outcome(tab, line_ids, "u")

    def label_group(self, tab):
        self.point_at_a_line(tab)
        group = tab.find(".group:has(.cursor)")
        label = group.locator("input").input_value()
        if label:
            shown = tab.rows()
            unlabelled = [line_id for line_id in tab.lines_of(group) if not shown[line_id]]
            tab.press("Shift+Enter")
            self.note_outcome(tab, unlabelled, label)

    def undo_or_redo(self, tab):
        undo = ("z", "Undo", self.undoable, self.redoable)
        redo = ("y", "Redo", self.redoable, self.undoable)
        key, button, source, target = self.random.choice([undo, undo, redo])
        tab.catch_up()
        tab.press(key)
        if tab.find("dialog[open]").count():  # the step was the other tab's
            tab.click(button, "dialog")
        if source:
            target.append(self.labels)
            self.labels = source.pop()

    def update_view(self, tab):
        tab.look_away(False)
        tab.catch_up()
        tab.press("r")
        tab.look_away()


def without_blanks(labels):
    return {line_id: label for line_id, label in labels.items() if label}


def test_a_random_walk_ends_with_the_labels_that_the_page_confirmed(serve, open_page):
    LABELS.unlink()
    write_example_lines("concordances/throw.tsv", 0, LINES, lambda line: "")
    server = serve("throw")
    tabs = [Tab(open_page(server.address)) for _ in range(2)]
    walk = Walk(tabs, seed=0)
    for tab in tabs:
        tab.page.set_viewport_size({"width": 1280, "height": 1600})
        tab.arrange("all")

    for round_number in range(1, ROUNDS + 1):
        for tab in tabs:
            tab.look_away()
        for _ in range(MOVES_IN_ROUND):
            walk.make_a_move()
            assert stored() == walk.labels
        if round_number < ROUNDS:
            server.kill()
            line_id = walk.point_at_a_line(tabs[0])
            tabs[0].press("4 c")
            walk.note_outcome(tabs[0], [line_id], "4.c")
            server = serve("throw", "--port", server.port)
            for tab in tabs:
                tab.page.goto(server.address)
                expect(tab.find("#rows .line")).to_have_count(LINES)

    for tab in tabs:
        tab.catch_up()
        assert without_blanks(tab.rows()) == walk.labels == stored()
    assert walk.refusals > 2
    assert len(walk.undoable) > 10

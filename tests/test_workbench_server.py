"""The workbench's server: restarts, its guards, its worker, and a team's use of it."""

# ruff: noqa: F401, F811

import random
import shutil
import time
from pathlib import Path

import httpx
from annotating import LINES, Tab, serve, start_afresh, stored
from browsing import browser, open_page
from conftest import run_cpa, write, write_example_lines
from playwright.sync_api import expect

import cpa
from cpa.workbench import actions, analysis, revising
from cpa.workbench.analysis import Analysis
from cpa.workbench.messages import Situation
from cpa.workbench.session import Session
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.snapshot import Snapshot, read

MARKUP = "<img src=x onerror=alert(1)></script><script>alert(2)</script>"


class Walk:
    """Works out from what the page shows, before each action, what that action should store."""

    def __init__(self, tabs, seed):
        self.tabs, self.random = tabs, random.Random(seed)
        self.labels, self.done, self.undone = {}, [], []
        self.refused = 0

    def expect(self, labels):
        if (labels := {line: own for line, own in labels.items() if own}) != self.labels:
            self.done, self.undone, self.labels = [*self.done, self.labels], [], labels

    def act(self, tab, lines, label, action):
        action()
        tab.settle()
        if tab.find(".refused").count():
            self.refused += 1
            tab.click("Discard mine")
        else:
            self.expect(self.labels | dict.fromkeys(lines, label))

    def pick(self, tab):
        tab.point(line := self.random.choice(list(tab.rows())))
        return line

    def key(self, tab):
        keys, label = self.random.choice(
            [("u", "u"), ("x", "x"), ("1 2 Enter", "12"), ("3 f", "3.f"), ("Delete", "")]
        )
        tab.press(" ".join(self.random.choices(["ArrowUp", "ArrowDown", "ArrowRight"], k=3)))
        if tab.find(".line.cursor").count():
            self.act(tab, [tab.cursor], label, lambda: tab.press(keys))

    def suggestion(self, tab):
        line = self.pick(tab)
        if (chip := tab.find(f"#line-{line} .chip b")).count():
            by_key = not tab.rows()[line] and self.random.random() < 0.5
            self.act(
                tab,
                [line],
                chip.inner_text(),
                (lambda: tab.press("Enter")) if by_key else chip.click,
            )

    def selection(self, tab):
        self.pick(tab)
        tab.press("Shift+ArrowDown Shift+ArrowDown")
        lines = [own.get_attribute("id")[len("line-") :] for own in tab.find(".selected").all()]
        self.act(tab, lines, "u", tab.find("[aria-label^='Label as u:']").click)

    def group(self, tab):
        self.pick(tab)
        group, rows = tab.find(".group:has(.cursor)"), tab.rows()
        if label := group.locator("input").input_value():
            lines = [line for line in tab.lines_of(group) if not rows[line]]
            self.act(tab, lines, label, lambda: tab.press("Shift+Enter"))

    def reverse(self, tab):
        key, source, target = self.random.choice(
            [("z", self.done, self.undone)] * 2 + [("y", self.undone, self.done)]
        )
        tab.catch_up()
        tab.press(key)
        if tab.find("dialog[open]").count():
            tab.click("Undo" if key == "z" else "Redo", "dialog")
        if source:
            target.append(self.labels)
            self.labels = source.pop()

    def look(self, tab):
        tab.look_away(False)
        tab.catch_up()
        tab.press("r")
        tab.look_away()

    def step(self):
        moves = [self.key, self.suggestion, self.selection, self.group, self.reverse, self.look]
        self.random.choices(moves, [6, 3, 2, 1, 4, 1])[0](self.random.choice(self.tabs))


def test_a_random_walk_ends_with_the_labels_that_the_page_confirmed(serve, open_page):
    Path("labels/throw.tsv").unlink()
    write_example_lines("concordances/throw.tsv", 0, 24, lambda line: "")
    server = serve("throw")
    tabs = [Tab(open_page(server.address)) for _ in range(2)]
    walk = Walk(tabs, seed=0)
    for tab in tabs:
        tab.page.set_viewport_size({"width": 1280, "height": 1600})
        tab.arrange("all")
    for restart in range(3):
        for tab in tabs:
            tab.look_away()
        for _ in range(24):
            walk.step()
            assert stored() == walk.labels
        if restart < 2:
            server.kill()
            walk.act(tabs[0], [walk.pick(tabs[0])], "4.c", lambda: tabs[0].press("4 c"))
            server = serve("throw", "--port", server.port)
            for tab in tabs:
                tab.page.goto(server.address)
                expect(tab.find("#rows .line")).to_have_count(24)
    for tab in tabs:
        tab.catch_up()
        assert {line: own for line, own in tab.rows().items() if own} == walk.labels == stored()
    assert walk.refused > 2 and len(walk.done) > 10


def test_the_list_of_verbs_opens_any_and_the_page_follows_a_growing_sample(serve, open_page, stir):
    write("labels/throw.ann.tsv", "id\tlabel\n1\t3\n")
    write("labels/throw.bob.tsv", "id\tlabel\n1\t4\n")
    write("entries/hurl.tsv", "number\tpattern\n1\t[Human] hurl [Physical Object]\n")
    page = open_page(serve("--encoder", "none").address)
    expect(page.locator("#verbs tr")).to_contain_text(["no lines for", "2 of 3", f"10 of {LINES}"])
    expect(page.locator("#verbs tr").last.locator("td")).to_contain_text(["ann 1, bob 1", "1"])
    page.click("a:text-is('throw')")
    tab = Tab(page, plain=True)
    tab.press("u")
    tab.look_away()
    rows = Path("concordances/throw.tsv").read_text().splitlines(True)
    write("concordances/throw.tsv", "".join([*rows[:2], "2\t\tShe \tthrew\t a fit.\n", *rows[3:]]))
    tab.press("x")
    tab.says("line 2 is no longer the same", "#notices")
    tab.says("The concordance has changed", "#news")
    assert (stored(), tab.cursor) == ({"1": "u"}, "3")
    page.click("text=Verbs")
    expect(page.locator("#verbs tr").last).to_contain_text(f"11 of {LINES}")


def test_a_blind_annotator_sees_no_suggestion_and_no_other_label(serve, open_page):
    refused = run_cpa("annotate", "throw", "--blind", "--no-browser")
    assert (refused.code, "--annotator NAME" in refused.err) == (2, True)
    write_example_lines("concordances/throw.tsv", 0, 60)
    cpa.renumber("throw", 1, 20)
    tab = Tab(open_page(serve("throw", "--annotator", "second", "--blind").address))
    assert not any(tab.rows().values())
    expect(tab.find(".chip, #coverage, #show-review, #show-adjudicate, #nearest")).to_have_count(0)
    tab.press("Enter u e")
    tab.click("History")
    expect(tab.find("dialog tr")).to_have_count(1)
    assert (stored(annotator="second"), len(stored())) == ({"1": "u"}, 60)


def test_the_server_answers_only_its_own_page_in_which_text_stays_text(serve, open_page):
    Path("labels/throw.tsv").unlink()
    lines = f"label\tleft\tnode\tright\tsource\n{MARKUP}\tHe \tthrew\t {MARKUP}\t{MARKUP}\n"
    write("concordances/throw.tsv", lines)
    write(
        "entries/throw.tsv", f"number\tpattern\timplicature\n1\t[Human] throw {MARKUP}\t{MARKUP}\n"
    )
    address = serve("throw", "--encoder", "none").address
    base, _, token = address.partition("/?token=")

    def status(path="/api/throw/labels", **headers):
        return httpx.get(
            base + path, headers={"x-token": token} | headers, trust_env=False
        ).status_code

    assert base.startswith("http://127.0.0.1:")
    assert status(origin=base) == status(f"/page/{token}/main.js") == 200
    assert status(**{"x-token": "guess"}) == status("/") == status("/page/guess/main.js") == 403
    assert status(host="other.example") == status(origin="http://other.example") == 403
    assert run_cpa("coverage", "throw", "--by", "source", "--html", "c.html").code == 0
    for page in map(open_page, (address, Path("c.html").resolve().as_uri())):
        expect(page.locator(".right").first).to_contain_text("<img src=x onerror=alert(1)>")
        expect(page.locator("img")).to_have_count(0)


def test_a_failing_worker_gives_a_message_and_labels_are_still_saved(serve, open_page, monkeypatch):
    # A fault that no check foresees: the weights, which only the worker reads, are not numbers.
    write("data/lexicons/fitted/weights.tsv", "question\tpart\tevidence\nbroken\n")
    monkeypatch.setenv("CPA_DATA", str(Path("data").resolve()))
    tab = Tab(open_page(serve("throw", "--encoder", "none").address))
    tab.says("No new suggestions: the table of weights lacks its header", "#notices")
    tab.press("u")
    assert stored() == {"1": "u"}
    tab.edit("1")
    tab.says("Unexpected error", "#preview")
    shutil.rmtree("data")
    tab.click("Try again")
    tab.says("New suggestions", "#news")
    expect(tab.find("#notices .notice")).to_have_count(0)


def test_a_worker_that_has_died_answers_with_an_error():
    start_afresh()
    session = Session("throw", cpa.Inputs(), blind=False, encoder=None)
    session.analyst.close()
    while not session.status()["trouble"]:
        time.sleep(0.05)
    asked = actions.Previewing(pattern=actions.Wording(text="[[Human]] throw"))
    assert "has stopped" in revising.preview(session, asked)["trouble"]


def test_a_sampled_preview_judges_its_lines_as_the_exact_one_does(monkeypatch):
    start_afresh()
    monkeypatch.setattr(analysis, "_QUICK_LINES", (1, LINES // 2))
    snapshot = read("throw")
    lines, entry = reconcile(snapshot).lines, snapshot.entry
    own = Analysis("throw", lines, snapshot.parser.clauses(lines), snapshot.lexicon, None)
    now = Situation(entry, [line.label for line in lines])
    quick, exact = (own.preview(now, entry, "1", is_exact) for is_exact in (False, True))
    assert (quick.judged, exact.judged) == (LINES // 2, LINES)
    assert set() < set(quick.kept) < set(exact.kept)
    assert quick.matched == 2 * len(quick.kept)
    assert exact.labelled + exact.matched == cpa.cover("throw", encoder=None).patterns[0].count

"""A workbench server with the real classifier, and a user's hands and eyes on its page."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import EXAMPLE_ENTRY, example_lines, values, write, write_example_lines
from playwright.sync_api import expect

LINES = 70
# Labelled from the start, so that every further label sets off real retraining.
TAUGHT = {line.id: line.label for line in example_lines(LINES)[-10:]}


class Server:
    def __init__(self, *arguments, folder="."):
        command = [sys.executable, "-m", "cpa", "annotate", "--no-browser", *arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder)
        self.address = self.process.stdout.readline().strip()
        self.port = self.address.split(":")[2].partition("/")[0]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


def start_afresh():
    for name in ("labels", "entries", ".cpa/verbs"):
        shutil.rmtree(name, ignore_errors=True)
    write("entries/throw.tsv", EXAMPLE_ENTRY.read_bytes())
    write("labels/throw.tsv", "id\tlabel\n" + "".join(f"{n}\t{own}\n" for n, own in TAUGHT.items()))
    if not Path("concordances").exists():
        write_example_lines("concordances/throw.tsv", 0, LINES, lambda line: "")


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root := tmp_path_factory.mktemp("workbench"))
        start_afresh()
    server = Server("throw", folder=root)
    yield root, server
    server.kill()


@pytest.fixture
def new_tab(shared_server, open_page, monkeypatch):
    """Tabs on the module's one server, whose entry and labels are put back for each test."""
    root, server = shared_server
    monkeypatch.chdir(root)
    start_afresh()
    return lambda **view: Tab(open_page(server.address), **view)


@pytest.fixture
def serve():
    """Servers of the test's own."""
    start_afresh()
    servers = []
    yield lambda *arguments: servers.append(Server(*arguments)) or servers[-1]
    for server in servers:
        server.kill()


def stored(column="label", annotator=None):
    """What is on disk, beyond the labels that were there at the start."""
    on_disk = values(column, annotator, "throw")
    return {line: value for line, value in on_disk.items() if line not in TAUGHT}


class Tab:
    def __init__(self, page, plain=False, tall=False):
        """`plain` is all lines in the file's order; in a `tall` window every row is drawn."""
        self.page, self.find = page, page.locator
        if tall:
            page.set_viewport_size({"width": 1280, "height": 3200})
        expect(self.find("#rows .line").first).to_be_visible(timeout=120_000)
        if plain:
            self.arrange("all", group="", sort="file")

    def arrange(self, show, **choices):
        for name, value in choices.items():
            self.page.select_option(f"#{name}", value)
        self.page.click(f"#show-{show}")
        expect(self.find(f"#show-{show}")).to_have_attribute("aria-pressed", "true")

    def settle(self):
        """Until all that the tab has sent is answered."""
        self.page.evaluate("""() => new Promise(async (done, fail) => {
            setTimeout(fail, 60_000, new Error("no answer"));
            const base = document.querySelector("script").src;
            const [{ inTurn }, { state }] = await Promise.all(["api.js", "state.js"].map((name) => import(new URL(name, base))));
            const asked = async () => { while (!state.dialog?.answer) await new Promise((on) => setTimeout(on, 50)); };
            do await Promise.race([inTurn(() => new Promise(setTimeout)), state.isReversing && asked()].filter(Boolean));
            while (!state.dialog?.answer && (state.pending.length || state.isReversing || state.editor?.isSaving));
            done();
        })""")

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
        self.settle()

    def click(self, name, within="body", **how):
        self.find(within).get_by_role("button", name=name, exact=True).first.click(**how)
        self.settle()

    def point(self, line, **how):
        self.find(f"#line-{line} .right").click(**how)

    def edit(self, number):
        self.click(f"Edit pattern {number}")

    def field(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def renumber(self, old, new):
        self.edit(old)
        self.field("New number").fill(new)
        self.click("Renumber or merge")

    def look_away(self, is_away=True):
        """A tab in the background asks for no news, and so falls behind."""
        self.page.evaluate(
            "(value) => { Object.defineProperty(document, 'hidden', { value, configurable: true }); }", is_away
        )  # fmt: skip
        self.settle()

    def catch_up(self):
        self.page.evaluate("""async () => {
            const base = document.querySelector("script").src;
            const [{ inTurn }, { refresh }] = await Promise.all(["api.js", "sync.js"].map((name) => import(new URL(name, base))));
            await inTurn(refresh);
        }""")

    def rows(self, within="#rows"):
        """The label that each drawn line shows, by id."""
        return dict(self.find(f"{within} [role=option]").evaluate_all(
            "(rows) => rows.map((row) => [row.id.slice('line-'.length), row.querySelector('.label').textContent])"
        ))  # fmt: skip

    def suggestions(self):
        return self.find("#rows .suggestion").all_inner_texts()

    def group(self, label):
        return self.find(".group").filter(has=self.find(f".badge:text-is('{label}')"))

    def lines_of(self, group):
        return [own.removeprefix("line-") for own in group.locator(".line").evaluate_all("(rows) => rows.map((row) => row.id)")]  # fmt: skip

    @property
    def cursor(self):
        return self.find(".line.cursor").get_attribute("id").removeprefix("line-")

    def says(self, text, where="#message"):
        expect(self.find(where)).to_contain_text(text)

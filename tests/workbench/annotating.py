"""Fixtures that start a real workbench server, and `Tab`, which uses its page as a person would."""

import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from conftest import EXAMPLE_ENTRY, example_lines, values, write, write_example_lines
from playwright.sync_api import expect

import cpa

LINES = 70
ENTRY = Path("entries/throw.tsv")
LABELS = Path("labels/throw.tsv")
# The last lines are labelled from the start, so that every further label sets off real retraining.
STARTING_LABELS = {line.id: line.label for line in example_lines(LINES)[-10:]}


# The workspace


def start_afresh():
    """Make the current folder a workspace for `throw`, with no history."""
    for name in ("labels", "entries", "model-labels", "status", "dismissed", ".cpa/verbs"):
        shutil.rmtree(name, ignore_errors=True)
    Path("barred-words.txt").unlink(missing_ok=True)
    write(ENTRY, EXAMPLE_ENTRY.read_bytes())
    write_labels(STARTING_LABELS)
    if not Path("concordances").exists():  # a new one would restart the server's worker
        write_example_lines("concordances/throw.tsv", 0, LINES, lambda line: "")


def _label_rows(labels):
    return "".join(f"{line_id}\t{label}\n" for line_id, label in labels.items())


def write_labels(labels):
    """Replace the label file with one that has these labels, by line id."""
    write(LABELS, "id\tlabel\n" + _label_rows(labels))


def type_labels(labels):
    """Add rows to the label file, as a person would in an editor."""
    write(LABELS, LABELS.read_text("utf-8") + _label_rows(labels))


def stored(column="label", annotator=None):
    """What is on disk by line id, beyond the labels that were there at the start."""
    on_disk = values(column, annotator, "throw")
    return {line_id: value for line_id, value in on_disk.items() if line_id not in STARTING_LABELS}


def stored_pattern(number):
    """A pattern of the entry on disk."""
    return next(pattern for pattern in cpa.show("throw").patterns if pattern.number == number)


def lines_with(words, among=LINES):
    """The ids of the lines that have these words."""
    return [line.id for line in example_lines(among) if words in line.text]


# The server


class Server:
    """`cpa annotate`, in a process of its own."""

    def __init__(self, *arguments, folder="."):
        command = [sys.executable, "-m", "cpa", "annotate", "--no-browser", *arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder)
        self.address = self.process.stdout.readline().strip()
        self.origin, _, self.token = self.address.partition("/?token=")
        self.port = self.origin.rpartition(":")[2]

    def client(self):
        """An HTTP client that makes the page's calls about `throw`."""
        return httpx.Client(
            base_url=f"{self.origin}/api/throw/",
            headers={"x-token": self.token},
            timeout=60,
            trust_env=False,
        )

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


_SHARED = pytest.StashKey()


@pytest.fixture
def shared_server(pytestconfig, tmp_path_factory):
    """The folder and the server that tests share, since starting one takes seconds.

    They are kept in the stash, because each file that imports a fixture gets a copy of its own.
    """
    if _SHARED not in pytestconfig.stash:
        root = tmp_path_factory.mktemp("workbench")
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(root)
            start_afresh()
        server = Server("throw", folder=root)
        pytestconfig.add_cleanup(server.kill)
        pytestconfig.stash[_SHARED] = root, server
    return pytestconfig.stash[_SHARED]


@pytest.fixture
def new_tab(shared_server, open_page, monkeypatch):
    """Opens tabs on the shared server, whose entry and labels are put back for each test."""
    root, server = shared_server
    monkeypatch.chdir(root)
    start_afresh()
    return lambda **view: Tab(open_page(server.address), **view)


@pytest.fixture
def serve():
    """Starts servers of the test's own, with the arguments of `cpa annotate`."""
    start_afresh()
    servers = []

    def start(*arguments):
        servers.append(Server(*arguments))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


# The page

_WAIT_FOR_ANSWERS = """async () => {
    const { inTurn } = await pageModule("api.js");
    const { state } = await pageModule("state.js");
    const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
    const isAsking = () => Boolean(state.dialog?.answer);
    const isBusy = () => state.pending.length > 0 || state.input.heldKeys || state.editor?.isSaving;

    async function untilAsking() {
        while (!isAsking()) await pause(50);
    }
    async function untilAnswered() {
        do {
            const earlierCalls = inTurn(() => pause(0));
            // An undo keeps its turn while its question is open.
            await (state.input.heldKeys ? Promise.race([earlierCalls, untilAsking()]) : earlierCalls);
        } while (isBusy() && !isAsking());
    }
    async function giveUp() {
        await pause(60_000);
        throw new Error("no answer");
    }
    await Promise.race([untilAnswered(), giveUp()]);
}"""
_REFRESH = """async () => {
    const { inTurn } = await pageModule("api.js");
    const { refresh } = await pageModule("sync.js");
    await inTurn(refresh);
}"""
_SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
}"""
# The page tells commands from text by the time between letters, which it reads from this clock.
_LET_TIME_PASS = """() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 450;
}"""
_IDS = "(rows) => rows.map((row) => row.id)"
_IDS_AND_LABELS = "(rows) => rows.map((row) => [row.id, row.querySelector('.label').textContent])"


def _line_id(element_id):
    return element_id.removeprefix("line-")


class Tab:
    """A browser tab with a verb's page.

    Args:
        plain: Whether to show all lines, ungrouped and in the file's order.
        tall: Whether to make the window so tall that every row is drawn.
    """

    def __init__(self, page, plain=False, tall=False):
        self.page = page
        self.find = page.locator
        if tall:
            page.set_viewport_size({"width": 1280, "height": 3200})
        expect(self.find("#rows .line").first).to_be_visible(timeout=120_000)
        if plain:
            self.arrange("all", group="", sort="file")

    def run(self, function):
        """Run a JavaScript function, which can import the page's own modules with `pageModule`."""
        self.page.evaluate(f"""() => {{
            const pageModule = (name) => import(new URL(name, document.querySelector("script").src));
            return ({function})();
        }}""")

    # Waiting

    def settle(self):
        """Wait until all that the tab has sent is answered, or until it asks a question."""
        self.run(_WAIT_FOR_ANSWERS)

    def catch_up(self):
        """Have the tab ask for news now."""
        self.run(_REFRESH)

    def look_away(self, is_away=True):
        """Put the tab in the background, where it asks for no news and so falls behind."""
        self.page.evaluate(_SET_HIDDEN, is_away)
        self.settle()

    def update_until(self, source):
        """Take new suggestions until the footer says that they come from `source`."""
        while source not in self.find("#source").inner_text():
            self.says("uggestions", "#news")
            self.press("r")

    # Acting

    def arrange(self, show, **choices):
        """Choose from the menus `group` and `sort`, and then go to one of the view's tabs."""
        for name, value in choices.items():
            self.page.select_option(f"#{name}", value)
        self.page.click(f"#show-{show}")
        expect(self.find(f"#show-{show}")).to_have_attribute("aria-pressed", "true")

    def press(self, keys):
        """Press some keys, which are named with spaces between them. Each letter is meant."""
        for key in keys.split():
            if len(key) == 1 and key.isalpha():
                self.take_a_break()
            self.page.keyboard.press(key)
        self.settle()

    def take_a_break(self):
        """Make the next key no part of a word with the last."""
        self.page.evaluate(_LET_TIME_PASS)

    def click(self, name, within="body", **options):
        """Click the first button that has this name."""
        self.find(within).get_by_role("button", name=name, exact=True).first.click(**options)
        self.settle()

    def point(self, line_id, **options):
        """Click a line's text, which must be in sight."""
        self.find(f"#line-{line_id} .right").click(**options)

    def edit(self, number):
        self.click(f"Edit pattern {number}")

    def write(self, name, text):
        """Replace the text of the box that has this name, key by key."""
        self.field(name).press("ControlOrMeta+a")
        self.page.keyboard.press("Backspace")
        self.page.keyboard.type(text)

    def renumber(self, old, new):
        self.edit(old)
        self.write("Number", new)
        self.press("Enter")

    # Looking

    def field(self, name):
        """The text box that has this name."""
        return self.page.get_by_role("textbox", name=name, exact=True)

    def rows(self):
        """The label that each drawn line shows, by id."""
        rows = self.find("#rows .line").evaluate_all(_IDS_AND_LABELS)
        return {_line_id(element_id): label for element_id, label in rows}

    def suggestions(self):
        return self.find("#rows .suggestion").all_inner_texts()

    def suggested_label(self, line_id):
        return self.find(f"#line-{line_id} .chip b").inner_text()

    def group(self, label):
        """The group whose heading has this label."""
        return self.find(".group").filter(has=self.find(f".badge:text-is('{label}')"))

    def lines_of(self, group):
        """The ids of a group's drawn lines."""
        return [_line_id(element_id) for element_id in group.locator(".line").evaluate_all(_IDS)]

    def selected_lines(self):
        return [_line_id(element_id) for element_id in self.find(".selected").evaluate_all(_IDS)]

    @property
    def cursor(self):
        """The id of the cursor's line."""
        return _line_id(self.find(".line.cursor").get_attribute("id"))

    def says(self, text, where="#message"):
        """Check that a part of the page has this text, or soon comes to have it."""
        # A dialog keeps its text after it has closed.
        expect(self.find("dialog[open]" if where == "dialog" else where)).to_contain_text(text)

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from conftest import SMALL_ENCODER, example_lines, rows_of, run_cpa, write, write_example_lines
from playwright.sync_api import expect, sync_playwright

import cpa
from cpa.workspace.verb_files import VerbFiles

MARKUP = "<img src=x onerror=alert(1)></script><script>alert(2)</script>"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    names = os.environ.get("CPA_BROWSER", "chromium"), "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if not path and not os.environ.get("CI"):
        pytest.skip("needs Chromium on the PATH, or its path in CPA_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser):
    """Opens pages, and fails the test on a script error or a request to anywhere else."""
    context, faults = browser.new_context(viewport={"width": 1400, "height": 900}), []

    def opened(address):
        page, own = context.new_page(), address.partition("?")[0]
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda d: d.accept() if d.type != "alert" else faults.append(d.message))
        page.on(
            "request", lambda request: request.url.startswith(own) or faults.append(request.url)
        )
        page.goto(address)
        if address.startswith("http"):
            expect(page.locator("#rows .line").first).to_be_visible()
        return page

    yield opened
    context.close()
    assert not faults


@pytest.fixture
def serve(workspace):
    write_example_lines("concordances/throw.tsv", 0, 60, lambda line: "")
    servers = []

    def started(*options, encoder="none"):
        command = [
            sys.executable,
            "-m",
            "cpa",
            "annotate",
            "throw",
            "--no-browser",
            "--encoder",
            encoder,
            *options,
        ]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return servers[-1], servers[-1].stdout.readline().strip()

    yield started
    for server in servers:
        server.kill()
        server.communicate()


def stored(annotator=None):
    return {
        line.id: line.label
        for line in VerbFiles("throw", cpa.Inputs(annotator=annotator)).lines
        if line.label
    }


def press(page, keys, labelled):
    for key in keys.split():
        page.keyboard.press(key)
    expect(page.locator("#progress")).to_have_text(f"{labelled} of 60 labelled")
    expect(page.locator(".pending")).to_have_count(0)


def test_labelling_undoing_and_a_killed_server(serve, open_page):
    server, address = serve()
    page, first = open_page(address), cpa.cover("throw", encoder=None).matches[0].predicted
    assert stored() == {}  # suggestions are not labels
    press(page, "Enter 1 2 Enter 3 f u x 4 . m", 6)
    press(page, "z", 5)
    page.keyboard.press("n")
    page.keyboard.type("ask about this, u or x\n")
    expect(page.locator("#message")).to_have_text("Saved 1 note.")
    server.kill()
    server.wait()
    page.keyboard.press("u")
    expect(page.locator("#message")).to_contain_text("Not saved")
    assert stored() == {"1": first, "2": "12", "3": "3.f", "4": "u", "5": "x"}
    assert rows_of("labels/throw.tsv")[-1]["note"] == "ask about this, u or x"
    expect(open_page(serve()[1]).locator("#rows .label")).to_contain_text(
        [first, "12", "3.f", "u", "x"]
    )


def test_a_group_is_labelled_at_once_and_keeps_earlier_labels(serve, open_page):
    page = open_page(serve()[1])
    page.fill("#search", "towel")
    page.select_option("#group", "object")
    towels = [line.id for line in example_lines(60) if "towel" in line.text]
    press(page, "u Shift+Enter", len(towels))
    assert stored() == dict.fromkeys(towels, "15") | {towels[0]: "u"}
    press(page, "z", 1)
    page.fill(".heading input", "9")
    page.click(".heading button")
    press(page, "", len(towels))
    assert stored() == dict.fromkeys(towels, "9") | {towels[0]: "u"}


def test_editing_a_pattern_with_a_preview(serve, open_page):
    page = open_page(serve()[1])
    page.click("#add")
    page.keyboard.type("[[Garm")
    page.keyboard.press("Tab")
    expect(page.locator("#pattern-text")).to_have_value("[[Human]] throw [[Garment")
    expect(page.locator("#preview .problem")).to_contain_text("never closed")
    page.fill("#pattern-text", "[[Human]] throw {ball | stone | coin | egg | bottle}")
    expect(page.locator("#preview")).to_contain_text("Takes")
    caught = int(page.locator("#catches").inner_text().split()[1])
    page.keyboard.press("Control+Enter")
    expect(page.locator("#message")).to_have_text("Saved pattern 16.")
    assert cpa.cover("throw", encoder=None).patterns[-1].count == caught > 0


def test_from_no_entry_to_a_draft_and_a_merge(serve, open_page):
    Path("entries/throw.tsv").unlink()
    page = open_page(serve()[1])
    page.click("#suggest")
    for number in (1, 2):
        page.locator(".draft button").first.click()
        page.click("#save")
        expect(page.locator("#message")).to_have_text(f"Saved pattern {number}.")
    press(page, "2 a 1 Enter", 2)
    page.locator(".pattern").last.click()
    page.fill("#new-number", "1")
    page.click("#renumber")
    expect(page.locator(".pattern")).to_have_count(1)
    assert (stored(), cpa.show("throw").numbers) == ({"1": "1.a", "2": "1"}, ("1",))


def test_a_second_tab_and_an_outside_edit_lose_nothing(serve, open_page):
    address = serve()[1]
    first, second = open_page(address), open_page(address)
    second.route("**/api/status", lambda route: route.abort())  # it stays out of date
    press(first, "u", 1)
    second.keyboard.press("x")
    expect(second.locator("#message")).to_contain_text("changed elsewhere to 'u'")
    write("labels/throw.tsv", Path("labels/throw.tsv").read_text() + "9\t7\n")
    press(first, "x", 3)
    assert stored() == {"1": "u", "2": "x", "9": "7"}
    first.locator(".pattern").first.click()
    edited = write(
        "entries/throw.tsv", Path("entries/throw.tsv").read_text().replace("{towel}", "{sponge}")
    ).read_text()
    first.click("#save")
    expect(first.locator("#message")).to_contain_text("entry was changed elsewhere")
    assert Path("entries/throw.tsv").read_text() == edited


def test_the_classifier_takes_over_as_labels_arrive(serve, open_page):
    page = open_page(serve(encoder=SMALL_ENCODER)[1])
    page.select_option("#sort", "queue")
    expect(page.locator("#source")).to_contain_text("from the entry")
    press(page, "Enter " * 6, 6)
    expect(page.locator("#source")).to_contain_text("the classifier (6 labels)")
    expect(page.locator("#nearest .line")).to_have_count(5)
    assert len(stored()) == 6


def test_a_blind_annotator_sees_no_suggestion_and_no_other_label(serve, open_page):
    write_example_lines("concordances/throw.tsv", 0, 60)
    page = open_page(serve("--annotator", "second", "--blind")[1])
    press(page, "Enter u", 1)
    assert not "".join(page.locator(".suggestion").all_inner_texts())
    assert (stored("second"), len(stored())) == ({"1": "u"}, 60)
    assert (
        run_cpa("agree", "labels/throw.second.tsv", "concordances/throw.tsv", "--json").json[
            "lines"
        ]
        == 1
    )


def test_the_server_answers_only_its_own_page(serve):
    base, _, token = serve()[1].partition("/?token=")
    body = json.dumps([{"id": "1", "value": "u", "previous": ""}])

    def status(**headers):
        headers = {"content-type": "application/json", "x-token": token} | headers
        return httpx.post(
            f"{base}/api/changes", content=body, headers=headers, trust_env=False
        ).status_code

    assert base.startswith("http://127.0.0.1:")
    assert [
        status(**{"x-token": "guess"}),
        status(host="other.example"),
        status(origin="http://other.example"),
    ] == [403] * 3
    assert httpx.get(base, trust_env=False).status_code == 403
    assert stored() == {}
    assert status(origin=base) == 200


def test_corpus_text_stays_text_in_both_pages(serve, open_page):
    write(
        "concordances/throw.tsv",
        f"label\tleft\tnode\tright\tsource\n{MARKUP}\tHe \tthrew\t {MARKUP}\t{MARKUP}\n",
    )
    write(
        "entries/throw.tsv", f"number\tpattern\timplicature\n1\t[Human] throw {MARKUP}\t{MARKUP}\n"
    )
    assert run_cpa("coverage", "throw", "--by", "source", "--html", "c.html").code == 0
    for address in (serve()[1], Path("c.html").resolve().as_uri()):
        page = open_page(address)
        expect(page.locator(".right").first).to_contain_text("<img src=x onerror=alert(1)>")
        expect(page.locator("img")).to_have_count(0)


def test_the_coverage_page_sorts_and_filters(workspace, open_page):
    assert run_cpa("coverage", "throw", "--html", "c.html").code == 0
    page = open_page(Path("c.html").resolve().as_uri())
    expect(page.locator("svg")).to_have_count(2)
    page.fill("#search", "object:")  # a word of the hidden tooltips
    expect(page.locator("#shown")).to_have_text("0 lines")
    page.fill("#search", "towel")
    expect(page.locator("#shown")).to_have_text("13 lines")
    page.fill("#search", "")
    page.select_option("#pattern", "2")
    page.click("#concordance th >> nth=5")
    visible = page.locator("#concordance tbody tr:visible")
    assert set(visible.locator("td:first-child").all_inner_texts()) == {"2"}
    verbs = [verb.lower() for verb in visible.locator(".node").all_inner_texts()]
    assert 15 < len(verbs) < 40
    assert verbs[0] == "threw" != verbs[-1]

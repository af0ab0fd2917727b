"""Every page that cpa writes can be read unaided, by a screen reader, and on a phone."""

from dataclasses import replace
from pathlib import Path

import pytest
from browsing import accessibility_faults, browser, open_page  # noqa: F401
from conftest import write, write_example_lines
from invented_verbs import write_lexicon_and_classes
from lxml import html
from playwright.sync_api import expect
from small_dictionary import write_stir
from small_entries import BOIL_LINES, write_boil

import cpa
from cpa.reports.coverage_pages import coverage_page, workspace_page
from cpa.reports.sketch_pages import sketch_page
from cpa.reports.train_pages import training_page
from cpa.reports.verbs_pages import clusters_page, evaluation_page

# ruff: noqa: F811

pytestmark = pytest.mark.slow

PHONE = {"width": 375, "height": 700}


def text_of(name):
    return " ".join(html.parse(name).find(".//main").text_content().split())


def assert_usable(open_page, *names):
    """The pages have no serious fault, name no folder of ours, and do not scroll sideways."""
    for name in names:
        assert Path.cwd().name not in Path(name).read_text("utf-8")
        page = open_page(Path(name).resolve().as_uri())
        assert accessibility_faults(page) == []
        page.set_viewport_size(PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], name
        assert accessibility_faults(page) == []
        page.close()


def write_coverage_pages():
    lines = BOIL_LINES.replace("books", f"{Path.cwd()}/books.txt:7").replace("milk", "mi\x1blk")
    write_boil(lines=lines + "\tThey boiled the soup.\tweb\n")
    write("entries/fry.tsv", "number\tpattern\n1\t[[Human]] fry [[Food]]\n")
    write("concordances/fry.tsv", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> theirs\n")
    workspace = cpa.cover_workspace(cpa.Inputs(workspace=Path.cwd()), by="source")
    coverage_page(workspace.verbs[0], Path("boil.html"))
    workspace_page(workspace, Path("all.html"))


def test_the_coverage_pages_name_their_corpus_sample_and_date(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    write_coverage_pages()
    first = [Path(name).read_bytes() for name in ("boil.html", "all.html")]
    for text in (text_of("boil.html"), text_of("all.html")):
        assert "The dictionary entry for “boil” accounts for about " in text[:90]
        assert "web (4 lines), books.txt (3 lines)." in text and "7 lines" in text
        assert "as of 14 November 2023." in text and "\x1b" not in text
    assert "“fry” has a file that cannot be read." in text_of("all.html")
    write_coverage_pages()
    assert [Path(name).read_bytes() for name in ("boil.html", "all.html")] == first


def test_the_coverage_page_counts_the_gaps_that_are_dismissed():
    write_boil()
    coverage = replace(cpa.cover("boil"), gaps=[])
    coverage_page(coverage, Path("boil.html"))
    assert "None was found." in text_of("boil.html") and "dismissed" not in text_of("boil.html")
    coverage_page(replace(coverage, dismissed_gaps=2), Path("boil.html"))
    assert "has dismissed 2 gaps" in text_of("boil.html")
    assert "None was found." not in text_of("boil.html")


def test_the_coverage_page_has_its_patterns_and_gaps_when_every_example_is_barred():
    write_example_lines("concordances/throw.tsv", 0, 70, lambda line: "")
    write("entries/throw.txt", "1. [[Human]] throw {party}\n")
    write("barred-words.txt", "throw\n")
    coverage = cpa.cover("throw")
    coverage_page(coverage, Path("throw.html"))
    page = html.parse("throw.html")
    assert len(page.xpath("//div[@class='gap']")) == len(coverage.gaps) > 0
    assert len(page.xpath("//table[@id='patterns']/tbody/tr")) == 1
    assert not page.xpath("//*[@id='patterns' or @class='gap']//b[@class='node']")


def test_every_column_of_the_workspace_page_is_explained_above_its_table():
    write_coverage_pages()
    tables = html.parse("all.html").findall(".//table")
    assert len(tables) == 3
    for table in tables:
        terms = table.getparent().getprevious().xpath("dt/text()")
        assert ["Verb", *terms] == table.xpath(".//th/text()")


def test_the_workspace_page_opens_with_the_range_of_its_verbs():
    write_boil()
    boil = cpa.cover("boil")
    rare = replace(boil, verb="fry", covered=0.002)
    for verbs, opening in (
        ([boil, rare], "for between under 1% (“fry”) and 80% (“boil”) of each verb's uses"),
        ([boil, boil], "2 verbs each account for 80% of the verb's uses"),
        ([], "no share can be given yet"),
    ):
        workspace_page(cpa.WorkspaceCoverage(verbs, {}, {}), Path("all.html"))
        assert opening in text_of("all.html")


def test_the_coverage_pages_are_usable(open_page):
    write_coverage_pages()
    assert_usable(open_page, "boil.html", "all.html")
    page = open_page(Path("boil.html").resolve().as_uri())
    tag = "(slot) => getComputedStyle(slot, '::before').content"
    assert page.locator("#concordance .right .object").first.evaluate(tag).startswith('"O"')
    page.locator("#concordance").get_by_role("button", name="Pattern").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#concordance td").first).to_have_text("x")
    page.set_viewport_size(PHONE)
    page.get_by_label("Text", exact=True).press_sequentially("kettle")
    expect(page.locator("#concordance tbody tr:visible")).to_have_count(1)


def test_the_site_is_usable(open_page):
    write_stir()
    write("entries/mix.txt", "1. [[Human]] mix [[Stuff]]\n")
    cpa.publish("site")
    names = ("index", "types", "type-food", "verb-stir")
    assert_usable(open_page, *(f"site/{name}.html" for name in names))
    page = open_page(Path("site/index.html").resolve().as_uri() + "?q=stir")
    page.emulate_media(color_scheme="dark")
    assert accessibility_faults(page) == []
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(27, 32, 38)"


def test_the_pages_of_a_sketch_and_of_training_are_usable(workspace, open_page):
    write_example_lines("concordances/throw.tsv", 0, 40)
    sketch_page(cpa.sketch("throw"), Path("sketch.html"))
    result = cpa.train("throw", options=cpa.TrainingOptions(model="U1"), curve=True)
    training_page([replace(result, saved=str(Path.cwd() / "m.npz"))], Path("train.html"))
    assert_usable(open_page, "sketch.html", "train.html")


def test_the_pages_of_verb_classes_are_usable(open_page):
    write_lexicon_and_classes()
    lexicon = Path("lexicon.json").resolve()
    options = cpa.VerbOptions("classes.csv", features="2", learner="knn")
    evaluation_page([cpa.evaluate_verbs(lexicon, options)], Path("classes.html"))
    clusters_page(cpa.cluster_verbs(lexicon, options, runs=2), Path("clusters.html"))
    assert_usable(open_page, "classes.html", "clusters.html")

"""Of the editor's two boxes, *Secondary implicatures* is published and *Notes* is not."""

# ruff: noqa: F811

from pathlib import Path

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import rows_of, run_cpa, write
from playwright.sync_api import expect
from workbench.annotating import (
    ENTRY,
    LABELS,
    Tab,
    serve,  # noqa: F401
)

pytestmark = pytest.mark.slow

PRIVATE = "ask Marguerite whether this is right"
PUBLIC = "usually done in anger"


@pytest.fixture
def open_editor(serve, open_page):
    """Opens pattern 1 of a new entry, which has some more columns and cells."""

    def opened(more_columns="", more_cells=""):
        LABELS.unlink()
        header = f"number\tpattern\timplicature{more_columns}\n"
        write(ENTRY, f"{header}1\t[[Human]] throw [[Physical Object]]\tmakes it fly{more_cells}\n")
        tab = Tab(open_page(serve("throw", "--encoder", "none").address))
        tab.edit("1")
        return tab

    return opened


def published():
    """The text of every file of the dictionary's site."""
    done = run_cpa("publish", "-o", "site", "--encoder", "none")
    assert done.code == 0, done.err
    files = [path for path in Path("site").rglob("*") if path.is_file()]
    return "\n".join(path.read_text("utf-8", errors="replace") for path in files)


def test_secondary_implicatures_are_published_and_notes_are_not(open_editor):
    tab = open_editor()
    tab.field("Secondary implicatures").fill(PUBLIC)
    tab.field("Notes").fill(PRIVATE)
    tab.click("Save")

    site = published()
    assert PUBLIC in site
    assert PRIVATE not in site
    tab.edit("1")
    expect(tab.field("Secondary implicatures")).to_have_value(PUBLIC)
    expect(tab.field("Notes")).to_have_value(PRIVATE)


def test_an_old_secondary_column_shows_in_notes_and_is_published_only_once_moved(open_editor):
    tab = open_editor("\tsecondary", f"\t{PUBLIC} // {PRIVATE}")
    expect(tab.field("Notes")).to_have_value(f"{PUBLIC}\n{PRIVATE}")
    expect(tab.field("Secondary implicatures")).to_have_value("")

    tab.field("Implicature").fill("sends it through the air")
    tab.click("Save")
    site = published()
    assert "sends it through the air" in site
    assert PUBLIC not in site
    assert PRIVATE not in site

    tab.edit("1")
    tab.field("Notes").fill(PRIVATE)
    tab.field("Secondary implicatures").fill(PUBLIC)
    tab.click("Save")
    site = published()
    assert PUBLIC in site
    assert PRIVATE not in site
    (row,) = rows_of(ENTRY)
    assert (row["secondary implicature"], row["secondary"]) == (PUBLIC, PRIVATE)

"""Of the editor's two boxes, *Secondary implicatures* is published and *Notes* is not."""

# ruff: noqa: F811

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import rows_of, run_cpa, write
from playwright.sync_api import expect
from workbench.annotating import (
    ENTRY,
    LABELS,
    new_tab,  # noqa: F401
    shared_server,  # noqa: F401
)

pytestmark = pytest.mark.slow

PRIVATE = "ask Marguerite whether this is right"
PUBLIC = "usually done in anger"


@pytest.fixture
def open_editor(new_tab):
    """Opens pattern 1 of a new entry, which has some more columns and cells."""

    def opened(more_columns="", more_cells=""):
        LABELS.unlink()
        header = f"number\tpattern\timplicature{more_columns}\n"
        write(ENTRY, f"{header}1\t[[Human]] throw [[Physical Object]]\tmakes it fly{more_cells}\n")
        tab = new_tab()
        tab.edit("1")
        return tab

    return opened


def published(folder):
    """The text of every file of the dictionary's site."""
    done = run_cpa("publish", "-o", folder / "site", "--encoder", "none")
    assert done.code == 0, done.err
    files = [path for path in (folder / "site").rglob("*") if path.is_file()]
    return "\n".join(path.read_text("utf-8", errors="replace") for path in files)


def test_secondary_implicatures_are_published_and_notes_are_not(open_editor, tmp_path):
    tab = open_editor()
    tab.write("Secondary implicatures", PUBLIC)
    tab.write("Notes", PRIVATE)
    tab.click("Save")

    site = published(tmp_path)
    assert PUBLIC in site
    assert PRIVATE not in site
    tab.edit("1")
    expect(tab.field("Secondary implicatures")).to_have_value(PUBLIC)
    expect(tab.field("Notes")).to_have_value(PRIVATE)


def test_an_old_secondary_column_shows_in_notes_and_is_published_only_once_moved(
    open_editor, tmp_path
):
    tab = open_editor("\tsecondary", f"\t{PUBLIC} // {PRIVATE}")
    expect(tab.field("Notes")).to_have_value(f"{PUBLIC}\n{PRIVATE}")
    expect(tab.field("Secondary implicatures")).to_have_value("")

    tab.write("Implicature", "sends it through the air")
    tab.click("Save")
    site = published(tmp_path)
    assert "sends it through the air" in site
    assert PUBLIC not in site
    assert PRIVATE not in site

    tab.edit("1")
    tab.write("Notes", PRIVATE)
    tab.write("Secondary implicatures", PUBLIC)
    tab.click("Save")
    site = published(tmp_path)
    assert PUBLIC in site
    assert PRIVATE not in site
    (row,) = rows_of(ENTRY)
    assert (row["secondary implicature"], row["secondary"]) == (PUBLIC, PRIVATE)

"""Control characters never reach a page or a notebook."""

import unicodedata
from pathlib import Path

from cpa.patterns.entries import build_entry
from cpa.patterns.model import PatternText
from cpa.reports import pages, plots
from cpa.reports.layout import grid

TEXT = "bell\x07escape\x1bnext\x9bturn\u202eend"
SHOWN = "bell escape next turn end"


def controls_in(html):
    return {sign for sign in html if unicodedata.category(sign) == "Cc"} - {"\n", "\t"}


def test_a_page_shows_control_characters_as_spaces():
    figure = plots.bars("Shares", [TEXT], {"": [1]}, "%")
    pages.write_page(Path("page.html"), TEXT, [figure], grid("Lines", ["Line"], [[TEXT]]))
    html = Path("page.html").read_text(encoding="utf-8")
    assert not controls_in(html)
    assert f"{SHOWN}</title>" in html and f"{SHOWN}</td>" in html and f"{SHOWN}</text>" in html


def test_a_notebook_shows_control_characters_as_spaces():
    entry = build_entry("moor", [PatternText("1", "[Human] moor [Boat]", TEXT)])
    assert SHOWN in entry._repr_html_()

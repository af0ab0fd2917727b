"""Results as a notebook shows them."""

import subprocess
import sys

import pytest
from conftest import write
from lxml import html

import cpa

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("command", ["show", "cover"])
def test_entries_and_coverage_display_as_escaped_tables(stir, command):
    write("entries/stir.txt", "1. [Human] stir [Food] <img src=x>\n")
    result = getattr(cpa, command)("stir")
    shown = html.fromstring(result._repr_html_())
    cells = [cell.text_content() for cell in shown.iter("td")]
    assert "[Human] stir [Food] <img src=x>" in cells
    assert not list(shown.iter("img"))


def test_an_entry_displays_though_no_report_has_been_imported():
    code = "from cpa.patterns.model import Entry; print(Entry('stir', ())._repr_html_())"
    assert "stir: 0 patterns" in subprocess.check_output([sys.executable, "-c", code], text=True)

"""An entry page saved from the VPS site: a row for each pattern, and one for its implicatures."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.patterns.model import PatternText

if TYPE_CHECKING:
    from lxml.html import HtmlElement

# The CSS classes of the page's cells.
_NUMBER_CELL = "cell-patnum"
_PATTERN_CELL = "cell-patstring"
_IMPLICATURE_CELL = "cell-implic"
_LINE_BREAK = "\u2028"  # stands for `<br>`, since the page's own line ends mean nothing


def is_page(text: str) -> bool:
    """Whether a text is such a page, or the start of one."""
    return _NUMBER_CELL in text


def read(text: str) -> list[PatternText]:
    """The patterns on a page."""
    from lxml import html

    page = html.fromstring(text.encode(), parser=html.HTMLParser(encoding="utf-8"))
    for line_break in page.iter("br"):
        line_break.tail = _LINE_BREAK + (line_break.tail or "")
    patterns = []
    for row in page.iter("tr"):
        number_cell = _cell(row, _NUMBER_CELL)
        pattern_cell = _cell(row, _PATTERN_CELL)
        if number_cell is None or pattern_cell is None:
            continue
        if number_cell.find_class("colhdr"):  # the table's heading
            continue
        primary, *secondary = _implicatures_after(row) or [""]
        pattern = PatternText(
            number=_single_spaced(number_cell.text_content()),
            text=_pattern_text(pattern_cell),
            implicature=primary,
            secondary=tuple(secondary),
            line=row.sourceline,
        )
        patterns.append(pattern)
    return patterns


def _cell(row: HtmlElement, css_class: str) -> HtmlElement | None:
    for cell in row.iterchildren("td"):
        if css_class in cell.get("class", "").split():
            return cell
    return None


def _implicatures_after(row: HtmlElement) -> list[str]:
    """The implicatures in the row that follows a pattern's, the primary one first."""
    next_row = next(row.itersiblings("tr"), None)
    cell = None if next_row is None else _cell(next_row, _IMPLICATURE_CELL)
    if cell is None:
        return []
    lines = cell.text_content().split(_LINE_BREAK)
    return [_single_spaced(line) for line in lines if line.strip()]


def _pattern_text(cell: HtmlElement) -> str:
    """The pattern, with each badge kept as a flag unless the text repeats it."""
    flags = []
    for badge in cell.find_class("idiom"):  # the class of every badge
        for name in badge.text_content().split():
            flags.append("[phrasal verb]" if name == "pv" else f"[{name}]")
        badge.drop_tree()
    text = _single_spaced(cell.text_content())
    new_flags = [flag for flag in flags if flag not in text]
    return " ".join([*new_flags, text])


def _single_spaced(text: str) -> str:
    return " ".join(text.split())

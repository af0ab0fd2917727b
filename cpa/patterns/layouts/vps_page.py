"""An entry page saved from the VPS site."""

from __future__ import annotations

from typing import Any

from cpa.patterns.model import PatternText

_BREAK = "\u2028"


def read(text: str) -> list[PatternText]:
    from lxml import html

    page = html.fromstring(text.encode(), parser=html.HTMLParser(encoding="utf-8"))
    for line_break in page.iter("br"):
        line_break.tail = _BREAK + (line_break.tail or "")
    found = []
    for row in page.iter("tr"):
        number, pattern = _cell(row, "cell-patnum"), _cell(row, "cell-patstring")
        if number is None or pattern is None or number.find_class("colhdr"):
            continue
        following = next(row.itersiblings("tr"), None)
        meaning = None if following is None else _cell(following, "cell-implic")
        parts = [] if meaning is None else meaning.text_content().split(_BREAK)
        first, *secondary = [_plain(part) for part in parts if part.strip()] or [""]
        found.append(
            PatternText(
                _plain(number.text_content()),
                _pattern_text(pattern),
                first,
                tuple(secondary),
                line=row.sourceline,
            )
        )
    return found


def _cell(row: Any, name: str) -> Any:
    return next(
        (cell for cell in row.iterchildren("td") if name in cell.get("class", "").split()), None
    )


def _pattern_text(cell: Any) -> str:
    """The pattern, with each badge kept as a flag unless the text repeats it."""
    badges = []
    for badge in cell.find_class("idiom"):
        badges += badge.text_content().split()
        badge.drop_tree()
    text = _plain(cell.text_content())
    flags = ("[phrasal verb]" if badge == "pv" else f"[{badge}]" for badge in badges)
    return " ".join([*(flag for flag in flags if flag not in text), text])


def _plain(text: str) -> str:
    return " ".join(text.split())

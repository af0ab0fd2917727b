"""The dictionary as a Word file. Every kind of text has a named style, for an editor to change."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from cpa.dictionary.articles import Article, Sense

_LONGEST_PROPERTY = 255
_A4, _MARGIN, _INDENT = (Mm(210), Mm(297)), Mm(22), Mm(9)
_FAINT, _ACCENT = RGBColor(0x5C, 0x66, 0x72), RGBColor(0x1F, 0x5F, 0xA8)
# For each style, the settings of its font and of its paragraphs.
_PARAGRAPH_STYLES: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "Basis": ({"size": Pt(9), "color": _FAINT}, {"keep_with_next": True}),
    "Pattern": (
        {},
        {
            "left_indent": _INDENT,
            "first_line_indent": -_INDENT,
            "space_before": Pt(8),
            "keep_with_next": True,
        },
    ),
    "Implicature": ({}, {"left_indent": _INDENT}),
    "Example": ({"italic": True}, {"left_indent": _INDENT + _INDENT // 2}),
}
_CHARACTER_STYLES: dict[str, dict[str, Any]] = {
    "Wording": {"bold": True},
    "Flag": {"italic": True, "color": _ACCENT},
    "Share": {"color": _FAINT, "size": Pt(9)},
    "Target": {"bold": True},
}


def write_word(title: str, articles: Sequence[Article], path: Path) -> None:
    document = _blank(title)
    document.add_heading(title, 0)
    # Looking a style up by name reads the whole list of styles, so it is done once.
    styles = {style.name: style.style_id for style in document.styles}
    end = document.add_paragraph()  # inserting before it does not search the document

    def add(style: str, *runs: tuple[str, str | None]) -> None:
        paragraph = end.insert_paragraph_before()
        paragraph._p.style = styles[style]
        for text, own in runs:
            paragraph.add_run(text)._r.style = own and styles[own]

    for article in articles:
        add("Heading 1", (article.verb, None))
        add("Basis", (article.basis, None))
        for sense in article.senses:
            add("Pattern", *_pattern_runs(sense))
            for implicature in sense.implicatures:
                add("Implicature", (implicature, None))
            for example in sense.examples:
                add("Example", *zip(example.parts(), (None, "Target", None), strict=True))
    end._p.getparent().remove(end._p)
    document.save(str(path))


def _pattern_runs(sense: Sense) -> list[tuple[str, str | None]]:
    return [
        (f"{sense.number}\t{sense.wording}", "Wording"),
        *((f"  {flag}", "Flag") for flag in sense.flags),
        *[(f"  ({sense.share})", "Share")] * bool(sense.share),
    ]


def _blank(title: str) -> Any:
    document = Document()
    properties, section = document.core_properties, document.sections[0]
    properties.title, properties.language = title[:_LONGEST_PROPERTY], "en"
    properties.author = properties.comments = properties.last_modified_by = ""
    properties.created = properties.modified = datetime.now(UTC)
    section.page_width, section.page_height = _A4
    section.left_margin = section.right_margin = section.top_margin = _MARGIN
    normal = document.styles["Normal"]
    normal.font.size, normal.paragraph_format.space_after = Pt(10.5), Pt(2)
    normal.paragraph_format.line_spacing = 1
    for name, (font, layout) in _PARAGRAPH_STYLES.items():
        style = _style(document, name, WD_STYLE_TYPE.PARAGRAPH, font)
        style.base_style = normal
        for key, value in layout.items():
            setattr(style.paragraph_format, key, value)
    for name, font in _CHARACTER_STYLES.items():
        _style(document, name, WD_STYLE_TYPE.CHARACTER, font)
    footer, number = section.footer.paragraphs[0], OxmlElement("w:fldSimple")
    number.set(qn("w:instr"), "PAGE")
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(number)
    return document


def _style(document: Any, name: str, kind: WD_STYLE_TYPE, font: dict[str, Any]) -> Any:
    style = document.styles.add_style(name, kind)
    style.quick_style = True
    for key, value in font.items():
        if key == "color":
            style.font.color.rgb = value
        else:
            setattr(style.font, key, value)
    return style

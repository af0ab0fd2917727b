"""The dictionary as a Word file. Every kind of text has a named style, for an editor to change."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.run import Run

from cpa.dictionary.articles import Article

_LONGEST_PROPERTY = 255  # characters, in the title that a document's properties hold
_A4_WIDTH = Mm(210)
_A4_HEIGHT = Mm(297)
_MARGIN = Mm(22)
_INDENT = Mm(9)
_GREY = RGBColor(0x5C, 0x66, 0x72)
_BLUE = RGBColor(0x1F, 0x5F, 0xA8)


class _TextRun(NamedTuple):
    """A stretch of a paragraph, with the name of its character style if it has one."""

    text: str
    style: str | None = None


class _StyledParagraph(NamedTuple):
    """The name of a paragraph's style, and its text."""

    style: str
    runs: list[_TextRun]


def write_word(title: str, articles: Sequence[Article], path: Path) -> None:
    """Write the articles as a `.docx` file, with a heading for each verb."""
    document = Document()
    _set_properties(document, title)
    _set_up_pages(document)
    _add_paragraph_styles(document)
    _add_character_styles(document)
    document.add_heading(title, 0)
    _append_paragraphs(document, _paragraphs(articles))
    document.save(str(path))


def _paragraphs(articles: Sequence[Article]) -> Iterator[_StyledParagraph]:
    """The dictionary's text, paragraph by paragraph."""
    for article in articles:
        yield _StyledParagraph("Heading 1", [_TextRun(article.verb)])
        yield _StyledParagraph("Basis", [_TextRun(article.basis)])
        for sense in article.senses:
            runs = [_TextRun(f"{sense.number}\t{sense.wording}", "Wording")]
            runs += [_TextRun(f"  {flag}", "Flag") for flag in sense.flags]
            if sense.share:
                runs.append(_TextRun(f"  ({sense.share})", "Share"))
            yield _StyledParagraph("Pattern", runs)
            for implicature in sense.implicatures:
                yield _StyledParagraph("Implicature", [_TextRun(implicature)])
            for example in sense.examples:
                left, verb, right = example.parts()
                runs = [_TextRun(left), _TextRun(verb, "Target"), _TextRun(right)]
                yield _StyledParagraph("Example", runs)


def _append_paragraphs(document: Any, paragraphs: Iterable[_StyledParagraph]) -> None:
    """Add paragraphs to the end of the document, as WordprocessingML.

    python-docx's `add_paragraph` and `add_run` search the whole document and its list of styles on
    every call, which is far too slow for a large dictionary.
    """
    style_ids = {style.name: style.style_id for style in document.styles}
    page_settings = document.element.find(qn("w:body")).find(qn("w:sectPr"))  # they must come last
    for style, runs in paragraphs:
        paragraph = OxmlElement("w:p")
        page_settings.addprevious(paragraph)
        _add_element(_add_element(paragraph, "w:pPr"), "w:pStyle", val=style_ids[style])
        for text, run_style in runs:
            run = _add_element(paragraph, "w:r")
            if run_style:
                _add_element(_add_element(run, "w:rPr"), "w:rStyle", val=style_ids[run_style])
            Run(run, document).text = text  # which writes tabs and outer spaces as Word needs them


def _add_element(parent: Any, tag: str, **attributes: str) -> Any:
    """A new last child of an XML element, with attributes in Word's namespace."""
    element = OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})
    parent.append(element)
    return element


def _set_properties(document: Any, title: str) -> None:
    """Set the title and the dates, and clear what python-docx's template says of its author."""
    properties = document.core_properties
    properties.title = title[:_LONGEST_PROPERTY]
    properties.language = "en"
    properties.author = properties.comments = properties.last_modified_by = ""
    properties.created = properties.modified = datetime.now(UTC)


def _set_up_pages(document: Any) -> None:
    """Make the pages A4, with their numbers at the foot."""
    section = document.sections[0]
    section.page_width = _A4_WIDTH
    section.page_height = _A4_HEIGHT
    section.left_margin = section.right_margin = section.top_margin = _MARGIN
    section.footer.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.CENTER
    # python-docx has no call for a field, such as the page number.
    footer_paragraph = section.footer.part.element.find(qn("w:p"))
    _add_element(footer_paragraph, "w:fldSimple", instr="PAGE")


def _add_paragraph_styles(document: Any) -> None:
    normal = document.styles["Normal"]
    normal.font.size = Pt(10.5)
    normal.paragraph_format.space_after = Pt(2)
    normal.paragraph_format.line_spacing = 1

    basis = _add_style(document, "Basis", WD_STYLE_TYPE.PARAGRAPH)
    basis.font.size = Pt(9)
    basis.font.color.rgb = _GREY
    basis.paragraph_format.keep_with_next = True

    pattern = _add_style(document, "Pattern", WD_STYLE_TYPE.PARAGRAPH)
    pattern.paragraph_format.left_indent = _INDENT
    pattern.paragraph_format.first_line_indent = -_INDENT  # the number hangs in the margin
    pattern.paragraph_format.space_before = Pt(8)
    pattern.paragraph_format.keep_with_next = True

    implicature = _add_style(document, "Implicature", WD_STYLE_TYPE.PARAGRAPH)
    implicature.paragraph_format.left_indent = _INDENT

    example = _add_style(document, "Example", WD_STYLE_TYPE.PARAGRAPH)
    example.font.italic = True
    example.paragraph_format.left_indent = _INDENT + _INDENT // 2

    for style in (basis, pattern, implicature, example):
        style.base_style = normal


def _add_character_styles(document: Any) -> None:
    wording = _add_style(document, "Wording", WD_STYLE_TYPE.CHARACTER)
    wording.font.bold = True

    flag = _add_style(document, "Flag", WD_STYLE_TYPE.CHARACTER)
    flag.font.italic = True
    flag.font.color.rgb = _BLUE

    share = _add_style(document, "Share", WD_STYLE_TYPE.CHARACTER)
    share.font.size = Pt(9)
    share.font.color.rgb = _GREY

    target = _add_style(document, "Target", WD_STYLE_TYPE.CHARACTER)
    target.font.bold = True


def _add_style(document: Any, name: str, kind: WD_STYLE_TYPE) -> Any:
    """A new style, which Word shows in its gallery."""
    style = document.styles.add_style(name, kind)
    style.quick_style = True
    return style

"""The dictionary as a Word file, whose paragraphs we write as XML ourselves."""

from pathlib import Path

import docx
import pytest

from cpa.dictionary.articles import Article, Citation, Sense
from cpa.dictionary.word import write_word


@pytest.fixture
def document():
    sense = Sense(
        number="1",
        wording="[[Human]] stir {up} {trouble}",
        implicatures=("[[Human]] causes trouble",),
        flags=("idiom",),
        types={},
        share="50%",
        fraction=0.5,
        examples=(Citation(text="They stir up trouble.", start=5, end=9, fillers=()),),
        slots=(),
    )
    write_word("Verbs", [Article("stir", "Two lines.", (sense,))], Path("d.docx"))
    return docx.Document("d.docx")


def test_every_kind_of_text_has_its_named_style(document):
    styles = [paragraph.style.name for paragraph in document.paragraphs]
    assert styles == ["Title", "Heading 1", "Basis", "Pattern", "Implicature", "Example"]
    pattern, _implicature, example = document.paragraphs[3:]
    assert [(run.text, run.style.name) for run in pattern.runs] == [
        ("1\t[[Human]] stir {up} {trouble}", "Wording"),
        ("  idiom", "Flag"),
        ("  (50%)", "Share"),
    ]
    assert [run.text for run in example.runs] == ["They ", "stir", " up trouble."]
    assert [run.text for run in example.runs if run.style.name == "Target"] == ["stir"]


def test_pages_are_numbered(document):
    footer = document.sections[0].footer.part.element
    assert footer.xpath("w:p/w:fldSimple/@w:instr") == ["PAGE"]

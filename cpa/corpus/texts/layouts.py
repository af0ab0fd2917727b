"""Finding the reader for a file of a corpus."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from cpa.corpus.passages import Passage
from cpa.corpus.texts import (
    brackets,
    json_fields,
    mail,
    prose,
    refusals,
    subtitles,
    table,
    tagged,
    treebank,
    vertical,
    xml_and_html,
)
from cpa.corpus.texts.paragraphs import LineUse
from cpa.io.streams import TextStream

Recogniser = Callable[[TextStream], bool]
Reader = Callable[[TextStream], Iterator[Passage]]

# The readers by their names for --format.
FORMATS: dict[str, Reader] = {
    "text": partial(prose.passages, lines=LineUse.PARAGRAPH),
    "wrapped": partial(prose.passages, lines=LineUse.WRAPPED),
    "sentences": partial(prose.passages, lines=LineUse.SENTENCE),
    "tagged": tagged.passages,
    "conllu": treebank.passages,
    "vertical": vertical.passages,
    "brackets": brackets.passages,
    "table": table.passages,
    "json": json_fields.passages,
    "mail": mail.passages,
    "subtitles": subtitles.passages,
    "xml": xml_and_html.passages,
    "html": xml_and_html.passages,
    "bnc": xml_and_html.passages,
}
# Layouts that cannot be mistaken, whatever their text quotes. These are tried first, in order.
_UNMISTAKABLE: tuple[tuple[Recogniser, Reader], ...] = (
    (mail.recognises, mail.passages),
    (subtitles.recognises, subtitles.passages),
    (prose.is_evident, prose.passages),
    (xml_and_html.is_web_page, xml_and_html.passages),
    (treebank.recognises, treebank.passages),
)
# Layouts that are told by the shape of most lines. Vertical files and tagged text may have
# structure tags, so they come before XML.
_BY_SHAPE: tuple[tuple[Recogniser, Reader], ...] = (
    (json_fields.recognises, json_fields.passages),
    (brackets.recognises, brackets.passages),
    (tagged.recognises, tagged.passages),
    (vertical.recognises, vertical.passages),
    (xml_and_html.recognises, xml_and_html.passages),
)


def read_passages(text: TextStream, layout: str | None) -> Iterator[Passage]:
    """The passages of a file, in the `layout` that the user named or else in the one recognised."""
    if not text.start.strip():
        return prose.passages(text)
    refusals.refuse_binary(text)
    read = FORMATS[layout] if layout else _recognise(text)
    return read(text)


def _recognise(text: TextStream) -> Reader:
    """The reader for a file. If there is none, the error says what the file seems to be."""
    for recognises, read in _UNMISTAKABLE:
        if recognises(text):
            return read
    refusals.refuse_other_formats(text)
    for recognises, read in _BY_SHAPE:
        if recognises(text):
            return read
    # Almost any text can pass for a table or for prose, so these two must also hold sentences.
    if table.recognises(text):
        refusals.refuse_logs_and_counts(text)
        return table.passages
    refusals.refuse_lists(text)
    refusals.refuse_code(text)
    refusals.refuse_logs_and_counts(text)
    refusals.refuse_other_languages(text)
    return prose.passages

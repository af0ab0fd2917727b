"""Finding the reader for a file of a corpus."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from cpa.corpus.declarations import declaration_in
from cpa.corpus.leftovers import leftover_error, may_have_leftovers
from cpa.corpus.markup import paragraphs
from cpa.corpus.passages import Passage, PassageKind
from cpa.corpus.texts import (
    brackets,
    chat,
    ice,
    json_fields,
    mail,
    prose,
    refusals,
    subtitles,
    table,
    tagged,
    talkbank_xml,
    treebank,
    vertical,
    xml_and_html,
)
from cpa.corpus.texts.paragraphs import LineUse
from cpa.io.archives import READING_ERRORS
from cpa.io.streams import TextStream
from cpa.support.signatures import seems

Recogniser = Callable[[TextStream], bool]
Reader = Callable[[TextStream], Iterator[Passage]]

_PROSE = "text"  # where this is recognised and not named, so is the use of its lines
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
    "chat": chat.passages,
    "talkbank": talkbank_xml.passages,
    "ice": ice.passages,
    "xml": xml_and_html.passages,
    "html": xml_and_html.passages,
    "bnc": xml_and_html.passages,
}
# Layouts that cannot be mistaken, whatever their text quotes. These are tried first, in order.
_UNMISTAKABLE: tuple[tuple[Recogniser, str], ...] = (
    (mail.recognises, "mail"),
    (subtitles.recognises, "subtitles"),
    (prose.is_evident, _PROSE),
    (xml_and_html.is_web_page, "html"),
    (treebank.recognises, "conllu"),
)
# Layouts that are told by the shape of most lines. Vertical files and tagged text may have
# structure tags, so they come before XML.
_BY_SHAPE: tuple[tuple[Recogniser, str], ...] = (
    (json_fields.recognises, "json"),
    (brackets.recognises, "brackets"),
    (tagged.recognises, "tagged"),
    (vertical.recognises, "vertical"),
    (xml_and_html.recognises, "xml"),
)
_CHECKED_CHARACTERS = 10_000  # of each file's text, for what its reader has left in it
_KINDS_OF_TEXT = (PassageKind.TEXT, PassageKind.SENTENCE)
_SENTENCE_END = re.compile(r"[.!?] (?=[A-Z])")


def read_passages(text: TextStream, layout: str | None) -> Iterator[Passage]:
    """The passages of a file, in the `layout` that the user named or else in the one recognised."""
    if not text.start.strip():
        return prose.passages(text)
    refusals.refuse_binary(text)
    if layout:
        return FORMATS[layout](text)
    layout = _recognise(text)
    read = prose.passages if layout == _PROSE else FORMATS[layout]
    return _checked(read(text), layout)


def _recognise(text: TextStream) -> str:
    """The name of a file's layout. If it has no reader, the error says what the file seems to be."""
    if declaration := declaration_in(text.start):
        if not declaration.corpus_format:
            raise seems(declaration.what, declaration.fix)
        return declaration.corpus_format
    for recognises, layout in _UNMISTAKABLE:
        if recognises(text):
            return layout
    refusals.refuse_other_formats(text)
    for recognises, layout in _BY_SHAPE:
        if recognises(text):
            return layout
    # Almost any text can pass for a table or for prose, so these two must also hold sentences.
    if table.recognises(text):
        refusals.refuse_logs_and_counts(text)
        return "table"
    refusals.refuse_lists(text)
    refusals.refuse_code(text)
    refusals.refuse_logs_and_counts(text)
    refusals.refuse_other_languages(text)
    return _PROSE


def _checked(passages: Iterator[Passage], layout: str) -> Iterator[Passage]:
    """The same passages, of which none is given until the first have proved to be clean."""
    sample = []
    size = 0
    try:
        for passage in passages:
            sample.append(passage)
            size += len(passage.text)
            if size > _CHECKED_CHARACTERS:
                break
    except READING_ERRORS:
        yield from _require_clean(sample, layout)  # what came before the damage is kept
        raise
    yield from _require_clean(sample, layout)
    yield from passages


def _require_clean(sample: list[Passage], layout: str) -> list[Passage]:
    texts = [passage.text for passage in sample if passage.kind in _KINDS_OF_TEXT]
    if may_have_leftovers("".join(texts)):
        sentences: list[str] = []
        for paragraph in chain.from_iterable(map(paragraphs, texts)):
            sentences += filter(None, _SENTENCE_END.split(paragraph.strip()))
        if error := leftover_error(sentences, layout):
            raise error
    return sample

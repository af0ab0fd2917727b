"""A token on each line, in any column: vertical files, CoNLL, TreeTagger, COCA, WebAnno..."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cpa.corpus.passages import Passage, PassageKind
from cpa.corpus.texts.passage_builder import PassageBuilder
from cpa.corpus.texts.vertical_columns import (
    COMMENT,
    STRUCTURE_TAG,
    VerticalColumns,
    find_vertical_columns,
)
from cpa.io.streams import TextStream
from cpa.io.tables.columns import is_filled

_TAGS_THAT_END_PASSAGES = {"s", "p", "doc", "text", "head", "u"}
_DOCUMENT_ID = re.compile(r"\bid=[\"']?([^\"'\s]+)")
_BREAK_TOKEN = re.compile(r"<[ph]>|(?:@@|##)\d+")  # COCA's paragraphs, headings and texts
_COCA_TEXT_ID = re.compile(r"(?<!\S)(?:@@|##)\d+\t")
_OPENING_CHARACTERS = 1_000
_NUMBER_OF_NO_WORD = re.compile(r"\d+[-.]\d+")  # of a contraction or an empty node, in CoNLL
_WEBANNO_WORD = 2  # the column, after the number and the offsets
_WEBANNO_SUBTOKEN = re.compile(r"\d+-\d+\.\d+")  # repeats a part of the token before
_WEBANNO_ESCAPE = re.compile(r"\\(?=[\[\]|_;*\\]|->)")


def recognises(text: TextStream) -> bool:
    """Whether some column of the file holds running text, a token on each line."""
    return find_vertical_columns(text) is not None


def passages(text: TextStream) -> Iterator[Passage]:
    """The file's tokens, joined into passages."""
    return _VerticalReader(text).passages()


class _VerticalReader:
    """Reads one file, and keeps what its earlier lines have said about the later ones."""

    def __init__(self, text: TextStream) -> None:
        self._text = text
        self._is_webanno = "#FORMAT=WebAnno" in text.start[:_OPENING_CHARACTERS]
        usual_columns = VerticalColumns("\t", word=_WEBANNO_WORD if self._is_webanno else 0)
        self._columns = find_vertical_columns(text) or usual_columns
        self._is_coca = bool(_COCA_TEXT_ID.search(text.start, 0, _OPENING_CHARACTERS))
        self._builder = PassageBuilder()
        self._document = text.name
        self._is_below_header = False
        self._is_glued = False  # whether the next token follows with no space
        self._sentence_id = ""  # of the previous token
        self._token_number = ""

    def passages(self) -> Iterator[Passage]:
        """The passages of the whole file."""
        builder = self._builder
        for number, line in enumerate(self._text.pieces(), 1):
            if builder.finished:
                yield from builder.take()
            # Testing for a character first spares most lines the regular expressions.
            tag = STRUCTURE_TAG.fullmatch(line) if "<" in line else None
            if tag:
                self._read_tag(tag)
            elif line[0] not in "#-" or not COMMENT.match(line):
                self._read_row(line, number)
        builder.end()
        yield from builder.take()

    def _read_tag(self, tag: re.Match[str]) -> None:
        name = tag["name"].lower()
        if name in _TAGS_THAT_END_PASSAGES:
            self._builder.end()
        if name == "g":
            self._is_glued = True
        elif name == "s":
            self._builder.kind = PassageKind.TEXT if tag["closing"] else PassageKind.SENTENCE
        elif name in ("doc", "text") and not tag["closing"]:
            self._document = self._text.name
            if document_id := _DOCUMENT_ID.search(tag["attributes"]):
                self._document += f":{document_id[1]}"

    def _read_row(self, line: str, number: int) -> None:
        columns = self._columns
        cells = columns.cells(line)
        if columns.header:
            if tuple(cells) == columns.header:
                self._is_below_header = True
                return
            if not self._is_below_header:
                return
        word = cells[columns.word].strip() if len(cells) > columns.word else ""
        if not word:
            if not (is_filled(cells) or self._is_webanno):
                self._builder.end()
            return
        if " " in word and len(cells) == 1 and columns.delimiter and not self._builder.source:
            return  # a title, above the first token
        if word[0] in "<@#" and self._is_break(word):
            self._builder.end()
            return

        if self._is_webanno:
            self._follow_token_number(cells[0].partition("-")[2])
            word = "" if _WEBANNO_SUBTOKEN.fullmatch(cells[0]) else _WEBANNO_ESCAPE.sub("", word)
        elif columns.sentence_id is not None and len(cells) > columns.sentence_id:
            self._follow_sentence_id(cells[columns.sentence_id])
        elif columns.token_number is not None:
            token_number = cells[columns.token_number].strip()
            if _NUMBER_OF_NO_WORD.fullmatch(token_number):
                return
            self._follow_token_number(token_number)
        self._builder.add(word if self._is_glued else f" {word}", self._document, number)
        self._is_glued = "SpaceAfter=No" in line

    def _is_break(self, word: str) -> bool:
        return bool(_BREAK_TOKEN.fullmatch(word)) or (self._is_coca and word == "#")

    def _follow_sentence_id(self, sentence_id: str) -> None:
        """End the passage where a new id is given. Some files give it only for the first token."""
        if sentence_id and sentence_id != self._sentence_id:
            self._builder.end()
            self._sentence_id = sentence_id

    def _follow_token_number(self, token_number: str) -> None:
        """End the passage where the numbers start again, from 0 or from 1."""
        if token_number == "0" or (token_number == "1" and self._token_number != "0"):
            self._builder.end()
        self._token_number = token_number

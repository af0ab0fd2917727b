"""XML of any vocabulary (BNC, TEI, Word...), HTML and SGML, read as a stream of parser events."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from cpa.corpus.markup import without_entities
from cpa.corpus.passages import BrokenFile, Passage, skipped_passage
from cpa.corpus.texts.xml_elements import ElementReader
from cpa.io.streams import TextStream

_BLOCK_CHARACTERS = 1 << 16
_LONGEST_TAG = 1_000
_MOST_FOR_ONE_PARSER = 2_000_000  # characters, since the HTML parser keeps all that it is fed
_EVENTS = ("start", "end")
_PARSER_OPTIONS: dict[str, Any] = {"no_network": True, "remove_comments": True, "remove_pis": True}

_TITLE = r"(?:[^<\n]{0,200}\n){0,3}"
_OPENING = re.compile(
    rf"\s*<(?:\?xml|!doctype|!--)|{_TITLE}\s*<(?P<element>[A-Za-z][\w:.-]*)[^<>]*>", re.I
)
_HTML = re.compile(r"<!doctype html|<html[\s>]", re.I)
_BNC = re.compile(r"<bncDoc[\s>]")
# The BNC's sentences are read whole, so events for their words would only cost time.
_BNC_STRUCTURE = (
    "file", "bncDoc", "teiHeader", "wtext", "stext", "div", "p", "u", "head", "list", "item",
    "label", "note", "quote", "sp", "speaker", "stage", "lg", "l", "bibl", "s",
)  # fmt: skip
_TOKEN_WITH_SPACE = re.compile(r"[^\s>] </w>")
_SGML_WORD_TAG = re.compile(r"<[wc] [A-Z][A-Z\d-]*>")
# In Senseval's files, `head` marks a word that has a sense, and is no heading.
_SENSEVAL_SIGN = re.compile(r'<lexelt\s|</context>\s*</instance>|<head id="d\d+\.s\d+\.t')
_SENSEVAL_WORD_TAG = re.compile(r"</?(?:head|sat)\b[^<>]*>|<p=[^<>]*>")
_BLOCK_TAG = re.compile(r"<(?:p|s|u|doc|div|text|li|tr)[ >]", re.I)

_DECLARATION = re.compile(r"<\?xml\s[^<>]*>|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>", re.I | re.S)
_OTHER_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)")
_BARE_LESS_THAN = re.compile(r"<(?=[^\w/!?]|\d)")
_CONTROL_CHARACTER = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_UNKNOWN_ENTITY = re.compile(r"(?<![A-Z])&[A-Za-z][\w.-]*;")  # but not "R&D;"


def recognises(text: TextStream) -> bool:
    """Whether a file opens with a declaration, or with a tag that is not just a word in brackets."""
    opening = _OPENING.match(text.start)
    if not opening:
        return False
    if not opening["element"] or f"</{opening['element']}>" in text.start:
        return True
    starts_with_tag = text.start.lstrip().startswith("<")
    return starts_with_tag and ("=" in opening[0] or "</" in text.start)


def is_web_page(text: TextStream) -> bool:
    """Whether a file is HTML."""
    return bool(_OPENING.match(text.start) and _HTML.search(text.start, 0, _BLOCK_CHARACTERS))


def passages(text: TextStream) -> Iterator[Passage]:
    """The text of a file. A passage that uses one of the file's own entities is skipped."""
    return without_unknown_entities(_MarkupReader(text).passages())


def without_unknown_entities(passages: Iterator[Passage]) -> Iterator[Passage]:
    """The passages, where each that uses one of the file's own entities is skipped."""
    for passage in passages:
        if "&" in passage.text and _UNKNOWN_ENTITY.search(without_entities(passage.text)):
            yield skipped_passage("uses an XML entity", passage.source)
        else:
            yield passage


class _MarkupReader:
    """Reads one file, in blocks.

    The XML parser reads as far as the file is well formed. From there on, and for a web page, the
    HTML parser is used, which takes anything.
    """

    def __init__(self, text: TextStream) -> None:
        from lxml import etree

        self._text = text
        self._is_html = is_web_page(text)
        self._tokens_carry_spaces = bool(_TOKEN_WITH_SPACE.search(text.start))
        is_bnc = self._tokens_carry_spaces and _BNC.search(text.start, 0, _LONGEST_TAG)
        self._parser: Any = etree.XMLPullParser(
            _EVENTS,
            tag=_BNC_STRUCTURE if is_bnc else None,
            resolve_entities=False,
            collect_ids=False,
            **_PARSER_OPTIONS,
        )
        # A parser that builds nothing goes a block ahead, to find a fault before any text is lost.
        self._checker = etree.XMLParser(target=_NoTree(), resolve_entities=False, **_PARSER_OPTIONS)
        for parser in (self._checker, self._parser):
            parser.feed("<file>")  # one root, since a file of a corpus often holds many documents
        self._is_lenient = False  # whether the parser is the one for HTML
        self._lines_read = 0
        self._characters_fed = 0  # to the present parser
        self._elements = self._new_element_reader()

    def passages(self) -> Iterator[Passage]:
        """The passages of the whole file."""
        from lxml import etree

        try:
            for block in safe_blocks(self._text):
                if self._needs_new_parser(block):
                    yield from self._change_to_new_html_parser()
                self._parser.feed(block)
                self._lines_read += block.count("\n")
                self._characters_fed += len(block)
                yield from self._read_events()
            self._parser.feed(" " if self._is_lenient else "</file>")
            self._parser.close()
            yield from self._read_events()
            yield from self._elements.finish()
            if fatal := self._parser.feed_error_log.filter_from_fatals():
                raise BrokenFile("broken markup", fatal[0].message.strip(), "Export it again.")
        except etree.XMLSyntaxError as error:
            yield from self._elements.finish()
            raise BrokenFile("the XML breaks off", error.msg, "Export it again.") from None

    def _needs_new_parser(self, block: str) -> bool:
        if not self._is_lenient:
            return self._is_html or not self._is_well_formed(block)
        if self._characters_fed <= _MOST_FOR_ONE_PARSER:
            return False
        return bool(_BLOCK_TAG.match(block)) and not self._elements.is_in_opaque_element

    def _is_well_formed(self, block: str) -> bool:
        from lxml import etree

        try:
            self._checker.feed(block)
        except etree.XMLSyntaxError:
            return False
        return not self._checker.feed_error_log.filter_from_errors()

    def _change_to_new_html_parser(self) -> Iterator[Passage]:
        """Give what the old parser still holds, and then replace it."""
        from lxml import etree

        if self._is_lenient:
            self._parser.close()
            yield from self._read_events()
        yield from self._elements.finish()
        self._parser = etree.HTMLPullParser(_EVENTS, huge_tree=True, **_PARSER_OPTIONS)
        self._is_lenient = True
        self._characters_fed = 0
        self._elements = self._new_element_reader()

    def _new_element_reader(self) -> ElementReader:
        return ElementReader(
            self._text.name,
            is_html=self._is_html,
            tokens_carry_spaces=self._tokens_carry_spaces,
            is_lenient=self._is_lenient,
            lines_before=self._lines_read,
        )

    def _read_events(self) -> list[Passage]:
        return self._elements.read(self._parser.read_events())


class _NoTree:
    """A target for an lxml parser that is only to check the markup."""

    def close(self) -> None:
        """Do nothing. Of a target's methods, lxml requires only this one."""


def safe_blocks(text: TextStream) -> Iterator[str]:
    """The file in blocks that are safe to parse, and that end between tags."""
    closes_words = "</w>" in text.start
    is_senseval = bool(_SENSEVAL_SIGN.search(text.start, 0, _BLOCK_CHARACTERS))
    while block := text.stream.read(_BLOCK_CHARACTERS):
        block += text.stream.readline(_BLOCK_CHARACTERS)
        for _ in range(_LONGEST_TAG):  # on one long line, go on to the end of a tag
            if block[-1] in ">\n":
                break
            block += text.stream.read(1)
        if not closes_words:
            block = _SGML_WORD_TAG.sub("", block)
        if is_senseval:
            block = _SENSEVAL_WORD_TAG.sub("", block)
        block = _safe_to_parse(block)
        if tag := _BLOCK_TAG.search(block, len(block) // 2):  # where parsers can change over
            yield block[: tag.start()]
            block = block[tag.start() :]
        if "<" not in block:
            block += "<span></span>"  # an event, so that the text before it is read and freed
        yield block


def _safe_to_parse(block: str) -> str:
    """A block with no declarations, and with any other `&` made text, so that no entity expands."""
    if "<?" in block or "<!" in block:
        block = _DECLARATION.sub(_only_line_ends, block)
    block = _OTHER_AMPERSAND.sub("&amp;", block)
    block = _BARE_LESS_THAN.sub("&lt;", block)
    return _CONTROL_CHARACTER.sub(" ", block)


def _only_line_ends(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")

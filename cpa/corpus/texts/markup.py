"""XML of any vocabulary (BNC, TEI, Word...), HTML and SGML, read as a stream of parser events."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from cpa.corpus.markup import without_entities
from cpa.corpus.texts import Passage, Text
from cpa.corpus.texts.elements import ElementReader
from cpa.support.errors import CpaError

_BLOCK_CHARACTERS, _LONGEST_TAG = 1 << 16, 1_000
_MOST_FED = 2_000_000
_BLOCK_START = re.compile(r"<(?:p|s|u|doc|div|text|li|tr)[ >]", re.I)
_EVENTS = ("start", "end")
_BNC = re.compile(r"<bncDoc[\s>]")
# The BNC's sentences are read whole, so events for their words would only cost time.
_BNC_STRUCTURE = (
    "file", "bncDoc", "teiHeader", "wtext", "stext", "div", "p", "u", "head", "list", "item",
    "label", "note", "quote", "sp", "speaker", "stage", "lg", "l", "bibl", "s",
)  # fmt: skip
_SGML_WORD = re.compile(r"<[wc] [A-Z][A-Z\d-]*>")
_TITLE = r"(?:[^<\n]{0,200}\n){0,3}"
_OPENS = re.compile(rf"\s*<(?:\?xml|!doctype|!--)|{_TITLE}\s*<([A-Za-z][\w:.-]*)[^<>]*>", re.I)
_HTML = re.compile(r"<!doctype html|<html[\s>]", re.I)
_PROLOGUE = re.compile(r"<\?xml\s[^<>]*>|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>", re.I | re.S)
_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)")
_LESS_THAN = re.compile(r"<(?=[^\w/!?]|\d)")
_OWN_ENTITY = re.compile(r"(?<![A-Z])&[A-Za-z][\w.-]*;")  # but not "R&D;"
_SPACED_TOKEN = re.compile(r"[^\s>] </w>")
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def recognises(text: Text) -> bool:
    opening = _OPENS.match(text.start)
    if not opening or not opening[1]:
        return bool(opening)
    is_first = text.start.lstrip().startswith("<")
    return (
        (is_first and "=" in opening[0])
        or f"</{opening[1]}>" in text.start
        or (is_first and "</" in text.start)
    )


def is_page(text: Text) -> bool:
    return bool(_OPENS.match(text.start) and _HTML.search(text.start, 0, _BLOCK_CHARACTERS))


def passages(text: Text) -> Iterator[Passage]:
    """XML's parser reads as far as the file is well formed, and HTML's, which takes anything, on."""
    from lxml import etree

    is_html = is_page(text)
    new_reader = partial(ElementReader, text.name, is_html, bool(_SPACED_TOKEN.search(text.start)))
    options: dict[str, Any] = {"no_network": True, "remove_comments": True, "remove_pis": True}
    # A parser that builds nothing goes a block ahead, to find a fault before any text is lost.
    scout = etree.XMLParser(target=_Nothing(), resolve_entities=False, **options)
    is_bnc = _BNC.search(text.start, 0, _LONGEST_TAG) and _SPACED_TOKEN.search(text.start)
    parser: Any = etree.XMLPullParser(
        _EVENTS,
        tag=_BNC_STRUCTURE if is_bnc else None,
        resolve_entities=False,
        collect_ids=False,
        **options,
    )
    reader, is_xml, lines, fed = new_reader(is_lenient=False), True, 0, 0
    for each in (scout, parser):
        each.feed("<file>")  # one root, since a file of a corpus often holds many documents
    try:
        for block in _blocks(text):
            is_fault = is_xml and (is_html or not _takes(scout, block))
            # HTML's parser keeps all that it was fed, so a new one takes over now and then.
            is_full = not is_xml and fed > _MOST_FED and reader.whole is None
            if is_fault or (is_full and _BLOCK_START.match(block)):
                if not is_xml:
                    parser.close()
                    yield from _checked(reader.read(parser.read_events()))
                yield from _checked(reader.rest())
                parser = etree.HTMLPullParser(_EVENTS, huge_tree=True, **options)
                reader, is_xml, fed = new_reader(is_lenient=True, lines_before=lines), False, 0
            parser.feed(block)
            lines, fed = lines + block.count("\n"), fed + len(block)
            yield from _checked(reader.read(parser.read_events()))
        parser.feed("</file>" if is_xml else " ")
        parser.close()
        yield from _checked([*reader.read(parser.read_events()), *reader.rest()])
        if fatal := parser.feed_error_log.filter_from_fatals():
            raise CpaError(f"broken markup ({fatal[0].message.strip()})", "Export it again.")
    except etree.XMLSyntaxError as error:
        yield from _checked(reader.rest())
        raise CpaError(f"the XML breaks off ({error.msg})", "Export it again.") from None


class _Nothing:
    def close(self) -> None:
        pass


def _takes(scout: Any, block: str) -> bool:
    from lxml import etree

    with suppress(etree.XMLSyntaxError):
        scout.feed(block)
        return not scout.feed_error_log.filter_from_errors()
    return False


def _defused(block: str) -> str:
    """With no declarations left, and every other `&` made text, no parser can expand an entity."""
    if "<?" in block or "<!" in block:
        block = _PROLOGUE.sub(lambda found: "\n" * found[0].count("\n"), block)
    return _CONTROL.sub(" ", _LESS_THAN.sub("&lt;", _AMPERSAND.sub("&amp;", block)))


def _blocks(text: Text) -> Iterator[str]:
    closes_words = "</w>" in text.start
    while block := text.stream.read(_BLOCK_CHARACTERS):
        block += text.stream.readline(_BLOCK_CHARACTERS)
        for _ in range(_LONGEST_TAG):  # on one long line, go on to a safe place
            if block[-1] in ">\n":
                break
            block += text.stream.read(1)
        block = _defused(block if closes_words else _SGML_WORD.sub("", block))
        if start := _BLOCK_START.search(block, len(block) // 2):  # where parsers can change over
            yield block[: start.start()]
            block = block[start.start() :]
        yield block if "<" in block else f"{block}<span></span>"  # which frees the text before it


def _checked(found: list[Passage]) -> Iterator[Passage]:
    for passage in found:
        if "&" in passage.text and _OWN_ENTITY.search(without_entities(passage.text)):
            yield Passage("skipped", "uses an XML entity", passage.source)
        else:
            yield passage

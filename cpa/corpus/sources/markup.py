"""XML of any vocabulary (BNC, TEI, Word...), HTML and SGML, read as a stream of parser events."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from cpa.corpus.debris import without_entities
from cpa.corpus.sources import Passage, Text
from cpa.corpus.sources.elements import ElementReader
from cpa.support.errors import CpaError

_BLOCK_CHARACTERS, _LONGEST_ENTITY = 1 << 16, 40
_TITLE = r"(?:[^<\n]{0,200}\n){0,3}"
_OPENS = re.compile(rf"\s*<(?:\?xml|!doctype|!--)|{_TITLE}\s*<([A-Za-z][\w:.-]*)[^<>]*>", re.I)
_HTML = re.compile(r"<!doctype html|<html[\s>]", re.I)
_PROLOGUE = re.compile(r"<\?xml\s[^<>]*>|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>", re.I | re.S)
_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)")
_OWN_ENTITY = re.compile(r"(?<![A-Z])&[A-Za-z][\w.-]*;")  # but not "R&D;"
_SPACED_TOKEN = re.compile(r"[^\s>] </w>")
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def recognises(text: Text) -> bool:
    opening = _OPENS.match(text.start)
    if not opening or not opening[1]:
        return bool(opening)
    return "</" in text.start or "=" in opening[0]


def passages(text: Text) -> Iterator[Passage]:
    from lxml import etree

    is_html = bool(_HTML.search(text.start, 0, _BLOCK_CHARACTERS))
    reader = ElementReader(text.name, is_html, bool(_SPACED_TOKEN.search(text.start)))
    # HTML's parser takes whatever XML's would refuse, such as unquoted attributes.
    is_xml = not is_html and _is_well_formed(text.start)
    parser = _parser(is_xml, events=("start", "end"))
    try:
        for block in _blocks(text, is_xml):
            parser.feed(block)
            yield from _checked(reader.read(parser.read_events()))
        parser.close()
        yield from _checked(reader.read(parser.read_events()))
        if fatal := [e for e in parser.feed_error_log if e.level_name == "FATAL"]:
            raise CpaError(f"broken markup ({fatal[0].message.strip()})", "Export it again.")
    except etree.XMLSyntaxError as error:
        yield from _checked(reader.read(parser.read_events()))
        raise CpaError(f"broken XML ({error.msg})", "Export it again.") from None


def _parser(is_xml: bool, events: tuple[str, ...]) -> Any:
    from lxml import etree

    options = {"no_network": True, "remove_comments": True, "remove_pis": True}
    if is_xml:
        return etree.XMLPullParser(events, resolve_entities=False, collect_ids=False, **options)
    return etree.HTMLPullParser(events, **options)


def _is_well_formed(start: str) -> bool:
    from lxml import etree

    with suppress(etree.XMLSyntaxError):
        parser = _parser(True, events=())
        parser.feed("<file>" + _defused(start[:_BLOCK_CHARACTERS]))
        return not parser.feed_error_log.filter_from_errors()
    return False


def _defused(block: str) -> str:
    """With no declarations left, and every other `&` made text, no parser can expand an entity."""
    if "<?" in block or "<!" in block:
        block = _PROLOGUE.sub(lambda found: "\n" * found[0].count("\n"), block)
    return _CONTROL.sub(" ", _AMPERSAND.sub("&amp;", block))


def _blocks(text: Text, is_xml: bool) -> Iterator[str]:
    """XML gets one root, since files of corpora often hold many documents."""
    yield "<file>" * is_xml
    while block := text.stream.read(_BLOCK_CHARACTERS):
        block += text.stream.readline(_BLOCK_CHARACTERS)
        if "&" in block[-_LONGEST_ENTITY:]:
            block += text.stream.read(_LONGEST_ENTITY)
        yield _defused(block)
    yield "</file>" * is_xml


def _checked(found: list[Passage]) -> Iterator[Passage]:
    for passage in found:
        if "&" in passage.text and _OWN_ENTITY.search(without_entities(passage.text)):
            yield Passage("skipped", "uses an XML entity", passage.source)
        else:
            yield passage

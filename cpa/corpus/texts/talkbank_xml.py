"""TalkBank's XML, which gives the same utterances as the CHAT transcript that it was made from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from cpa.corpus.passages import BrokenFile, Passage, PassageKind
from cpa.corpus.texts.chat import plain_word, utterance
from cpa.corpus.texts.xml_and_html import safe_blocks, without_unknown_entities
from cpa.corpus.texts.xml_roles import local_name
from cpa.io.streams import TextStream
from cpa.io.xml import free

_GROUPS = ("g", "pg", "quotation")
_NO_WORDS = ("omission", "ellipsis", "fragment", "filler", "incomplete", "nonword")  # types of `w`
_TAKEN_BACK = ("retracing", "false start", "mor exclude")  # how the types of `k` begin
_SEPARATORS = {"comma": ",", "tag": ",", "vocative": ",", "semicolon": ";"}
_TERMINATORS = {"q": "?", "e": "!", "trail off": "...", "missing CA terminator": ""}


def passages(text: TextStream) -> Iterator[Passage]:
    """Each utterance, without its notes, and without the words that the speaker takes back."""
    return without_unknown_entities(_utterances(text))


def _utterances(text: TextStream) -> Iterator[Passage]:
    from lxml import etree

    parser = etree.XMLPullParser(["end"], tag="{*}u", resolve_entities=False, no_network=True)
    try:
        parser.feed("<file>")  # one root, since transcripts may have been joined
        for block in safe_blocks(text):
            parser.feed(block)
            for _, element in parser.read_events():
                if speech := utterance(_words_in(element)):
                    yield Passage(PassageKind.SENTENCE, speech, f"{text.name}:{element.sourceline}")
                free(element)
        parser.feed("</file>")
        parser.close()
    except etree.XMLSyntaxError as error:
        raise BrokenFile("the XML breaks off", error.msg, "Export it again.") from None


def _words_in(group: Any) -> list[str]:
    """The words and the punctuation of an utterance, or of a group inside one."""
    words = []
    for child in group.iterchildren("{*}*"):
        name = local_name(child.tag)
        kind = child.get("type", "")
        if name == "w" and kind not in _NO_WORDS and not child.get("untranscribed"):
            words += _spelling(child)
        elif name in _GROUPS:
            words += _words_in(child)
        elif name == "k" and kind.startswith(_TAKEN_BACK) and local_name(group.tag) in _GROUPS:
            return []
        elif name in ("s", "tagmarker"):
            words.append(_SEPARATORS.get(kind, ""))
        elif name == "t":
            words.append("?" if "question" in kind else _TERMINATORS.get(kind, "."))
    return words


def _spelling(word: Any) -> list[str]:
    """A word in full, or the words that the transcriber gives in its place."""
    text = word.text or ""
    for child in word.iterchildren("{*}*"):
        name = local_name(child.tag)
        if name == "replacement":
            return _words_in(child)
        if name == "shortening":
            text += child.text or ""
        elif name == "wk" and child.get("type") == "cmp":  # between the parts of a compound
            text += "+"
        text += child.tail or ""
    return [plain_word("".join(text.split()))]

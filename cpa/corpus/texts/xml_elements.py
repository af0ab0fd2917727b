"""Making passages of the elements of a marked-up text, as a parser opens and closes them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from cpa.corpus.passages import Passage, PassageKind
from cpa.corpus.texts.passage_builder import PassageBuilder
from cpa.corpus.texts.xml_roles import ElementRole, local_name, role_of

_EMPTY_LINE = re.compile(r"\n\n(?<=\S\n\n)(?=\S)")
_VERSE_LINE = "l"
_PARAGRAPHS = ("p", "u", "head", "h", "h1", "h2", "h3", "ab", _VERSE_LINE)  # hold running text
_SPELLINGS = ("word", "form", "orth", "text", "string", "t")  # where a token may keep its form
_UNEMENDED = ("sic", "orig", "abbr")  # in a TEI choice, which also has the emended form
# A sentence with one of these inside it has to be read element by element.
_NOT_JUST_WORDS = ("{*}desc", "{*}gap", "{*}note", "{*}choice", "{*}del", "{*}lb", "{*}fw")


class ElementReader:
    """Takes a parser's start and end events in order, and frees each element that it has read.

    Args:
        name: The name of the file, for the sources of its passages.
        is_html: Whether the elements have the meanings that they have in HTML.
        tokens_carry_spaces: Whether a token's element holds the space after it, as in the BNC.
        is_lenient: Whether the parser takes anything, so that an element such as `<pause>` may
            never have been closed.
        lines_before: How many lines of the file came before those that this parser is given.
    """

    def __init__(
        self,
        name: str,
        *,
        is_html: bool,
        tokens_carry_spaces: bool,
        is_lenient: bool,
        lines_before: int = 0,
    ) -> None:
        self._name = name
        self._is_html = is_html
        self._tokens_carry_spaces = tokens_carry_spaces
        self._is_lenient = is_lenient
        self._lines_before = lines_before

        self._builder = PassageBuilder()
        self._interrupted: list[PassageBuilder] = []  # by the notes that are open
        self._opaque: Any = None  # an open token or hidden element, whose events are ignored
        self._awaited_sentence: Any = None  # one that will be read at once, when it closes
        self._sentence_number: str | None = None
        self._has_words = [False]  # for each open element, whether it is known to hold running text
        self._may_have_ended = False  # an unknown element has just closed, and may be a block
        self._is_after_token = False

    @property
    def is_in_opaque_element(self) -> bool:
        """Whether a token or a hidden element is open."""
        return self._opaque is not None

    def read(self, events: Iterable[tuple[str, Any]]) -> list[Passage]:
        """The passages that these events complete."""
        for event, element in events:
            if self._awaited_sentence is None:
                self._read_event(event, element)
            elif element is self._awaited_sentence:
                self._awaited_sentence = None
                self._read_whole_sentence(element)
        return self._builder.take()

    def finish(self) -> list[Passage]:
        """The passage that is still open when the events stop."""
        self._builder.end()
        return self._builder.take()

    def _read_event(self, event: str, element: Any) -> None:
        if self._opaque is None:
            if event == "start":
                self._open(element)
            else:
                self._close(element)
        elif element is self._opaque:
            self._opaque = None
            if role_of(element.tag, self._is_html) is ElementRole.TOKEN:
                self._read_token(element)
        elif event == "end" and role_of(self._opaque.tag, self._is_html) is not ElementRole.TOKEN:
            while element.getprevious() is not None:  # a hidden element may be very long
                del element.getparent()[0]

    def _read_whole_sentence(self, element: Any) -> None:
        """Read a sentence whose tokens carry their spaces. For the BNC this is twice as fast."""
        from lxml import etree

        if next(element.iter(*_NOT_JUST_WORDS), None) is None:
            words = etree.tostring(element, method="text", encoding="unicode", with_tail=False)
            self._add(words, element)
            element.clear(keep_tail=True)
        else:
            inner_events = list(etree.iterwalk(element, ("start", "end")))[1:-1]
            for event, inner in inner_events:
                self._read_event(event, inner)
                self._awaited_sentence = None
        self._close(element)

    def _open(self, element: Any) -> None:
        # The text before an element is complete only now.
        parent = element.getparent()
        previous = element.getprevious()
        if previous is not None:
            self._read_text(previous.tail, element)
            if parent is not None:
                parent.remove(previous)
        elif parent is not None:
            self._read_text(parent.text, element)

        role = role_of(element.tag, self._is_html)
        if role is ElementRole.TOKEN or role is ElementRole.HIDDEN or _is_left_out(element, parent):
            self._opaque = element
        elif element.tag == "t" and element.get("word"):  # TIGER's terminal
            self._opaque = element
            self._read_token(element)
        elif role is ElementRole.SPACE:
            self._open_space(element)
        elif role is ElementRole.ASIDE:
            self._interrupted.append(self._builder)
            self._builder = PassageBuilder(finished=self._builder.take())
            self._has_words.append(self._has_words[-1])
        elif role is ElementRole.SENTENCE:
            self._open_block(element)
            self._builder.kind = PassageKind.SENTENCE
            self._sentence_number = element.get("n")
            if self._tokens_carry_spaces and not self._is_lenient:
                self._awaited_sentence = element
        elif role is ElementRole.BLOCK or self._could_be_block(role, element):
            self._open_block(element)
        else:
            self._has_words.append(self._has_words[-1])

    def _open_block(self, element: Any) -> None:
        self._end_passage()
        self._has_words.append(local_name(element.tag) in _PARAGRAPHS)

    def _open_space(self, element: Any) -> None:
        if self._is_lenient:
            self._has_words.append(self._has_words[-1])
        else:
            self._opaque = element
        if element.get("break") == "no":  # TEI's line break inside a word
            self._builder.text = self._builder.text.rstrip().removesuffix("-")
        else:
            self._add("-" if local_name(element.tag) == "nobreakhyphen" else " ", element)

    def _close(self, element: Any) -> None:
        self._read_text(element[-1].tail if len(element) else element.text, element)
        self._has_words.pop()
        is_root = len(self._has_words) == 1
        role = role_of(element.tag, self._is_html)
        if role is ElementRole.ASIDE:
            aside = self.finish()
            self._builder = self._interrupted.pop()
            self._builder.finished += aside
        elif role is ElementRole.SENTENCE:
            self._end_passage()
            self._builder.kind = PassageKind.TEXT
            self._sentence_number = None
        elif role is ElementRole.BLOCK or is_root:
            self._end_passage()
        elif local_name(element.tag) == _VERSE_LINE:  # a sentence runs on into the next
            self._add(" ", element)
        else:
            self._may_have_ended = self._could_be_block(role, element)
        del element[:]

    def _could_be_block(self, role: ElementRole, element: Any) -> bool:
        """Whether an element is unknown, and no sentence or run of words is open round it."""
        if role is not ElementRole.UNKNOWN or self._has_words[-1] or self._is_after_token:
            return False
        return self._builder.kind == PassageKind.TEXT and local_name(element.tag) != _VERSE_LINE

    def _end_passage(self) -> None:
        self._builder.end()
        self._may_have_ended = False
        self._is_after_token = False

    def _read_text(self, text: str | None, element: Any) -> None:
        """Read the text between two tags."""
        if not text:
            return
        if not text.isspace():
            self._has_words[-1] = True
            self._may_have_ended = False
            if not self._is_html and self._builder.kind == PassageKind.TEXT:
                text = _EMPTY_LINE.sub("<p>", text)
        elif self._tokens_carry_spaces and self._is_after_token:
            return
        self._add(text, element)

    def _read_token(self, element: Any) -> None:
        text = _spelling_of(element)
        if not self._tokens_carry_spaces:
            join = element.get("join")  # TEI's word for the sides that have no space
            if join in ("left", "both"):
                self._builder.text = self._builder.text.rstrip()
            text = text.strip()
            if join not in ("right", "both"):
                text += " "
        self._add(text, element)
        self._is_after_token = True

    def _add(self, text: str, element: Any) -> None:
        if self._may_have_ended and not text.isspace():
            self._end_passage()
        place = None  # needed only where a passage starts
        if not self._builder.text:
            place = self._sentence_number or self._lines_before + (element.sourceline or 0)
        self._builder.add(text, self._name, place)


def _is_left_out(element: Any, parent: Any) -> bool:
    """Whether an element is another version of text that is read: unemended, or not English."""
    name = local_name(element.tag)
    if name == "tuv":  # one side of a translation memory
        languages = [value for key, value in element.items() if local_name(key) == "lang"]
        return any(not language.lower().startswith("en") for language in languages)
    return name in _UNEMENDED and local_name(parent.tag) == "choice"


def _spelling_of(token: Any) -> str:
    """The form of a token, which may be its text, that of a child, or an attribute."""
    text = token.text or ""
    if len(token):
        spellings = [child for child in token if local_name(child.tag) in _SPELLINGS]
        text = "".join((spellings[0] if spellings else token).itertext())
    if not text.strip():
        for attribute in _SPELLINGS:
            if spelling := token.get(attribute):
                return spelling
    return text

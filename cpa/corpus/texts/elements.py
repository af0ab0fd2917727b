"""Which elements of a marked-up text hold its words, and where they end a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from cpa.corpus.texts import Passage
from cpa.corpus.texts.gathering import Gatherer


class Role(Enum):
    TOKEN = auto()
    SENTENCE = auto()
    BLOCK = auto()
    INLINE = auto()
    SPACE = auto()  # stands between words, and what it holds is no text
    HIDDEN = auto()
    ASIDE = auto()  # a text of its own, inside a sentence that goes on after it
    UNKNOWN = auto()  # inline if words stand beside it, and otherwise a block


_NAMES = {
    Role.TOKEN: "w c pc tok token word wf punc punct",
    Role.SENTENCE: "s sentence sent",
    Role.BLOCK: "p u div head h1 h2 h3 h4 h5 h6 h li td th tr dd dt item cell ab sp lg stage body "
    "text doc blockquote pre section article caption figcaption headline post turn",
    Role.INLINE: "a b i em strong span font small big sup sub mark code cite abbr q hi emph name "
    "persname placename orgname rs foreign mw choice corr reg expan add ins unclear supplied term "
    "ref date num phr cl r t hyperlink smarttag fldsimple sdt sdtcontent tokens trunc shift",
    Role.SPACE: "br lb pb cb gap pause vocal event incident kinesic tab img milestone line-break "
    "align time-stamp anon nobreakhyphen",
    Role.HIDDEN: "teiheader header footer nav script style noscript template svg select button "
    "del fw speaker desc figdesc rdg rt meta metadata standoff fs spangrp linkgrp interpgrp "
    "instrtext deltext fallback ppr rpr movefrom parse dependencies coreference nonterminals "
    "note-citation tracked-changes siteinfo",
    Role.ASIDE: "note footnote txbxcontent",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_NOT_PLAIN = ("{*}desc", "{*}gap", "{*}note", "{*}choice", "{*}del", "{*}lb", "{*}fw")
_HTML_ROLES = dict.fromkeys(("s", "u", "del"), Role.INLINE) | {"head": Role.HIDDEN}
_EMPTY_LINE = re.compile(r"\n\n(?<=\S\n\n)(?=\S)")
_PARAGRAPHS = ("p", "u", "head", "h", "h1", "h2", "h3", "ab", "l")
_SPELLINGS = ("word", "form", "orth", "text", "string", "t")  # where a token may keep its form
_PASSED_OVER = ("sic", "orig", "abbr")  # in a TEI choice, which also has the emended form


@lru_cache(maxsize=1_000)
def _name(tag: str) -> str:
    return tag.rpartition("}")[2].rpartition(":")[2].lower()


@lru_cache(maxsize=1_000)
def _role(tag: str, is_html: bool) -> Role:
    name = _name(tag)
    if name == "s" and "opendocument" in tag:
        return Role.SPACE
    return (is_html and _HTML_ROLES.get(name)) or _ROLES.get(name, Role.UNKNOWN)


class ElementReader:
    """Takes start and end events in order, and frees each element that it has read."""

    def __init__(
        self,
        name: str,
        is_html: bool,
        tokens_carry_spaces: bool,
        is_lenient: bool,
        lines_before: int = 0,
    ) -> None:
        self.name, self.is_html, self.lines_before = name, is_html, lines_before
        self.tokens_carry_spaces = tokens_carry_spaces
        self.is_lenient = is_lenient  # an element that should be empty may never have been closed
        self.gathered = Gatherer()
        self.interrupted: list[Gatherer] = []
        self.whole: Any = None  # a token or hidden element, inside which events mean nothing
        self.sentence: Any = None  # one that is read when it is complete
        self.place: object = None  # the number of the open sentence
        self.has_words = [False]  # for each open element, whether it is known to hold running text
        self.may_end = False  # an unknown element has just closed
        self.after_token = False

    def read(self, events: Iterable[tuple[str, Any]]) -> list[Passage]:
        for event, element in events:
            if self.sentence is None:
                self._take(event, element)
            elif element is self.sentence:
                self.sentence = None
                self._spaced_sentence(element)
        return self.gathered.taken()

    def _take(self, event: str, element: Any) -> None:
        if self.whole is None:
            (self._start if event == "start" else self._end)(element)
        elif element is self.whole:
            self.whole = None
            if _role(element.tag, self.is_html) is Role.TOKEN:
                self._token(element)
        elif event == "end" and _role(self.whole.tag, self.is_html) is not Role.TOKEN:
            while element.getprevious() is not None:
                del element.getparent()[0]

    def _spaced_sentence(self, element: Any) -> None:
        """The BNC's hundred million words are read twice as fast a sentence at a time."""
        from lxml import etree

        if next(element.iter(*_NOT_PLAIN), None) is None:
            words = etree.tostring(element, method="text", encoding="unicode", with_tail=False)
            self._add(words, element)
            element.clear(keep_tail=True)
        else:
            for event, inner in list(etree.iterwalk(element, ("start", "end")))[1:-1]:
                self._take(event, inner)
                self.sentence = None
        self._end(element)

    def rest(self) -> list[Passage]:
        """What is held when the events stop."""
        self.gathered.end()
        return self.gathered.taken()

    def _start(self, element: Any) -> None:
        parent, before = element.getparent(), element.getprevious()
        if before is not None:
            self._text(before.tail, element)
            if parent is not None:
                parent.remove(before)
        elif parent is not None:
            self._text(parent.text, element)
        role = _role(element.tag, self.is_html)
        if role is Role.TOKEN or role is Role.HIDDEN or self._is_passed_over(element, parent):
            self.whole = element
            return
        if element.tag == "t" and element.get("word"):  # TIGER's terminal
            self.whole = element
            self._token(element)
            return
        if role is Role.SPACE:
            if self.is_lenient:
                self.has_words.append(self.has_words[-1])
            else:
                self.whole = element
            if element.get("break") == "no":
                self.gathered.held = self.gathered.held.rstrip().removesuffix("-")
            else:
                self._add("-" if _name(element.tag) == "nobreakhyphen" else " ", element)
            return
        if role is Role.ASIDE:
            self.interrupted.append(self.gathered)
            self.gathered = Gatherer(ready=self.gathered.taken())
        elif role is Role.SENTENCE or role is Role.BLOCK or self._stands_alone(role, element):
            self._break()
            if role is Role.SENTENCE:
                self.gathered.kind, self.place = "sentence", element.get("n")
                self.sentence = (
                    element if self.tokens_carry_spaces and not self.is_lenient else None
                )
            self.has_words.append(_name(element.tag) in _PARAGRAPHS)
            return
        self.has_words.append(self.has_words[-1])

    def _end(self, element: Any) -> None:
        self._text(element[-1].tail if len(element) else element.text, element)
        self.has_words.pop()
        role = _role(element.tag, self.is_html)
        if role is Role.ASIDE:
            self.gathered.end()
            found, self.gathered = self.gathered.taken(), self.interrupted.pop()
            self.gathered.ready += found
        elif role is Role.SENTENCE or role is Role.BLOCK or len(self.has_words) == 1:
            self._break()
            if role is Role.SENTENCE:
                self.gathered.kind, self.place = "text", None
        elif _name(element.tag) == "l":  # verse runs on
            self._add(" ", element)
        else:
            self.may_end = self._stands_alone(role, element)
        del element[:]

    def _stands_alone(self, role: Role, element: Any) -> bool:
        """Whether an element could be a block: no sentence or run of tokens is open round it."""
        is_free = role is Role.UNKNOWN and not (self.has_words[-1] or self.after_token)
        return is_free and self.gathered.kind == "text" and _name(element.tag) != "l"

    @staticmethod
    def _is_passed_over(element: Any, parent: Any) -> bool:
        name = _name(element.tag)
        if name == "tuv":  # one side of a translation memory
            languages = [value for key, value in element.items() if _name(key) == "lang"]
            return any(not language.lower().startswith("en") for language in languages)
        return name in _PASSED_OVER and _name(parent.tag) == "choice"

    def _break(self) -> None:
        self.gathered.end()
        self.may_end = self.after_token = False

    def _text(self, text: str | None, element: Any) -> None:
        if not text:
            return
        if not text.isspace():
            self.has_words[-1], self.may_end = True, False
            if not self.is_html and self.gathered.kind == "text":
                text = _EMPTY_LINE.sub("<p>", text)
        elif self.tokens_carry_spaces and self.after_token:
            return
        self._add(text, element)

    def _token(self, element: Any) -> None:
        text = element.text or ""
        if len(element):
            own = (child for child in element if _name(child.tag) in _SPELLINGS)
            text = "".join(next(own, element).itertext())
        if not text.strip():
            text = next(filter(None, map(element.get, _SPELLINGS)), text)
        if not self.tokens_carry_spaces:
            if element.get("join") in ("left", "both"):
                self.gathered.held = self.gathered.held.rstrip()
            text = text.strip() + " " * (element.get("join") not in ("right", "both"))
        self._add(text, element)
        self.after_token = True

    def _add(self, text: str, element: Any) -> None:
        if self.may_end and not text.isspace():
            self._break()
        place = (
            None
            if self.gathered.held
            else self.place or self.lines_before + (element.sourceline or 0)
        )
        self.gathered.add(text, self.name, place)

"""The last check on every reader: many sentences that still hold markup show a misread file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from cpa.support.errors import CpaError

_MANY = 0.3  # the share of the sentences; prose may well quote a tag or a time now and then
_FEWEST = 2


class _Leftover(NamedTuple):
    """Something that is no part of a sentence.

    Attributes:
        hints: It has one of these, so that most files are spared the search for `sign`.
        sign: What it looks like.
        what: What it is called.
        layout: What a file with much of it is likely to be.
        fix: What the user can do.
    """

    hints: tuple[str, ...]
    sign: str
    what: str
    layout: str
    fix: str


_LEFTOVERS = (
    _Leftover(
        hints=('":', "':", '" :'),
        sign=r"""[{,] ?["']\w+["'] ?: ?(?:["'\[{\d]|true|false|null)""",
        what="JSON",
        layout="JSON records inside another file",
        fix="Save the records alone as JSON Lines, with each sentence in a field named `text`.",
    ),
    _Leftover(
        hints=("__label__",),
        sign=r"__label__\S+",
        what="fastText's labels",
        layout="doccano's export for fastText",
        fix="Export it as JSONL or CSV, and use `cpa convert`.",
    ),
    _Leftover(
        hints=("[", "&-", "&=", "&+", "+.", "+/"),
        sign=r"\[(?:/+|[<>!*]|(?::|=!?|[*%+]) [^\[\]]{1,80})\]|(?<!\S)&[-=+]\w+|\+(?:\.\.\.|/+[.?])",
        what="transcription codes",
        layout="speech from a CHAT transcript",
        fix="Give the .cha file itself to `cpa concordance`.",
    ),
    _Leftover(
        hints=("_", ":0", ":1", ":2", ":3", ":4", ":5"),
        sign=r"\d:\d\d[.,]\d{3}\b|[\[(]\d\d?:\d\d(?::\d\d)?(?:\.\d+)?[\])]|^\d\d?:\d\d:\d\d\b"
        r"|\b\d{3,}_\d{3,}\b",
        what="time codes",
        layout="subtitles or a timed transcript",
        fix="Export it as SubRip, as WebVTT or without times, and use `cpa concordance`.",
    ),
    _Leftover(
        hints=("<",),
        sign=r"</[\w:.&-]+>|<[A-Za-z][\w:.-]*(?: ?/| [\w:-]+ ?=[^<>]{1,300})>|<(?:[$#]\w*|,,?)>",
        what="markup",
        layout="XML, HTML or a marked-up transcript",
        fix="Take the tags out, or give the original file to `cpa concordance`.",
    ),
    _Leftover(
        hints=("/", "_", "|"),
        sign=r"(?:[a-z][/_|](?:[A-Z]{2,5}[\d$]?|[a-z]{2,3}\d)\b\S{0,40} \S{0,40}?){2}[a-z][/_|]\w+",
        what="word tags",
        layout="tagged text",
        fix="Export it without tags, or save the tagged sentences alone for `cpa concordance`.",
    ),
    _Leftover(
        hints=("[[", "{{"),
        sign=r"\[\[[A-Z][^\[\]]{0,80}\]\]|\{\{[^{}]{1,200}\}\}",
        what="double brackets",
        layout="a list of patterns, or a wiki's source",
        fix="For patterns, use `cpa convert`; from a wiki, extract the text first.",
    ),
)
_HINTS = {hint for leftover in _LEFTOVERS for hint in leftover.hints}


def may_have_leftovers(text: str) -> bool:
    """A quick test, which spares most small files the check."""
    return any(hint in text for hint in _HINTS)


def leftover_error(sentences: Sequence[str], layout: str) -> CpaError | None:
    """The error for a file that gave these sentences, if many are not clean.

    `layout` is the name for `--format` with which the user can insist on this reading.
    """
    everything = "".join(sentences)
    for leftover in _LEFTOVERS:
        if not any(hint in everything for hint in leftover.hints):
            continue
        found = list(filter(None, map(re.compile(leftover.sign).search, sentences)))
        if len(found) >= max(_FEWEST, _MANY * len(sentences)):
            return CpaError(
                f"many lines still hold {leftover.what}, such as '{found[0][0]}', "
                f"so this seems to be {leftover.layout}",
                f"{leftover.fix} If that belongs in the sentences, give --format {layout}.",
            )
    return None

"""A list of patterns with no numbers, perhaps with bullets, and perhaps with implicatures."""

from __future__ import annotations

import re
from collections import Counter

from cpa.patterns.layouts import pasted
from cpa.patterns.meaning.verb import guess_verb
from cpa.patterns.model import PatternText
from cpa.semantics.words.verbs import inflection, verb_forms
from cpa.support import limits

BULLET = r"(?:[-*+•◦▪‣·–—o\uf0b7]|\(?[a-z][.)])[ \t\xa0]+|[•\uf0b7]"  # U+F0B7 is Word's own
_LINE = re.compile(rf"(?P<start>\s*(?P<bullet>{BULLET})?)(?P<text>.*)")
_IN_BRACKETS = re.compile(r"\[[^\[\]]*\]|\{[^{}]*\}")
_MARKDOWN = re.compile(r"^(\*\*|`)(.+?)\1")  # bold type or code
_SEPARATOR = re.compile(r" (?:--?|[–→]|[-=]>) |—|: ")
_NOTATION = re.compile(r"[\[{]| \*")


def read(text: str, verb: str | None) -> list[PatternText]:
    """The patterns in a text, numbered in order.

    A pattern has notation and the verb, and starts as the first one does, with the same bullet
    and indentation. Its implicature is beside it, or is any other line below it.
    """
    lines = [_parts(line) for line in text.splitlines()]
    verbs = [_verb_of(line) for _, line in lines]
    if not any(verbs):
        return []
    if not verb or not verb_forms(verb).intersection(verbs):
        ((verb, _),) = Counter(filter(None, verbs)).most_common(1)
    with_verb = [at for at, found in enumerate(verbs) if found in verb_forms(verb)]
    # An implicature may have the verb too, but says `stirs` where a pattern says `stir`.
    patterns = [at for at in with_verb if not _is_statement(lines[at][1], verb)] or with_verb
    first_start = lines[patterns[0]][0]
    if first_start.strip():  # with bullets, so is a line whose verb is misspelt or was not found
        same_start = [at for at, (start, line) in enumerate(lines) if start == first_start and line]
        if all(verbs[at] in ("", *verb_forms(verb)) for at in same_start):
            patterns = [at for at in same_start if at >= patterns[0]]

    numbers = {at: number for number, at in enumerate(patterns, 1)}
    rows = []
    for at in patterns:
        pattern, implicature = _pattern_and_implicature(lines[at][1])
        below = [implicature]
        for following in range(at + 1, len(lines)):
            if following in numbers:
                break
            below.append(lines[following][1])
        rows.append(pasted.row_of(str(numbers[at]), at + 1, [pattern, *below]))
    return rows


def _parts(line: str) -> tuple[str, str]:
    """The indentation and the bullet of a line, and its text without any wrapping."""
    parts = _LINE.match(line)
    assert parts is not None  # every part may be empty
    text = parts["text"].strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in '`"':
        text = text[1:-1]
    text = _MARKDOWN.sub(r"\2", text, count=1)
    return re.sub("[a-z](?=[.)])", "a", parts["start"]), text


def _pattern_and_implicature(line: str) -> tuple[str, str]:
    """A line's pattern, and what follows it after a tab, or after a dash, arrow or colon."""
    pattern, tab, implicature = line.partition("\t")
    if tab:
        return pattern, implicature
    for separator in _SEPARATOR.finditer(line[: limits.PATTERN_CHARACTERS]):
        before = line[: separator.start()]
        is_outside = sum(map(before.count, "[{(")) == sum(map(before.count, "]})"))
        if is_outside and _verb_of(before):  # a flag such as `Idiom:` has no verb
            return before, line[separator.end() :]
    return line, ""


def _verb_of(line: str) -> str:
    """The verb of a line that has notation; empty for any other line."""
    pattern = line.partition("\t")[0]
    if not _NOTATION.search(pattern) or len(pattern) > limits.PATTERN_CHARACTERS:
        return ""
    return guess_verb(pattern)


def _is_statement(line: str, verb: str) -> bool:
    words = re.findall(r"[a-z-]+", _IN_BRACKETS.sub("", _pattern_and_implicature(line)[0]))
    forms = [word for word in words if word in verb_forms(verb)]
    return bool(forms) and inflection(forms[0], verb) == "s"

"""The International Corpus of English, whose markup looks like SGML and is none."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cpa.corpus.passages import Passage, PassageKind
from cpa.corpus.texts import tagged
from cpa.corpus.texts.paragraphs import LONGEST_PARAGRAPH
from cpa.io.streams import TextStream

# What ends a text unit: the next one's mark, a speaker, a subtext, or text outside the corpus.
_BOUNDARY = re.compile(r"(<[^<>#$&]{0,60}[#$][^<>]{0,40}>|</?[IX]>)")
# Untranscribed sounds, comments, unfinished words, slips that the editors have taken out, counts of
# unclear words, what the writer deleted, and the numbers of footnotes.
_NOT_TEXT = re.compile(r"<(O|&|\.|-|unclear|del|fnr)>.{0,1000}?</\1>", re.S | re.I)
_LINE_BREAK_IN_WORD = re.compile(r"<l>\s*")
_WORD_WITH_APOSTROPHE = re.compile(r"</?w>")
_MARK = re.compile(r"<[^<>]{1,80}>")


def passages(text: TextStream) -> Iterator[Passage]:
    """Each text unit, with only what was said or written."""
    without_tags = tagged.tag_remover(text) if tagged.recognises(text) else str.strip
    for number, unit in _units(text):
        unit = _LINE_BREAK_IN_WORD.sub("", _NOT_TEXT.sub(" ", unit))
        unit = without_tags(_MARK.sub(" ", _WORD_WITH_APOSTROPHE.sub("", unit)))
        if unit.strip():
            yield Passage(PassageKind.TEXT, unit, f"{text.name}:{number}")


def _units(text: TextStream) -> Iterator[tuple[int, str]]:
    """Each text unit with the number of its first line, apart from those between `<X>` and `</X>`."""
    unit = ""
    first_line = 1
    is_in_corpus = False  # a title may stand above the first mark
    is_extra = False
    for number, line in enumerate(text.pieces(), 1):
        for part in _BOUNDARY.split(line):
            is_boundary = _BOUNDARY.fullmatch(part)
            if unit and (is_boundary or len(unit) > LONGEST_PARAGRAPH):
                yield first_line, unit
                unit = ""
            if is_boundary:
                is_extra = part == "<X>" or (is_extra and part not in ("</X>", "<I>", "</I>"))
                is_in_corpus = not is_extra
            elif is_in_corpus and (unit or part.strip()):
                if not unit:
                    first_line = number
                unit += part
    if unit:
        yield first_line, unit

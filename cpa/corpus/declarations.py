"""Formats that a file declares at its start. Such a file is never taken for anything else."""

from __future__ import annotations

import re
from typing import NamedTuple

_OPENING_CHARACTERS = 3_000
_TITLE = r"\s*(?:[^\n]{0,200}\n){0,3}?\s*"
_XML_START = r"\s*<(?s:.*?)"
_SENSEVAL_TAGS = r"<(?:lexelt\s|instance\s[^<>]*>\s*<(?:answer|context)\b)"
_CONLLU_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
DRAW_LINES = "To draw lines from a corpus, use `cpa concordance`."


class Declaration(NamedTuple):
    """A format that shows itself beyond doubt.

    Attributes:
        sign: How a file in this format begins.
        what: What such a file is called in a message.
        corpus_format: The name of its reader for corpora; None if it has none.
        fix: What to do with it where it cannot be read.
    """

    sign: str
    what: str
    corpus_format: str | None
    fix: str = DRAW_LINES


SENSEVAL = Declaration(rf"(?:{_XML_START}|\s*){_SENSEVAL_TAGS}", "Senseval's XML", "xml")
_DECLARATIONS = (
    Declaration(rf"{_TITLE}#FORMAT=WebAnno", "WebAnno TSV", "vertical"),
    Declaration(rf"\s*# *global\.columns *= *{_CONLLU_COLUMNS}\s*\n", "CoNLL-U", "conllu"),
    Declaration(r"\s*# *global\.columns *=", "CoNLL-U Plus", "vertical"),
    Declaration(r"\s*WEBVTT\b", "a file of subtitles", "subtitles"),
    # An excerpt from a transcript has no header, but starts with a speaker's code.
    Declaration(
        rf"{_TITLE}(?:@(?:UTF8|Begin)\s*\n|@(?:PID|Participants|Languages):\s|\*[A-Z][A-Z\d]{{2}}:\s)",
        "a CHAT transcript",
        "chat",
    ),
    Declaration(rf"(?:{_XML_START}|\s*)<CHAT\s[^<>]*talkbank", "TalkBank's XML", "talkbank"),
    Declaration(
        rf"{_TITLE}(?:<[^<>\n]*>\s*){{0,9}}<(?:ICE-[^<>#]*#|[SW][12][A-F]-\d+[^<>]*[$#]|\$[A-Z]\??>|#[\d:A-Z]*>)",
        "a text of the International Corpus of English",
        "ice",
    ),
    SENSEVAL,
    Declaration(
        rf'(?:{_XML_START}|\s*)<xmi:XMI\s|\s*\{{\s*"(?:%TYPES|%HEADER|_context)"',
        "a UIMA export, as INCEpTION and WebAnno write it",
        None,
        "Export it as WebAnno TSV 3 or CoNLL-U, from which `cpa concordance` draws lines, "
        "though without their labels.",
    ),
)
_HINTS = ("#", "@", "*", "<", "{", "WEBVTT")  # each sign has one, and most prose has none
# One search for all, since every file of a corpus is asked.
_ANY_SIGN = re.compile("|".join(f"({declaration.sign})" for declaration in _DECLARATIONS))


def declaration_in(start: str) -> Declaration | None:
    """The format that a file declares, given the start of its text."""
    opening = start[:_OPENING_CHARACTERS].strip() + "\n"
    if not any(hint in opening for hint in _HINTS):
        return None
    sign = _ANY_SIGN.match(opening)
    return _DECLARATIONS[sign.lastindex - 1] if sign and sign.lastindex else None

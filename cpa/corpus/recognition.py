"""Finding the reader for a file of a corpus, or saying what the file seems to be."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from cpa.corpus.texts import (
    Passage,
    Text,
    brackets,
    columns,
    common_words,
    delimited,
    mail,
    markup,
    plain,
    records,
    share,
    subtitles,
    tagged,
    treebank,
)
from cpa.support.signatures import seems

FORMATS: dict[str, Callable[[Text], Iterator[Passage]]] = {
    **{name: partial(plain.passages, layout=name) for name in ("text", "wrapped", "sentences")},
    "tagged": tagged.passages,
    "conllu": treebank.passages,
    "vertical": columns.passages,
    "brackets": brackets.passages,
    "table": delimited.passages,
    "json": records.passages,
    "mail": mail.passages,
    "subtitles": subtitles.passages,
    **dict.fromkeys(("xml", "html", "bnc"), markup.passages),
}
# Vertical files and tagged text may have structure tags, so they are tried before markup.
_READERS = (records, brackets, tagged, columns, markup, delimited, plain)
_IF_PROSE = "If it is prose, give --format text."
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1a\ufffd]")
_GLIMPSE = 500
_MOST_NOT_TEXT, _LIST = 0.1, 0.9
_SENTENCE_WORDS = 3
_LEAST_ENGLISH, _WORDS_TO_JUDGE = 0.08, 100  # the share of common words; different words
_LINES_TO_JUDGE = 20
_LOG_LINE = re.compile(r".{0,30}\d\d:\d\d:\d.{0,40}\b(?:INFO|DEBUG|WARN|WARNING|ERROR)\b")
_COUNT = re.compile(r"^\s*\d+\s|\s\d+\s*$")
_OTHER_TEXTS = (
    (r"\AWARC/\d", "a web archive", "Extract its pages or their text."),
    (r"\A(<\?xml.*\s*)?<mediawiki\b", "a wiki's dump", "Extract its text, as WikiExtractor does."),
    (r"^\*[A-Z]{3}:\t", "a CHAT transcript", "Export its utterances as plain text."),
    (r"^\\(documentclass|begin\{document)", "LaTeX", "Convert it to plain text."),
    (r"^SENT: .*<|<kwic>|^\d+\t[^\t]*\t[^\t]*\t.*\.txt\b", "a concordance", "Use `cpa convert`."),
)


def passages_of(text: Text, layout: str | None) -> Iterator[Passage]:
    if not text.start.strip():
        return plain.passages(text)
    sample = "\n".join(text.sample)
    glimpse = sample[:: 1 + len(sample) // _GLIMPSE]
    if len(_NOT_TEXT.findall(glimpse)) > _MOST_NOT_TEXT * len(glimpse):
        raise seems("a binary file", "If it is text, give its --encoding.")
    if layout:
        return FORMATS[layout](text)
    if mail.recognises(text):
        return mail.passages(text)
    if ("-->" in sample or "Dialogue:" in sample) and subtitles.recognises(text):
        return subtitles.passages(text)
    if plain.is_evident(text) and "\\" not in sample:
        return plain.passages(text)
    if markup.is_page(text):
        return markup.passages(text)
    if treebank.recognises(text):  # first, since its MISC column may hold anything
        return treebank.passages(text)
    for shape, what, fix in _OTHER_TEXTS:
        if re.search(shape, sample, re.M):
            raise seems(what, fix)
    is_list = len(text.sample) > 2 and _share_in(text, _is_item) > _LIST
    has_cells = _share_in(text, lambda line: "\t" in line.strip()) > 1 / 2
    has_cells = has_cells and common_words(sample) < plain.COMMON * len(sample.split())
    for reader in _READERS:
        if not (reader is plain and (is_list or has_cells)) and reader.recognises(text):
            if reader in (delimited, plain):
                _require_sentences(text.sample)
            if reader is plain:
                _require_english(sample)
            return reader.passages(text)
    if is_list or has_cells:
        fix = "If it is running text with a token on each line, give --format vertical."
        raise seems("a list or table with no sentences in it", fix)
    raise seems("data or code, not prose", _IF_PROSE)


def _require_sentences(lines: list[str]) -> None:
    if share(map(_LOG_LINE.match, lines)) > 1 / 2:
        raise seems("a program's log", _IF_PROSE)
    if len(lines) >= _LINES_TO_JUDGE and share(map(_COUNT.search, lines)) > _LIST:
        ((_, alike),) = Counter(len(line.split()) for line in lines).most_common(1)
        if alike > _LIST * len(lines) and share(map(_has_stop, lines)) < 1 / 2:
            raise seems("a frequency list of phrases", _IF_PROSE)


def _has_stop(line: str) -> bool:
    return any(mark in line for mark in ".!?")


def _require_english(sample: str) -> None:
    """Other languages have words such as `pour`, `die` and `see` too."""
    words = re.findall(r"[^\W\d_]+", sample.lower())
    is_enough = len(set(words)) >= _WORDS_TO_JUDGE
    if is_enough and common_words(" ".join(words)) < _LEAST_ENGLISH * len(words):
        raise seems("text in another language", "If it is English, give --format text.")


def _is_item(line: str) -> bool:
    return len(line.split()) < _SENTENCE_WORDS and line.rstrip()[-1] not in ".!?"


def _share_in(text: Text, test: Callable[[str], bool]) -> float:
    """By characters, or a table's many short lines would outweigh the paragraphs round it."""
    return sum(map(len, filter(test, text.sample))) / max(1, sum(map(len, text.sample)))

"""Files that are no corpus of English sentences. Each is refused with what it seems to be."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable

from cpa.corpus.measures import count_function_words, share
from cpa.corpus.texts import prose
from cpa.io.streams import TextStream
from cpa.support.signatures import seems

_IF_PROSE = "If it is prose, give --format text."
_NEARLY_ALL = 0.9

_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1a\ufffd]")
_CHARACTERS_TO_JUDGE = 500
_MOST_NOT_TEXT = 0.1  # the share of those characters

# What gives a format away, what it is, and what to do with it.
_OTHER_FORMATS = (
    (r"\AWARC/\d", "a web archive", "Extract its pages or their text."),
    (r"\A(<\?xml.*\s*)?<mediawiki\b", "a wiki's dump", "Extract its text, as WikiExtractor does."),
    (r"^\*[A-Z]{3}:\t", "a CHAT transcript with no header", "Give --format chat."),
    (r"^\\(documentclass|begin\{document)", "LaTeX", "Convert it to plain text."),
    (r"^SENT: .*<|<kwic>|^\d+\t[^\t]*\t[^\t]*\t.*\.txt\b", "a concordance", "Use `cpa convert`."),
)

_FEWEST_ITEMS = 3
_MOST_WORDS_IN_AN_ITEM = 2

_LOG_LINE = re.compile(r".{0,30}\d\d:\d\d:\d.{0,40}\b(?:INFO|DEBUG|WARN|WARNING|ERROR)\b")
_FREQUENCY = re.compile(r"^\s*\d+\s|\s\d+\s*$")
_FEWEST_FREQUENCIES = 20

_FEWEST_DIFFERENT_WORDS = 100  # to judge the language by
_LEAST_ENGLISH = 0.08  # the share of English function words


def refuse_binary(text: TextStream) -> None:
    """Raise if many characters, taken from all over the sample, are not text."""
    sample = text.sample_text
    spread = sample[:: 1 + len(sample) // _CHARACTERS_TO_JUDGE]
    if len(_NOT_TEXT.findall(spread)) > _MOST_NOT_TEXT * len(spread):
        raise seems("a binary file", "If it is text, give its --encoding.")


def refuse_other_formats(text: TextStream) -> None:
    """Raise for a known format that has no reader, and would otherwise be misread."""
    for sign, what, fix in _OTHER_FORMATS:
        if re.search(sign, text.sample_text, re.M):
            raise seems(what, fix)


def refuse_lists(text: TextStream) -> None:
    """Raise for a list of short items, or for tab-separated cells with little prose."""
    lines = text.sample
    is_list = len(lines) >= _FEWEST_ITEMS and _share_by_length(lines, _is_item) > _NEARLY_ALL
    has_cells = _share_by_length(lines, lambda line: "\t" in line.strip()) > 1 / 2
    if is_list or (has_cells and not prose.has_enough_function_words(text.sample_text)):
        fix = "If it is running text with a token on each line, give --format vertical."
        raise seems("a list or table with no sentences in it", fix)


def refuse_code(text: TextStream) -> None:
    """Raise unless the tokens are mostly those of prose."""
    if not prose.recognises(text):
        raise seems("data or code, not prose", _IF_PROSE)


def refuse_logs_and_counts(text: TextStream) -> None:
    """Raise for a program's log, or for a list of phrases with their frequencies."""
    lines = text.sample
    if share(map(_LOG_LINE.match, lines)) > 1 / 2:
        raise seems("a program's log", _IF_PROSE)
    if len(lines) >= _FEWEST_FREQUENCIES and share(map(_FREQUENCY.search, lines)) > _NEARLY_ALL:
        of_usual_length = max(Counter(len(line.split()) for line in lines).values())
        is_punctuated = share(re.search("[.!?]", line) for line in lines) >= 1 / 2
        if of_usual_length > _NEARLY_ALL * len(lines) and not is_punctuated:
            raise seems("a frequency list of phrases", _IF_PROSE)


def refuse_other_languages(text: TextStream) -> None:
    """Raise for text that is not English, since other languages have `pour`, `die` and `see` too."""
    words = re.findall(r"[^\W\d_]+", text.sample_text.lower())
    if len(set(words)) >= _FEWEST_DIFFERENT_WORDS:
        if count_function_words(" ".join(words)) < _LEAST_ENGLISH * len(words):
            raise seems("text in another language", "If it is English, give --format text.")


def _is_item(line: str) -> bool:
    return len(line.split()) <= _MOST_WORDS_IN_AN_ITEM and line.rstrip()[-1] not in ".!?"


def _share_by_length(lines: list[str], test: Callable[[str], bool]) -> float:
    """The share of characters in lines that pass, so that short lines do not outweigh paragraphs."""
    passing = sum(len(line) for line in lines if test(line))
    return passing / max(1, sum(map(len, lines)))

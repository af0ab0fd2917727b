"""Subtitles (SubRip, WebVTT, SubStation), whose sentences run on from one cue to the next."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cpa.corpus.texts import Passage, Text, plain, share

_TIMES = re.compile(r"\s*[\d:]+:\d\d[.,]\d{1,3} *--> *\d")
_DIALOGUE = re.compile(r"Dialogue: *\w[^,]*,\d+:\d\d:(?:[^,]*,){8}")
_STYLE = re.compile(r"\{\\[^{}]*\}|</?(?:v|c|lang)(?:[. ][^<>]*)?>|<[\d:.]+>")
_TURN = re.compile(r"^(?:<i>)?\s*(?:[-–] ?(?=[^\W\d]|['\"])|>> ?)")
_PUNCTUATED = 0.05  # of the sample's lines, half of which are times and numbers


def recognises(text: Text) -> bool:
    return any(_TIMES.match(line) or _DIALOGUE.match(line) for line in text.sample)


def passages(text: Text) -> Iterator[Passage]:
    """Automatic captions have no full stops, so there each line stands alone."""
    ends = share(re.search(r"[^\W\d][.!?]", line) for line in text.sample)
    held, source = "", ""
    for number, line in _spoken(text):
        source = source if held else f"{text.name}:{number}"
        held += f"{line} "
        is_over = line.removesuffix("</i>").endswith((".", "!", "?")) and ".." not in line[-3:]
        if is_over or ends < _PUNCTUATED or len(held) > plain.LONGEST_PARAGRAPH:
            yield Passage("text", held, source)
            held = ""
    if held:
        yield Passage("text", held, source)


def _spoken(text: Text) -> Iterator[tuple[int, str]]:
    in_cue, previous = False, ""
    for number, piece in enumerate(text.pieces(), 1):
        if event := _DIALOGUE.match(piece):
            piece = re.sub(r"\\[Nnh]", " ", piece[event.end() :])
        elif piece == "\n" or _TIMES.match(piece):
            in_cue = piece != "\n"
            continue
        elif not in_cue or piece.strip().isdigit():
            continue
        line = _TURN.sub("<p>", _STYLE.sub("", piece)).strip()
        # Rolling captions show each line twice.
        if line and (line != previous or line.endswith((".", "!", "?"))):
            yield number, line
            previous = line

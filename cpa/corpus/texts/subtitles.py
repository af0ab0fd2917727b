"""Subtitles (SubRip, WebVTT, SubStation), whose sentences run on from one cue to the next."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cpa.corpus.measures import share
from cpa.corpus.passages import Passage, PassageKind
from cpa.corpus.texts.paragraphs import LONGEST_PARAGRAPH
from cpa.io.streams import TextStream

_CUE_TIMES = re.compile(r"\s*[\d:]+:\d\d[.,]\d{1,3} *--> *\d")
_SUBSTATION_CUE = re.compile(r"Dialogue: *\w[^,]*,\d+:\d\d:(?:[^,]*,){8}")
_SUBSTATION_SPACE = re.compile(r"\\[Nnh]")
_STYLE = re.compile(r"\{\\[^{}]*\}|</?(?:v|c|lang)(?:[. ][^<>]*)?>|<[\d:.]+>")
_NEW_SPEAKER = re.compile(r"^(?:<i>)?\s*(?:[-–] ?(?=[^\W\d]|['\"])|>> ?)")
_LEAST_PUNCTUATED = 0.05  # the share of the sample's lines, half of which are times and numbers


def recognises(text: TextStream) -> bool:
    """Whether some line gives the times of a cue."""
    if "-->" not in text.sample_text and "Dialogue:" not in text.sample_text:
        return False  # quickly, since every file is asked
    return any(_CUE_TIMES.match(line) or _SUBSTATION_CUE.match(line) for line in text.sample)


def passages(text: TextStream) -> Iterator[Passage]:
    """The speech up to each sentence end. In captions with no full stops, each line stands alone."""
    punctuated = share(re.search(r"[^\W\d][.!?]", line) for line in text.sample)
    lines_stand_alone = punctuated < _LEAST_PUNCTUATED
    held = ""
    source = ""
    for number, line in _spoken_lines(text):
        if not held:
            source = f"{text.name}:{number}"
        held += f"{line} "
        if lines_stand_alone or _ends_sentence(line) or len(held) > LONGEST_PARAGRAPH:
            yield Passage(PassageKind.TEXT, held, source)
            held = ""
    if held:
        yield Passage(PassageKind.TEXT, held, source)


def _ends_sentence(line: str) -> bool:
    trails_off = ".." in line[-3:]
    return line.removesuffix("</i>").endswith((".", "!", "?")) and not trails_off


def _spoken_lines(text: TextStream) -> Iterator[tuple[int, str]]:
    """Each line of speech with its number in the file."""
    in_cue = False
    previous = ""
    for number, piece in enumerate(text.pieces(), 1):
        if cue := _SUBSTATION_CUE.match(piece):
            piece = _SUBSTATION_SPACE.sub(" ", piece[cue.end() :])
        elif piece == "\n":
            in_cue = False
            continue
        elif _CUE_TIMES.match(piece):
            in_cue = True
            continue
        elif not in_cue or piece.strip().isdigit():
            continue
        line = _NEW_SPEAKER.sub("<p>", _STYLE.sub("", piece)).strip()
        # Rolling captions show each line twice.
        is_repeat = line == previous and not line.endswith((".", "!", "?"))
        if line and not is_repeat:
            yield number, line
            previous = line

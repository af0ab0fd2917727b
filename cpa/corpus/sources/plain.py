"""Plain text: running or wrapped paragraphs, or a sentence on each line."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cpa.corpus.sources import Passage
from cpa.support import limits

_NARROWEST_MARGIN, _WIDEST_MARGIN = 30, 120
_LONGEST_PARAGRAPH = 20_000


def passages(pieces: Iterable[str], name: str, layout: str) -> Iterator[Passage]:
    """`pieces` are lines, of which a very long one comes in parts without a line end."""
    held, start, number = "", 1, 1
    last, kind = "", "sentence" if layout == "sentences" else "text"
    for piece in pieces:
        runs_on = layout == "wrapped" and len(last) >= _NARROWEST_MARGIN and not piece.isspace()
        if held and last.endswith("\n") and not runs_on:
            yield Passage(kind, held, f"{name}:{start}")
            held = ""
        if not held:
            start = number
        if held or not piece.isspace():
            held += piece
        number += piece.endswith("\n")
        last = piece
        if len(held) > _LONGEST_PARAGRAPH:
            ends = [end.end() for end in re.finditer(r"[a-z]{3}[.!?]\s(?=[A-Z])", held)]
            # With no sentence end in sight the piece is oversized; keep enough of it to say so.
            cut = ends[-1] if ends else 0
            if cut:
                yield Passage(kind, held[:cut], f"{name}:{start}")
            held = held[cut:][-2 * limits.SENTENCE_CHARACTERS :]
    if held:
        yield Passage(kind, held, f"{name}:{start}")


def is_wrapped(sample: list[str]) -> bool:
    """Whether lines were broken at a margin, so that sentences run on across them."""
    lengths = sorted(map(len, sample))
    if not lengths or lengths[int(0.98 * len(lengths))] > _WIDEST_MARGIN:
        return False
    long = [line.rstrip("\"'”’)] ") for line in sample if len(line) >= _NARROWEST_MARGIN]
    open_ended = sum(not line.endswith((".", "!", "?")) for line in long)
    return open_ended > 0.4 * len(long) and any(
        ". " in line or line.endswith(".") for line in sample
    )

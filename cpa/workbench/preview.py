"""What a changed pattern would do, before it is saved."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from cpa.coverage.checks import check_entry
from cpa.matching.matcher import RULED_OUT, Matcher
from cpa.matching.results import Verdict
from cpa.patterns.formatting import format_slot
from cpa.patterns.model import Entry, Problem
from cpa.workbench.assistant import Assistant

_SHOWN = 40


@dataclass(frozen=True, slots=True)
class Preview:
    problems: list[Problem]
    slots: list[tuple[str, str]]
    catches: int
    norms: int
    takes: dict[str, int]  # lines, by the pattern (or `u`) that has them now
    loses: int
    taken: list[tuple[int, str]]  # some lines of each kind, by position
    kept: list[int]
    lost: list[int]


def preview(assistant: Assistant, changed: Entry, position: int) -> Preview:
    pattern, matcher = changed.patterns[position], Matcher(changed, assistant.lexicon)
    kept: list[int] = []
    lost: list[int] = []
    taken, norms = [], 0
    for at, match in enumerate(assistant.current_advice().matches):
        to_beat = max((*match.scores[:position], *match.scores[position + 1 :], RULED_OUT))
        verdict = matcher.claim(
            position, assistant.readings[at], to_beat if match.covered else RULED_OUT
        )
        norms += verdict is Verdict.NORM
        if match.label == pattern.number:
            (kept if verdict else lost).append(at)
        elif verdict:
            taken.append((at, match.label))
    return Preview(
        [
            p
            for p in check_entry(changed, assistant.lexicon.ontology)
            if p.pattern == pattern.number
        ],
        [(slot.function, format_slot(slot)) for slot in pattern.slots],
        len(taken) + len(kept),
        norms,
        dict(Counter(label for _, label in taken).most_common()),
        len(lost),
        taken[:_SHOWN],
        kept[:_SHOWN],
        lost[:_SHOWN],
    )

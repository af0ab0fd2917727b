"""What a changed pattern would do, before it is saved."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from cpa.coverage.checks import check_entry
from cpa.matching.matcher import Matcher
from cpa.matching.verdict import Verdict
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
    pattern, before = changed.patterns[position], assistant.current_advice().sample
    matcher = Matcher(changed, assistant.lexicon, before.matcher.encoder)
    kept: list[int] = []
    lost: list[int] = []
    taken, norms = [], 0
    for at, match in enumerate(matcher.judge(assistant.cases, matcher.reference(assistant.cases))):
        earlier, is_caught = before.lines[at].match.label, match.label == pattern.number
        norms += is_caught and match.verdict is Verdict.NORM
        if earlier == pattern.number:
            (kept if is_caught else lost).append(at)
        elif is_caught:
            taken.append((at, earlier))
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

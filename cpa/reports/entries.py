"""Reports on an entry: its structure, its problems, and one sentence explained."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cpa.corpus.labels import names_pattern
from cpa.patterns.formatting import format_slot
from cpa.patterns.model import Entry, Problem
from cpa.reports.layout import Paragraph, Report, grid, percent, shortened
from cpa.support.errors import place

if TYPE_CHECKING:
    from cpa.commands.explanation import Explanation

# These are matters of degree, which every pattern has some of. The weights name them as if they held.
_MEASURES = {
    "is near the implicature": "nearness to the implicature",
    "is near the wording and implicature": "nearness to the wording and implicature",
    "is near a made-up example": "nearness to a made-up example",
    "contrasts like a made-up example": "likeness of the use to a made-up example's",
    "has a subject like an example's": "likeness of the subject to an example's",
    "has an object like the examples'": "likeness of the object to the examples'",
    "has a prepositional object like an example's": "likeness of the prepositional object",
}


def entry_report(entry: Entry) -> Report:
    report: Report = [f"{entry.verb}: {len(entry.patterns)} pattern(s)"]
    for pattern in entry.patterns:
        verb = pattern.verb
        rows = [
            (slot.function + " (optional)" * slot.optional, format_slot(slot))
            for slot in pattern.slots
        ]
        rows.insert(
            pattern.verb_position,
            ("verb", " ".join([*verb.auxiliaries, verb.written, *"*" * verb.starred])),
        )
        rows += [("flags", ", ".join(sorted(pattern.flags)))] * bool(pattern.flags)
        rows += [
            *pattern.notes,
            *(("means", text) for text in (pattern.implicature, *pattern.secondary) if text),
            *(("note", text) for text in pattern.private_notes),
        ]
        report.append(
            "\n".join([f"{pattern.number}  {pattern.text}", *(f"    {a:<32}{b}" for a, b in rows)])
        )
    return report + problems_report(entry.problems)


def problems_report(problems: Sequence[Problem]) -> Report:
    return [_problem(problem) for problem in problems]


def _problem(problem: Problem) -> str:
    where = ", ".join(
        filter(
            None,
            (place(problem.path, problem.line), problem.pattern and f"pattern {problem.pattern}"),
        )
    )
    lines = [
        f"{where}: {'warning' if problem.warning else 'error'} [{problem.code}] {problem.message}"
    ]
    if problem.column:
        start = max(0, problem.column - 50)
        lines += [
            f"    {problem.text[start : start + 74]}",
            " " * (3 + problem.column - start) + "^",
        ]
    elif problem.text:
        lines.append(f"    {shortened(problem.text) if '<' in problem.text else problem.text}")
    return "\n".join(lines)


def _verdict(found: Explanation) -> str:
    chance = percent(found.confidence)
    if not names_pattern(found.label or ""):
        return f"By the entry: {found.label} ({found.verdict}), with a chance of {chance}."
    return (
        f"By the entry: {found.label} ({found.verdict}), with a chance of {chance}: {found.certainty}. "
        f"If it is a verb use, the chance that no pattern fits is {percent(found.no_pattern)}."
    )


def explanation_report(found: Explanation) -> Report:
    report: Report = [
        Paragraph(
            [
                shortened(found.sentence, len(found.sentence)),
                f"\nUsed as: {found.use}{', passive' * found.passive}",
            ]
        )
    ]
    report += grid("Clause", ["Function", "Words"], found.clause)
    if found.verdict:
        report.append(_verdict(found))
    for pattern in found.patterns:
        rows = [
            (s.function, s.slot, s.words, s.status, f"{s.score:+.1f}", s.reason)
            for s in pattern.slots
        ]
        rows += [
            ("meaning", "", "", "", f"{score:+.1f}", _MEASURES.get(why, why))
            for why, score in pattern.meaning.items()
            if score
        ]
        title = f"{pattern.number}  {pattern.text}  ({percent(pattern.probability)}, score {pattern.score:+.1f})"
        meant = f"\n{pattern.implicature}" * bool(pattern.implicature)
        report += grid(title + meant, ["Function", "Slot", "Words", "Fit", "Score", "Why"], rows)
    if found.patterns:
        report.append(
            "A score counts only against another pattern's: a higher one in a row is a better fit."
        )
    if model := found.model:
        report.append(
            f"By the {model.name} model: {model.predicted} ({percent(model.confidence)}), "
            f"then {model.runner_up} ({percent(model.runner_up_confidence)})"
        )
        features = ((name, f"{value:+.2f}") for name, value in model.features.items())
        report += grid(
            f"For {model.predicted} against {model.runner_up}", ["Feature", "Weight"], features
        )
        nearest = ((near.label, near.likeness, shortened(near.text)) for near in model.nearest)
        report += grid("Nearest labelled lines", ["Label", "Likeness", "Line"], nearest)
    return report

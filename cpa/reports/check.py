"""The reports of `cpa check`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cpa.reports.layout import Report, counted, shortened
from cpa.support.errors import place, some

if TYPE_CHECKING:
    from cpa.commands.check import Findings, WorkspaceFindings
    from cpa.patterns.model import Problem

_VERBS_NAMED = 30
_INDENT = "    "
# Of a long pattern, this many characters are quoted, of which this many lead up to the fault.
_QUOTED_CHARACTERS = 74
_CHARACTERS_TO_FAULT = 50


def findings_report(findings: Findings) -> Report:
    """The problems of one verb."""
    report = problems_report(findings.problems) or ["No problems found."]
    return [*report, *dismissed_note(findings.dismissed, "warning", findings.verb)]


def workspace_findings_report(findings: WorkspaceFindings) -> Report:
    """The problems of every verb, and how many there are."""
    # A fault in a file that all verbs share is among the findings of each.
    problems = list(dict.fromkeys(problem for verb in findings.verbs for problem in verb.problems))
    verbs = counted(len(findings.verbs), "verb")
    note = dismissed_note(sum(verb.dismissed for verb in findings.verbs), "warning", "VERB")
    if not problems:
        return [f"No problems found in {verbs}.", *note]
    warnings = sum(1 for problem in problems if problem.warning)
    summary = f"{problem_counts(len(problems) - warnings, warnings)} in {verbs}."
    if failed := [verb.verb for verb in findings.verbs if not verb.passed]:
        summary += f" Errors in: {some(failed, _VERBS_NAMED)}."
    return [*problems_report(problems), summary, *note]


def dismissed_note(count: int, noun: str, verb: str) -> list[str]:
    """A sentence on how many gaps or warnings are dismissed, if any are."""
    if not count:
        return []
    return [f"{counted(count, noun)} dismissed. To see all again: `cpa dismiss {verb} --clear`."]


def problems_report(problems: Sequence[Problem]) -> Report:
    """A paragraph for each problem: where it is, what it is, and the text that has it."""
    return ["\n".join([_headline(problem), *_quotation(problem)]) for problem in problems]


def problem_counts(errors: int, warnings: int) -> str:
    """The counts in words: `1 error, 2 warnings`, or `none`."""
    counts = []
    if errors:
        counts.append(counted(errors, "error"))
    if warnings:
        counts.append(counted(warnings, "warning"))
    return ", ".join(counts) or "none"


def _headline(problem: Problem) -> str:
    where = []
    if file_and_line := place(problem.path, problem.line):
        where.append(file_and_line)
    if problem.pattern:
        where.append(f"pattern {problem.pattern}")
    severity = "warning" if problem.warning else "error"
    return f"{', '.join(where)}: {severity} [{problem.code}] {problem.message}"


def _quotation(problem: Problem) -> list[str]:
    """The lines that quote a pattern with a caret under its fault, or a sentence round its target."""
    if problem.column:
        start = max(0, problem.column - _CHARACTERS_TO_FAULT)
        excerpt = problem.text[start : start + _QUOTED_CHARACTERS]
        caret = "^".rjust(problem.column - start)
        return [_INDENT + excerpt, _INDENT + caret]
    if not problem.text:
        return []
    has_target = "<" in problem.text
    return [f"{_INDENT}{shortened(problem.text) if has_target else problem.text}"]

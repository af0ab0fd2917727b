"""The report of `cpa suggest`: drafts of new patterns, and changes to those that an entry has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cpa.drafting.gaps import WIDEN, Gap
from cpa.reports.check import dismissed_note
from cpa.reports.layout import Grid, MarkedSentence, Paragraph, Report, counted, grid, shortened
from cpa.support.shares import share_in_words

if TYPE_CHECKING:
    from cpa.drafting.drafts import DraftPattern
    from cpa.drafting.slot_changes import RecurringWord
    from cpa.drafting.suggestions import Suggestions

_WORDS_SHOWN = 20
_NEW_LINE = "\n     "  # indented to stand under a draft's pattern
# The characters on each side of an example's verb.
_CONTEXT_IN_A_DRAFT = 60
_CONTEXT_IN_A_TABLE = 30


def suggestions_report(suggestions: Suggestions) -> Report:
    """The drafts, and then the splits, merges, types and words that are suggested."""
    report: Report = []
    for rank, draft in enumerate(suggestions.patterns, 1):
        report.append(draft_paragraph(f"{rank}.", draft))
    for split in suggestions.splits:
        report.append(f"Pattern {split.pattern} may hold {len(split.parts)} meanings. To split it:")
        report += [draft_paragraph("-", part) for part in split.parts]
    report += _merges_table(suggestions)
    report += _types_table(suggestions)
    report += _words_table("Words for existing sets", suggestions.words)
    report += _words_table("Exploitations that may be norms", suggestions.exploitations)
    if not report:
        report.append("Nothing recurs often enough to suggest.")
    return [_opening(suggestions), *report]


def draft_paragraph(bullet: str, draft: DraftPattern) -> Paragraph:
    """A draft with its implicature, its size, what to do about it, and its examples."""
    size = counted(draft.support, "line")
    if draft.share is not None:
        size += f", {share_in_words(draft.share)} of the verb uses"
    if draft.worded_by:
        size += f"; worded by the language model {draft.worded_by}"
    lines = [f"{bullet:>4} {draft.text}", draft.implicature, size, gap_advice(draft)]
    pieces: list[str | MarkedSentence] = [_NEW_LINE.join(line for line in lines if line)]
    for example in draft.examples:
        pieces += [f"{_NEW_LINE}  ", shortened(example, _CONTEXT_IN_A_DRAFT)]
    return Paragraph(pieces)


def gap_advice(draft: DraftPattern) -> str:
    """What to do about a gap in an entry. For any other draft, it is empty."""
    if not (isinstance(draft, Gap) and draft.pattern):
        return ""
    if draft.action == WIDEN:
        return f"Widen pattern {draft.pattern}'s {draft.slot}: {draft.widened}"
    some_lines = f"about {draft.lines_gained} of these lines"
    if draft.is_likely:
        lacking = "these lines" if draft.lines_gained == draft.support else some_lines
        return (
            f"Add a pattern: there is likely none for {lacking}. "
            f"The nearest is pattern {draft.pattern}."
        )
    covered = f"all but {some_lines}" if draft.lines_gained else "these lines"
    return f"A possible gap: pattern {draft.pattern} may already cover {covered}."


def _opening(suggestions: Suggestions) -> str:
    """How many lines lack a pattern, and how many of those the drafts account for."""
    drafts = counted(len(suggestions.patterns), "draft")
    drafted = sum(draft.support for draft in suggestions.patterns)
    share = sum(draft.share or 0 for draft in suggestions.patterns)
    uses = counted(suggestions.verb_uses, "verb use")
    if suggestions.found_by_search == suggestions.lines > 0:
        sentences = [
            f"{suggestions.verb}: {drafts} for {counted(drafted, 'line')}.",
            "No share can be given, since a search found every line.",
        ]
    elif suggestions.has_entry:
        sentences = [f"{suggestions.verb}: no pattern fits {suggestions.unexplained} of {uses}."]
        if suggestions.patterns:
            sentences.append(f"{drafts} for {counted(drafted, 'line')}, doubtful ones included.")
    else:
        drafted_uses = round(share * suggestions.verb_uses)
        sentences = [f"{suggestions.verb}: {drafts} for {drafted_uses} of {uses}."]
        if suggestions.patterns:
            sentences.append(f"Together they would cover {share:.0%}.")
    if 0 < suggestions.found_by_search < suggestions.lines:
        found = counted(suggestions.found_by_search, "line")
        sentences.append(f"The verb uses and shares leave out {found} that a search found.")
    if suggestions.left_over:
        left_over = counted(len(suggestions.left_over), "line")
        sentences.append(f"Left over, with no pattern and no draft: {left_over}.")
    if suggestions.model_labelled:
        sentences.append(
            f"This rests on {counted(suggestions.model_labelled, 'model-labelled line')}."
        )
    if suggestions.more_patterns:
        sentences.append(f"Raise --limit for {suggestions.more_patterns} more.")
    sentences += dismissed_note(suggestions.dismissed_gaps, "gap", suggestions.verb)
    return " ".join(sentences)


def _merges_table(suggestions: Suggestions) -> list[Grid]:
    rows = []
    for merge in suggestions.merges:
        examples = [shortened(example, _CONTEXT_IN_A_TABLE) for example in merge.examples]
        rows.append((" and ".join(merge.patterns), merge.lines, *examples))
    title = "Patterns that little tells apart, to merge or to sharpen"
    return grid(title, ["Patterns", "Lines", "One", "The other"], rows)


def _types_table(suggestions: Suggestions) -> list[Grid]:
    rows = []
    for change in suggestions.types:
        words = ", ".join(change.words)
        rows.append(
            (change.pattern, change.slot, change.direction, change.text, change.lines, words)
        )
    header = ["No.", "Slot", "Change", "New wording", "Lines", "Words"]
    return grid("Slots that could have other types", header, rows)


def _words_table(title: str, words: Sequence[RecurringWord]) -> list[Grid]:
    rows = []
    for word in words:
        example = shortened(word.examples[0], _CONTEXT_IN_A_TABLE)
        rows.append((word.pattern, word.slot, word.word, word.lines, example))
    return grid(title, ["No.", "Slot", "Word", "Lines", "Example"], rows, _WORDS_SHOWN)

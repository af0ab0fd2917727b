"""The report on drafts, and on changes to an entry's patterns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.reports.layout import Paragraph, Report, counted, grid, shortened

if TYPE_CHECKING:
    from cpa.drafting.drafts import DraftPattern
    from cpa.drafting.suggestions import Suggestions

_ROWS = 20
_INDENT = "\n     "


def gap_advice(draft: DraftPattern) -> str:
    """What to do about a gap in an entry; nothing for any other draft."""
    from cpa.drafting.gaps import WIDEN, Gap

    if not (isinstance(draft, Gap) and draft.pattern):
        return ""
    if draft.action == WIDEN:
        return f"Widen pattern {draft.pattern}'s {draft.slot}: {draft.widened}"
    lacking = f"about {draft.lines_gained} of these lines"
    if draft.is_likely:
        lacking = "these lines" if draft.lines_gained == draft.support else lacking
        return (
            f"Add a pattern: there is likely none for {lacking}. "
            f"The nearest is pattern {draft.pattern}."
        )
    covered = f"all but {lacking}" if draft.lines_gained else "these lines"
    return f"A possible gap: pattern {draft.pattern} may already cover {covered}."


def draft_paragraph(rank: str, draft: DraftPattern) -> Paragraph:
    size = f"{counted(draft.support, 'line')}, {draft.share:.0%} of the verb uses"
    facts = filter(None, (f"{rank:>4} {draft.text}", draft.implicature, size, gap_advice(draft)))
    examples = (
        piece for example in draft.examples for piece in (f"{_INDENT}  ", shortened(example, 60))
    )
    return Paragraph([_INDENT.join(facts), *examples])


def suggestions_report(found: Suggestions) -> Report:
    drafted, drafts = (
        sum(draft.support for draft in found.patterns),
        counted(len(found.patterns), "draft"),
    )
    uses = counted(found.verb_uses, "verb use")
    if found.has_entry:
        opening = f"{found.verb}: no pattern fits {found.unexplained} of {uses}."
        if found.patterns:
            opening += f" {drafts} for {counted(drafted, 'line')}, doubtful ones included."
    else:
        opening = f"{found.verb}: {drafts} for {drafted} of {uses}."
    left = (
        f" Left over, with no pattern and no draft: {counted(len(found.left_over), 'line')}."
        * bool(found.left_over)
    )
    more = f" Raise --limit for {found.more_patterns} more." * bool(found.more_patterns)
    report: Report = [opening + left + more]
    report += [draft_paragraph(f"{rank}.", draft) for rank, draft in enumerate(found.patterns, 1)]
    for split in found.splits:
        report.append(f"Pattern {split.pattern} may hold {len(split.parts)} meanings. To split it:")
        report += [draft_paragraph("-", part) for part in split.parts]
    merges = (
        (" and ".join(m.patterns), m.lines, *(shortened(own, 30) for own in m.examples))
        for m in found.merges
    )
    report += grid(
        "Patterns that little tells apart, to merge or to sharpen",
        ["Patterns", "Lines", "One", "The other"],
        merges,
    )
    types = (
        (t.pattern, t.slot, t.direction, t.text, t.lines, ", ".join(t.words)) for t in found.types
    )
    report += grid(
        "Slots that could have other types",
        ["No.", "Slot", "Change", "New wording", "Lines", "Words"],
        types,
    )
    for title, fillings in (
        ("Words for existing sets", found.words),
        ("Exploitations that may be norms", found.exploitations),
    ):
        rows = (
            (f.pattern, f.slot, f.word, f.lines, shortened(f.examples[0], 30)) for f in fillings
        )
        report += grid(title, ["No.", "Slot", "Word", "Lines", "Example"], rows, _ROWS)
    return report if len(report) > 1 else [*report, "Nothing recurs often enough to suggest."]

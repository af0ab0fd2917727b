"""`cpa dismiss`: having a gap or a `subsumed` warning reported no more."""

from __future__ import annotations

from collections.abc import Sequence

from cpa.checks.entries import subsumptions
from cpa.commands.history import HistoryStep, describe_step
from cpa.corpus.labels import clean_label
from cpa.patterns.model import Entry
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.workspace.changes.commit import changing, record_file, require_changeable
from cpa.workspace.editorial.dismissals import Dismissal, Dismissals, of_gap, of_warning
from cpa.workspace.inputs import Inputs
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot

_Finding = tuple[str, list[Dismissal]]  # what the history calls it, and its rows


def dismiss(
    verb: str,
    inputs: Inputs | None = None,
    *,
    gaps: Sequence[int] = (),
    subsumed: Sequence[str | int] = (),
    encoder: str | None = DEFAULT_ENCODER,
) -> HistoryStep:
    """Dismiss gaps and `subsumed` warnings, as one step that can be undone.

    A gap is reported again when it gains a line, or when its nearest pattern is reworded or is
    another. A warning is reported again when either of its two patterns is reworded.

    Args:
        verb: The verb's base form.
        inputs: The workspace. By default, the current folder.
        gaps: The gaps' places in the list that `cover` now gives, counting from 1. For a verb with
            no entry, those of the drafts that `suggest` gives.
        subsumed: The numbers of the patterns at which `check` gives the warning.
        encoder: The encoder with which the gaps were listed.

    Returns:
        The step that was made, which names what was dismissed.

    Raises:
        CpaError: If nothing is named, or there is no such gap or warning. Nothing is then changed.
    """
    if not (gaps or subsumed):
        fix = "Give --gap with a number from `cpa coverage`, or --subsumed with a pattern's."
        raise CpaError("nothing is named to dismiss", fix)
    # Finding the gaps takes too long to hold the lock, and the rows say what they were found in.
    snapshot = read(verb, inputs)
    require_changeable(snapshot.paths)
    findings = [_warnings_at(snapshot, clean_label(str(number))) for number in subsumed]
    if gaps:
        findings += _gaps_at(snapshot, gaps, encoder)
    with changing(verb, inputs) as snapshot:
        rewrite = Dismissals(snapshot).adding(row for _, rows in findings for row in rows)
        summary = f"dismissed {'; '.join(name for name, _ in findings)}"
        return describe_step(record_file(snapshot, summary, rewrite))


def clear_dismissals(verb: str, inputs: Inputs | None = None) -> HistoryStep:
    """Have all of a verb's dismissed gaps and warnings reported again.

    Args:
        verb: The verb's base form.
        inputs: The workspace. By default, the current folder.

    Returns:
        The step that was made, which can be undone.

    Raises:
        CpaError: If nothing is dismissed.
    """
    with changing(verb, inputs) as snapshot:
        dismissals = Dismissals(snapshot)
        if not dismissals.rows:
            raise CpaError(f"nothing is dismissed for '{snapshot.verb}'", "Nothing was changed.")
        rewrite = dismissals.removing(dismissals.rows)
        return describe_step(record_file(snapshot, "brought back all that was dismissed", rewrite))


def _warnings_at(snapshot: Snapshot, number: str) -> _Finding:
    dismissals = Dismissals(snapshot)
    rows = [
        of_warning(each)
        for each in subsumptions(snapshot.required_entry(), snapshot.lexicon.ontology)
        if each.narrow.number == number and not dismissals.has_warning(each)
    ]
    if not rows:
        problem = f"there is no `subsumed` warning at pattern {number}"
        raise CpaError(problem, f"See `cpa check {snapshot.verb}`.")
    return f"the warning that pattern {number} is subsumed", rows


def _gaps_at(snapshot: Snapshot, places: Sequence[int], encoder: str | None) -> list[_Finding]:
    # The matcher is slow to load, and a warning is dismissed without it.
    from cpa.commands.matchers import match_concordance
    from cpa.drafting.gaps import find_gaps

    sample = match_concordance(snapshot, snapshot.entry or Entry(snapshot.verb, ()), encoder)
    gaps = Dismissals(snapshot).open_gaps(find_gaps(sample))
    findings = []
    for place in dict.fromkeys(places):
        if not 1 <= place <= len(gaps):
            command = "coverage" if snapshot.entry else "suggest"
            fix = f"`cpa {command} {snapshot.verb}` lists {len(gaps)}."
            raise CpaError(f"there is no gap {place}", fix)
        gap = gaps[place - 1]
        name = f"the gap {gap.text} of {len(gap.ids)} line(s)"
        findings.append((name, of_gap(snapshot, gap.ids, gap.pattern)))
    return findings

"""A verb's coverage in sentences: what it comes to, and what to do next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from cpa.coverage.results import Coverage
from cpa.matching.verdict import Certainty, Verdict
from cpa.reports.layout import between, counted, percent
from cpa.support.shares import share_in_words

_SHARE_WORTH_ADVICE = 0.1  # of the verb uses; fewer doubtful or ungrouped lines go unmentioned


def coverage_summary(coverage: Coverage) -> list[str]:
    """The share that is covered, and what that figure rests on. The first sentence is the answer."""
    if coverage.covered is None or coverage.interval is None:
        return [
            f"{coverage.verb}: no share can be given. A search found all "
            f"{counted(coverage.found_by_search, 'line')} (see the column `found_by`), and only a "
            "random sample shows how common a pattern is."
        ]
    if not coverage.verb_uses:
        lines = counted(coverage.lines, "line")
        return [f"{coverage.verb}: there is nothing to cover, with no verb use in {lines}."]
    all_labelled = coverage.certainty[Certainty.LABELLED] == coverage.verb_uses
    share = share_in_words(coverage.covered, is_estimate=not all_labelled)
    summary = [
        f"{coverage.verb}: the entry covers {share} of the verb's uses "
        f"(95% interval {between(coverage.interval, decimals=0)}).",
        _line_counts(coverage, all_labelled),
    ]
    if not all_labelled:
        summary.append(
            "The estimate counts each unlabelled line by its chance of having a pattern."
        )
    for model, count in coverage.model_labelled.items():
        summary.append(f"It rests on {counted(count, 'model-labelled line')}, answered by {model}.")
    if not coverage.by_meaning:
        summary.append(
            "The lines were judged by their syntax and nouns alone, not by their meaning."
        )
    if coverage.agreement is not None:
        right = round(coverage.agreement * coverage.labelled_with_pattern)
        lines = counted(coverage.labelled_with_pattern, "line")
        summary.append(
            f"Seeing no label, the entry names the labelled pattern for {right} of the "
            f"{lines} that have one ({percent(coverage.agreement)})."
        )
    return summary


def next_steps(coverage: Coverage, where_lines_are: str = "`--html`") -> list[str]:
    """What the entry's writer should do, the most pressing first."""
    for_gaps = _steps_for_gaps(coverage, where_lines_are)
    if coverage.covered is None:
        draw = f"Add a random sample, with `cpa concordance {coverage.verb} CORPUS --add`."
        return [draw, *_repairs(coverage), *for_gaps]
    if not coverage.verb_uses:
        return [f"Draw more lines, with `cpa concordance {coverage.verb} CORPUS`."]
    return [*_repairs(coverage), *for_gaps, *_further_steps(coverage)]


def _line_counts(coverage: Coverage, all_labelled: bool) -> str:
    """How many verb uses there are of each certainty, and how many lines are no verb use."""
    uses = counted(coverage.verb_uses, "verb use")
    without_pattern = Counter(
        matched.certainty
        for matched in coverage.sample.random_uses
        if matched.verdict is Verdict.UNCLASSIFIED
    )
    labelled_without_pattern = without_pattern[Certainty.LABELLED]
    if all_labelled:
        sentences = [f"Of {uses}: all labelled, {labelled_without_pattern} with no pattern."]
    else:
        counts = [
            f"{count} {certainty}"
            for certainty, count in coverage.certainty.items()
            if count or certainty not in (Certainty.LABELLED, Certainty.MODEL_LABELLED)
        ]
        sentences = [f"Of {uses}: {', '.join(counts)}."]
        if labelled_without_pattern:
            sentences.append(f"Of those labelled, no pattern fits {labelled_without_pattern}.")
        if count := without_pattern[Certainty.MODEL_LABELLED]:
            sentences.append(f"Of those model-labelled, no pattern fits {count}.")
    if not_verbs := coverage.lines - coverage.verb_uses:
        sentences.append(f"Left out as no verb use: {counted(not_verbs, 'line')}.")
    if found := coverage.found_by_search:
        sentences.append(
            f"Left out of every share, as found by a search: {counted(found, 'line')}."
        )
    return " ".join(sentences)


def _repairs(coverage: Coverage) -> Iterator[str]:
    """The steps for faults that make the figures say something else than the writer meant."""
    for problem in coverage.unknown_types:
        step = f"Mend pattern {problem.pattern}, which has the {problem.message}"
        yield step if step.endswith("?") else f"{step}."
    if strays := coverage.stray_labels:
        yield (
            f"The entry lacks {_numbered('pattern', list(strays))}, the label of "
            f"{counted(sum(strays.values()), 'line')}, counted here as having no pattern. "
            f"`cpa check {coverage.verb}` lists the ids."
        )


def _steps_for_gaps(coverage: Coverage, where_lines_are: str) -> Iterator[str]:
    if coverage.gaps:
        likely = [str(rank) for rank, gap in enumerate(coverage.gaps, 1) if gap.is_likely]
        if likely:
            gaps = f"{_numbered('gap', likely)}, where the entry likely falls short"
        else:
            gaps = f"the {counted(len(coverage.gaps), 'possible gap')}"
        yield (
            f"Read {gaps}. "
            f"`cpa suggest {coverage.verb} -o FILE` adds the drafts to a copy of the entry."
        )
    in_gaps = {line_id for gap in coverage.gaps for line_id in gap.ids}
    ungrouped = [
        match
        for match in coverage.matches
        if match.verdict == Verdict.UNCLASSIFIED and match.id not in in_gaps
    ]
    if len(ungrouped) > _SHARE_WORTH_ADVICE * coverage.verb_uses:
        lines = counted(len(ungrouped), "line")
        yield f"The gaps leave out {lines} with no pattern: {where_lines_are} shows every line."


def _further_steps(coverage: Coverage) -> Iterator[str]:
    counts = coverage.certainty
    unsure = [kind for kind in (Certainty.DOUBTFUL, Certainty.UNCOVERED) if counts[kind]]
    if sum(counts[kind] for kind in unsure) > _SHARE_WORTH_ADVICE * coverage.verb_uses:
        yield (
            f"Label the {' and '.join(unsure)} lines in `cpa annotate {coverage.verb}`, "
            f"which narrows the interval; or have a language model read them, with `cpa ask {coverage.verb}`."
        )
        unexplained = [pattern.number for pattern in coverage.patterns if not pattern.implicature]
        if unexplained and coverage.by_meaning:
            patterns = _numbered("pattern", unexplained)
            yield f"Write an implicature for {patterns}: lines are matched by meaning too."
    if coverage.unmatched:
        patterns = _numbered("pattern", coverage.unmatched)
        yield f"No line has {patterns}: check the wording, or draw more lines."


def _numbered(noun: str, numbers: Sequence[str]) -> str:
    """`pattern 3`, or `patterns 1, 2 and 5`."""
    *others, last = numbers
    return f"{noun}s {', '.join(others)} and {last}" if others else f"{noun} {last}"

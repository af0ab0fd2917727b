"""The report of `cpa explain`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.corpus.labels import names_pattern
from cpa.matching.evidence import Cosine
from cpa.reports.layout import Grid, Paragraph, Report, grid, percent, shortened

if TYPE_CHECKING:
    from cpa.classifiers.explanation import ModelExplanation
    from cpa.commands.explain import Explanation
    from cpa.matching.explanation import PatternExplanation

# A cosine is a matter of degree, which every pattern has some of. Its own name reads as if it held.
_MEASURES = {
    Cosine.NEAR_IMPLICATURE: "nearness to the implicature",
    Cosine.NEAR_WORDING: "nearness to the wording and implicature",
    Cosine.NEAR_EXAMPLE: "nearness to a made-up example",
    Cosine.CONTRASTS_LIKE_EXAMPLE: "likeness of the use to a made-up example's",
    Cosine.SUBJECT_LIKE_EXAMPLE: "likeness of the subject to an example's",
    Cosine.OBJECT_LIKE_EXAMPLES: "likeness of the object to the examples'",
    Cosine.PREPOSITIONAL_OBJECT_LIKE_EXAMPLE: "likeness of the prepositional object",
    Cosine.NO_IMPLICATURE: "is a pattern with no implicature",
}


def explanation_report(explanation: Explanation) -> Report:
    """The main reason, the sentence and its clause, the entry's reasons, and then the model's."""
    whole_sentence = shortened(explanation.sentence, side=len(explanation.sentence))
    use = f"{explanation.use}, passive" if explanation.passive else explanation.use
    report: Report = [explanation.reason] if explanation.reason else []
    report.append(Paragraph([whole_sentence, f"\nUsed as: {use}"]))
    report += grid("Clause", ["Function", "Words"], explanation.clause)
    if explanation.verdict:
        report.append(_verdict(explanation))
    for pattern in explanation.patterns:
        report += _pattern_table(pattern)
    if explanation.patterns:
        report.append(
            "A score counts only against another pattern's: a higher one in a row is a better fit."
        )
    if explanation.model:
        report += _model_report(explanation.model)
    return report


def _verdict(explanation: Explanation) -> str:
    verdict = (
        f"By the entry: {explanation.label} ({explanation.verdict}), "
        f"with a chance of {percent(explanation.confidence)}"
    )
    if not names_pattern(explanation.label or ""):
        return f"{verdict}."
    return (
        f"{verdict}: {explanation.certainty}. "
        f"If it is a verb use, the chance that no pattern fits is {percent(explanation.no_pattern)}."
    )


def _pattern_table(pattern: PatternExplanation) -> list[Grid]:
    """A row for each slot, one for another reading, and one for each measure of meaning that counts."""
    rows = []
    for slot in pattern.slots:
        reasons = "; ".join([slot.reason, *slot.other_reasons])
        rows.append(
            (slot.function, slot.slot, slot.words, slot.status, f"{slot.score:+.1f}", reasons)
        )
    if pattern.reading:
        rows.append(("reading", "", "", "", f"{pattern.reading_score:+.1f}", pattern.reading))
    for measure, score in pattern.meaning.items():
        if score:
            rows.append(("meaning", "", "", "", f"{score:+.1f}", _MEASURES[Cosine(measure)]))
    title = (
        f"{pattern.number}  {pattern.text}  "
        f"({percent(pattern.probability)}, score {pattern.score:+.1f})"
    )
    if pattern.implicature:
        title += f"\n{pattern.implicature}"
    return grid(title, ["Function", "Slot", "Words", "Fit", "Score", "Why"], rows)


def _model_report(model: ModelExplanation) -> Report:
    features = [(name, f"{weight:+.2f}") for name, weight in model.features.items()]
    nearest = [(line.label, line.likeness, shortened(line.text)) for line in model.nearest]
    return [
        f"By the {model.name} model: {model.predicted} ({percent(model.confidence)}), "
        f"then {model.runner_up} ({percent(model.runner_up_confidence)})",
        *grid(f"For {model.predicted} against {model.runner_up}", ["Feature", "Weight"], features),
        *grid("Nearest labelled lines", ["Label", "Likeness", "Line"], nearest),
    ]

"""Reports on training, and the paper's tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.reports.layout import Report, between, counted, grid, percent

if TYPE_CHECKING:
    from cpa.classifiers.paper.comparison import Comparison
    from cpa.commands.training import Training

_MODELS = ("MFC", "U1", "U2", "T1", "T2", "T3")
_BAR, _CONFUSIONS = 40, 8


def training_report(found: Training, plot: bool = True) -> Report:
    """Without the `plot` where a page draws the curve."""
    entry = found.trained.entry
    wording = (
        {p.number: f"{p.text}\n  {p.implicature}".rstrip() for p in entry.patterns} if entry else {}
    )
    scores = (
        (
            c.label,
            *[wording.get(c.label, "")] * bool(entry),
            c.lines,
            percent(c.precision),
            percent(c.recall),
            percent(c.f1),
        )
        for c in found.patterns
    )
    confusions = (
        (
            *(
                "  ".join([own, wording.get(own, "").partition("\n")[0]]).strip()
                for own in (c.label, c.predicted)
            ),
            c.lines,
        )
        for c in found.confusions
    )
    curve = (
        (lines, percent(accuracy), *["#" * round(_BAR * accuracy)] * plot)
        for lines, accuracy in found.curve
    )
    header = [
        "No.",
        *["Pattern and implicature"] * bool(entry),
        "Lines",
        "Precision",
        "Recall",
        "F",
    ]
    return [
        "\n".join(training_summary(found)),
        *grid("Held-out scores", header, scores),
        *grid("Commonest confusions", ["Label", "Taken for", "Lines"], confusions, _CONFUSIONS),
        *grid("Learning curve", ["Labelled lines", "Accuracy", *["Plot"] * plot], curve),
    ]


def training_summary(found: Training) -> list[str]:
    summary = [
        f"{found.verb}, model {found.model}, {found.lines} labelled lines",
        f"Accuracy {percent(found.accuracy)} (95% interval {between(found.interval)}; "
        f"{found.scored_on}, {found.scored_lines} lines)",
        f"Baseline {percent(found.baseline)} (the commonest label); macro F {percent(found.macro_f1)}",
    ]
    if found.test_accuracy is not None:
        summary.append(
            f"Nested cross-validation on the training lines: {percent(found.cv_accuracy)}"
        )
    if not found.features:
        summary.append("No feature told the labels apart, so every line gets the same one.")
    elif found.selection_accuracy is not None:
        summary.append(
            f"Paper-style accuracy {percent(found.selection_accuracy)} (optimistic: scored on the "
            f"folds that chose the {counted(found.features, 'feature')})"
        )
    accepted = found.acceptance
    if accepted.threshold is None or not accepted.lines:
        summary.append("No --min-confidence reached 95% precision on the held-out lines.")
    else:
        summary.append(
            f"For 95% precision, --min-confidence {accepted.threshold:.2f} accepts {accepted.lines} "
            f"lines ({percent(accepted.share)}; {percent(accepted.precision)} of them right)"
        )
    summary.append(f"Calibration error {found.calibration_error:.3f}")
    return summary + [f"Saved to {found.saved}"] * bool(found.saved)


def comparison_report(found: Comparison) -> Report:
    def gain(new: float, old: float) -> str:
        return f"{100 * (new - old) / old:+.1f}%" if old else "-"

    verbs = (
        (v.verb, v.labels_before_pooling, len(v.label_counts), v.lines, percent(found.weights[v.verb]),
         found.group_of_verb[v.verb], f"{v.perplexity:.1f}", percent(v.accuracy["MFC"]))
        for v in found.verbs
    )  # fmt: skip
    baselines = (
        (
            g.group,
            percent(g.weight),
            f"{g.perplexity:.1f}",
            f"{percent(g.accuracy['MFC'])} ±{100 * g.margin['MFC']:.1f}",
        )
        for g in found.groups
    )
    models = (
        (v.verb, *(f"{100 * v.accuracy[name]:.1f}" for name in _MODELS), v.best_model, len(v.best_features),
         f"{100 * v.accuracy['best']:.1f}",
         gain(v.accuracy["best"], v.accuracy["MFC"]), gain(v.accuracy["best"], v.accuracy["U2"]))
        for v in found.verbs
    )  # fmt: skip
    groups = (
        (g.group, title, f"{percent(g.accuracy[name])} ±{100 * g.margin[name]:.1f}", percent(g.improvement[name]),
         percent(g.error_reduction[name]), percent(g.test_accuracy.get(name)))
        for g in found.groups
        for name, title in (("U2", "universal"), ("best", "tailored"))
    )  # fmt: skip
    kinds = {
        f"all {kind}": sum(
            count for name, count in found.feature_types.items() if name.startswith(kind)
        )
        for kind in ("tailored", "semantic", "")
    }
    total = max(1, kinds["all "])
    types = (
        (name, count, percent(count / total))
        for name, count in (found.feature_types | kinds).items()
    )
    return [
        *grid(
            "Table 2: the verbs",
            ["Verb", "Tags", "Classes", "Lines", "Weight", "Group", "Perplexity", "Baseline"],
            verbs,
        ),
        *grid(
            "Table 3: baselines by frequency group",
            ["Group", "Weight", "Perplexity", "Baseline"],
            baselines,
        ),
        *grid(
            "Table 5: the models, nested",
            ["Verb", *_MODELS, "Best", "#F", "Acc", "Imp-B", "Imp-U"],
            models,
        ),
        *grid(
            "Table 6: the best models",
            ["Group", "Models", "Accuracy", "Improvement", "Error reduction", "Test"],
            groups,
        ),
        *grid(
            "Table 7: features of the best tailored models", ["Type", "Features", "Share"], types
        ),
        "The best model is chosen within each training fold, so Acc may be below a single model's.",
    ]


def trace_table(found: Training) -> Report:
    steps = (
        (s.stage, s.feature, percent(s.accuracy), "kept" if s.kept else "undone")
        for s in found.trace
    )
    return [
        *grid("Selection trace", ["Set", "Feature added or removed", "Accuracy", "Outcome"], steps)
    ]

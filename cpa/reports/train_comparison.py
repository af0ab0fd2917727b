"""The report of `cpa train --compare`: the tables of Holub et al. (2012), under their numbers."""

from __future__ import annotations

from cpa.classifiers.paper.comparison import BASELINE, BEST, UNIVERSAL, Comparison, GroupComparison
from cpa.classifiers.paper.sets import PAPER_MODELS
from cpa.reports.layout import Grid, Report, grid, percent

_MODELS = (BASELINE, *PAPER_MODELS)
_BEST_MODEL_TITLES = {UNIVERSAL: "universal", BEST: "tailored"}


def comparison_report(comparison: Comparison) -> Report:
    """Tables 2, 3, 5, 6 and 7."""
    return [
        *_verbs_table(comparison),
        *_baselines_table(comparison),
        *_models_table(comparison),
        *_best_models_table(comparison),
        *_feature_types_table(comparison),
        "The best model is chosen within each training fold, so Acc may be below a single model's.",
    ]


def _verbs_table(comparison: Comparison) -> list[Grid]:
    rows = [
        (
            result.verb,
            result.labels_before_pooling,
            len(result.label_counts),
            result.lines,
            percent(comparison.weights[result.verb]),
            comparison.group_of_verb[result.verb],
            f"{result.perplexity:.1f}",
            percent(result.accuracy[BASELINE]),
        )
        for result in comparison.verbs
    ]
    header = ["Verb", "Tags", "Classes", "Lines", "Weight", "Group", "Perplexity", "Baseline"]
    return grid("Table 2: the verbs", header, rows)


def _baselines_table(comparison: Comparison) -> list[Grid]:
    rows = [
        (group.group, percent(group.weight), f"{group.perplexity:.1f}", _accuracy(group, BASELINE))
        for group in comparison.groups
    ]
    header = ["Group", "Weight", "Perplexity", "Baseline"]
    return grid("Table 3: baselines by frequency group", header, rows)


def _models_table(comparison: Comparison) -> list[Grid]:
    """Each model's accuracy; and the best one's size, accuracy, and gain over the baseline and U2."""
    rows = []
    for result in comparison.verbs:
        accuracy = result.accuracy
        rows.append(
            (
                result.verb,
                *(f"{100 * accuracy[model]:.1f}" for model in _MODELS),
                result.best_model,
                len(result.best_features),
                f"{100 * accuracy[BEST]:.1f}",
                _relative_gain(accuracy[BEST], accuracy[BASELINE]),
                _relative_gain(accuracy[BEST], accuracy[UNIVERSAL]),
            )
        )
    header = ["Verb", *_MODELS, "Best", "#F", "Acc", "Imp-B", "Imp-U"]
    return grid("Table 5: the models, nested", header, rows)


def _best_models_table(comparison: Comparison) -> list[Grid]:
    rows = []
    for group in comparison.groups:
        for model, title in _BEST_MODEL_TITLES.items():
            rows.append(
                (
                    group.group,
                    title,
                    _accuracy(group, model),
                    percent(group.improvement[model]),
                    percent(group.error_reduction[model]),
                    percent(group.test_accuracy.get(model)),
                )
            )
    header = ["Group", "Models", "Accuracy", "Improvement", "Error reduction", "Test"]
    return grid("Table 6: the best models", header, rows)


def _feature_types_table(comparison: Comparison) -> list[Grid]:
    """The number of features of each type, and then some totals."""
    by_type = comparison.feature_types
    total = sum(by_type.values())
    counts = dict(by_type)
    for kind in ("tailored", "semantic"):
        of_kind = [count for name, count in by_type.items() if name.startswith(kind)]
        counts[f"all {kind}"] = sum(of_kind)
    counts["all "] = total
    rows = [(name, count, percent(count / max(1, total))) for name, count in counts.items()]
    title = "Table 7: features of the best tailored models"
    return grid(title, ["Type", "Features", "Share"], rows)


def _accuracy(group: GroupComparison, model: str) -> str:
    return f"{percent(group.accuracy[model])} ±{100 * group.margin[model]:.1f}"


def _relative_gain(new: float, old: float) -> str:
    return f"{100 * (new - old) / old:+.1f}%" if old else "-"

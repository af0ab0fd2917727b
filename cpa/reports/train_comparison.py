"""The report of `cpa train --compare`: the tables of Holub et al. (2012), under their numbers."""

from __future__ import annotations

from cpa.classifiers.paper.comparison import BASELINE, BEST, UNIVERSAL, Comparison, GroupComparison
from cpa.classifiers.paper.sets import PAPER_MODELS
from cpa.reports.layout import Grid, Report, grid, percent

_MODELS = (BASELINE, *PAPER_MODELS)
_MODEL_TITLES = {UNIVERSAL: "universal (U2)", BEST: "chosen tailored"}
_MODEL_TERMS = {
    BASELINE: "The baseline, which gives every line the commonest label.",
    "U1, U2": "The universal models, whose features serve for any verb.",
    "T1, T2, T3": "The tailored models, whose features are selected for the verb.",
    "Highest": "The model that scored highest on the held-out lines.",
    "Chosen": "The tailored model that the paper's method picks, by its score on the lines that "
    "selected its features. That score flatters it, so it is often not the highest.",
    "#F": "The chosen model's number of features.",
    "Acc": "The held-out accuracy of choosing in that way, afresh within each training fold.",
    "Imp-B, Imp-U": "The relative gain of Acc over the baseline, and over U2.",
}


def comparison_report(comparison: Comparison) -> Report:
    """Which model scored highest; tables 2, 3, 5, 6 and 7; and what the columns of table 5 mean."""
    terms = [f"{heading}: {meaning}" for heading, meaning in _MODEL_TERMS.items()]
    return [
        "\n".join(comparison_summary(comparison)),
        *comparison_tables(comparison),
        "\n  ".join(["In table 5:", *terms]),
    ]


def comparison_summary(comparison: Comparison) -> list[str]:
    """The five models in the order of their held-out accuracy, and how far that order holds."""
    highest, *others = comparison.accuracy
    scores = {model: f"{model} {percent(share)}" for model, share in comparison.accuracy.items()}
    summary = [
        f"Highest on held-out lines: {scores[highest]}. "
        f"Then {', '.join(scores[model] for model in others)}."
    ]
    if comparison.close_to_highest:
        summary.append(
            f"These lines cannot tell {highest} from {' or '.join(comparison.close_to_highest)}: "
            "the difference is within its 95% interval over the folds."
        )
    summary.append(
        "The highest of five scores is a little lucky. "
        "The default model is not among them: `cpa train VERB` gives its accuracy."
    )
    return summary


def comparison_tables(comparison: Comparison) -> Report:
    """Tables 2, 3, 5, 6 and 7."""
    return [
        *_verbs_table(comparison),
        *_baselines_table(comparison),
        *_models_table(comparison),
        *_best_models_table(comparison),
        *_feature_types_table(comparison),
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
    """Each model's accuracy; and the chosen one's size, accuracy, and gain over the baseline and U2."""
    rows = []
    for result in comparison.verbs:
        accuracy = result.accuracy
        highest = max(accuracy[model] for model in _MODELS)
        rows.append(
            (
                result.verb,
                *(f"{100 * accuracy[model]:.1f}" for model in _MODELS),
                "=".join(model for model in _MODELS if accuracy[model] == highest),
                result.best_model,
                len(result.best_features),
                f"{100 * accuracy[BEST]:.1f}",
                _relative_gain(accuracy[BEST], accuracy[BASELINE]),
                _relative_gain(accuracy[BEST], accuracy[UNIVERSAL]),
            )
        )
    header = ["Verb", *_MODELS, "Highest", "Chosen", "#F", "Acc", "Imp-B", "Imp-U"]
    return grid("Table 5: the models, nested", header, rows, terms=_MODEL_TERMS)


def _best_models_table(comparison: Comparison) -> list[Grid]:
    rows = []
    for group in comparison.groups:
        for model, title in _MODEL_TITLES.items():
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
    return grid("Table 6: the universal and the chosen tailored models", header, rows)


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
    title = "Table 7: features of the chosen tailored models"
    return grid(title, ["Type", "Features", "Share"], rows)


def _accuracy(group: GroupComparison, model: str) -> str:
    return f"{percent(group.accuracy[model])} ±{100 * group.margin[model]:.1f}"


def _relative_gain(new: float, old: float) -> str:
    return f"{100 * (new - old) / old:+.1f}%" if old else "-"

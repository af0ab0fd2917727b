"""Reports on frames and verb classes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpa.reports.layout import Report, between, grid, percent, shortened, tally

if TYPE_CHECKING:
    from cpa.commands.framing import VerbProfile
    from cpa.commands.verb_classes import Classified, Clustered
    from cpa.verb_classes.evaluation import Evaluation
    from cpa.verb_classes.thesis import ThesisTables

_PROTOCOLS = {"loo": "leave-one-out", "resample": "30 resamplings"}
_SETS = {
    "1": "set 1 (tables 4.2 to 4.4)",
    "2": "set 2 (tables 4.5, 4.6)",
    "3a": "set 3 with 3 more frames (tables 4.8, 4.9)",
    "3b": "set 3 with 8 more frames (tables 4.10, 4.11)",
    "3": "set 3 with 13 more frames (tables 4.12, 4.13)",
    "3t": "set 3 with tense (table 4.15)",
}


def profile_report(found: VerbProfile) -> Report:
    rows = (
        (
            f.frame,
            f.name,
            f"{f.count:g}",
            percent(f.share),
            tally(f.particles | f.prepositions, 4),
            shortened(f.examples[0], 30) if f.examples else "",
        )
        for f in found.frames
    )
    others = {"tenses": found.tenses, "adjuncts": found.adjuncts, **found.arguments}
    return [
        *grid(
            f"{found.verb}: {found.uses} uses",
            ["Frame", "Name", "Uses", "Share", "With", "Example"],
            rows,
        ),
        "\n".join(
            f"{name.capitalize()}: {tally(counts, 10)}" for name, counts in others.items() if counts
        ),
    ]


def evaluation_report(found: Evaluation) -> Report:
    rows = (
        (
            c.label,
            found.class_names[c.label],
            percent(c.precision),
            percent(c.recall),
            percent(c.f1),
        )
        for c in found.classes
    )
    confusions = ((c.label, c.predicted, c.lines) for c in found.confusions[:8])
    interval = f"95% interval {between(found.interval)}; " if found.interval else ""
    known = f" with {found.known} known verb(s) a class" if found.known else ""
    unlisted = f" and {found.unlisted} unlisted" if found.unlisted else ""
    counted = "Verbs" if found.protocol == "loo" else "Times"  # resampling tests a verb many times
    return [
        *grid("Classes", ["Class", "Name", "Precision", "Recall", "F"], rows),
        *grid("Commonest errors", ["Class", "Taken for", counted], confusions),
        f"{found.lexicon}: {found.verbs} verbs{unlisted}, feature set {found.features}, "
        f"{found.learner}, {_PROTOCOLS[found.protocol]}{known}\n"
        f"Accuracy {percent(found.accuracy)} ({interval}the commonest class {percent(found.baseline)}); "
        f"macro F {percent(found.macro_f1)}",
    ]


def thesis_report(found: ThesisTables) -> Report:
    report: Report = []
    for features, title in _SETS.items():
        for protocol, name in _PROTOCOLS.items():
            own = [r for r in found.results if (r.features, r.protocol) == (features, protocol)]
            rows = (
                (r.learner, r.lexicon, percent(r.accuracy), percent(r.macro_f1))
                for r in sorted(own, key=lambda r: r.learner)
            )
            report += grid(
                f"Feature {title}, {name}", ["Method", "Lexicon", "Accuracy", "F-score"], rows
            )
    gains = found.class_gains
    classes = next(iter(gains.values()), {})
    changes = (
        (label, *(f"{100 * own[label]:+.1f}" for own in gains.values())) for label in classes
    )
    sizes = (
        (learner, *(percent(accuracy) for _, accuracy in own))
        for learner, own in found.sample_sizes.items()
    )
    return [
        *report,
        *grid("Change in F-score by class (tables 4.7, 4.14)", ["Class", *gains], changes),
        *grid("Verbs held out of each class (figure 4.4)", ["Method", "1", "2", "3", "4"], sizes),
        *grid(
            "Verb frequency (figure 4.5)",
            ["Median uses", "Accuracy"],
            ((f"{n:.0f}", percent(a)) for n, a in found.frequency),
        ),
    ]


def classified_report(found: Classified) -> Report:
    rows = (
        (verb.verb, verb.uses, f"{c.label} {c.name}", percent(c.probability), "; ".join(c.frames))
        for verb in found.verbs
        for c in verb.classes
        if c.proposed
    )
    rare = [f"Not classified, for too little evidence: {tally(found.too_rare, 50)}"] * bool(
        found.too_rare
    )
    return [
        *grid(
            "Classes", ["Verb", "Uses", "Class", "Probability", "Frames that speak for it"], rows
        ),
        *rare,
    ]


def clusters_report(found: Clustered) -> Report:
    rows = (
        (at, c.dominant_class or "", ", ".join(c.verbs)) for at, c in enumerate(found.clusters, 1)
    )
    report: Report = [
        *grid(
            f"{found.method.title()} clusters, feature set {found.features}",
            ["No.", "Mostly", "Verbs"],
            rows,
        )
    ]
    if found.unique_purity is not None:
        report.append(
            f"Unique purity {percent(found.unique_purity)} "
            f"(deviation {percent(found.deviation)} over {found.runs} runs)"
        )
    return report

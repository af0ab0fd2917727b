"""The `cpa verbs` commands, which classify and cluster whole verbs."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cpa.cli.console import print_result
from cpa.cli.frames import LEXICON_HELP, Classes, Features, Lexicon, MinUses, filter_options
from cpa.cli.options import (
    Force,
    Html,
    Jobs,
    Json,
    Seed,
    command_group,
    register,
    shared,
)
from cpa.cli.page_output import PageOutput
from cpa.support.errors import CpaError

if TYPE_CHECKING:
    from cpa.commands.verbs import VerbOptions
    from cpa.frames.filters import Filtering


@shared(filtering=filter_options)
def _verb_options(
    filtering: Filtering,
    classes: Classes = None,
    features: Features = None,
    learner: Annotated[
        str,
        Option(
            help="auto, semi, ridge, svm, maxent, gaussian, knn, knn-kl, knn-euclidean or ensemble."
        ),
    ] = "auto",
    reduce: Annotated[str | None, Option(help="Reduce the features first: select or pca.")] = None,
    min_uses: MinUses = None,
    seed: Seed = 0,
    jobs: Jobs = None,
) -> VerbOptions:
    """The options that all these commands share."""
    from cpa.commands.verbs import VerbOptions

    return VerbOptions(
        classes=classes,
        features=features,
        learner=learner,
        reduction=reduce,
        filtering=filtering,
        min_uses=min_uses,
        seed=seed,
        jobs=jobs,
    )


@shared(options=_verb_options)
def evaluate(
    options: VerbOptions,
    lexicons: Annotated[list[Path], Argument(help=LEXICON_HELP)],
    protocol: Annotated[
        str | None, Option(help="loo (leave one out, the default) or resample.")
    ] = None,
    known: Annotated[
        int | None, Option(min=1, help="Resample, training on this many verbs of each class.")
    ] = None,
    compare: Annotated[
        bool, Option("--compare", help="Run all the experiments of the thesis.")
    ] = False,
    html: Html = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Score verb classification. The classes default to the thesis's 17."""
    from cpa.commands.verbs import compare_verbs, evaluate_verbs
    from cpa.reports.verbs import evaluation_report, thesis_report
    from cpa.reports.verbs_pages import evaluation_page, thesis_page

    page = PageOutput(html, force)
    if compare and known:
        raise CpaError("--compare runs the thesis's own protocols", "Leave out --known.")
    if compare:
        comparison = compare_verbs(lexicons, options)
        page.write(thesis_page, comparison)
        print_result(comparison, thesis_report, as_json)
        return
    evaluations = [evaluate_verbs(lexicon, options, protocol, known=known) for lexicon in lexicons]
    page.write(evaluation_page, evaluations)
    report = []
    for evaluation in evaluations:
        report += evaluation_report(evaluation)
    result = evaluations[0] if len(evaluations) == 1 else {"lexicons": evaluations}
    print_result(result, lambda _: report, as_json)


@shared(options=_verb_options)
def classify(
    options: VerbOptions,
    lexicon: Lexicon,
    verbs: Annotated[
        list[str] | None, Argument(help="By default, all that the classes do not list.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Give new verbs a class, two classes, or none."""
    from cpa.commands.verbs import classify_verbs
    from cpa.reports.verbs import classification_report

    print_result(classify_verbs(lexicon, verbs or (), options), classification_report, as_json)


@shared(options=_verb_options)
def cluster(
    options: VerbOptions,
    lexicon: Lexicon,
    method: Annotated[str, Option(help="spectral or pairwise.")] = "spectral",
    clusters: Annotated[
        int | None,
        Option("--clusters", "-k", min=2, help="By default, as many as there are classes."),
    ] = None,
    runs: Annotated[int, Option(min=1, help="With --classes: how many runs to average.")] = 50,
    html: Html = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Cluster verbs; with --classes, score the clusters by unique purity."""
    from cpa.commands.verbs import cluster_verbs
    from cpa.reports.verbs import clusters_report
    from cpa.reports.verbs_pages import clusters_page

    page = PageOutput(html, force)
    clustering = cluster_verbs(lexicon, options, method=method, clusters=clusters, runs=runs)
    page.write(clusters_page, clustering)
    print_result(clustering, clusters_report, as_json)


app = command_group("Classify and cluster whole verbs.")
register(app, evaluate, classify, cluster)

"""The `cpa verbs` commands."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cpa.cli.console import finish
from cpa.cli.frames import LEXICON_HELP, Classes, Features, Lexicon, MinUses, filter_options
from cpa.cli.options import (
    Force,
    Html,
    Jobs,
    Json,
    Seed,
    command_group,
    page_writer,
    register,
    shared,
)
from cpa.support.errors import CpaError

if TYPE_CHECKING:
    from cpa.commands.framing import Filtering
    from cpa.commands.verb_classes import VerbOptions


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
    from cpa.commands.verb_classes import VerbOptions

    return VerbOptions(classes, features, learner, reduce, filtering, min_uses, seed, jobs)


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
    from cpa.commands.verb_classes import compare_verbs, evaluate_verbs
    from cpa.reports import pages, verbs

    write_page = page_writer(html, force)
    if compare and known:
        raise CpaError("--compare runs the thesis's own protocols", "Leave out --known.")
    if compare:
        tables = compare_verbs(lexicons, options)
        write_page(pages.thesis_page, tables)
        finish(tables, verbs.thesis_report, as_json)
        return
    results = [evaluate_verbs(lexicon, options, protocol, known=known) for lexicon in lexicons]
    report = [part for result in results for part in verbs.evaluation_report(result)]
    write_page(pages.evaluation_page, results)
    finish(results[0] if len(results) == 1 else {"lexicons": results}, lambda _: report, as_json)


@shared(options=_verb_options)
def classify(
    options: VerbOptions,
    lexicon: Lexicon,
    verbs: Annotated[
        list[str] | None, Argument(help="By default, all that the classes do not list.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Rank classes for new verbs."""
    from cpa.commands.verb_classes import classify_verbs
    from cpa.reports.verbs import classified_report

    finish(classify_verbs(lexicon, verbs or (), options), classified_report, as_json)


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
    from cpa.commands.verb_classes import cluster_verbs
    from cpa.reports import pages
    from cpa.reports.verbs import clusters_report

    write_page = page_writer(html, force)
    found = cluster_verbs(lexicon, options, method=method, clusters=clusters, runs=runs)
    write_page(pages.clusters_page, found)
    finish(found, clusters_report, as_json)


app = command_group("Classify and cluster whole verbs.")
register(app, evaluate, classify, cluster)

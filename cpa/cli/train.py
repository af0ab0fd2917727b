"""The command `cpa train`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from cpa.cli.console import print_json, print_report, print_result
from cpa.cli.notices import print_notice
from cpa.cli.options import (
    Device,
    Force,
    Html,
    Jobs,
    Json,
    Seed,
    input_options,
    shared,
)
from cpa.cli.page_output import PageOutput
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError

if TYPE_CHECKING:
    from cpa.classifiers.options import TrainingOptions
    from cpa.workspace.inputs import Inputs


def _training_options(
    model: Annotated[str, Option(help="context, or the paper's U1, U2, T1, T2 or T3.")] = "context",
    learner: Annotated[
        str, Option(help="svm; or, for evaluation only, knn, tree, adaboost or nb.")
    ] = "svm",
    min_count: Annotated[
        int, Option(min=1, help="Pool the labels with fewer lines into one class.")
    ] = 1,
    keep_suffixes: Annotated[
        bool, Option("--keep-suffixes", help="Train 7.a apart from 7.")
    ] = False,
    exact: Annotated[
        bool, Option("--exact", help="Rescore every candidate feature at every step.")
    ] = False,
    reselect: Annotated[
        bool, Option("--reselect", help="Select U1 and U2 anew, over the verbs named.")
    ] = False,
    encoder: Annotated[
        str, Option(help="A Hugging Face model, by name or folder.")
    ] = DEFAULT_ENCODER,
    device: Device = "cpu",
    seed: Seed = 0,
    jobs: Jobs = None,
) -> TrainingOptions:
    """The options that say which classifier to train, and how."""
    from cpa.classifiers.options import TrainingOptions

    return TrainingOptions(
        model=model,
        learner=learner,
        min_count=min_count,
        keep_suffixes=keep_suffixes,
        exact=exact,
        encoder=encoder,
        device=device,
        seed=seed,
        jobs=jobs,
        reselect=reselect,
    )


@shared(options=_training_options, inputs=input_options)
def train(
    options: TrainingOptions,
    inputs: Inputs,
    verbs: Annotated[
        list[str] | None, Argument(help="By default, every verb that has labels.")
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", help="Where to save the model.")
    ] = None,
    test: Annotated[
        Path | None, Option(help="Score on this file, or on a folder of VERB.* files.")
    ] = None,
    curve: Annotated[bool, Option("--curve", help="Plot accuracy against lines labelled.")] = False,
    compare: Annotated[
        bool, Option("--compare", help="Print the paper's tables for its five models.")
    ] = False,
    weights: Annotated[
        Path | None, Option(help="For --compare: a table of verb, weight and group.")
    ] = None,
    html: Html = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Train a classifier, score it on held-out lines, and save it."""
    from cpa.commands.train import compare as compare_models
    from cpa.commands.train import train_verbs
    from cpa.commands.train_workspace import train_workspace
    from cpa.reports.train import training_report, workspace_training_report
    from cpa.reports.train_comparison import comparison_report
    from cpa.reports.train_pages import comparison_page, training_page
    from cpa.workspace.inputs import named_paths

    page = PageOutput(html, force, named_paths(inputs))
    if output and html and output.resolve() == html.resolve():
        raise CpaError("-o and --html name one file", "Give the page another name.", html)
    if (compare and (output or curve)) or (weights and not compare):
        problem = "--compare goes with --weights, and not with -o or --curve"
        raise CpaError(problem, "Drop one of them.")
    if (compare or output) and not verbs:
        raise CpaError("-o and --compare need the verbs named", "Name them.")
    curve = curve or bool(html)  # the page plots it

    if not verbs:
        workspace = train_workspace(inputs, options, test=test, curve=curve)
        if workspace.verbs:
            page.write(training_page, workspace.verbs)
        print_result(workspace, workspace_training_report, as_json)
        raise Exit(0 if workspace.verbs and not workspace.failed else 1)
    if compare:
        comparison = compare_models(verbs, inputs, options, test=test, weights=weights)
        page.write(comparison_page, comparison)
        print_result(comparison, comparison_report, as_json)
        if not html:
            print_notice("Add --html FILE for the paper's two figures.")
        return
    results = train_verbs(
        verbs, inputs, options, test=test, output=output, curve=curve, force=force
    )
    page.write(training_page, results)
    if as_json:
        print_json(results[0] if len(results) == 1 else {"verbs": results})
    else:
        print_report([part for result in results for part in training_report(result)])

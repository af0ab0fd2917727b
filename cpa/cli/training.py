"""Commands for features and classifiers."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from cpa.cli.console import finish, finish_table, print_json, print_report, say
from cpa.cli.judging import EncoderName
from cpa.cli.options import (
    Device,
    Force,
    Html,
    Jobs,
    Json,
    Output,
    SavedModel,
    Seed,
    Verb,
    inputs_group,
    page_writer,
    refuse_json_without_output,
    shared,
    worker_options,
)
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError

if TYPE_CHECKING:
    from cpa.commands.examples import TrainingOptions
    from cpa.support.parallel import Workers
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
    from cpa.commands.examples import TrainingOptions

    return TrainingOptions(
        model, learner, min_count, keep_suffixes, exact, encoder, device, seed, jobs, reselect
    )


@shared(inputs=inputs_group)
def extract(
    inputs: Inputs,
    verb: Verb,
    output: Output = None,
    model: SavedModel = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write the feature matrix: .csv, .tsv, .svmlight, .arff or .npz."""
    from cpa.commands.extraction import extract
    from cpa.io.tables.writing import send_table

    refuse_json_without_output(as_json, output)
    matrix = extract(verb, output, inputs, model=model, force=force)
    if not output:
        send_table(None, *matrix.table())
    summary = {
        "verb": verb,
        "lines": len(matrix.ids),
        "features": matrix.names,
        "tailored": matrix.origins,
    }
    finish_table(
        summary, f"{len(matrix.ids)} lines and {len(matrix.names)} features", output, as_json
    )


@shared(options=_training_options, inputs=inputs_group)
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
    from cpa.commands import training
    from cpa.commands.workspace_training import train_workspace
    from cpa.reports import pages
    from cpa.reports.training import comparison_report, training_report
    from cpa.reports.workspace import workspace_training_report

    write_page = page_writer(html, force, [inputs.entry, inputs.lines])
    if output and html and output.resolve() == html.resolve():
        raise CpaError("-o and --html name one file", "Give the page another name.", html)
    if (compare and (output or curve)) or (weights and not compare):
        raise CpaError(
            "--compare goes with --weights, and not with -o or --curve", "Drop one of them."
        )
    if not verbs:
        if compare or output:
            raise CpaError("-o and --compare need the verbs named", "Name them.")
        every = train_workspace(inputs, options, test=test, curve=curve or bool(html))
        if every.verbs:
            write_page(pages.training_page, every.verbs)
        finish(every, workspace_training_report, as_json)
        raise Exit(0 if every.verbs and not every.failed else 1)
    if compare:
        compared = training.compare(verbs, inputs, options, test=test, weights=weights)
        write_page(pages.comparison_page, compared)
        finish(compared, comparison_report, as_json)
        if not html:
            say("Add --html FILE for the paper's two figures.")
        return
    results = training.train_verbs(
        verbs, inputs, options, test=test, output=output, curve=curve or bool(html), force=force
    )
    write_page(pages.training_page, results)
    if as_json:
        print_json(results[0] if len(results) == 1 else {"verbs": results})
    else:
        print_report([part for result in results for part in training_report(result)])


@shared(workers=worker_options, inputs=inputs_group)
def predict(
    workers: Workers,
    inputs: Inputs,
    verb: Verb,
    file: Annotated[Path, Argument(help="The lines to label, in any layout.")],
    output: Output = None,
    model: SavedModel = None,
    min_confidence: Annotated[
        float, Option(min=0, max=1, help="Leave less confident lines unlabelled.")
    ] = 0.0,
    encoder: EncoderName = DEFAULT_ENCODER,
    device: Device = "cpu",
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Add a predicted pattern and its confidence to each line."""
    from cpa.commands.prediction import predict

    refuse_json_without_output(as_json, output)
    found = predict(
        verb,
        file,
        output,
        inputs,
        model=model,
        min_confidence=min_confidence,
        encoder=encoder,
        device=device,
        workers=workers,
        force=force,
    )
    doubtful = f" ({found.doubtful} left unlabelled)" * bool(found.doubtful)
    finish_table(found, f"{found.lines} lines{doubtful}", output, as_json)


@shared(inputs=inputs_group)
def explain(
    inputs: Inputs,
    verb: Verb,
    sentence: Annotated[str, Argument(help="The target may be marked, as in <threw>.")],
    model: SavedModel = None,
    encoder: EncoderName = DEFAULT_ENCODER,
    as_json: Json = False,
) -> None:
    """Show why a sentence gets its pattern."""
    from cpa.commands.explanation import explain
    from cpa.reports.entries import explanation_report

    finish(
        explain(verb, sentence, inputs, model=model, encoder=encoder), explanation_report, as_json
    )

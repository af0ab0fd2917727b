"""The command `cpa check`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from cpa.cli.console import print_result
from cpa.cli.options import (
    Json,
    input_options,
    shared,
)

if TYPE_CHECKING:
    from cpa.workspace.inputs import Inputs


@shared(inputs=input_options)
def check(
    inputs: Inputs,
    source: Annotated[
        str | None,
        Argument(metavar="[VERB|FILE]", help="A verb or an entry file; by default, every verb."),
    ] = None,
    cross_validate: Annotated[
        bool, Option("--cross-validate", help="Look for doubtful labels with a fresh model.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Lint an entry and its labels. Exits 1 on an error; warnings pass."""
    from cpa.commands.check import check, check_workspace
    from cpa.reports.check import findings_report, workspace_findings_report

    if source:
        findings = check(source, inputs, cross_validate)
        print_result(findings, findings_report, as_json)
        passed = findings.passed
    else:
        workspace_findings = check_workspace(inputs, cross_validate)
        print_result(workspace_findings, workspace_findings_report, as_json)
        passed = workspace_findings.passed
    raise Exit(0 if passed else 1)

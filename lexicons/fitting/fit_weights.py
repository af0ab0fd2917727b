"""Fit the matcher's weights on a workspace of labelled verbs, and write them as `weights.tsv`.

    python lexicons/fitting/fit_weights.py WORKSPACE

The workspace needs two verbs or more, each with `entries/VERB.tsv` and with its labels in
`concordances/VERB.tsv`. docs/matching.md describes the method.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from matcher_weights.contrasts import FITTING_CONTRASTS
from matcher_weights.fitting import fit_verbs
from matcher_weights.labelled_verbs import SEEN_LINES, read_contrast_verbs, read_workspace
from matcher_weights.writing import write_weights
from script_output import parser_with_output, table_path

import cpa
from cpa.cli.notices import progress_and_notices
from cpa.matching.weight_table import WeightColumn
from cpa.support.defaults import DEFAULT_PARSER

ENCODERS = {WeightColumn.WITH_MEANING: cpa.Encoder(), WeightColumn.FORM_ONLY: None}


def parse_arguments() -> argparse.Namespace:
    """The command line."""
    options = parser_with_output(__doc__)
    options.add_argument("workspace", type=Path)
    options.add_argument(
        "--seen-lines",
        type=int,
        default=SEEN_LINES,
        metavar="N",
        help="each entry was written from its first N lines (default: %(default)s)",
    )
    options.add_argument(
        "--contrasts",
        type=Path,
        default=FITTING_CONTRASTS,
        metavar="FILE",
        help="small entries that show the rarer notation (default: contrasts.tsv beside this script)",
    )
    options.add_argument("--parser", default=DEFAULT_PARSER, help="(default: %(default)s)")
    return options.parse_args()


def main() -> None:
    """Fit each column of the table, and write it."""
    arguments = parse_arguments()
    parser = cpa.Parser(arguments.parser)
    columns = {}
    for column, encoder in ENCODERS.items():
        verbs = read_workspace(arguments.workspace, encoder, parser, arguments.seen_lines)
        contrasts = read_contrast_verbs(arguments.contrasts, encoder, parser)
        columns[column] = fit_verbs(verbs, contrasts)
    write_weights(table_path(arguments.output, "fitted/weights.tsv"), columns)


if __name__ == "__main__":
    try:
        with progress_and_notices():
            main()
    except cpa.CpaError as error:
        sys.exit(str(error))

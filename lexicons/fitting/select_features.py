"""Select the universal features, `fitted/universal-features.tsv`, on a workspace of labelled verbs.

    python lexicons/fitting/select_features.py WORKSPACE

Every verb that has a `.tsv` file in the workspace's `concordances` takes part.
"""

from __future__ import annotations

from pathlib import Path

from script_output import parser_with_output, table_path

import cpa
from cpa.classifiers.paper.universal import UNIVERSAL_MODELS, UNIVERSAL_TABLE, UniversalSets
from cpa.classifiers.searches import reselect_universal
from cpa.cli.notices import progress_and_notices
from cpa.commands.training_inputs import read_training_data
from cpa.features.paper import feature_group
from cpa.workspace.reading import read

HEADING = "# Written by select_features.py. A set holds each feature for which it names a verb that chose it."


def table_text(sets: UniversalSets) -> str:
    """The table: a row for each feature, with the verbs that chose it for U1 and for U2."""
    features = set().union(*sets.choices.values())
    lines = [HEADING, "\t".join(["feature", *UNIVERSAL_MODELS])]
    for feature in sorted(features, key=lambda name: (feature_group(name), name)):
        cells = [feature]
        for model in UNIVERSAL_MODELS:
            verbs = sets.choices[model].get(feature, ())
            cells.append(" ".join(sorted(verbs)))
        lines.append("\t".join(cells))
    return "\n".join(lines) + "\n"


def main(workspace: Path, output: Path) -> None:
    """Select U1 and U2 on the workspace's verbs, and write the table."""
    verbs = sorted(path.stem for path in (workspace / "concordances").glob("*.tsv"))
    options = cpa.TrainingOptions("U2")
    materials = [read_training_data(read(verb, cpa.Inputs(workspace)), options) for verb in verbs]
    text = table_text(reselect_universal(materials))
    table_path(output, UNIVERSAL_TABLE).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    command_line = parser_with_output(__doc__)
    command_line.add_argument("workspace", type=Path, help="a workspace of labelled verbs")
    arguments = command_line.parse_args()
    with progress_and_notices():
        main(arguments.workspace, arguments.output)

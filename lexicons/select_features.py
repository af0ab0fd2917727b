"""Select the universal features, `fitted/universal-features.tsv`, on a workspace of labelled verbs.

python lexicons/select_features.py WORKSPACE
"""

from __future__ import annotations

import sys
from pathlib import Path

import cpa
from cpa.classifiers.paper.universal import TABLE, UNIVERSAL_MODELS
from cpa.cli.console import talking
from cpa.commands.examples import Material, selected_anew
from cpa.features.paper import group_of
from cpa.workspace.verb_files import VerbFiles

HEADING = "# Written by select_features.py. A set holds each feature for which it names a verb that chose it."


def main(workspace: Path) -> None:
    verbs = sorted(path.stem for path in (workspace / "concordances").glob("*.tsv"))
    options = cpa.TrainingOptions("U2")
    materials = [Material(VerbFiles(verb, cpa.Inputs(workspace)), options) for verb in verbs]
    choices = selected_anew(materials).choices
    names = sorted(set().union(*choices.values()), key=lambda name: (group_of(name), name))
    rows = (
        [name, *(" ".join(sorted(choices[model].get(name, ()))) for model in UNIVERSAL_MODELS)]
        for name in names
    )
    lines = [HEADING, *map("\t".join, [["feature", *UNIVERSAL_MODELS], *rows]), ""]
    (Path(__file__).parent / TABLE).write_text("\n".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    with talking():
        main(Path(sys.argv[1]))

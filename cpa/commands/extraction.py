"""The feature matrix of a verb's lines."""

from __future__ import annotations

from pathlib import Path

from cpa.commands.predictors import checked_model, model_path
from cpa.features.export import FeatureMatrix, matrix_suffix, write_matrix
from cpa.features.paper import PaperFeatures, binary_matrix
from cpa.workspace.findings import announced_lines
from cpa.workspace.inputs import Inputs
from cpa.workspace.outputs import Output
from cpa.workspace.snapshot import read


def extract(
    verb: str,
    output: Path | str | None = None,
    inputs: Inputs | None = None,
    *,
    model: Path | str | None = None,
    force: bool = False,
) -> FeatureMatrix:
    """The paper's features for every line, or exactly the columns of a saved `model`."""
    snapshot, output = read(verb, inputs), Path(output) if output else None
    source = model_path(snapshot, model) if model else None
    if output:
        matrix_suffix(output)
    target = Output.at(output, force, [*snapshot.input_paths, source])
    lines = announced_lines(snapshot)
    if source:
        trained = checked_model(snapshot, source)
        names, values = (
            trained.classifier.names_,
            trained.classifier.features(trained.describe(lines)),
        )
        extractor = PaperFeatures(trained.entry, trained.lexicon)
    else:
        extractor = PaperFeatures(snapshot.entry, snapshot.lexicon)
        rows = [extractor.features(clause) for clause in snapshot.parser.clauses(lines)]
        names = extractor.vocabulary(rows)
        values = binary_matrix(rows, names)
    origins = {
        feature.name: feature.patterns for feature in extractor.tailored if feature.name in names
    }
    matrix = FeatureMatrix(
        [line.id for line in lines], [line.label for line in lines], names, values, origins
    )
    if output:
        with target.writing() as temporary:
            write_matrix(matrix, temporary)
    return matrix

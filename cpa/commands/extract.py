"""`cpa extract`: the feature matrix of a verb's lines."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cpa.classifiers.model import Model
from cpa.commands.download import announce_downloads
from cpa.commands.saved_models import announce_model_downloads, checked_model, model_path
from cpa.corpus.lines import Line
from cpa.features.export import FeatureMatrix, matrix_suffix, write_matrix
from cpa.features.paper import PaperFeatures, binary_matrix
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels.findings import announced_lines
from cpa.workspace.outputs.files import Output
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot


def extract(
    verb: str,
    output: Path | str | None = None,
    inputs: Inputs | None = None,
    *,
    model: Path | str | None = None,
    force: bool = False,
) -> FeatureMatrix:
    """The features of Holub et al. (2012) for each of a verb's lines, labelled or not.

    Args:
        verb: The verb's base form.
        output: A file to write the matrix to: a table, `.svmlight`, `.arff` or `.npz`.
        inputs: Where the verb's files are. By default, in the current folder.
        model: A trained model's file, or its name in the workspace, such as `T1`. The matrix then
            has exactly that model's features.
        force: Replace an output file that cpa did not write, or that has changed.

    Returns:
        The matrix, with a row for each line.

    Raises:
        CpaError: If the lines are missing, a file cannot be read or written, or the model does not
            suit the verb.
    """
    snapshot = read(verb, inputs)
    model_file = model_path(snapshot, model) if model else None
    if output:
        matrix_suffix(Path(output))  # refuses an unknown format before the work is done
    target = Output.at(output, force, [*snapshot.input_paths, model_file])
    lines = announced_lines(snapshot)
    if model_file:
        matrix = _features_of_model(lines, checked_model(snapshot, model_file))
    else:
        matrix = _features_of_paper(lines, snapshot)
    if output:
        with target.writing() as temporary:
            write_matrix(matrix, temporary)
    return matrix


def _features_of_model(lines: Sequence[Line], model: Model) -> FeatureMatrix:
    announce_model_downloads(model)
    values = model.classifier.features(model.describe(lines))
    extractor = PaperFeatures(model.entry, model.lexicon)
    return _matrix(lines, model.classifier.names_, values, extractor)


def _features_of_paper(lines: Sequence[Line], snapshot: Snapshot) -> FeatureMatrix:
    announce_downloads(snapshot.parser)
    extractor = PaperFeatures(snapshot.entry, snapshot.lexicon)
    rows = [extractor.features(clause) for clause in snapshot.parser.clauses(lines)]
    names = extractor.vocabulary(rows)
    return _matrix(lines, names, binary_matrix(rows, names), extractor)


def _matrix(
    lines: Sequence[Line], names: list[str], values: np.ndarray, extractor: PaperFeatures
) -> FeatureMatrix:
    tailored = [feature for feature in extractor.tailored if feature.name in names]
    return FeatureMatrix(
        ids=[line.id for line in lines],
        labels=[line.label for line in lines],
        names=names,
        values=values,
        origins={feature.name: feature.patterns for feature in tailored},
    )

"""A trained model: a classifier with all that it needs to predict, and the file that holds it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from cpa.classifiers.classifier import Classifier
from cpa.classifiers.context.classifier import LeastSquaresClassifier
from cpa.classifiers.paper.classifier import SelectingClassifier
from cpa.classifiers.stored_arrays import add_prefix, under_prefix
from cpa.corpus.hits import form_finder
from cpa.corpus.lines import Line
from cpa.features.description import ClauseDescriber, Description
from cpa.io.model_files import open_model_file, write_model_file
from cpa.matching.reference import Reference
from cpa.patterns.entries import build_entry
from cpa.patterns.model import Entry, PatternText
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.words.verbs import verb_bases
from cpa.senses.encoder import Encoder, using_vectors
from cpa.senses.entry_vectors import vectors_as_arrays, vectors_from_arrays
from cpa.support.arguments import checked
from cpa.support.errors import CpaError
from cpa.support.runtime import Runtime
from cpa.syntax.parser import Parser

CONTEXT_MODEL = "context"
FORMAT = "cpa-model"
VERSION = 3


@dataclass(frozen=True, slots=True)
class Prediction:
    """The two likeliest labels for one line.

    Attributes:
        label: The likeliest label, which is usually a pattern's number.
        confidence: Its probability, from 0 to 1.
        runner_up: The likeliest of the other labels, or an empty string if there is none.
        runner_up_confidence: Its probability.
    """

    label: str
    confidence: float
    runner_up: str
    runner_up_confidence: float


def prediction_from(
    classes: Sequence[str], probabilities: Sequence[float] | np.ndarray
) -> Prediction:
    """The prediction that one line's probabilities make. In a tie, the earlier class wins."""
    best, *others = np.argsort(-np.asarray(probabilities), kind="stable")[:2]
    return Prediction(
        label=str(classes[best]),
        confidence=float(probabilities[best]),
        runner_up=str(classes[others[0]]) if others else "",
        runner_up_confidence=float(probabilities[others[0]]) if others else 0.0,
    )


@dataclass(frozen=True)
class Model:
    """A trained classifier for one verb, with all that it needs to label new lines.

    A model comes from `load_model`, or from the `trained` attribute of what `cpa.train` returns.
    It keeps its own copy of the entry and the lexicon, so later edits to them do not change it.

    Attributes:
        verb: The verb whose lines it labels.
        name: The kind of model: `context`, `U1`, `U2`, `T1`, `T2` or `T3`.
        classifier: The fitted classifier.
        entry: The entry that it was trained with, if there was one.
        lexicon: The semantic types of nouns that it was trained with.
        parser: The parser that it runs on new lines.
        encoder: The encoder that it runs on new lines. Only the context model has one.
        versions: The versions of the parser, the noun table and cpa when it was trained.
        examples: A record of each training line: its `key`, its `label`, the label that it was
            given when it was `held_out`, and the `confidence` of that prediction. A line that a
            search found is never held out.
        reference: The lines among which the matcher finds a new line's neighbours. Only a context
            model with an entry has them.
        model_labelled: The labels that it also learnt from a language model, by the lines' keys.
        entry_vectors: The vectors of the entry's made-up examples and definitions, which spare
            the encoder that work on another machine.
    """

    verb: str
    name: str
    classifier: Classifier
    entry: Entry | None
    lexicon: SemanticLexicon
    parser: Parser
    encoder: Encoder | None
    versions: dict[str, str]
    examples: list[dict[str, Any]] = field(default_factory=list)
    reference: Reference | None = None
    model_labelled: dict[str, str] = field(default_factory=dict)
    entry_vectors: dict[str, bytes] = field(default_factory=dict, repr=False)

    @checked
    def predict(self, lines: Sequence[Line]) -> list[Prediction]:
        """Predict the label of each line.

        Args:
            lines: Lines of this model's verb, from `cpa.make_line` or `cpa.read_lines`.

        Returns:
            A prediction for each line, in the same order.

        Raises:
            CpaError: If a line's target is a form of another verb, or `lines` is not a list of
                lines.
        """
        for line in lines:
            is_some_verb = bool(verb_bases(line.node))
            if is_some_verb and not form_finder(self.verb).search(line.node):
                problem = f"the target of '{line.marked()}' is no form of '{self.verb}'"
                raise CpaError(problem, "Use the model of that verb.")
        return self.predictions(lines)

    def predictions(self, lines: Sequence[Line]) -> list[Prediction]:
        """Predict the label of each line, without checking the targets as `predict` does.

        Args:
            lines: Lines that are known to be of this model's verb.

        Returns:
            A prediction for each line, in the same order.
        """
        if not lines:
            return []
        probabilities = self.classifier.predict_proba(self.describe(lines))
        classes = self.classifier.classes_.tolist()
        return [prediction_from(classes, row) for row in probabilities]

    def describe(self, lines: Sequence[Line]) -> list[Description]:
        """Parse some lines, and describe them as the training lines were described.

        Args:
            lines: Lines of this model's verb.

        Returns:
            A description for each line, which the methods of `classifier` take.
        """
        describer = ClauseDescriber(self.entry, self.lexicon, self.encoder)
        describer.reference_ = self.reference
        with using_vectors(self.entry_vectors):
            return describer.transform(self.parser.clauses(lines))

    def running_on(self, runtime: Runtime) -> Model:
        """A copy of this model whose parser and encoder run in another way.

        Args:
            runtime: The device, the threads, and whether to use the cache.

        Returns:
            The copy. This model is unchanged.
        """
        encoder = self.encoder.running_on(runtime) if self.encoder else None
        return replace(self, parser=self.parser.running_on(runtime), encoder=encoder)

    def save(self, path: Path | str) -> None:
        """Write the model to a file that `load_model` reads.

        The file holds a JSON document and numeric arrays, with nothing pickled. It has each
        training line's key, label and features, but not its sentence.

        Args:
            path: The file, which by custom ends in `.npz`. An existing one is replaced.

        Raises:
            CpaError: If the file cannot be written.
        """
        write_model_file(Path(path), *_to_archive(self))


def load_model(path: Path | str) -> Model:
    """Read a model that `cpa train` or `Model.save` wrote, in this release or an earlier one.

    Args:
        path: The model's file, such as `models/throw.context.npz`.

    Returns:
        The model. Its parser and encoder are loaded when they are first needed.

    Raises:
        CpaError: If the file is missing or damaged, is not a model, or is from a newer cpa.
    """
    with open_model_file(Path(path)) as (document, arrays):
        if document["format"] != FORMAT:
            raise ValueError(document["format"])  # `opened_archive` reports it as not a model
        if document["version"] > VERSION:
            raise CpaError("the model was written by a newer cpa", "Upgrade cpa.", path)
        return _from_archive(document, dict(arrays))


def _to_archive(model: Model) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The JSON document and the arrays of a model's file."""
    classifier_data, arrays = model.classifier.state()
    reference_data = None
    if model.reference:
        reference_data, reference_arrays = model.reference.state()
        arrays |= add_prefix("reference", reference_arrays)
    if model.entry_vectors:
        arrays |= add_prefix("entry_vectors", vectors_as_arrays(model.entry_vectors))
    document = {
        "format": FORMAT,
        "version": VERSION,
        "verb": model.verb,
        "model": model.name,
        "entry": _entry_data(model.entry) if model.entry else None,
        "lexicon": model.lexicon.user_tables,
        "parser": model.parser.name,
        "trees": "record" if model.parser.own_trees else "parser",
        "encoder": _encoder_data(model.encoder) if model.encoder else None,
        "versions": model.versions,
        "classifier": classifier_data,
        "reference": reference_data,
        "examples": [_without_text(example) for example in model.examples],
        "model_labelled": model.model_labelled,
    }
    return document, arrays


def _entry_data(entry: Entry) -> list[dict[str, str]]:
    return [
        {"number": pattern.number, "text": pattern.text, "implicature": pattern.implicature}
        for pattern in entry.patterns
    ]


def _encoder_data(encoder: Encoder) -> dict[str, Any]:
    return {"name": encoder.name, "revision": encoder.revision, "layer": encoder.layer}


def _without_text(example: dict[str, Any]) -> dict[str, Any]:
    """The record of a training line, less the sentence that a model of format 1 held."""
    return {key: value for key, value in example.items() if key != "text"}


def _from_archive(document: dict[str, Any], arrays: dict[str, np.ndarray]) -> Model:
    """The model that a file's JSON document and arrays hold."""
    verb, name = document["verb"], document["model"]
    lexicon = SemanticLexicon(**document["lexicon"])

    entry = None
    if document["entry"]:
        rows = [
            PatternText(row["number"], row["text"], row["implicature"]) for row in document["entry"]
        ]
        entry = build_entry(verb, rows, lexicon.user_type_names)

    reference = None
    if document.get("reference"):  # format 1 has no such key
        reference_arrays = under_prefix("reference", arrays)
        reference = Reference.restore(document["reference"], reference_arrays)

    classifier = LeastSquaresClassifier() if name == CONTEXT_MODEL else SelectingClassifier(name)
    return Model(
        verb=verb,
        name=name,
        classifier=classifier.restore(document["classifier"], arrays),
        entry=entry,
        lexicon=lexicon,
        parser=Parser(document["parser"], own_trees=document["trees"] == "record"),
        encoder=Encoder(**document["encoder"]) if document["encoder"] else None,
        versions=document["versions"],
        examples=document["examples"],
        reference=reference,
        model_labelled=document.get("model_labelled", {}),
        entry_vectors=vectors_from_arrays(under_prefix("entry_vectors", arrays)),
    )

"""A trained classifier with all that it needs to predict, and its file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from cpa.classifiers.classifier import Classifier
from cpa.classifiers.context.classifier import LeastSquaresClassifier
from cpa.classifiers.paper.classifier import SelectingClassifier
from cpa.corpus.lines import Line
from cpa.corpus.targets import form_finder
from cpa.features.description import Describing, Description
from cpa.io.archives import opened_archive, write_archive
from cpa.matching.reference import Reference
from cpa.patterns.entries import build_entry
from cpa.patterns.model import Entry, PatternText
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.words.verbs import verb_bases
from cpa.senses.encoder import Encoder
from cpa.support.arguments import checked
from cpa.support.errors import CpaError
from cpa.syntax.parser import Parser

CONTEXT = "context"
_REFERENCE = "reference."
FORMAT, VERSION = "cpa-model", 2


@dataclass(frozen=True, slots=True)
class Prediction:
    label: str
    confidence: float
    runner_up: str
    runner_up_confidence: float


def ranked(classes: Sequence[str], probabilities: Sequence[float] | np.ndarray) -> Prediction:
    order = np.argsort(-np.asarray(probabilities), kind="stable")
    first, second = [
        *((str(classes[at]), float(probabilities[at])) for at in order[:2]),
        ("", 0.0),
    ][:2]
    return Prediction(*first, *second)


@dataclass(frozen=True)
class Model:
    verb: str
    name: str
    classifier: Classifier
    entry: Entry | None
    lexicon: SemanticLexicon
    parser: Parser
    encoder: Encoder | None
    versions: dict[str, str]  # of the parser, the noun table and cpa, when it was trained
    examples: list[dict[str, Any]] = field(default_factory=list)  # with held-out predictions
    reference: Reference | None = None  # the lines among which the matcher finds neighbours

    def describe(self, lines: Sequence[Line]) -> list[Description]:
        describer = Describing(self.entry, self.lexicon, self.encoder)
        describer.reference_ = self.reference
        return describer.transform(self.parser.clauses(lines))

    @checked
    def predict(self, lines: Sequence[Line]) -> list[Prediction]:
        for line in lines:
            if verb_bases(line.node) and not form_finder(self.verb).search(line.node):
                problem = f"the target of '{line.marked()}' is no form of '{self.verb}'"
                raise CpaError(problem, "Use the model of that verb.")
        return self.predictions(lines)

    def predictions(self, lines: Sequence[Line]) -> list[Prediction]:
        """As `predict`, for lines whose targets a reader has checked."""
        if not lines:
            return []
        rows = self.classifier.predict_proba(self.describe(lines))
        return [ranked(self.classifier.classes_.tolist(), row) for row in rows]

    def running(self, device: str = "cpu", threads: int = 0, cached: bool = True) -> Model:
        """This model, set to run on a device and with or without the caches."""
        encoder = self.encoder and replace(
            self.encoder, device=device, threads=threads, cached=cached
        )
        return replace(
            self,
            parser=replace(self.parser, device=device, threads=threads, cached=cached),
            encoder=encoder,
        )

    def save(self, path: Path | str) -> None:
        """The file names each training line by its key, and holds none of their text."""
        facts, arrays = self.classifier.state()
        crowd, held = self.reference.state() if self.reference else (None, {})
        arrays |= {_REFERENCE + name: array for name, array in held.items()}
        document = {
            "format": FORMAT,
            "version": VERSION,
            "verb": self.verb,
            "model": self.name,
            "entry": self.entry
            and [
                {key: getattr(row, key) for key in ("number", "text", "implicature")}
                for row in self.entry.rows
            ],
            "lexicon": self.lexicon.own,
            "parser": self.parser.name,
            "trees": "record" if self.parser.own_trees else "parser",
            "encoder": self.encoder
            and {key: getattr(self.encoder, key) for key in ("name", "revision", "layer")},
            "versions": self.versions,
            "classifier": facts,
            "reference": crowd,
            "examples": [{k: v for k, v in own.items() if k != "text"} for own in self.examples],
        }
        write_archive(Path(path), document, arrays)


def load_model(path: Path | str) -> Model:
    with opened_archive(Path(path)) as (document, arrays):
        if document["format"] != FORMAT:
            raise ValueError(document["format"])
        if document["version"] > VERSION:
            raise CpaError("the model was written by a newer cpa", "Upgrade cpa.", path)
        return _model(document, dict(arrays))


def _model(document: dict[str, Any], arrays: dict[str, np.ndarray]) -> Model:
    name, lexicon = document["model"], SemanticLexicon(**document["lexicon"])
    rows = [PatternText(r["number"], r["text"], r["implicature"]) for r in document["entry"] or ()]
    held = {
        key.removeprefix(_REFERENCE): arrays[key] for key in arrays if key.startswith(_REFERENCE)
    }
    classifier: Classifier = (
        LeastSquaresClassifier() if name == CONTEXT else SelectingClassifier(name)
    )
    return Model(
        document["verb"],
        name,
        classifier.restore(document["classifier"], arrays),
        build_entry(document["verb"], rows, lexicon.own_type_names) if rows else None,
        lexicon,
        Parser(document["parser"], own_trees=document["trees"] == "record"),
        document["encoder"] and Encoder(**document["encoder"]),
        document["versions"],
        document["examples"],
        Reference.restore(document["reference"], held) if document.get("reference") else None,
    )

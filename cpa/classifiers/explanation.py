"""A trained model's reasons for one line: the deciding features, and the nearest training lines."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from cpa.classifiers.model import Model, prediction_from
from cpa.corpus.lines import Line
from cpa.features.description import Description

_DECIDING_FEATURES = 8
_NEAREST_LINES = 3
_DECIMALS = 2


@dataclass(frozen=True, slots=True)
class NearestLine:
    """A training line that is like the sentence being explained.

    Attributes:
        label: Its label today, or else the one that the model was trained with.
        likeness: How alike the model finds the two, from about 0 to 1.
        text: Its sentence, with the target in angle brackets.
    """

    label: str
    likeness: float
    text: str


@dataclass(frozen=True, slots=True)
class ModelExplanation:
    """Why a trained model gives a sentence its label.

    Attributes:
        name: The kind of model, such as `context` or `T1`.
        predicted: The likeliest label.
        confidence: Its probability.
        runner_up: The next likeliest label.
        runner_up_confidence: Its probability.
        features: What the weightiest features each add to the lead over the runner-up.
        nearest: The training lines that are most like the sentence, the nearest first.
    """

    name: str
    predicted: str
    confidence: float
    runner_up: str
    runner_up_confidence: float
    features: dict[str, float]
    nearest: list[NearestLine]


def explain_prediction(model: Model, line: Line, concordance: Sequence[Line]) -> ModelExplanation:
    """The model's prediction for a line, with its reasons.

    A model does not hold its training sentences, so they are looked for in `concordance`.
    """
    classifier = model.classifier
    (description,) = model.describe([line])
    classes = classifier.classes_.tolist()
    prediction = prediction_from(classes, classifier.predict_proba([description])[0])
    evidence = classifier.evidence(
        description, classes.index(prediction.label), classes.index(prediction.runner_up)
    )
    deciding = sorted(evidence, key=lambda name: -abs(evidence[name]))[:_DECIDING_FEATURES]
    return ModelExplanation(
        name=model.name,
        predicted=prediction.label,
        confidence=prediction.confidence,
        runner_up=prediction.runner_up,
        runner_up_confidence=prediction.runner_up_confidence,
        features={name: round(evidence[name], _DECIMALS) for name in deciding},
        nearest=_nearest_lines(model, description, concordance),
    )


def _nearest_lines(
    model: Model, description: Description, concordance: Sequence[Line]
) -> list[NearestLine]:
    """The training lines most like the description, among those whose sentence is known."""
    if not model.classifier.names_:  # with no features, all lines are alike
        return []
    likenesses = model.classifier.likeness([description])[0]
    line_by_key = {line.key: line for line in concordance}
    nearest = []
    for row in (-likenesses).argsort(kind="stable"):
        example = model.examples[row]
        likeness = round(float(likenesses[row]), _DECIMALS)
        if line := line_by_key.get(example["key"]):
            nearest.append(NearestLine(line.label or example["label"], likeness, line.marked()))
        elif "text" in example:  # a model of format 1 holds its sentences
            nearest.append(NearestLine(example["label"], likeness, example["text"]))
    return nearest[:_NEAREST_LINES]

"""Why one sentence gets its pattern."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.commands.judging import encoder_named, kept_reference, matcher_for, reference_for
from cpa.corpus.lines import Line
from cpa.corpus.targets import Hit, locate
from cpa.matching.fits import PatternFit
from cpa.patterns.formatting import format_slot
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.progress import log
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels import reconcile
from cpa.workspace.models import model_in_use
from cpa.workspace.snapshot import Snapshot, read_for_reference

if TYPE_CHECKING:
    from cpa.classifiers.model import Model

_SHOWN = 3
_FEATURES = 8


@dataclass(frozen=True, slots=True)
class SlotAccount:
    function: str
    slot: str
    status: str
    score: float
    words: str
    reason: str


@dataclass(frozen=True, slots=True)
class PatternAccount:
    number: str
    text: str
    implicature: str
    probability: float
    score: float
    slots: list[SlotAccount]
    meaning: dict[str, float]  # what each kind of nearness adds to the score


@dataclass(frozen=True, slots=True)
class Neighbour:
    label: str
    likeness: float
    text: str


@dataclass(frozen=True, slots=True)
class ModelAccount:
    name: str
    predicted: str
    confidence: float
    runner_up: str
    runner_up_confidence: float
    features: dict[str, float]  # what each adds to the lead over the runner-up
    nearest: list[Neighbour]


@dataclass(frozen=True, slots=True)
class Explanation:
    verb: str
    sentence: str
    use: str
    passive: bool
    clause: list[tuple[str, str]]
    verdict: str | None
    label: str | None
    confidence: float | None
    certainty: str | None
    no_pattern: float | None
    patterns: list[PatternAccount]
    model: ModelAccount | None


def explain(
    verb: str,
    sentence: str,
    inputs: Inputs | None = None,
    *,
    model: Path | str | None = None,
    encoder: str | None = DEFAULT_ENCODER,
) -> Explanation:
    """The clause, the best patterns slot by slot, and a trained model's reasons if there is one."""
    snapshot = read_for_reference(verb, inputs)
    line, candidates = locate(Hit(sentence), snapshot.verb)
    if candidates > 1:
        log.warning(
            f"The sentence has {candidates} forms of '{snapshot.verb}'; mark another as in <{line.node}>."
        )
    trained = None
    if model or model_in_use(snapshot.workspace, snapshot.verb):
        from cpa.commands.predictors import checked_model, model_path

        trained = checked_model(snapshot, model_path(snapshot, model) or Path())
    entry = (snapshot.entry or trained.entry) if trained else snapshot.required_entry()
    if entry and not snapshot.entry:
        log.info(f"'{snapshot.verb}' has no entry here, so the model's copy of it is used.")
    (clause,) = snapshot.parser.clauses([line])
    match, accounts = None, []
    if entry:
        matcher = matcher_for(snapshot, entry, encoder_named(encoder))
        (case,) = matcher.prepare([clause])
        kept = trained and kept_reference(snapshot, matcher, trained)
        (match,) = matcher.match_prepared([case], kept or reference_for(snapshot, matcher))
        chances = match.probabilities
        fits = sorted(matcher.fits(case), key=lambda fit: -chances[fit.pattern.number])
        accounts = [_account(fit, chances[fit.pattern.number], line) for fit in fits[:_SHOWN]]
    return Explanation(
        snapshot.verb,
        line.marked(),
        clause.use,
        clause.passive,
        [(name, clause.text[start:end]) for name, (start, end) in clause.parts()],
        match.verdict if match else None,
        match.label if match else None,
        match.confidence if match else None,
        match.certainty if match else None,
        match.no_pattern if match else None,
        accounts,
        _model_account(snapshot, trained, line) if trained else None,
    )


def _account(found: PatternFit, probability: float, line: Line) -> PatternAccount:
    slots = [
        SlotAccount(
            name,
            format_slot(slot) if slot else "",
            fit.status,
            round(score, 2),
            line.text[slice(*fit.span)] if fit.span else "",
            fit.signs[0][0],
        )
        for name, slot, fit, score in found.slots
    ]
    pattern, meaning = (
        found.pattern,
        {name: round(value, 2) for name, value in found.meaning.items()},
    )
    return PatternAccount(
        pattern.number,
        pattern.text,
        pattern.implicature,
        probability,
        round(found.score, 2),
        slots,
        meaning,
    )


def _model_account(snapshot: Snapshot, model: Model, line: Line) -> ModelAccount:
    from cpa.classifiers.model import prediction_from

    classifier, descriptions = model.classifier, model.describe([line])
    classes = classifier.classes_.tolist()
    best = prediction_from(classes, classifier.predict_proba(descriptions)[0])
    evidence = classifier.evidence(
        descriptions[0], classes.index(best.label), classes.index(best.runner_up)
    )
    deciding = sorted(evidence.items(), key=lambda item: -abs(item[1]))[:_FEATURES]
    likeness = classifier.likeness(descriptions)[0]
    present = {own.key: own for own in reconcile(snapshot).lines}
    nearest = []
    for at in (-likeness).argsort(kind="stable") if classifier.names_ else ():
        example, alike = model.examples[at], round(float(likeness[at]), 2)
        if own := present.get(example["key"]):
            nearest.append(Neighbour(own.label or example["label"], alike, own.marked()))
        elif "text" in example:  # a model of format 1 holds its lines
            nearest.append(Neighbour(example["label"], alike, example["text"]))
    features = {name: round(value, 2) for name, value in deciding}
    return ModelAccount(
        model.name,
        best.label,
        best.confidence,
        best.runner_up,
        best.runner_up_confidence,
        features,
        nearest[:_SHOWN],
    )

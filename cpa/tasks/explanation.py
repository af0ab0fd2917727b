"""Why one sentence gets its pattern."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.corpus.lines import Line
from cpa.corpus.targets import Hit, locate
from cpa.matching.matcher import Matcher
from cpa.matching.results import PatternFit
from cpa.patterns.formatting import format_slot
from cpa.support.progress import log
from cpa.workspace.inputs import Inputs
from cpa.workspace.verb_files import VerbFiles

if TYPE_CHECKING:
    from cpa.learning.model import Model

_SHOWN = 3
_FEATURES = 8


@dataclass(frozen=True, slots=True)
class SlotAccount:
    function: str
    slot: str
    status: str
    score: float
    reason: str


@dataclass(frozen=True, slots=True)
class PatternAccount:
    number: str
    text: str
    score: float
    slots: list[SlotAccount]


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
    patterns: list[PatternAccount]
    model: ModelAccount | None


def explain(
    verb: str, sentence: str, inputs: Inputs | None = None, *, model: Path | str | None = None
) -> Explanation:
    """The clause, the best patterns slot by slot, and a trained model's reasons if there is one."""
    files = VerbFiles(verb, inputs)
    line, candidates = locate(Hit(sentence), files.verb)
    if candidates > 1:
        log.warning(
            f"The sentence has {candidates} forms of '{files.verb}'; mark another as in <{line.node}>."
        )
    trained = None
    if model or files.workspace.newest_model(files.verb):
        from cpa.tasks.predictors import checked_model, model_path

        trained = checked_model(files, model_path(files, model) or Path())
    entry = (files.entry or trained.entry) if trained else files.required_entry()
    (clause,) = files.parser.clauses([line])
    matcher = Matcher(entry, files.lexicon) if entry else None
    match = matcher.match(clause) if matcher else None
    return Explanation(
        files.verb,
        line.marked(),
        clause.use,
        clause.passive,
        [(name, clause.text[start:end]) for name, (start, end) in clause.parts()],
        match.verdict if match else None,
        match.label if match else None,
        [_account(fit) for fit in matcher.explain(clause)[:_SHOWN]] if matcher else [],
        _model_account(files, trained, line) if trained else None,
    )


def _account(found: PatternFit) -> PatternAccount:
    slots = [
        SlotAccount(
            name, format_slot(slot) if slot else "", fit.status, round(fit.score, 2), fit.reason
        )
        for name, slot, fit in found.slots
    ]
    return PatternAccount(found.pattern.number, found.pattern.text, round(found.score, 2), slots)


def _model_account(files: VerbFiles, model: Model, line: Line) -> ModelAccount:
    from cpa.learning.model import ranked

    classifier, descriptions = model.classifier, model.describe([line])
    classes = classifier.classes_.tolist()
    best = ranked(classes, classifier.predict_proba(descriptions)[0])
    evidence = classifier.evidence(
        descriptions[0], classes.index(best.label), classes.index(best.runner_up)
    )
    deciding = sorted(evidence.items(), key=lambda item: -abs(item[1]))[:_FEATURES]
    likeness = classifier.likeness(descriptions)[0]
    present = {own.key: own for own in files.labelled_sample}
    nearest = []
    for at in (-likeness).argsort(kind="stable"):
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

"""`cpa explain`: why one sentence gets its pattern."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.commands.download import announce_downloads
from cpa.commands.matchers import encoder_named, matcher_for, reference_for, reference_lines
from cpa.corpus.hits import Hit
from cpa.corpus.lines import Line
from cpa.corpus.targets import locate
from cpa.matching.explanation import PatternExplanation, explain_match
from cpa.matching.matcher import Matcher
from cpa.matching.reasons import reason_for
from cpa.matching.reference import Reference
from cpa.patterns.model import Entry
from cpa.senses.encoder import using_vectors
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.progress import log
from cpa.workspace.files.models import model_in_use
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.reading import read_for_reference
from cpa.workspace.snapshot import Snapshot

if TYPE_CHECKING:  # the classifiers are slow to load, so they are imported only if there is a model
    from cpa.classifiers.explanation import ModelExplanation
    from cpa.classifiers.model import Model


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a sentence gets its pattern. `cpa.explain` returns it.

    The attributes from `reason` to `no_pattern` are the matcher's, and are None with no entry.

    Attributes:
        verb: The verb.
        sentence: The sentence, with its target in angle brackets.
        use: How the target is used, as in `Clause.use`.
        passive: Whether the clause is passive.
        clause: The parts of the clause, each as its function and its words.
        reason: A sentence or two that say why its pattern beats the runner-up, or why it has none.
        verdict: `norm`, `exploitation`, `possible`, `no pattern` or `not a verb use`.
        label: The number of the pattern, `u` or `x`.
        confidence: The probability of that label.
        certainty: `sure`, `doubtful` or `uncovered`.
        no_pattern: The probability that no pattern fits, if this is a verb use at all.
        patterns: The likeliest patterns, slot by slot.
        model: The trained model's reasons, or None if there is no model.
    """

    verb: str
    sentence: str
    use: str
    passive: bool
    clause: list[tuple[str, str]]
    reason: str | None
    verdict: str | None
    label: str | None
    confidence: float | None
    certainty: str | None
    no_pattern: float | None
    patterns: list[PatternExplanation]
    model: ModelExplanation | None


def explain(
    verb: str,
    sentence: str,
    inputs: Inputs | None = None,
    *,
    model: Path | str | None = None,
    encoder: str | None = DEFAULT_ENCODER,
) -> Explanation:
    """Show how a sentence is analysed, and why the entry and the model give it their patterns.

    Args:
        verb: The verb's base form.
        sentence: A sentence with a form of the verb, which may be marked as in `<threw>`.
        inputs: Where the verb's files are. By default, in the current folder.
        model: A trained model's file, or its name in the workspace, such as `T1`. By default, the
            model in use, if there is one.
        encoder: The encoder with which the entry is matched. A model keeps its own.

    Returns:
        The clause, the likeliest patterns slot by slot, and the model's reasons.

    Raises:
        CpaError: If the sentence has no form of the verb, the verb has neither an entry nor a
            model, or a file cannot be read.
    """
    snapshot = read_for_reference(verb, inputs)
    line = _line_of(sentence, snapshot.verb)
    trained = _trained_model(snapshot, model)
    entry = _entry(snapshot, trained)
    matcher = None
    if entry:
        matcher = matcher_for(snapshot, entry, encoder_named(encoder))
    else:
        announce_downloads(snapshot.parser)
    (clause,) = snapshot.parser.clauses([line])

    match = None
    reason = None
    patterns = []
    if matcher:
        with using_vectors(trained.entry_vectors if trained else {}):
            (prepared,) = matcher.prepare([clause])
            (match,) = matcher.match_prepared([prepared], _reference(snapshot, matcher, trained))
            patterns = explain_match(matcher, prepared, match)
            reason = reason_for(matcher, prepared, match)

    return Explanation(
        verb=snapshot.verb,
        sentence=line.marked(),
        use=clause.use,
        passive=clause.passive,
        clause=[(function, clause.text[start:end]) for function, (start, end) in clause.parts()],
        reason=reason,
        verdict=match.verdict if match else None,
        label=match.label if match else None,
        confidence=match.confidence if match else None,
        certainty=match.certainty if match else None,
        no_pattern=match.no_pattern if match else None,
        patterns=patterns,
        model=_explain_model(snapshot, trained, line) if trained else None,
    )


def _line_of(sentence: str, verb: str) -> Line:
    line, form_count = locate(Hit(sentence), verb)
    if form_count > 1:
        log.warning(
            f"The sentence has {form_count} forms of '{verb}'; mark another as in <{line.node}>."
        )
    return line


def _trained_model(snapshot: Snapshot, given: Path | str | None) -> Model | None:
    if not (given or model_in_use(snapshot.workspace, snapshot.verb)):
        return None
    from cpa.commands.saved_models import checked_model, model_path

    path = model_path(snapshot, given)
    return checked_model(snapshot, path) if path else None


def _entry(snapshot: Snapshot, model: Model | None) -> Entry | None:
    """The verb's entry, or else the model's copy of one. Only a verb with a model may lack both."""
    if snapshot.entry or not model:
        return snapshot.required_entry()
    if model.entry:
        log.info(f"'{snapshot.verb}' has no entry here, so the model's copy of it is used.")
    return model.entry


def _reference(snapshot: Snapshot, matcher: Matcher, model: Model | None) -> Reference | None:
    if model:
        from cpa.commands.saved_models import reusable_reference

        if reference := reusable_reference(snapshot, matcher, model):
            return reference
    return reference_for(matcher, reference_lines(snapshot), snapshot.parser)


def _explain_model(snapshot: Snapshot, model: Model, line: Line) -> ModelExplanation:
    from cpa.classifiers.explanation import explain_prediction
    from cpa.commands.saved_models import announce_model_downloads

    announce_model_downloads(model)
    return explain_prediction(model, line, reconcile(snapshot).lines)

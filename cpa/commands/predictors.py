"""Choosing what predicts for a verb: a saved model or, failing that, the entry itself."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cpa.checks.labels import is_valid_label
from cpa.classifiers.model import CONTEXT_MODEL, Model, Prediction, load_model
from cpa.classifiers.paper.sets import PAPER_MODELS
from cpa.corpus.lines import Line
from cpa.matching.matcher import Matcher
from cpa.matching.reference import Reference
from cpa.matching.verdict import Match
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.encoder import Encoder
from cpa.support.errors import CpaError, some
from cpa.support.progress import log
from cpa.syntax.parser import Parser
from cpa.syntax.transformers.hub import revision_of
from cpa.workspace.findings import doubts
from cpa.workspace.labels import reconcile
from cpa.workspace.models import model_file, model_in_use
from cpa.workspace.snapshot import Snapshot


@dataclass(frozen=True)
class EntryPredictor:
    entry: Entry
    lexicon: SemanticLexicon
    parser: Parser
    encoder: Encoder | None
    reference: Reference | None

    def predictions(self, lines: Sequence[Line]) -> list[Prediction]:
        matcher = Matcher(self.entry, self.lexicon, self.encoder)
        return list(
            map(
                prediction_of,
                matcher.match_prepared(matcher.prepare(self.parser.clauses(lines)), self.reference),
            )
        )


def prediction_of(match: Match) -> Prediction:
    second = match.runner_up
    return Prediction(match.label, match.confidence, second, match.probabilities.get(second, 0.0))


def model_path(snapshot: Snapshot, given: Path | str | None) -> Path | None:
    """The named file, the workspace's model of that name, or else the one in use."""
    names = {name.lower(): name for name in (CONTEXT_MODEL, *PAPER_MODELS)}
    if given and str(given).lower() in names and not Path(given).exists():
        return model_file(snapshot.workspace, snapshot.verb, names[str(given).lower()])
    return Path(given) if given else model_in_use(snapshot.workspace, snapshot.verb)


def checked_model(snapshot: Snapshot, path: Path, announce: bool = True) -> Model:
    """The model at `path`, if the verb's files have not moved away from it."""
    model = load_model(path)
    if model.verb != snapshot.verb:
        raise CpaError(
            f"the model is for '{model.verb}', not '{snapshot.verb}'", "Name another.", path
        )
    for problem in doubts(snapshot):
        raise CpaError(problem.message, "Then train again.", problem.path)
    if announce:
        log.info(f"Using the {model.name} model in {path}.")
    if drift := changes_since_training(snapshot, model, path):
        log.warning(
            f"The model is out of date. Changed since it was trained: {', '.join(drift)}. "
            f"Run `cpa train {snapshot.verb}` again."
        )
    return model


def changes_since_training(snapshot: Snapshot, model: Model, path: Path | None = None) -> list[str]:
    """What has changed. Renumbered patterns are an error, since its labels would then mislead."""
    current, fix = (
        None if snapshot.paths.is_example else snapshot.entry,
        f"Run `cpa train {snapshot.verb}` again.",
    )
    drift = [] if snapshot.paths.is_example else _label_changes(snapshot, model)
    if current and model.entry:
        if changed := _renumbered(model.entry, current):
            raise CpaError(
                f"pattern numbers have changed since training ({some(changed)})", fix, path
            )
        if added := [n for n in current.numbers if n not in model.entry.numbers]:
            drift.append(f"entry (it cannot predict the new {some(added)})")
        elif current.content != model.entry.content:
            drift.append("entry")
    drift += ["entry"] * bool(current and not model.entry)
    drift += ["parser version"] * (model.parser.version != model.versions["parser"])
    own_changed = (
        snapshot.workspace.exists and snapshot.lexicon.user_tables != model.lexicon.user_tables
    )
    drift += ["noun table"] * (
        own_changed or model.lexicon.table_digest != model.versions["noun table"]
    )
    if model.encoder and Path(model.encoder.name).is_dir():
        drift += ["encoder"] * (revision_of(model.encoder.name) != model.encoder.revision)
    return drift


def _label_changes(snapshot: Snapshot, model: Model) -> list[str]:
    """How the workspace's labels differ from those that the model learnt."""
    learnt = {(example["key"], example["label"]) for example in model.examples}
    keys = {key for key, _ in learnt}
    lines = reconcile(snapshot).lines
    if keys.isdisjoint(line.key for line in lines):
        return []  # it was trained on other lines
    now = {(x.key, x.label) for x in lines if x.label and is_valid_label(x.label, snapshot.entry)}
    present = {line.key for line in lines}
    changed = {key for key, _ in learnt ^ now if key in present}
    return [f"the labels of {len(changed)} line(s)"] * bool(changed)


def _renumbered(old: Entry, new: Entry) -> list[str]:
    """Numbers that went, or whose pattern now stands under another number."""
    before, after = ({p.number: p for p in entry.patterns} for entry in (old, new))
    moved = {n for n, p in after.items() if n in before and p != before[n] and p in before.values()}
    vacated = {n for n, p in before.items() if after.get(n) != p and p in after.values()}
    return sorted((before.keys() - after.keys()) | moved | vacated)

"""Finding a verb's trained model, and checking it against the verb's files of today."""

from __future__ import annotations

from pathlib import Path

from cpa.classifiers.changes import changes_since_training, renumbered_patterns
from cpa.classifiers.model import Model, load_model
from cpa.classifiers.options import MODEL_NAMES
from cpa.classifiers.training import tool_versions
from cpa.commands.download import announce_downloads
from cpa.commands.matchers import reference_lines
from cpa.matching.matcher import Matcher
from cpa.matching.reference import Reference
from cpa.senses.reference_sample import sentence_hash
from cpa.senses.space import encoders_with
from cpa.support.errors import CpaError, some
from cpa.support.progress import log
from cpa.workspace.files.models import model_file, model_in_use
from cpa.workspace.labels.findings import doubts
from cpa.workspace.labels.model_answers import model_answers
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.snapshot import Snapshot


def model_path(snapshot: Snapshot, given: Path | str | None) -> Path | None:
    """The file that `--from` names by its path or its kind of model; or else the one in use."""
    if not given:
        return model_in_use(snapshot.workspace, snapshot.verb)
    for name in MODEL_NAMES:
        if str(given).lower() == name.lower() and not Path(given).exists():
            return model_file(snapshot.workspace, snapshot.verb, name)
    return Path(given)


def checked_model(snapshot: Snapshot, path: Path, announce: bool = True) -> Model:
    """The model at `path`, with a warning if it is out of date. One that would mislead is refused."""
    model = load_model(path)
    _require_same_verb(snapshot, model, path)
    if labels_in_doubt := doubts(snapshot):
        first = labels_in_doubt[0]
        raise CpaError(first.message, "Then train again.", first.path)
    if announce:
        log.info(f"Using the {model.name} model in {path}.")
        if model.model_labelled:
            log.info(f"It has learnt from {len(model.model_labelled)} model-labelled line(s).")
    if changes := model_changes(snapshot, model, path):
        log.warning(
            f"The model is out of date. Changed since it was trained: {', '.join(changes)}. "
            f"Run `cpa train {snapshot.verb}` again."
        )
    return model


def require_same_numbers(snapshot: Snapshot, model: Model, path: Path) -> None:
    """Refuse a model whose labels would mislead: another verb's, or one from before a renumbering."""
    _require_same_verb(snapshot, model, path)
    if snapshot.entry and model.entry and not snapshot.paths.is_example:
        if numbers := renumbered_patterns(model.entry, snapshot.entry):
            problem = f"pattern numbers have changed since training ({some(numbers)})"
            raise CpaError(problem, f"Run `cpa train {snapshot.verb}` again.", path)


def _require_same_verb(snapshot: Snapshot, model: Model, path: Path) -> None:
    if model.verb != snapshot.verb:
        problem = f"the model is for '{model.verb}', not '{snapshot.verb}'"
        raise CpaError(problem, f"Use another, or run `cpa train {snapshot.verb}`.", path)


def model_changes(snapshot: Snapshot, model: Model, path: Path) -> list[str]:
    """What has changed in the verb's files and tools since the model at `path` was trained.

    Raises:
        CpaError: As for `require_same_numbers`.
    """
    require_same_numbers(snapshot, model, path)
    lexicon = snapshot.lexicon if snapshot.workspace.exists else None
    if snapshot.paths.is_example:  # the model need not come from the packaged files
        return changes_since_training(model, entry=None, lines=[], lexicon=lexicon)
    lines = reconcile(snapshot).lines
    changes = changes_since_training(model, snapshot.entry, lines, lexicon)
    answers = {key: answer.label for key, answer in model_answers(snapshot).items()}
    unlabelled = {line.key for line in lines if not line.label} & model.model_labelled.keys()
    if any(answers.get(key) != model.model_labelled[key] for key in unlabelled):
        changes.append("the model-labelled lines")
    return changes


def announce_model_downloads(model: Model) -> None:
    """Say which of a model's parser and encoders will be downloaded on first use."""
    announce_downloads(model.parser, *encoders_with(model.encoder))


def reusable_reference(snapshot: Snapshot, matcher: Matcher, model: Model) -> Reference | None:
    """The model's reference, if the matcher would only make the same one again, which is slow."""
    if not (model.reference and model.entry and matcher.encoder):
        return None
    has_same_sources = (
        model.versions == tool_versions(snapshot.parser, snapshot.lexicon)
        and model.parser == snapshot.parser
        and model.encoder == matcher.encoder.pinned()
        and model.entry.content == matcher.entry.content
        and model.lexicon.user_tables == snapshot.lexicon.user_tables
    )
    if not has_same_sources:
        return None
    hashes = [sentence_hash(line.text) for line in reference_lines(snapshot)]
    return model.reference if model.reference.sentence_hashes.tolist() == hashes else None

"""What has changed since a model was trained: labels, entry, parser, nouns or encoder."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cpa.checks.labels import is_valid_label
from cpa.classifiers.model import Model
from cpa.corpus.lines import Line
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
from cpa.support.errors import some
from cpa.syntax.transformers.hub import revision_of


def renumbered_patterns(old: Entry, new: Entry) -> list[str]:
    """The numbers that have gone, and those that a pattern has moved to or from."""
    before = {pattern.number: pattern for pattern in old.patterns}
    after = {pattern.number: pattern for pattern in new.patterns}
    numbers = []
    for number, old_pattern in before.items():
        if number not in after:
            numbers.append(number)
        elif after[number] != old_pattern:
            has_moved_here = after[number] in before.values()
            has_moved_away = old_pattern in after.values()
            if has_moved_here or has_moved_away:
                numbers.append(number)
    return sorted(numbers)


def changes_since_training(
    model: Model, entry: Entry | None, lines: Sequence[Line], lexicon: SemanticLexicon | None
) -> list[str]:
    """A few words for each thing that is no longer as it was when the model was trained.

    `entry`, `lines` and `lexicon` are today's. Any that is None or empty is not compared.
    """
    changes = []
    if relabelled := _relabelled_count(model, lines, entry):
        changes.append(f"the labels of {relabelled} line(s)")
    if entry:
        changes += _entry_changes(model.entry, entry)
    if model.parser.version != model.versions["parser"]:
        changes.append("parser version")
    has_other_nouns = lexicon is not None and lexicon.user_tables != model.lexicon.user_tables
    if has_other_nouns or model.lexicon.table_digest != model.versions["noun table"]:
        changes.append("noun table")
    # The hub keeps every revision of an encoder, but a folder has only its latest.
    if model.encoder and Path(model.encoder.name).is_dir():
        if revision_of(model.encoder.name) != model.encoder.revision:
            changes.append("encoder")
    return changes


def _entry_changes(old: Entry | None, new: Entry) -> list[str]:
    if old is None:
        return ["entry"]
    if added := [number for number in new.numbers if number not in old.numbers]:
        return [f"entry (it cannot predict the new {some(added)})"]
    return [] if new.content == old.content else ["entry"]


def _relabelled_count(model: Model, lines: Sequence[Line], entry: Entry | None) -> int:
    """How many of the lines have gained, lost or changed a label since the model learnt them."""
    present_keys = {line.key for line in lines}
    learnt = {(example["key"], example["label"]) for example in model.examples}
    if present_keys.isdisjoint(key for key, _ in learnt):
        return 0  # it was trained on other lines
    today = {
        (line.key, line.label) for line in lines if line.label and is_valid_label(line.label, entry)
    }
    changed_keys = {key for key, _ in learnt.symmetric_difference(today)}
    return len(changed_keys & present_keys)

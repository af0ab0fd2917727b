"""Reading what `cpa train` works on: training lines, test lines, and the weights of verbs."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cpa.classifiers.evaluation import Examples
from cpa.classifiers.model import CONTEXT_MODEL
from cpa.classifiers.options import TrainingOptions
from cpa.classifiers.paper.sets import TAILORED_MODELS
from cpa.classifiers.training_data import (
    LabelClasses,
    TrainingData,
    require_trainable,
    usable_lines,
)
from cpa.commands.download import announce_downloads, fetch_side_by_side
from cpa.commands.matchers import encoder_named, reference_lines
from cpa.corpus.lines import Line
from cpa.corpus.model_answer import ModelAnswer
from cpa.features.description import ClauseDescriber
from cpa.io.memory import Source
from cpa.io.tables.cell_numbers import positive_number
from cpa.io.tables.reading import read_records
from cpa.io.windows import file_stem
from cpa.senses.encoder import Encoder
from cpa.senses.space import encoders_with
from cpa.support import limits
from cpa.support.errors import CpaError, some
from cpa.support.progress import log
from cpa.support.runtime import Runtime
from cpa.workspace.labels.findings import announced_lines, require_no_doubt
from cpa.workspace.labels.model_answers import model_answers
from cpa.workspace.labels.other_files import lines_with_labels
from cpa.workspace.listings import verb_of
from cpa.workspace.snapshot import Snapshot

# Each column of a table of weights, with the headings that it may have.
_WEIGHT_COLUMNS = {
    "verb": ("verb",),
    "weight": ("weight", "frequency", "weight %", "count"),
    "group": ("group", "frequency group"),
}


def read_training_data(snapshot: Snapshot, options: TrainingOptions) -> TrainingData:
    """A verb's labelled lines, parsed and described. Too few are refused before any is parsed."""
    verb = snapshot.verb
    require_no_doubt(snapshot)
    all_lines = announced_lines(snapshot)
    lines = usable_lines(verb, all_lines, snapshot.entry)
    classes = LabelClasses(lines, snapshot.entry, options)
    answers = _answers_to_learn(snapshot, all_lines, options, limits.TRAINING_LINES - len(lines))
    if answers and not lines:
        raise CpaError(
            "no line has a person's label, and a classifier is never scored on model-labelled lines",
            f"Label some, as with `cpa annotate {verb}`. `cpa predict` uses the answers as they are.",
        )
    require_trainable(verb, lines, classes, snapshot.required_concordance().path)
    if unlabelled := sum(1 for line in all_lines if not line.label and line not in answers):
        log.info(f"{verb}: {unlabelled} unlabelled line(s) play no part.")
    if not snapshot.entry and options.model in TAILORED_MODELS:
        log.info(f"{verb} has no entry, so {options.model} has no tailored features.")
    encoder = _encoder(options)
    return TrainingData(
        verb,
        lines,
        classes=classes,
        parser=snapshot.parser,
        describer=_describer(snapshot, encoder),
        options=options,
        reference_lines=reference_lines(snapshot) if encoder and snapshot.entry else (),
        answers=answers,
    )


def _answers_to_learn(
    snapshot: Snapshot, lines: Sequence[Line], options: TrainingOptions, most: int
) -> dict[Line, ModelAnswer]:
    """The lines that a language model has answered, as many as there is room for.

    The paper's models get none: they report their accuracy on the lines that chose their features.
    """
    answers = model_answers(snapshot) if options.model == CONTEXT_MODEL else {}
    answered = [line for line in lines if answers and line.key in answers]
    return {line: answers[line.key] for line in answered[: max(0, most)]}


def read_test_examples(snapshot: Snapshot, data: TrainingData, test: Source) -> Examples:
    """The examples in a test file, or in the verb's file in a folder of test files."""
    path = Path(test)
    if path.is_dir():
        files = sorted(file for file in path.glob("*.*") if verb_of(file) == snapshot.verb)
        usual_file = path / f"{file_stem(snapshot.verb)}.tsv"  # to be reported as missing
        test = path = files[0] if files else usual_file
    return data.test_examples(lines_with_labels(snapshot, test), path)


def read_weights(source: Source, verbs: Sequence[str]) -> dict[str, tuple[float, str]]:
    """The weight and the frequency group of each verb in a table, which must have all of `verbs`."""
    path = Path(source)
    weights = {}
    for line_number, row in read_records(source, _WEIGHT_COLUMNS, ["verb", "weight"]):
        try:
            weights[row["verb"].lower()] = positive_number(row["weight"]), row["group"]
        except CpaError as error:
            raise error.at(path, line_number) from None
    if missing := [verb for verb in verbs if verb not in weights]:
        raise CpaError(f"no weight for {some(missing)}", "Add a row for each verb.", path)
    return weights


def _encoder(options: TrainingOptions) -> Encoder | None:
    """The context model's encoder, pinned as its file will record it. The other models have none."""
    if options.model != CONTEXT_MODEL:
        return None
    runtime = Runtime(device=options.device, threads=options.jobs or 0)
    encoder = encoder_named(options.encoder, runtime)
    if not encoder:
        fix = "Train with `--model T1` to do without."
        raise CpaError("the context model needs an encoder", fix)
    return encoder.pinned()


def encoders_for_training(encoder: Encoder | None, has_entry: bool) -> list[Encoder]:
    """The encoders that training will load. Only the matcher needs the one for definitions."""
    encoders = encoders_with(encoder)
    return encoders if has_entry else encoders[:1]


def _describer(snapshot: Snapshot, encoder: Encoder | None) -> ClauseDescriber:
    """A describer of the verb's clauses, once its models are announced and fetched."""
    encoders = encoders_for_training(encoder, has_entry=bool(snapshot.entry))
    announce_downloads(snapshot.parser, *encoders)
    # Now, so that a bad encoder fails before the parsing. Records may need no parser.
    fetch_side_by_side([] if snapshot.parser.own_trees else [snapshot.parser], encoders)
    return ClauseDescriber(snapshot.entry, snapshot.lexicon, encoder)

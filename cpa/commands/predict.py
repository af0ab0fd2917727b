"""`cpa predict`: labelling new lines with a trained model, or else with the entry."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from cpa.classifiers.entry_predictor import EntryPredictor
from cpa.classifiers.model import Model, Prediction
from cpa.commands.matchers import (
    encoder_named,
    fetch_models,
    matcher_for,
    reference_for,
    reference_lines,
)
from cpa.commands.saved_models import announce_model_downloads, checked_model, model_path
from cpa.corpus.concordances.given_lines import LineSource
from cpa.corpus.concordances.reading import read_lines
from cpa.corpus.labels import pattern_of
from cpa.corpus.lines import Line, line_table
from cpa.corpus.model_answer import MODEL_LABELLED, ModelAnswer
from cpa.io.files import count_lines
from cpa.io.memory import InMemory, Source, source_of
from cpa.senses.encoder import Encoder
from cpa.support.cache import digest, fingerprint
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.parallel import Workers, batched, map_chunks
from cpa.support.progress import log, track
from cpa.support.runtime import Runtime
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels.model_answers import model_answers
from cpa.workspace.labels.other_files import lines_with_labels
from cpa.workspace.outputs.files import Output
from cpa.workspace.reading import read_for_reference
from cpa.workspace.snapshot import Snapshot

_ADDED_COLUMNS = ("predicted", "confidence", "runner_up", "runner_up_confidence")
_SOURCE_COLUMN = "predicted_by"  # added only where a language model has answered for the verb
_INDEX_COLUMN = "source_index"  # added only to the rows that are returned
_DECIMALS = 3
_LINES_IN_A_CHUNK = 500
# A longer file is a pass over a corpus. It is worth more processes, and would only swell the caches.
_LINES_IN_A_SHORT_FILE = 2 * _LINES_IN_A_CHUNK
_NO_LABEL = ""


@dataclass(frozen=True, slots=True)
class PredictionSummary:
    """What `cpa.predict` wrote.

    Attributes:
        verb: The verb.
        model: The path of the model that predicted, or `entry` if the entry did.
        lines: How many lines were written.
        doubtful: How many of them were left unlabelled, for being under `min_confidence`.
        counts: The number of lines with each predicted label, the commonest first.
        model_labelled: How many lines have a language model's answer as their prediction.
        rows: For lines that were given in memory, the table, as a dictionary for each line. Its
            `source_index` is the line's index in a DataFrame or Series, or else its position.
    """

    verb: str
    model: str
    lines: int
    doubtful: int
    counts: dict[str, int]
    model_labelled: int
    rows: list[dict[str, object]] = field(default_factory=list, repr=False)


def predict(
    verb: str,
    path: LineSource,
    output: Path | str | None = None,
    inputs: Inputs | None = None,
    *,
    model: Path | str | None = None,
    min_confidence: float = 0.0,
    encoder: str | None = DEFAULT_ENCODER,
    device: str = "cpu",
    workers: Workers | None = None,
    force: bool = False,
) -> PredictionSummary:
    """Write concordance lines as a table, with a predicted pattern for each.

    The added columns are `predicted`, `confidence`, `runner_up` and `runner_up_confidence`. The
    lines are streamed, and an interrupted run resumes where it stopped. An unlabelled line for which
    `ask` has stored an answer gets that, and a further column, `predicted_by`, says so.

    Args:
        verb: The verb's base form.
        path: A file of concordance lines, in any layout; or lines in memory, as for `Inputs`.
        output: The table to write. By default, that of a file is printed.
        inputs: Where the verb's files are. By default, in the current folder.
        model: A trained model's file, or its name in the workspace, such as `T1`. By default, the
            model in use; and if there is none, the entry is matched with the lines.
        min_confidence: A less confident line is left unlabelled, with the guess as its runner-up.
        encoder: The encoder with which an entry is matched. A model keeps its own.
        device: Where the parser and the encoder run: `cpu` or `cuda`.
        workers: Where to run a long file. By default, on every core.
        force: Replace an output file that cpa did not write, or that has changed.

    Returns:
        How many lines got each label. For lines in memory, it has the table too.

    Raises:
        CpaError: If the verb has neither a model nor an entry, its patterns were renumbered after
            training, or a file cannot be read or written.
    """
    source = source_of(path)
    path = Path(source)
    snapshot = read_for_reference(verb, inputs)
    model_file = model_path(snapshot, model)
    entry_file = snapshot.entry_file.path if snapshot.entry_file else None
    target = Output.for_table(output, force, [path, model_file, entry_file])

    lines = lines_with_labels(snapshot, source)
    first_lines = list(islice(lines, _LINES_IN_A_SHORT_FILE + 1))
    is_short = len(first_lines) <= _LINES_IN_A_SHORT_FILE
    workers = workers or Workers()
    if is_short and not workers.scheduler:
        workers = Workers(1)
    is_one_process = workers.count == 1 and not workers.scheduler
    runtime = Runtime(device=device, threads=0 if is_one_process else 1, cached=is_short)

    predictor: Model | EntryPredictor
    if model_file:
        predictor = checked_model(snapshot, model_file)
        announce_model_downloads(predictor)
    else:
        # A long file is read once more, for a sample of the whole of it.
        new_lines = (
            first_lines if is_short else read_lines(source, snapshot.verb, snapshot.inputs.reading)
        )
        predictor = _entry_predictor(snapshot, encoder_named(encoder, Runtime(device)), new_lines)
    predictor = predictor.running_on(runtime)
    fetch_models(predictor.parser, predictor.encoder)

    resume_key = _resume_key(snapshot, source, model_file or entry_file, device, encoder)
    predictions = _predictions(predictor, chain(first_lines, lines), workers, resume_key)
    counts: Counter[str] = Counter()
    answers = model_answers(snapshot)
    columns = (*_ADDED_COLUMNS, _SOURCE_COLUMN) if answers else _ADDED_COLUMNS
    model_labelled = 0
    indexes = []

    def rows() -> Iterator[tuple[Line, list[object]]]:
        nonlocal model_labelled
        for line, prediction in predictions:
            predicted_by = "classifier" if model_file else "entry"
            answer = answers.get(line.key) if answers and not line.label else None
            if answer and answer.overrules(pattern_of(prediction.label)):
                prediction = _with_answer(prediction, answer)
                predicted_by = f"{MODEL_LABELLED}: {answer.model}"
                model_labelled += 1
            if prediction.confidence < min_confidence:
                prediction = _withheld(prediction)
            counts[prediction.label] += 1
            if isinstance(source, InMemory) and line.row:
                indexes.append(source.index_of(line.row))
            yield line, [*_cells(prediction), predicted_by] if answers else _cells(prediction)

    total = len(first_lines) if is_short else count_lines(path)
    header, table = line_table(track(rows(), "Predicting", total), columns)
    kept_rows = []
    if isinstance(source, InMemory):
        kept_rows = list(table)
        table = iter(kept_rows)
    if output or not kept_rows:
        target.send(header, table)
    written = counts.total()
    doubtful = counts.pop(_NO_LABEL, 0)
    return PredictionSummary(
        verb=snapshot.verb,
        model=str(model_file or "entry"),
        lines=written,
        doubtful=doubtful,
        counts=dict(counts.most_common()),
        model_labelled=model_labelled,
        rows=[
            dict(zip(header, row, strict=True)) | {_INDEX_COLUMN: index}
            for row, index in zip(kept_rows, indexes, strict=True)
        ],
    )


def _entry_predictor(
    snapshot: Snapshot, encoder: Encoder | None, new_lines: Iterable[Line]
) -> EntryPredictor:
    """The verb's entry as a predictor. The new lines eke out a small concordance as its sample."""
    verb = snapshot.verb
    if not snapshot.entry:
        fix = f"Run `cpa train {verb}`, or name a model with --from or an entry with --entry."
        raise CpaError(f"there is no model and no entry for '{verb}'", fix)
    log.info(f"No trained model for '{verb}', so the entry is matched against the lines.")
    matcher = matcher_for(snapshot, snapshot.entry, encoder)
    return EntryPredictor(
        entry=snapshot.entry,
        lexicon=snapshot.lexicon,
        parser=snapshot.parser,
        encoder=encoder,
        reference=reference_for(matcher, reference_lines(snapshot, new_lines), snapshot.parser),
    )


def _resume_key(
    snapshot: Snapshot, lines: Source, predictor_file: Path | None, device: str, encoder: str | None
) -> str:
    """A key that changes with anything that could change a prediction for these lines."""
    return digest(
        "predict",
        lines.checksum if isinstance(lines, InMemory) else fingerprint(lines),
        fingerprint(predictor_file) if predictor_file else None,
        snapshot.inputs,
        snapshot.lexicon.user_tables,
        device,
        encoder,
        snapshot.concordance.checksum if snapshot.concordance else None,
    )


def _predictions(
    predictor: Model | EntryPredictor, lines: Iterable[Line], workers: Workers, resume_key: str
) -> Iterator[tuple[Line, Prediction]]:
    chunks = batched(lines, _LINES_IN_A_CHUNK)
    work = partial(_predict_chunk, predictor)
    for chunk, results in map_chunks(work, chunks, workers, resume_key):
        for line, fields in zip(chunk, results, strict=True):
            yield line, Prediction(*fields)


def _predict_chunk(predictor: Model | EntryPredictor, lines: list[Line]) -> list[tuple[Any, ...]]:
    """A worker's predictions, as plain tuples that can be stored for a run that is resumed."""
    return [astuple(prediction) for prediction in predictor.predictions(lines)]


def _with_answer(prediction: Prediction, answer: ModelAnswer) -> Prediction:
    """The prediction with the model's pattern first. The predictor shares out the remaining chance."""
    doubt = 1 - answer.confidence
    chances = {
        prediction.label: doubt * prediction.confidence,
        prediction.runner_up: doubt * prediction.runner_up_confidence,
    }
    confidence = answer.confidence + chances.pop(answer.pattern, 0.0)
    runner_up = max(chances, key=chances.__getitem__)
    return Prediction(
        label=answer.pattern,
        confidence=confidence,
        runner_up=runner_up,
        runner_up_confidence=chances[runner_up],
    )


def _withheld(prediction: Prediction) -> Prediction:
    """The prediction with no label. Its best guess becomes the runner-up, where it can be read."""
    return Prediction(
        label=_NO_LABEL,
        confidence=prediction.confidence,
        runner_up=prediction.label,
        runner_up_confidence=prediction.confidence,
    )


def _cells(prediction: Prediction) -> list[object]:
    return [
        prediction.label,
        round(prediction.confidence, _DECIMALS),
        prediction.runner_up,
        round(prediction.runner_up_confidence, _DECIMALS),
    ]

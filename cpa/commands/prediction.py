"""Labelling new lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from cpa.classifiers.model import Model
from cpa.commands.judging import encoder_named, matcher_for, reference_for
from cpa.commands.predictors import EntryPredictor, checked_model, model_path
from cpa.commands.setup import announce_downloads
from cpa.corpus.lines import Line, line_table
from cpa.corpus.reading import read_lines
from cpa.io.files import count_lines
from cpa.senses.space import encoders_with
from cpa.support.cache import digest, fingerprint
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.parallel import Workers, batched, map_chunks
from cpa.support.progress import log, track
from cpa.workspace.inputs import Inputs
from cpa.workspace.other_files import lines_with_labels
from cpa.workspace.outputs import Output
from cpa.workspace.snapshot import read_for_reference

ADDED = ("predicted", "confidence", "runner_up", "runner_up_confidence")
_CHUNK = 500
_CACHED_LINES = 2 * _CHUNK  # a longer file is a corpus pass, which would only swell the caches


@dataclass(frozen=True, slots=True)
class Predictions:
    verb: str
    model: str  # its path, or "entry"
    lines: int
    doubtful: int
    counts: dict[str, int]


def predict(
    verb: str,
    path: Path | str,
    output: Path | str | None = None,
    inputs: Inputs | None = None,
    *,
    model: Path | str | None = None,
    min_confidence: float = 0.0,
    encoder: str | None = DEFAULT_ENCODER,
    device: str = "cpu",
    workers: Workers | None = None,
    force: bool = False,
) -> Predictions:
    """Write the lines of `path` with a predicted pattern for each, as a stream."""
    path, snapshot = Path(path), read_for_reference(verb, inputs)
    source, workers = model_path(snapshot, model), workers or Workers()
    entry_path = snapshot.entry_file.path if snapshot.entry_file else None
    target = Output.for_table(output, force, [path, source, entry_path])
    lines = lines_with_labels(snapshot, path)
    first = list(islice(lines, _CACHED_LINES + 1))
    is_short = len(first) <= _CACHED_LINES
    if is_short and not workers.scheduler:
        workers = Workers(1)  # starting more processes would take longer than the work
    predictor: Model | EntryPredictor
    threads = 0 if workers.count == 1 and not workers.scheduler else 1
    if source:
        predictor = checked_model(snapshot, source).running_on(device, threads, is_short)
        announce_downloads(predictor.parser, *encoders_with(predictor.encoder))
    elif snapshot.entry:
        log.info(
            f"No trained model for '{snapshot.verb}', so the entry is matched against the lines."
        )
        matcher = matcher_for(snapshot, snapshot.entry, encoder_named(encoder, device))
        reference = reference_for(
            snapshot,
            matcher,
            first if is_short else read_lines(path, snapshot.verb, snapshot.inputs.reading),
        )
        predictor = EntryPredictor(
            snapshot.entry,
            snapshot.lexicon,
            replace(snapshot.parser, cached=is_short, device=device, threads=threads),
            matcher.encoder and replace(matcher.encoder, cached=is_short, threads=threads),
            reference,
        )
    else:
        fix = f"Run `cpa train {snapshot.verb}`, or name a model with --from or an entry with --entry."
        raise CpaError(f"there is no model and no entry for '{snapshot.verb}'", fix)
    predictor.parser.fetch()
    for own in encoders_with(predictor.encoder):
        own.converted()
    basis = source or entry_path
    job = digest(
        "predict",
        fingerprint(path),
        basis and fingerprint(basis),
        snapshot.inputs,
        snapshot.lexicon.user_tables,
        device,
        encoder,
        snapshot.concordance and snapshot.concordance.checksum,
    )
    results = map_chunks(
        partial(_predict_chunk, predictor), batched(chain(first, lines), _CHUNK), workers, job
    )
    counts: Counter[str] = Counter()

    def rows() -> Iterator[tuple[Line, list[object]]]:
        for chunk, found in results:
            for line, (label, confidence, runner_up, second) in zip(chunk, found, strict=True):
                if confidence < min_confidence:  # the best guess is still there to be read
                    label, runner_up, second = "", label, confidence
                counts[label] += 1
                yield line, [label, round(confidence, 3), runner_up, round(second, 3)]

    total = len(first) if is_short else count_lines(path)
    written = target.send(*line_table(track(rows(), "Predicting", total), ADDED))
    return Predictions(
        snapshot.verb,
        str(source or "entry"),
        written,
        counts.pop("", 0),
        dict(counts.most_common()),
    )


def _predict_chunk(
    predictor: Model | EntryPredictor, lines: list[Line]
) -> list[tuple[object, ...]]:
    return [astuple(prediction) for prediction in predictor.predictions(lines)]

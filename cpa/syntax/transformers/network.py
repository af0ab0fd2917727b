"""Running a converted transformer: from word pieces to their vectors."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import groupby
from math import ceil
from pathlib import Path

import numpy as np

from cpa.support.background import stop_if_cancelled
from cpa.support.errors import CpaError
from cpa.support.parallel import batched
from cpa.syntax.transformers.hub import TOKENIZER

# The pieces in a batch. With more, a layer's intermediate arrays leave the processor's cache.
_PIECES_ON_A_CORE = 288
_PIECES_ON_A_GPU = 8192
_PADDING_STEP = 4  # pieces; with a smaller step, too few inputs can share a batch
_BATCHES_A_THREAD = 2  # that are handed out ahead, so that no thread waits for its next
_REUSED_MEGABYTES = 256  # at most, of intermediate arrays; new memory has to be cleared first
# These are never freed, since that would wait for threads which a forked process lacks.
_models_from_before_fork: list[object] = []


class Network:
    """A transformer that has been converted for CTranslate2, with its tokenizer.

    Args:
        folder: Where the converted model is.
        device: `cpu` or `cuda`.
        threads: How many cores to use. With 0, it is all that `OMP_NUM_THREADS` allows.

    Raises:
        CpaError: If the model cannot be loaded on that device.
    """

    def __init__(self, folder: Path, device: str, threads: int) -> None:
        from tokenizers import Tokenizer

        self.folder = folder
        self._device = device
        if device == "cpu":
            self._threads = threads or default_threads()
            self._pieces_in_a_batch = _PIECES_ON_A_CORE
        else:
            self._threads = 1
            self._pieces_in_a_batch = _PIECES_ON_A_GPU
        self._load()
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()

    def pieces(self, text: str) -> list[int]:
        """The ids of a text's word pieces. A special token's name, such as `<s>`, is plain text."""
        return self.tokenizer.encode(
            text,
            add_special_tokens=False,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        ).ids

    def states(self, inputs: Sequence[list[int]]) -> Iterator[tuple[int, np.ndarray]]:
        """Each input's index, with a vector for each of its pieces.

        The shortest inputs come first. Each thread runs whole batches, which is faster than sharing
        one, and gives the same vectors however many threads there are.
        """
        if self._loaded_in_process != os.getpid():  # the model's threads do not survive a fork
            _models_from_before_fork.append(self._model)
            self._load()
        pending: deque[Future[list[tuple[int, np.ndarray]]]] = deque()
        with ThreadPoolExecutor(self._threads) as threads:
            for batch in _batches(inputs, self._pieces_in_a_batch):
                stop_if_cancelled()
                pending.append(threads.submit(self._run_batch, inputs, batch))
                if len(pending) == _BATCHES_A_THREAD * self._threads:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()

    def _run_batch(
        self, inputs: Sequence[list[int]], batch: list[int]
    ) -> list[tuple[int, np.ndarray]]:
        """What `states` gives, for the inputs whose indices are in `batch`."""
        from ctranslate2 import DataType, Device, StorageView

        lengths = np.array([len(inputs[index]) for index in batch], np.int32)
        piece_ids = np.zeros((len(batch), _padded_length(inputs[batch[0]])), np.int32)
        for row, index in enumerate(batch):
            piece_ids[row, : lengths[row]] = inputs[index]
        try:
            output = self._model.forward_batch(
                StorageView.from_array(piece_ids), StorageView.from_array(lengths)
            )
        except RuntimeError as error:
            raise self._explained(error) from None
        padded = np.array(output.last_hidden_state.to(DataType.float32).to_device(Device.cpu))
        return [(index, padded[row, : len(inputs[index])]) for row, index in enumerate(batch)]

    def _load(self) -> None:
        # CTranslate2 takes this setting only from the environment.
        os.environ.setdefault("CT2_CPU_ALLOCATOR_CACHE_MB", str(_REUSED_MEGABYTES))
        import ctranslate2

        try:
            self._model = ctranslate2.Encoder(
                str(self.folder),
                self._device,
                compute_type="int8",
                inter_threads=self._threads,
                intra_threads=1,
            )
        except (RuntimeError, ValueError) as error:
            raise self._explained(error) from None
        self._loaded_in_process = os.getpid()

    def _explained(self, error: Exception) -> CpaError:
        """CTranslate2's error, with what to do about it."""
        problem = f"the model cannot run on {self._device} ({error})"
        if self._device == "cpu":
            return CpaError(problem, "Delete that folder, and run the command again.", self.folder)
        fix = "A GPU needs CUDA 12 and cuBLAS; leave out --device to use the processor."
        return CpaError(problem, fix)


def _padded_length(piece_ids: list[int]) -> int:
    """The length to which an input is padded.

    Rounding depends on the padding, so that must not depend on the other inputs in the batch.
    """
    return ceil(len(piece_ids) / _PADDING_STEP) * _PADDING_STEP


def _batches(inputs: Sequence[list[int]], most_pieces: int) -> Iterator[list[int]]:
    """The inputs' indices in batches, in each of which all have the same padded length."""
    by_length = sorted(range(len(inputs)), key=lambda index: len(inputs[index]))
    for length, indices in groupby(by_length, lambda index: _padded_length(inputs[index])):
        yield from batched(indices, max(1, most_pieces // length))


def default_threads() -> int:
    """Every core, unless OMP_NUM_THREADS allows fewer, as it does in a pool's workers."""
    from loky import cpu_count

    allowed = os.environ.get("OMP_NUM_THREADS", "")
    if allowed.isdecimal() and int(allowed) > 0:
        return min(int(allowed), cpu_count())
    return cpu_count()

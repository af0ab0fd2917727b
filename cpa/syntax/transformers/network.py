"""Running a converted transformer: from word pieces to their vectors."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from cpa.support.errors import CpaError
from cpa.syntax.transformers.hub import TOKENIZER

# A batch this small keeps a layer's intermediate arrays in the processor's cache.
_PIECES_A_THREAD = 288
_PIECES_ON_A_GPU = 8192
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
        self._threads = threads or _default_threads()
        if device == "cpu":
            self._pieces_in_a_batch = _PIECES_A_THREAD * self._threads
        else:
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

        The shortest inputs come first, since a batch of like lengths needs little padding.
        """
        shortest_first = sorted(range(len(inputs)), key=lambda index: len(inputs[index]))
        batch: list[int] = []
        for index in shortest_first:
            padded_pieces = (len(batch) + 1) * len(inputs[index])
            if batch and padded_pieces > self._pieces_in_a_batch:
                yield from self._run_batch(inputs, batch)
                batch = []
            batch.append(index)
        if batch:
            yield from self._run_batch(inputs, batch)

    def _run_batch(
        self, inputs: Sequence[list[int]], batch: list[int]
    ) -> Iterator[tuple[int, np.ndarray]]:
        """What `states` gives, for the inputs whose indices are in `batch`."""
        from ctranslate2 import DataType, Device

        if self._loaded_in_process != os.getpid():
            self._reload_after_fork()
        try:
            output = self._model.forward_batch([inputs[index] for index in batch])
        except RuntimeError as error:
            raise self._explained(error) from None
        padded = np.array(output.last_hidden_state.to(DataType.float32).to_device(Device.cpu))
        for index, states in zip(batch, padded, strict=True):
            yield index, states[: len(inputs[index])]

    def _load(self) -> None:
        import ctranslate2

        try:
            self._model = ctranslate2.Encoder(
                str(self.folder), self._device, compute_type="int8", intra_threads=self._threads
            )
        except (RuntimeError, ValueError) as error:
            raise self._explained(error) from None
        self._loaded_in_process = os.getpid()

    def _reload_after_fork(self) -> None:
        """Load the model again, since its worker threads do not survive a fork.

        Nor do the calling thread's OpenMP threads, so a new thread does the loading.
        """
        _models_from_before_fork.append(self._model)
        with ThreadPoolExecutor(1) as new_thread:
            new_thread.submit(self._load).result()

    def _explained(self, error: Exception) -> CpaError:
        """CTranslate2's error, with what to do about it."""
        problem = f"the model cannot run on {self._device} ({error})"
        if self._device == "cpu":
            return CpaError(problem, "Delete that folder, and run the command again.", self.folder)
        fix = "A GPU needs CUDA 12 and cuBLAS; leave out --device to use the processor."
        return CpaError(problem, fix)


def _default_threads() -> int:
    """Every core, unless OMP_NUM_THREADS allows fewer, as it does in a pool's workers."""
    from loky import cpu_count

    allowed = os.environ.get("OMP_NUM_THREADS", "")
    if allowed.isdecimal() and int(allowed) > 0:
        return min(int(allowed), cpu_count())
    return cpu_count()

"""A converted transformer, from word pieces to their vectors."""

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
# Models from before a fork. Freeing one would wait for threads that this process lacks.
_inherited: list[object] = []


def _default_threads() -> int:
    """Every core, unless OMP_NUM_THREADS allows fewer, as it does in a pool's workers."""
    from loky import cpu_count

    allowed = os.environ.get("OMP_NUM_THREADS", "")
    return min(int(allowed) or cpu_count(), cpu_count()) if allowed.isdecimal() else cpu_count()


class Network:
    def __init__(self, folder: Path, device: str, threads: int) -> None:
        from tokenizers import Tokenizer

        self.folder, self.device, self._threads = folder, device, threads or _default_threads()
        self._batch = _PIECES_A_THREAD * self._threads if device == "cpu" else _PIECES_ON_A_GPU
        self._load()
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()

    def _load(self) -> None:
        import ctranslate2

        try:
            self.model = ctranslate2.Encoder(
                str(self.folder), self.device, compute_type="int8", intra_threads=self._threads
            )
        except (RuntimeError, ValueError) as error:
            raise self._failure(error) from None
        self._process = os.getpid()

    def pieces(self, text: str) -> list[int]:
        """The ids of a text's word pieces. A special token's name in it is plain text."""
        return self.tokenizer.encode(
            text,
            add_special_tokens=False,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        ).ids

    def states(self, inputs: Sequence[list[int]]) -> Iterator[tuple[int, np.ndarray]]:
        """Each input's position, with a row for each of its pieces; the shortest come first."""
        batch: list[int] = []
        for at in sorted(range(len(inputs)), key=lambda at: len(inputs[at])):
            if batch and (len(batch) + 1) * len(inputs[at]) > self._batch:
                yield from self._run(inputs, batch)
                batch = []
            batch.append(at)
        if batch:
            yield from self._run(inputs, batch)

    def _run(
        self, inputs: Sequence[list[int]], batch: list[int]
    ) -> Iterator[tuple[int, np.ndarray]]:
        from ctranslate2 import DataType, Device

        if self._process != os.getpid():  # the model's worker threads do not survive a fork
            _inherited.append(self.model)
            with ThreadPoolExecutor(1) as fresh:  # nor does this thread's OpenMP team
                fresh.submit(self._load).result()
        try:
            states = self.model.forward_batch([inputs[at] for at in batch]).last_hidden_state
        except RuntimeError as error:
            raise self._failure(error) from None
        padded = np.array(states.to(DataType.float32).to_device(Device.cpu))
        return ((at, own[: len(inputs[at])]) for at, own in zip(batch, padded, strict=True))

    def _failure(self, error: Exception) -> CpaError:
        problem = f"the model cannot run on {self.device} ({error})"
        if self.device == "cpu":
            return CpaError(problem, "Delete that folder, and run the command again.", self.folder)
        fix = "A GPU needs CUDA 12 and cuBLAS; leave out --device to use the processor."
        return CpaError(problem, fix)

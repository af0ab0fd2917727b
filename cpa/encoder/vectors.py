"""Vectors for spans of a sentence."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cpa.encoder import conversion, hub
from cpa.support.cache import Store, cache_folder, digest
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.files import new_folder
from cpa.support.parallel import batched
from cpa.support.progress import stage

WINDOW = 48  # word pieces kept on either side of the target
_BATCH = 16


class Request(NamedTuple):
    """A vector is wanted for each span. The first is the target; an empty one gives zeros."""

    text: str
    spans: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Encoder:
    """A model by name or folder, cut after `layer`: by default, the last but one."""

    name: str = DEFAULT_ENCODER
    revision: str = ""
    layer: int = 0
    device: str = "cpu"
    threads: int = 0
    cached: bool = True

    def pinned(self) -> Encoder:
        """This encoder with its revision and layer filled in, as a model file records them."""
        name = str(Path(self.name).resolve()) if Path(self.name).is_dir() else self.name
        pinned = replace(self, name=name, revision=self.revision or hub.revision_of(name))
        return replace(pinned, layer=self.layer or max(1, conversion.depth(pinned._config()) - 1))

    def _config(self) -> dict[str, Any]:
        path = hub.encoder_file(self.name, hub.CONFIG, self.revision)
        config = json.loads(path.read_text(encoding="utf-8"))
        if config.get("model_type") not in conversion.FAMILIES:
            problem = f"the encoder '{self.name}' is a {config.get('model_type')} model"
            raise CpaError(problem, f"Name one of these kinds: {', '.join(conversion.FAMILIES)}.")
        return config

    def converted(self) -> Path:
        """The folder of the converted model, which is fetched and converted on first use."""
        own = self.pinned()
        folder = cache_folder() / "encoders" / digest(own.name, own.revision, own.layer)
        if not folder.is_dir():
            tokenizer = hub.encoder_file(own.name, hub.TOKENIZER, own.revision)
            weights = hub.encoder_file(own.name, hub.WEIGHTS, own.revision)
            with stage("Converting the encoder"), new_folder(folder) as scratch:
                conversion.convert(own._config(), weights, own.layer, scratch)
                (scratch / hub.TOKENIZER).write_bytes(tokenizer.read_bytes())
        return folder

    def encode(self, requests: Sequence[Request]) -> list[np.ndarray]:
        """For each request, a row for each span."""
        own, store = self.pinned(), Store("vectors")
        setting = digest(own.name, own.revision, own.layer, WINDOW)
        keys = {request: digest(setting, *request) for request in requests}
        found = store.get(keys.values()) if self.cached else {}
        if missing := [request for request, key in keys.items() if key not in found]:
            runner = _runner(own.converted(), self.device, self.threads)
            inputs = sorted(
                ((runner.pieces(r), r) for r in missing), key=lambda pair: len(pair[0][0])
            )
            with stage("Encoding", len(inputs)) as advance:
                for group in batched(inputs, 16 * _BATCH):
                    fresh: dict[str, bytes] = {}
                    for batch in batched(group, _BATCH):
                        vectors = runner.run([pieces for pieces, _ in batch])
                        fresh |= {
                            keys[r]: v.tobytes() for (_, r), v in zip(batch, vectors, strict=True)
                        }
                        advance(len(batch))
                    found |= fresh
                    if self.cached:
                        store.put(fresh)
        return [
            np.frombuffer(found[keys[request]], dtype=np.float16).reshape(len(request.spans), -1)
            for request in requests
        ]


Pieces = tuple[list[int], list[range]]  # token ids, and the places that each span covers


class _Runner:
    def __init__(self, folder: Path, device: str, threads: int) -> None:
        import ctranslate2
        from loky import cpu_count
        from tokenizers import Tokenizer

        self.device = device
        self.tokenizer = Tokenizer.from_file(str(folder / hub.TOKENIZER)).compile()
        self.opening, self.closing = self.tokenizer.encode("", padding=None).ids
        try:
            self.model = ctranslate2.Encoder(
                str(folder), device, compute_type="int8", intra_threads=threads or cpu_count()
            )
        except (RuntimeError, ValueError) as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> CpaError:
        fix = "A GPU needs CUDA 12 and cuBLAS; leave out --device to use the processor."
        damaged = "Delete `encoders` in the cache folder, and run the command again."
        return CpaError(
            f"the encoder cannot run on {self.device} ({error})",
            damaged if self.device == "cpu" else fix,
        )

    def pieces(self, request: Request) -> Pieces:
        # The tokenizer gives no offsets, so the text is encoded in stretches between span edges.
        text = request.text
        spans = [
            (start - (start < end and text[start - 1 : start] == " "), end)
            for start, end in request.spans
        ]
        edges = sorted({0, len(text), *(edge for span in spans for edge in span)})
        ids, place = [], {0: 0}
        for start, end in pairwise(edges):
            stretch = " " * (not start) + text[start:end]
            ids += self.tokenizer.encode(
                stretch,
                add_special_tokens=False,
                encode_special_tokens=True,
                padding=None,
                truncation=None,
            ).ids
            place[end] = len(ids)
        first = max(0, place[spans[0][0]] - WINDOW)
        last = min(len(ids), place[spans[0][1]] + WINDOW, first + 4 * WINDOW)
        covered = [
            range(max(first, place[a]) - first + 1, min(last, place[b]) - first + 1)
            for a, b in spans
        ]
        return [self.opening, *ids[first:last], self.closing], covered

    def run(self, batch: list[Pieces]) -> list[np.ndarray]:
        import ctranslate2

        try:
            states = self.model.forward_batch([ids for ids, _ in batch]).last_hidden_state
        except RuntimeError as error:
            raise self._failure(error) from None
        states = np.array(states.to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu))
        return [
            np.array(
                [own[list(places)].sum(axis=0) / max(1, len(places)) for places in covered],
                dtype=np.float16,
            )
            for own, (_, covered) in zip(states, batch, strict=True)
        ]


_runner = lru_cache(maxsize=1)(_Runner)

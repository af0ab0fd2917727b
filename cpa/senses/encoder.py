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

from cpa.io.files import new_folder
from cpa.support.cache import Store, cache_folder, digest
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.parallel import batched
from cpa.support.progress import stage, track
from cpa.syntax.transformers import conversion, hub
from cpa.syntax.transformers.network import Network

WINDOW = 48  # word pieces kept on either side of the target
_STORED_AT_ONCE = 256
_LOADED_AT_ONCE = 2  # one for lines and one for definitions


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
        return replace(pinned, layer=self.layer or max(1, pinned._depth() - 1))

    def _depth(self) -> int:
        pin = hub.PINS.get(self.name)
        return pin.layers if pin else conversion.depth(self._config())

    def _config(self) -> dict[str, Any]:
        path = hub.encoder_file(self.name, hub.CONFIG, self.revision)
        config = json.loads(path.read_text(encoding="utf-8"))
        if config.get("model_type") not in conversion.FAMILIES:
            problem = f"the encoder '{self.name}' is a {config.get('model_type')} model"
            raise CpaError(problem, f"Name one of these kinds: {', '.join(conversion.FAMILIES)}.")
        return config

    def _folder(self) -> Path:
        return cache_folder() / "encoders" / digest(self.name, self.revision, self.layer)

    def bytes_to_fetch(self) -> int:
        """How much its first use will download."""
        own = self.pinned()
        return 0 if own._folder().is_dir() else hub.bytes_to_fetch(own.name, own.revision)

    def converted(self) -> Path:
        """The folder of the converted model, which is fetched and converted on first use."""
        own = self.pinned()
        if not (folder := own._folder()).is_dir():
            config = own._config()
            tokenizer = hub.encoder_file(own.name, hub.TOKENIZER, own.revision)
            weights = hub.weight_files(own.name, own.revision)
            with stage("Converting the encoder"), new_folder(folder) as scratch:
                conversion.convert(config, weights, own.layer, scratch)
                (scratch / hub.TOKENIZER).write_bytes(tokenizer.read_bytes())
        return folder

    def encode(self, requests: Sequence[Request]) -> list[np.ndarray]:
        """For each request, a row for each span."""
        own, store = self.pinned(), Store("vectors")
        setting = digest(own.name, own.revision, own.layer, WINDOW)
        keys = {request: digest(setting, *request) for request in requests}
        found = store.get(keys.values()) if self.cached else {}
        if missing := [request for request, key in keys.items() if key not in found]:
            network = _network(own.converted(), self.device, self.threads)
            inputs, covered = zip(*(_pieces(network, r) for r in missing), strict=True)
            vectors = (
                (keys[missing[at]], _pooled(states, covered[at]).tobytes())
                for at, states in network.states(inputs)
            )
            for fresh in batched(track(vectors, "Encoding", len(missing)), _STORED_AT_ONCE):
                found.update(fresh)
                if self.cached:
                    store.put(dict(fresh))
        return [
            np.frombuffer(found[keys[request]], dtype=np.float16).reshape(len(request.spans), -1)
            for request in requests
        ]


_network = lru_cache(maxsize=_LOADED_AT_ONCE)(Network)


def _pieces(network: Network, request: Request) -> tuple[list[int], list[range]]:
    """The ids of the pieces round the target, and the places that each span covers."""
    # The tokenizer gives no offsets, so the text is encoded in stretches between span edges.
    text = request.text
    spans = [
        (start - (start < end and text[start - 1 : start] == " "), end)
        for start, end in request.spans
    ]
    edges = sorted({0, len(text), *(edge for span in spans for edge in span)})
    ids, place = [], {0: 0}
    for start, end in pairwise(edges):
        ids += network.pieces(" " * (not start) + text[start:end])
        place[end] = len(ids)
    first = max(0, place[spans[0][0]] - WINDOW)
    last = min(len(ids), place[spans[0][1]] + WINDOW, first + 4 * WINDOW)
    covered = [
        range(max(first, place[a]) - first + 1, min(last, place[b]) - first + 1) for a, b in spans
    ]
    opening, closing = network.tokenizer.encode("", padding=None).ids
    return [opening, *ids[first:last], closing], covered


def _pooled(states: np.ndarray, covered: list[range]) -> np.ndarray:
    means = [states[list(places)].sum(axis=0) / max(1, len(places)) for places in covered]
    return np.array(means, dtype=np.float16)

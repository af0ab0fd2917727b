"""The encoder: a transformer that gives a vector for each span of a sentence."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cpa.io.writing import new_folder
from cpa.support.cache import Store, cache_folder, digest
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.parallel import batched
from cpa.support.progress import stage, track
from cpa.support.runtime import Runtime
from cpa.syntax.transformers import conversion, hub
from cpa.syntax.transformers.network import Network

WINDOW = 48  # word pieces kept on either side of the target
_MOST_PIECES = 4 * WINDOW  # in all, for a target that is itself long
_STORED_AT_ONCE = 256  # so that an interrupted run keeps most of its work
_LOADED_AT_ONCE = 2  # networks: one for lines and one for definitions

_loaded_network = lru_cache(maxsize=_LOADED_AT_ONCE)(Network)
_given_vectors: ContextVar[Mapping[str, bytes] | None] = ContextVar("given vectors", default=None)


class EncodingRequest(NamedTuple):
    """A text, and the spans in it for which vectors are wanted.

    Attributes:
        text: A sentence.
        spans: Pairs of character offsets. The first is the target, and only the words round it
            are read. An empty span gives a vector of zeros.
    """

    text: str
    spans: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Encoder:
    """A transformer model that gives vectors for words in their context.

    Making one costs nothing: the model is downloaded, converted and loaded when a vector is first
    needed. `Matcher` compares meanings only with the default name, revision and layer, since the
    sense space was fitted to those.

    Attributes:
        name: The name on the Hugging Face hub, or the folder, of a BERT, RoBERTa, XLM-RoBERTa,
            CamemBERT or DistilBERT model with safetensors weights.
        revision: The model's commit on the hub. If it is empty, `pinned` chooses one.
        layer: The layer whose output is used, counting from 1. With 0, it is the last but one.
        device: Where the model runs: `cpu` or `cuda`.
        threads: How many threads it may use. With 0, it uses every core, or as many as
            `OMP_NUM_THREADS` allows.
        cached: Whether vectors are looked up in the cache folder, and stored there.

    Example:
        >>> import cpa
        >>> encoder = cpa.Encoder(threads=2)
        >>> encoder.name
        'FacebookAI/roberta-base'
    """

    name: str = DEFAULT_ENCODER
    revision: str = ""
    layer: int = 0
    device: str = "cpu"
    threads: int = 0
    cached: bool = True

    def running_on(self, runtime: Runtime) -> Encoder:
        """A copy of this encoder that runs in another way.

        Args:
            runtime: The device, the threads, and whether to use the cache.

        Returns:
            The copy. This encoder is unchanged.
        """
        return replace(self, device=runtime.device, threads=runtime.threads, cached=runtime.cached)

    def pinned(self) -> Encoder:
        """This encoder with its revision and layer filled in, as a model file records them.

        Returns:
            An encoder that names one exact model. A folder's name is made absolute.

        Raises:
            CpaError: The model cannot be found, or is of a kind that cannot be converted.
        """
        name = self.name
        if Path(name).is_dir():
            name = str(Path(name).resolve())
        pinned = replace(self, name=name, revision=self.revision or hub.revision_of(name))
        return replace(pinned, layer=self.layer or max(1, pinned._layer_count() - 1))

    def bytes_to_fetch(self) -> int:
        """How much the first use of this encoder will download.

        Returns:
            A number of bytes, which is 0 once the model has been converted.

        Raises:
            CpaError: As for `pinned`.
        """
        pinned = self.pinned()
        if pinned._converted_folder().is_dir():
            return 0
        return hub.bytes_to_fetch(pinned.name, pinned.revision)

    def converted(self) -> Path:
        """The folder of the converted model, which is downloaded and converted if need be.

        Returns:
            A folder inside the cache folder.

        Raises:
            CpaError: The model cannot be found, downloaded or converted.
        """
        pinned = self.pinned()
        folder = pinned._converted_folder()
        if not folder.is_dir():
            config = pinned._config()
            tokenizer = hub.encoder_file(pinned.name, hub.TOKENIZER, pinned.revision)
            fetching = hub.weight_files(pinned.name, pinned.revision)
            with (
                fetching as weights,
                stage("Converting the encoder"),
                new_folder(folder) as scratch,
            ):
                conversion.convert(config, weights, pinned.layer, scratch)
                (scratch / hub.TOKENIZER).write_bytes(tokenizer.read_bytes())
        return folder

    def encode(self, requests: Sequence[EncodingRequest]) -> list[np.ndarray]:
        """The vectors of some spans. A span's vector is the mean over its word pieces.

        Args:
            requests: The texts, each with its spans.

        Returns:
            For each request, an array of 16-bit floats with a row for each span.

        Raises:
            CpaError: The model cannot be fetched or run on `device`, or the cache cannot be used.
        """
        keys, bytes_by_key = _keyed_vectors(self, requests)
        return [
            np.frombuffer(bytes_by_key[keys[request]], np.float16).reshape(len(request.spans), -1)
            for request in requests
        ]

    def _layer_count(self) -> int:
        pin = hub.PINS.get(self.name)
        return pin.layers if pin else conversion.depth(self._config())

    def _config(self) -> dict[str, Any]:
        """The model's configuration file, if the model is of a kind that can be converted."""
        path = hub.encoder_file(self.name, hub.CONFIG, self.revision)
        config = json.loads(path.read_text(encoding="utf-8"))
        if config.get("model_type") not in conversion.FAMILIES:
            problem = f"the encoder '{self.name}' is a {config.get('model_type')} model"
            raise CpaError(problem, f"Name one of these kinds: {', '.join(conversion.FAMILIES)}.")
        return config

    def _converted_folder(self) -> Path:
        return cache_folder() / "encoders" / digest(self.name, self.revision, self.layer)


def vectors_by_key(encoder: Encoder, requests: Sequence[EncodingRequest]) -> dict[str, bytes]:
    """The vectors as the cache keeps them. A key covers the model, the text and the spans."""
    keys, bytes_by_key = _keyed_vectors(encoder, requests)
    return {key: bytes_by_key[key] for key in keys.values()}


@contextmanager
def using_vectors(vectors: Mapping[str, bytes]) -> Iterator[None]:
    """Have every encoder inside the block look first among these, from `vectors_by_key`.

    They may come from someone else's file, so they are never put into the cache.
    """
    token = _given_vectors.set(vectors)
    try:
        yield
    finally:
        _given_vectors.reset(token)


def _keyed_vectors(
    encoder: Encoder, requests: Sequence[EncodingRequest]
) -> tuple[dict[EncodingRequest, str], dict[str, bytes]]:
    """Each request's key, and each key's vectors: given, or cached, or else made now."""
    pinned = encoder.pinned()
    store = Store("vectors")
    setting = digest(pinned.name, pinned.revision, pinned.layer, WINDOW)
    keys = {request: digest(setting, *request) for request in requests}
    given = _given_vectors.get() or {}
    bytes_by_key = {key: given[key] for key in keys.values() if key in given}
    if encoder.cached:
        bytes_by_key |= store.get([key for key in keys.values() if key not in given])

    missing = [request for request, key in keys.items() if key not in bytes_by_key]
    if missing:
        network = _loaded_network(pinned.converted(), encoder.device, encoder.threads)
        encoded = track(_run_network(network, missing), "Encoding", len(missing))
        for batch in batched(encoded, _STORED_AT_ONCE):
            fresh = {keys[request]: vectors.tobytes() for request, vectors in batch}
            bytes_by_key.update(fresh)
            if encoder.cached:
                store.put(fresh)
    return keys, bytes_by_key


class _NetworkInput(NamedTuple):
    """A request as word pieces."""

    piece_ids: list[int]
    span_pieces: list[range]  # for each span, its positions in `piece_ids`


def _run_network(
    network: Network, requests: Sequence[EncodingRequest]
) -> Iterator[tuple[EncodingRequest, np.ndarray]]:
    """Each request with its vectors, in the order in which the network finishes them."""
    inputs = [_network_input(network, request) for request in requests]
    for index, piece_vectors in network.states([each.piece_ids for each in inputs]):
        means = [
            piece_vectors[list(positions)].sum(axis=0) / max(1, len(positions))
            for positions in inputs[index].span_pieces
        ]
        yield requests[index], np.array(means, dtype=np.float16)


def _network_input(network: Network, request: EncodingRequest) -> _NetworkInput:
    """The word pieces within the window round the target."""
    text = request.text
    spans = [_with_leading_space(text, start, end) for start, end in request.spans]

    # The tokenizer gives no offsets, so the text is encoded in stretches between span edges.
    edges = {0, len(text)}.union(*spans)
    piece_ids: list[int] = []
    pieces_before = {0: 0}  # by character offset
    for start, end in pairwise(sorted(edges)):
        stretch = text[start:end]
        if start == 0:
            stretch = " " + stretch  # so that the first word has the same pieces as elsewhere
        piece_ids += network.pieces(stretch)
        pieces_before[end] = len(piece_ids)

    target_start, target_end = spans[0]
    first = max(0, pieces_before[target_start] - WINDOW)
    last = min(len(piece_ids), pieces_before[target_end] + WINDOW, first + _MOST_PIECES)
    shift = 1 - first  # the window starts after the opening token
    span_pieces = [
        range(max(first, pieces_before[start]) + shift, min(last, pieces_before[end]) + shift)
        for start, end in spans
    ]
    opening, closing = network.tokenizer.encode("", padding=None).ids
    return _NetworkInput([opening, *piece_ids[first:last], closing], span_pieces)


def _with_leading_space(text: str, start: int, end: int) -> tuple[int, int]:
    """A span with the space before it, which a tokenizer takes as part of the first word."""
    if start < end and text[start - 1 : start] == " ":
        return start - 1, end
    return start, end

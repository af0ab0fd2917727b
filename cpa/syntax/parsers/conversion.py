"""From `en_core_web_trf` as published to a pipeline that needs neither PyTorch nor a plug-in.

The transformer becomes an int8 CTranslate2 model. The other components keep their weights, and
read its vectors through spaCy's own listener. This is written for one package, and must be given
nothing whose checksum has not been verified.
"""

from __future__ import annotations

import pickle
import re
import shutil
import zipfile
from collections import OrderedDict
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from thinc.api import Config
from tokenizers import Regex, Tokenizer, models, pre_tokenizers

from cpa.support.progress import stage
from cpa.syntax.transformers.conversion import Tensor, write_model
from cpa.syntax.transformers.hub import TOKENIZER

_LISTENING = ("tagger", "parser", "ner")
_POOLING_LAYERS = ("with_ragged_last_layer", "reduce_mean")
_GPT2_WORDS = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
_FROM_BERT_NAMES = (
    (r"^embeddings\.LayerNorm", "embeddings.layer_norm"), (r"^embeddings", "embeddings.inner"),
    (r"^encoder\.layer", "layers"), (r"attention\.self\.\w+", "mha.input"),
    ("attention.output.dense", "mha.output"),
    ("attention.output.LayerNorm", "attn_output_layernorm"),
    ("intermediate.dense", "ffn.intermediate"), ("output.dense", "ffn.output"),
    ("output.LayerNorm", "ffn_output_layernorm"),
)  # fmt: skip
_FUSED = ("query", "key", "value")


def convert(source: Path, pipeline: Path, network: Path) -> None:
    """Write the spaCy components to `pipeline`, and the transformer to `network`."""
    with stage("Converting the parser"):
        ignored = shutil.ignore_patterns("transformer")
        shutil.copytree(source, pipeline, ignore=ignored, dirs_exist_ok=True)
        config = Config().from_disk(source / "config.cfg")
        settings = config["components"].pop("transformer")["model"]
        config["nlp"]["pipeline"].remove("transformer")
        config["system"]["gpu_allocator"] = None
        for name in _LISTENING:
            config["components"][name]["model"]["tok2vec"] = {
                "@architectures": "spacy.Tok2VecListener.v1",
                "width": settings["hidden_width"],
                "upstream": "*",
            }
            _drop_pooling(pipeline / name / "model")
        config.to_disk(pipeline / "config.cfg")
        network.mkdir()
        stored = source / "transformer" / "model"
        _tokenizer(stored).save(str(network / TOKENIZER))
        # The weights are a zip archive at the end of the file, which is where zipfile looks.
        with zipfile.ZipFile(stored) as archive:
            layers = settings["num_hidden_layers"]
            write_model(settings | {"model_type": "roberta"}, layers, _weights(archive), network)


def _drop_pooling(path: Path) -> None:
    """Thinc loads a model node by node, and spaCy's listener has no nodes below it."""
    model = srsly.read_msgpack(path, use_list=True)
    kept = [node["index"] for node in model["nodes"] if node["name"] not in _POOLING_LAYERS]
    model = {part: [rows[at] for at in kept] for part, rows in model.items()}
    for node, attributes in zip(model["nodes"], model["attrs"], strict=True):
        node["index"] = kept.index(node["index"])
        node["refs"] = {name: kept.index(at) for name, at in node["refs"].items() if at in kept}
        if "_TRANSFORMER_LISTENER" in attributes:
            attributes.clear()
    srsly.write_msgpack(path, model)


def _tokenizer(stored: Path) -> Tokenizer:
    attributes = srsly.read_msgpack(stored)["attrs"]
    packed = next(own["byte_bpe_processor"] for own in attributes if "byte_bpe_processor" in own)
    table = srsly.msgpack_loads(packed)
    merges = [tuple(pair) for pair in table["merges"]]
    tokenizer = Tokenizer(models.BPE(table["vocab"], merges, byte_level=True))
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(_GPT2_WORDS))
    return tokenizer


class _Index(pickle.Unpickler):
    """Reads where PyTorch put each tensor. It can call nothing but these three stand-ins."""

    def find_class(self, module: str, name: str) -> Any:
        allowed = {
            "collections.OrderedDict": OrderedDict,
            "torch.FloatStorage": "<f4",
            "torch._utils._rebuild_tensor_v2": lambda file, offset, shape, *_: (
                *file,
                offset,
                shape,
            ),
        }
        if f"{module}.{name}" not in allowed:
            raise pickle.UnpicklingError(f"{module}.{name} has no place among weights")
        return allowed[f"{module}.{name}"]

    def persistent_load(self, pid: Any) -> tuple[str, str]:
        _, kind, key, *_ = pid
        return key, kind


def _weights(archive: zipfile.ZipFile) -> Tensor:
    with archive.open("archive/data.pkl") as file:
        index = _Index(file).load()

    def tensor(bert_name: str) -> np.ndarray:
        name = bert_name
        for old, new in _FROM_BERT_NAMES:
            name = re.sub(old, new, name)
        key, kind, offset, shape = index[f"curated_encoder.{name}"]
        values = np.frombuffer(archive.read(f"archive/data/{key}"), kind)
        values = values[offset : offset + np.prod(shape)].reshape(shape).copy()
        part = bert_name.split(".")[-2]
        return np.split(values, len(_FUSED))[_FUSED.index(part)] if part in _FUSED else values

    return tensor

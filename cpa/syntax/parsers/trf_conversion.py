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
from typing import Any, NamedTuple

import numpy as np
import srsly
from thinc.api import Config
from tokenizers import Regex, Tokenizer, models, pre_tokenizers

from cpa.support.background import stop_if_cancelled
from cpa.support.progress import stage
from cpa.syntax.transformers.conversion import ATTENTION_PARTS, TensorReader, write_model
from cpa.syntax.transformers.hub import TOKENIZER

_LISTENING_COMPONENTS = ("tagger", "parser", "ner")  # those that read the transformer's vectors
_POOLING_LAYERS = ("with_ragged_last_layer", "reduce_mean")  # `TokenVectors` does their work
# How GPT-2 and RoBERTa cut a text into words, before cutting those into pieces.
_GPT2_WORDS = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
# Substitutions, in order, that turn BERT's name for a tensor into this package's.
_FROM_BERT_NAMES = (
    (r"^embeddings\.LayerNorm", "embeddings.layer_norm"),
    (r"^embeddings", "embeddings.inner"),
    (r"^encoder\.layer", "layers"),
    (r"attention\.self\.\w+", "mha.input"),
    ("attention.output.dense", "mha.output"),
    ("attention.output.LayerNorm", "attn_output_layernorm"),
    ("intermediate.dense", "ffn.intermediate"),
    ("output.dense", "ffn.output"),
    ("output.LayerNorm", "ffn_output_layernorm"),
)


def convert_pipeline(source: Path, pipeline_folder: Path, network_folder: Path) -> None:
    """Convert the pipeline in `source`, and write its spaCy components and its transformer apart."""
    with stage("Converting the parser"):
        config = Config().from_disk(source / "config.cfg")
        transformer_config = config["components"].pop("transformer")["model"]
        _write_components(source, config, transformer_config["hidden_width"], pipeline_folder)
        _write_network(source / "transformer" / "model", transformer_config, network_folder)


def _write_components(source: Path, config: Config, width: int, folder: Path) -> None:
    """Write the pipeline without its transformer, so that it reads vectors from `Doc.tensor`."""
    ignored = shutil.ignore_patterns("transformer")
    shutil.copytree(source, folder, ignore=ignored, dirs_exist_ok=True)
    config["nlp"]["pipeline"].remove("transformer")
    config["system"]["gpu_allocator"] = None
    for name in _LISTENING_COMPONENTS:
        config["components"][name]["model"]["tok2vec"] = {
            "@architectures": "spacy.Tok2VecListener.v1",
            "width": width,
            "upstream": "*",
        }
        _drop_pooling_layers(folder / name / "model")
    config.to_disk(folder / "config.cfg")


def _drop_pooling_layers(path: Path) -> None:
    """Rewrite a component's model file without the layers below its listener.

    Thinc loads a model node by node, and spaCy's listener has no nodes below it. The file holds
    several lists (`nodes`, `attrs` and others), each with one row for each node.
    """
    model = srsly.read_msgpack(path, use_list=True)
    kept = [node["index"] for node in model["nodes"] if node["name"] not in _POOLING_LAYERS]
    new_index = {old: new for new, old in enumerate(kept)}
    for part, rows in model.items():
        model[part] = [rows[index] for index in kept]
    for node, attributes in zip(model["nodes"], model["attrs"], strict=True):
        node["index"] = new_index[node["index"]]
        node["refs"] = {name: new_index[old] for name, old in node["refs"].items() if old in kept}
        if "_TRANSFORMER_LISTENER" in attributes:
            attributes.clear()
    srsly.write_msgpack(path, model)


def _write_network(model_file: Path, config: dict[str, Any], folder: Path) -> None:
    """Write the transformer and its tokenizer as `Network` loads them."""
    folder.mkdir()
    _read_tokenizer(model_file).save(str(folder / TOKENIZER))
    # The weights are a zip archive at the end of the file, which is where zipfile looks.
    with zipfile.ZipFile(model_file) as archive:
        roberta_config = config | {"model_type": "roberta"}
        write_model(roberta_config, config["num_hidden_layers"], _tensor_reader(archive), folder)


def _read_tokenizer(model_file: Path) -> Tokenizer:
    """The byte-pair tokenizer, which one node of the model holds as an attribute."""
    nodes = srsly.read_msgpack(model_file)["attrs"]
    packed = [node["byte_bpe_processor"] for node in nodes if "byte_bpe_processor" in node]
    table = srsly.msgpack_loads(packed[0])
    merges = [tuple(pair) for pair in table["merges"]]
    tokenizer = Tokenizer(models.BPE(table["vocab"], merges, byte_level=True))
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(_GPT2_WORDS))
    return tokenizer


class _TensorLocation(NamedTuple):
    """Where a tensor's values are in PyTorch's archive."""

    file: str
    dtype: str
    offset: int  # counted in values
    shape: tuple[int, ...]


def _locate_tensor(
    storage: tuple[str, str], offset: int, shape: tuple[int, ...], *_: object
) -> _TensorLocation:
    """What stands in for the function with which PyTorch rebuilds a tensor."""
    file, dtype = storage
    return _TensorLocation(file=file, dtype=dtype, offset=offset, shape=shape)


class _TensorIndexUnpickler(pickle.Unpickler):
    """A reader of PyTorch's index of tensors. A pickle can name any code, so only three names pass."""

    def find_class(self, module: str, name: str) -> Any:
        """What stands in for a class or a function that the pickle names."""
        stand_ins = {
            "collections.OrderedDict": OrderedDict,
            "torch.FloatStorage": "<f4",  # NumPy's name for the same type
            "torch._utils._rebuild_tensor_v2": _locate_tensor,
        }
        full_name = f"{module}.{name}"
        if full_name not in stand_ins:
            raise pickle.UnpicklingError(f"{full_name} has no place among weights")
        return stand_ins[full_name]

    def persistent_load(self, pid: Any) -> tuple[str, str]:
        """The file in the archive and the type of its values, for one of PyTorch's storages."""
        _, dtype, file, *_ = pid
        return file, dtype


def _tensor_reader(archive: zipfile.ZipFile) -> TensorReader:
    """A function that reads a tensor from PyTorch's archive, by the name that it has in BERT."""
    with archive.open("archive/data.pkl") as file:
        locations: dict[str, _TensorLocation] = _TensorIndexUnpickler(file).load()

    def read_tensor(bert_name: str) -> np.ndarray:
        stop_if_cancelled()
        name = bert_name
        for old, new in _FROM_BERT_NAMES:
            name = re.sub(old, new, name)
        location = locations[f"curated_encoder.{name}"]
        values = np.frombuffer(archive.read(f"archive/data/{location.file}"), location.dtype)
        end = location.offset + np.prod(location.shape)
        tensor = values[location.offset : end].reshape(location.shape).copy()
        part = bert_name.split(".")[-2]
        if part in ATTENTION_PARTS:  # the package keeps query, key and value in one tensor
            return np.split(tensor, len(ATTENTION_PARTS))[ATTENTION_PARTS.index(part)]
        return tensor

    return read_tensor

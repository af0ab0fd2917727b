"""From weights of the BERT family to an int8 CTranslate2 model, without PyTorch.

A `config` is the content of a model's `config.json`. DistilBERT has its own names for some keys.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from cpa.support.errors import CpaError

TensorReader = Callable[[str], np.ndarray]  # gives a tensor by the name that it has in BERT

FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert", "distilbert")  # as `model_type` has them
ATTENTION_PARTS = ("query", "key", "value")
# Substitutions, in order, that turn any of those families' names for a tensor into BERT's.
_TO_BERT_NAMES = (
    (r"^(bert|roberta|distilbert)\.", ""),
    (r"\.gamma$", ".weight"),
    (r"\.beta$", ".bias"),
    (r"^transformer\.", "encoder."),
    ("q_lin", "self.query"),
    ("k_lin", "self.key"),
    ("v_lin", "self.value"),
    ("out_lin", "output.dense"),
    ("ffn.lin1", "intermediate.dense"),
    ("sa_layer_norm", "attention.output.LayerNorm"),
    ("ffn.lin2", "output.dense"),
    ("output_layer_norm", "output.LayerNorm"),
)
_ACTIVATIONS = {"gelu": "GELU", "gelu_new": "GELUTanh", "relu": "RELU"}  # CTranslate2's names
_ROBERTA_FIRST_POSITION = 2  # the rows before it are for padding
_BERT_EPSILON = 1e-12


def depth(config: dict[str, Any]) -> int:
    """The number of layers in a model."""
    return config.get("num_hidden_layers") or config["n_layers"]


def convert(config: dict[str, Any], weights: Sequence[Path], layers: int, folder: Path) -> None:
    """Write the first `layers` layers of the model in these safetensors files to `folder`.

    Raises:
        CpaError: If the files cannot be read, or lack a tensor that their family has.
    """
    import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
    from safetensors import SafetensorError, safe_open

    try:
        with ExitStack() as stack:
            locations = {}
            for path in weights:
                file = stack.enter_context(safe_open(path, framework="numpy"))
                for key in file.keys():  # noqa: SIM118  (the file is no dict)
                    locations[_bert_name(key)] = file, key

            def read_tensor(name: str) -> np.ndarray:
                file, key = locations[name]
                return file.get_tensor(key).astype(np.float32, copy=False)

            write_model(config, layers, read_tensor, folder)
    except SafetensorError as error:
        fix = "Download it again, or name another model with --encoder."
        raise CpaError(f"cannot read the encoder's weights ({error})", fix, weights[0]) from None
    except KeyError as error:
        problem = f"the encoder is not built as its kind usually is: it lacks {error}"
        raise CpaError(problem, "Name another model with --encoder.", weights[0]) from None


def write_model(config: dict[str, Any], layers: int, read: TensorReader, folder: Path) -> None:
    """Write the first `layers` layers of a model to `folder`, with weights of eight bits."""
    spec = _model_spec(config, layers, read)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))


def _bert_name(name: str) -> str:
    for old, new in _TO_BERT_NAMES:
        name = re.sub(old, new, name)
    return name


def _model_spec(config: dict[str, Any], layers: int, read: TensorReader) -> Any:
    """CTranslate2's description of the model, with all its weights."""
    from ctranslate2.specs import common_spec, transformer_spec

    activation = _ACTIVATIONS[config.get("hidden_act") or config["activation"]]
    encoder = transformer_spec.TransformerEncoderSpec(
        num_layers=layers,
        num_heads=config.get("num_attention_heads") or config["n_heads"],
        pre_norm=False,
        activation=common_spec.Activation[activation],
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    word_embeddings = read("embeddings.word_embeddings.weight")
    encoder.embeddings[0].weight = word_embeddings
    encoder.position_encodings.encodings = _position_embeddings(config["model_type"], read)
    _set_normalisation(encoder.layernorm_embedding, read, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        _set_layer(layer, read, f"encoder.layer.{number}")
    spec = transformer_spec.TransformerEncoderModelSpec(encoder)
    # The model is given ids and never strings, but CTranslate2 asks for a vocabulary.
    spec.register_vocabulary([str(number) for number in range(len(word_embeddings))])
    spec.config.unk_token = "0"
    spec.config.layer_norm_epsilon = config.get("layer_norm_eps", _BERT_EPSILON)
    return spec


def _position_embeddings(family: str, read: TensorReader) -> np.ndarray:
    """What is added to the embedding of the piece in each position."""
    positions = read("embeddings.position_embeddings.weight")
    if family == "distilbert":
        return positions
    # Every piece is of the first segment type, so that embedding can be added here, once.
    positions = positions + read("embeddings.token_type_embeddings.weight")[0]
    return positions if family == "bert" else positions[_ROBERTA_FIRST_POSITION:]


def _set_layer(layer: Any, read: TensorReader, name: str) -> None:
    attention = layer.self_attention
    input_names = [f"{name}.attention.self.{part}" for part in ATTENTION_PARTS]
    _set_linear(attention.linear[0], read, *input_names)
    _set_linear(attention.linear[1], read, f"{name}.attention.output.dense")
    _set_normalisation(attention.layer_norm, read, f"{name}.attention.output.LayerNorm")
    _set_linear(layer.ffn.linear_0, read, f"{name}.intermediate.dense")
    _set_linear(layer.ffn.linear_1, read, f"{name}.output.dense")
    _set_normalisation(layer.ffn.layer_norm, read, f"{name}.output.LayerNorm")


def _set_linear(linear: Any, read: TensorReader, *names: str) -> None:
    """Give a linear layer the weights of one of BERT's, or of several stacked."""
    linear.weight = np.concatenate([read(f"{name}.weight") for name in names])
    linear.bias = np.concatenate([read(f"{name}.bias") for name in names])


def _set_normalisation(normalisation: Any, read: TensorReader, name: str) -> None:
    normalisation.gamma = read(f"{name}.weight")
    normalisation.beta = read(f"{name}.bias")

"""From weights of the BERT family to an int8 CTranslate2 model, without PyTorch."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from cpa.support.errors import CpaError

FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert", "distilbert")
_TO_BERT_NAMES = (
    (r"^(bert|roberta|distilbert)\.", ""), (r"\.gamma$", ".weight"), (r"\.beta$", ".bias"),
    (r"^transformer\.", "encoder."), ("q_lin", "self.query"), ("k_lin", "self.key"),
    ("v_lin", "self.value"), ("out_lin", "output.dense"), ("ffn.lin1", "intermediate.dense"),
    ("sa_layer_norm", "attention.output.LayerNorm"), ("ffn.lin2", "output.dense"),
    ("output_layer_norm", "output.LayerNorm"),
)  # fmt: skip
Tensor = Callable[[str], np.ndarray]


def depth(config: dict[str, Any]) -> int:
    return config.get("num_hidden_layers") or config["n_layers"]


def convert(config: dict[str, Any], weights: Sequence[Path], layers: int, folder: Path) -> None:
    """Write the first `layers` layers of the model in these safetensors files to `folder`."""
    import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
    from safetensors import SafetensorError, safe_open

    try:
        with ExitStack() as stack:
            files = [stack.enter_context(safe_open(path, framework="numpy")) for path in weights]
            places = {_bert_name(key): (file, key) for file in files for key in file.keys()}  # noqa: SIM118

            def tensor(name: str) -> np.ndarray:
                file, key = places[name]
                return file.get_tensor(key).astype("f4", copy=False)

            write_model(config, layers, tensor, folder)
    except SafetensorError as error:
        fix = "Download it again, or name another model with --encoder."
        raise CpaError(f"cannot read the encoder's weights ({error})", fix, weights[0]) from None
    except KeyError as error:
        problem = f"the encoder is not built as its kind usually is: it lacks {error}"
        raise CpaError(problem, "Name another model with --encoder.", weights[0]) from None


def write_model(config: dict[str, Any], layers: int, tensor: Tensor, folder: Path) -> None:
    """Write a model whose weights `tensor` gives by the names that they have in BERT."""
    spec = _spec(config, layers, tensor)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))


def _bert_name(name: str) -> str:
    for old, new in _TO_BERT_NAMES:
        name = re.sub(old, new, name)
    return name


def _spec(config: dict[str, Any], layers: int, tensor: Tensor) -> Any:
    from ctranslate2.specs import common_spec, transformer_spec

    def linear(target: Any, *names: str) -> None:
        target.weight = np.concatenate([tensor(f"{name}.weight") for name in names])
        target.bias = np.concatenate([tensor(f"{name}.bias") for name in names])

    def norm(target: Any, name: str) -> None:
        target.gamma, target.beta = tensor(f"{name}.weight"), tensor(f"{name}.bias")

    activations = {"gelu": "GELU", "gelu_new": "GELUTanh", "relu": "RELU"}
    activation = activations[config.get("hidden_act") or config["activation"]]
    encoder = transformer_spec.TransformerEncoderSpec(
        layers,
        config.get("num_attention_heads") or config["n_heads"],
        pre_norm=False,
        activation=common_spec.Activation[activation],
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    words = encoder.embeddings[0].weight = tensor("embeddings.word_embeddings.weight")
    positions = tensor("embeddings.position_embeddings.weight")
    if config["model_type"] != "distilbert":  # every token is of the first segment type
        positions = positions + tensor("embeddings.token_type_embeddings.weight")[0]
    counts_from_two = config["model_type"] not in ("bert", "distilbert")
    encoder.position_encodings.encodings = positions[2:] if counts_from_two else positions
    norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{number}"
        attention = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        linear(layer.self_attention.linear[0], *attention)
        linear(layer.self_attention.linear[1], f"{name}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{name}.attention.output.LayerNorm")
        linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{name}.output.dense")
        norm(layer.ffn.layer_norm, f"{name}.output.LayerNorm")
    spec = transformer_spec.TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary([str(number) for number in range(len(words))])  # inputs are ids
    spec.config.unk_token = "0"
    spec.config.layer_norm_epsilon = config.get("layer_norm_eps", 1e-12)
    return spec

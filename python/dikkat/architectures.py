"""Where the parts of each known architecture lie in its transformers module."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


class UnknownArchitecture(Exception):
    """The picture could not be true of this model. The text says why."""


@dataclass
class Stage:
    """One attention, and the MLP after it if there is one. The fields are modules."""

    entry: Any  # its input is the residual stream
    attention_out: Any
    attention_norm: Any = None  # in a model that norms before attention
    mlp_out: Any = None
    mlp_in: Any = None  # in a model that norms after attention; its input is then the stream
    exit: Any = None  # its output is the stream after the layer


@dataclass
class Wiring:
    # Under "encoder", "decoder" and "cross", as far as the model has them.
    stages: dict[str, list[Stage]]
    # From streams to logits. None for a model that guesses no tokens.
    to_logits: Callable[[Any], Any] | None
    final_norm: Any = None
    rotary: bool = False
    parallel: bool = False
    # T5's, by part: it takes the numbers of queries and keys.
    position_bias: dict[str, Callable[[int, int], Any]] = field(default_factory=dict)


# The layers, the final norm, and in a layer: the first norm, attention's output and the MLP's.
LLAMA = ("layers", "norm", "input_layernorm", "self_attn.o_proj", "mlp.down_proj")
DECODERS = {
    "gpt2": ("h", "ln_f", "ln_1", "attn.c_proj", "mlp.c_proj"),
    "gpt_neox": ("layers", "final_layer_norm", "input_layernorm", "attention.dense", "mlp.dense_4h_to_h"),
    **dict.fromkeys(("llama", "mistral", "qwen2", "qwen3"), LLAMA),
}
# The layers, and in a layer: attention's output, and the MLP's two matrices.
BERT = ("encoder.layer", "attention.output.dense", "intermediate.dense", "output.dense")
ENCODERS = {
    "distilbert": ("transformer.layer", "attention.out_lin", "ffn.lin1", "ffn.lin2"),
    **dict.fromkeys(("bert", "roberta", "xlm-roberta"), BERT),
}


def decoder_wiring(model: Any) -> Wiring:
    layers, final, norm, attention_out, mlp_out = DECODERS[model.config.model_type]
    head = model.get_output_embeddings()
    if head is None:
        raise UnknownArchitecture("it has no output layer; load it with AutoModelForCausalLM")
    final_norm = model.base_model.get_submodule(final)
    stages = [
        Stage(
            entry=layer,
            attention_out=layer.get_submodule(attention_out),
            attention_norm=layer.get_submodule(norm),
            mlp_out=layer.get_submodule(mlp_out),
            exit=layer,
        )
        for layer in model.base_model.get_submodule(layers)
    ]
    return Wiring(
        {"decoder": stages},
        lambda streams: head(final_norm(streams)),
        final_norm,
        rotary=model.config.model_type != "gpt2",
        parallel=getattr(model.config, "use_parallel_residual", False),
    )


def encoder_wiring(model: Any) -> Wiring:
    if getattr(model.config, "is_decoder", False):
        raise UnknownArchitecture("it is set to be a decoder")
    layers, *paths = ENCODERS[model.config.model_type]
    stages = []
    for layer in model.base_model.get_submodule(layers):
        attention_out, mlp_in, mlp_out = map(layer.get_submodule, paths)
        stages.append(Stage(layer, attention_out, mlp_out=mlp_out, mlp_in=mlp_in, exit=layer))

    def distilled_head(streams: Any) -> Any:
        return model.vocab_projector(model.vocab_layer_norm(model.activation(model.vocab_transform(streams))))

    if hasattr(model, "vocab_projector"):
        return Wiring({"encoder": stages}, distilled_head)
    head = getattr(getattr(model, "cls", None), "predictions", None)
    return Wiring({"encoder": stages}, getattr(model, "lm_head", head))


def t5_wiring(model: Any) -> Wiring:
    if not hasattr(model, "lm_head"):
        raise UnknownArchitecture("it has no output layer; load it with AutoModelForSeq2SeqLM")

    def stage(block: Any, index: int, has_mlp: bool) -> Stage:
        half = block.layer[index]
        attention = half.EncDecAttention if index == 1 else half.SelfAttention
        mlp_out = block.layer[-1].DenseReluDense.wo if has_mlp else None
        return Stage(half, attention.o, half.layer_norm, mlp_out, exit=block if has_mlp else None)

    config = model.config
    scale = config.d_model**-0.5 if getattr(config, "scale_decoder_outputs", config.tie_word_embeddings) else 1
    stacks = {"encoder": model.encoder, "decoder": model.decoder}
    return Wiring(
        {
            "encoder": [stage(block, 0, True) for block in model.encoder.block],
            "decoder": [stage(block, 0, False) for block in model.decoder.block],
            "cross": [stage(block, 1, True) for block in model.decoder.block],
        },
        lambda streams: model.lm_head(model.decoder.final_layer_norm(streams) * scale),
        position_bias={part: stack.block[0].layer[0].SelfAttention.compute_bias for part, stack in stacks.items()},
    )


def wiring_of(model: Any) -> Wiring:
    kind = model.config.model_type
    if kind not in (*DECODERS, *ENCODERS, "t5"):
        raise UnknownArchitecture(f"it does not know the architecture {kind!r}")
    try:
        return (
            t5_wiring(model) if kind == "t5" else decoder_wiring(model) if kind in DECODERS else encoder_wiring(model)
        )
    except AttributeError as error:
        raise UnknownArchitecture(f"a part of it is not where {kind!r} has it ({error})") from error

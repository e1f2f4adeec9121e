"""Runs any transformers model on a text, and leaves it as it was."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from .arrays import as_array
from .captures import MOST_TOKENS, Capture, is_causal
from .tokens import token_names

MOST_WRITTEN = 64


def unwrapped(model: Any) -> Any:
    """The model inside torch.compile, DataParallel or an adapter of peft."""
    for wrapper in ("_orig_mod", "module"):
        model = getattr(model, wrapper, model)
    model = model.get_base_model() if hasattr(model, "get_base_model") else model
    if not hasattr(getattr(model, "config", None), "model_type"):
        raise TypeError(
            f"This takes a transformers model, and not {type(model).__name__}. Load one with from_pretrained, "
            "or use dikkat.watch for a module of your own."
        )
    return model


def name_of(model: Any) -> str:
    """One that the page takes for a model's name."""
    last = re.split(r"[/\\]", str(model.config.name_or_path).rstrip("/\\"))[-1]
    return (
        last
        if re.fullmatch(r"\w[\w.-]{0,95}", last, re.ASCII)
        else re.sub(r"\W", "_", type(model).__name__, flags=re.ASCII)[:96]
    )


@contextmanager
def opened(model: Any) -> Iterator[None]:
    """Without dropout, and with the one implementation of attention that makes its weights."""
    modes = [(module, module.training) for module in model.modules()]
    configs = [
        module.config for module in model.modules() if hasattr(getattr(module, "config", None), "_attn_implementation")
    ]
    implementations = [config._attn_implementation for config in configs]
    try:
        model.eval()
        for config in configs:
            config._attn_implementation = "eager"
        yield
    finally:
        for config, implementation in zip(configs, implementations, strict=True):
            config._attn_implementation = implementation
        for module, training in modes:
            module.training = training


def token_ids(model: Any, tokenizer: Any, most: int, **text: str) -> Any:
    """1 × tokens, on the model's device."""
    [given] = text.values()
    if not isinstance(given, str):
        raise TypeError(f"Pass one text as a string, and not {type(given).__name__}.")
    ids = tokenizer(**text).input_ids
    most = min(most, getattr(model.config, "max_position_embeddings", None) or most)
    if not 0 < len(ids) <= most:
        raise ValueError(f"The text has {len(ids)} tokens. Pass one of 1 to {most}.")
    table = model.get_input_embeddings().weight
    if max(ids) >= len(table):
        raise ValueError("The tokenizer gives a token that the model does not have. Pass the model's own tokenizer.")
    return torch.tensor([ids], device=model.device)


def target_ids(model: Any, tokenizer: Any, ids: Any, target: str | None) -> Any:
    """The decoder's start token, and then the target or the model's own output."""
    multilingual = hasattr(tokenizer, "tgt_lang")
    if multilingual and tokenizer.tgt_lang is None:
        raise ValueError("This model writes many languages. Set tokenizer.tgt_lang to one, in the model's own codes.")
    if target is None:
        language = {"forced_bos_token_id": tokenizer(text_target="").input_ids[0]} if multilingual else {}
        # The cache of transformers fails for a T5 whose decoder is deeper than its encoder.
        with torch.no_grad():
            return model.generate(
                ids, max_new_tokens=MOST_WRITTEN, do_sample=False, num_beams=1, use_cache=False, **language
            )
    labels = token_ids(model, tokenizer, MOST_TOKENS, text_target=target)
    if hasattr(model, "prepare_decoder_input_ids_from_labels"):
        return torch.cat([model.prepare_decoder_input_ids_from_labels(labels), labels[:, -1:]], 1)
    return torch.cat([labels.new_tensor([[model.config.decoder_start_token_id]]), labels], 1)


def capture_model(
    model: Any, tokenizer: Any, text: str, target: str | None, wording: str, lang: str, height: int
) -> Capture:
    model = unwrapped(model)
    ids = token_ids(model, tokenizer, MOST_TOKENS, text=text)
    source = token_names(tokenizer, ids[0].tolist())
    words = {"model": [name_of(model)], "source_tokens": source, "target_tokens": source}

    def stacked(layers: Any) -> Any:
        found = [layer[0] for layer in layers or () if layer is not None]
        if not found:
            raise ValueError(f"{type(model).__name__} gives no attention weights. dikkat.watch shows its layers.")
        return as_array(found, "The model's attention")

    with opened(model), torch.no_grad():
        if not model.config.is_encoder_decoder:
            weights = stacked(getattr(model(ids, output_attentions=True), "attentions", None))
            return Capture({"decoder" if is_causal(weights) else "encoder": weights}, words, wording, lang, height)
        read = target_ids(model, tokenizer, ids, target)[:, :-1]
        result = model(input_ids=ids, decoder_input_ids=read, output_attentions=True)
    words["target_tokens"] = token_names(tokenizer, read[0].tolist())
    kinds = {kind: stacked(result[f"{kind}_attentions"]) for kind in ("encoder", "decoder", "cross")}
    return Capture(kinds, words, wording, lang, height)

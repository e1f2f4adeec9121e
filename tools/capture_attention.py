"""Saves a Hugging Face model's attention for Dikkat's `model` lab. Needs torch, transformers and safetensors.

python capture_attention.py google-t5/t5-small "translate English to German: The cat sleeps." -o t5.safetensors
"""

import argparse
import json
from typing import Any

import torch
from safetensors.torch import save_file
from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer

MOST_TOKENS = 512
# Tokens can straddle characters, so more than one character's four bytes may be needed before the text reads.
MOST_PIECES = 16


def stacked(layers: tuple[torch.Tensor, ...]) -> torch.Tensor:
    """layers × heads × queries × keys, of the batch's one sentence."""
    return torch.stack(layers)[:, 0].to(torch.float16).contiguous()


def text_of(tokenizer: Any, tokens: list[str]) -> str | None:
    """As they read, without the marks that stand for a space. None if they end inside a character."""
    text: str = tokenizer.convert_tokens_to_string(tokens)
    return None if "\ufffd" in text else text.strip() or "_"


def names_of(tokenizer: Any, ids: torch.Tensor) -> str:
    """A name for each token. Those that hold only some of a character's bytes are "猫 1/3", "猫 2/3" and so on."""
    tokens = tokenizer.convert_ids_to_tokens(ids[0])
    names: list[str] = []
    while len(names) < len(tokens):
        rest = tokens[len(names) :][:MOST_PIECES]
        for count in range(1, len(rest) + 1):
            if text := text_of(tokenizer, rest[:count]):
                names += [text] if count == 1 else [f"{text} {piece + 1}/{count}" for piece in range(count)]
                break
        else:
            names.append(rest[0])
    return json.dumps(names, ensure_ascii=False)


def token_ids(tokenizer: Any, **text: str) -> torch.Tensor:
    ids = tokenizer(**text, return_tensors="pt").input_ids
    if not 0 < ids.shape[1] <= MOST_TOKENS:
        raise SystemExit(f"The text has {ids.shape[1]} tokens; Dikkat takes 1 to {MOST_TOKENS}.")
    return ids


def decoder_ids(model: Any, tokenizer: Any, ids: torch.Tensor, target: str | None) -> torch.Tensor:
    """What the decoder reads: a start token, then all but the last token of the target or of the model's own output."""
    multilingual = hasattr(tokenizer, "tgt_lang")
    if multilingual and tokenizer.tgt_lang is None:
        raise SystemExit("This model writes many languages. Name one with --target-language, in the model's own codes.")
    if target is None:
        language = {"forced_bos_token_id": tokenizer(text_target="").input_ids[0]} if multilingual else {}
        return model.generate(ids, max_new_tokens=64, do_sample=False, num_beams=1, **language)[:, :-1]
    labels = token_ids(tokenizer, text_target=target)
    if hasattr(model, "prepare_decoder_input_ids_from_labels"):
        return model.prepare_decoder_input_ids_from_labels(labels)
    return torch.cat([torch.tensor([[model.config.decoder_start_token_id]]), labels[:, :-1]], 1)


def capture(
    name: str, text: str, target: str | None, languages: dict[str, str]
) -> tuple[dict[str, torch.Tensor], dict[str, str]]:
    tokenizer = AutoTokenizer.from_pretrained(name, **languages)
    ids = token_ids(tokenizer, text=text)

    # Only the eager implementation returns its weights.
    if not AutoConfig.from_pretrained(name).is_encoder_decoder:
        model = AutoModel.from_pretrained(name, attn_implementation="eager").eval()
        weights = stacked(model(ids, output_attentions=True).attentions)
        if weights.triu(1).any():
            return {"encoder": weights}, {"source_tokens": names_of(tokenizer, ids)}
        return {"decoder": weights}, {"target_tokens": names_of(tokenizer, ids)}

    model = AutoModelForSeq2SeqLM.from_pretrained(name, attn_implementation="eager").eval()
    written = decoder_ids(model, tokenizer, ids, target)
    result = model(input_ids=ids, decoder_input_ids=written, output_attentions=True)
    tensors = {kind: stacked(result[f"{kind}_attentions"]) for kind in ("encoder", "decoder", "cross")}
    return tensors, {"source_tokens": names_of(tokenizer, ids), "target_tokens": names_of(tokenizer, written)}


def main(arguments: list[str] | None = None) -> None:
    torch.set_grad_enabled(False)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", help="a name on the Hugging Face hub, or a folder")
    parser.add_argument("text")
    parser.add_argument("--target", help="for an encoder-decoder; without it, the model's own output")
    parser.add_argument("--source-language", help="for a multilingual translator such as M2M100, in its own codes")
    parser.add_argument("--target-language", help="likewise")
    parser.add_argument("--licence", default="?", help="the model's licence, shown beside its name")
    parser.add_argument("-o", "--output", default="attention.safetensors")
    options = parser.parse_args(arguments)
    given = {"src_lang": options.source_language, "tgt_lang": options.target_language}
    languages = {name: code for name, code in given.items() if code}
    tensors, tokens = capture(options.model, options.text, options.target, languages)
    save_file(tensors, options.output, {"model": options.model, "licence": options.licence, **tokens})


if __name__ == "__main__":
    main()

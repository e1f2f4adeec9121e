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


def stacked(layers: tuple[torch.Tensor, ...]) -> torch.Tensor:
    """layers × heads × queries × keys, of the batch's one sentence."""
    return torch.stack(layers)[:, 0].to(torch.float16).contiguous()


def names_of(tokenizer: Any, ids: torch.Tensor) -> str:
    """Tokens as they read, without the marks that stand for a space."""
    tokens = tokenizer.convert_ids_to_tokens(ids[0])
    return json.dumps(
        [tokenizer.convert_tokens_to_string([token]).strip() or "_" for token in tokens], ensure_ascii=False
    )


def capture(name: str, text: str, target: str | None) -> tuple[dict[str, torch.Tensor], dict[str, str]]:
    tokenizer = AutoTokenizer.from_pretrained(name)
    ids = tokenizer(text, return_tensors="pt").input_ids
    if not 0 < ids.shape[1] <= MOST_TOKENS:
        raise SystemExit(f"The text has {ids.shape[1]} tokens; Dikkat takes 1 to {MOST_TOKENS}.")

    # Only the eager implementation returns its weights.
    if not AutoConfig.from_pretrained(name).is_encoder_decoder:
        model = AutoModel.from_pretrained(name, attn_implementation="eager").eval()
        weights = stacked(model(ids, output_attentions=True).attentions)
        if weights.triu(1).any():
            return {"encoder": weights}, {"source_tokens": names_of(tokenizer, ids)}
        return {"decoder": weights}, {"target_tokens": names_of(tokenizer, ids)}

    model = AutoModelForSeq2SeqLM.from_pretrained(name, attn_implementation="eager").eval()
    if target is None:
        written = model.generate(ids, max_new_tokens=64, do_sample=False, num_beams=1)[:, :-1]
    else:
        written = model.prepare_decoder_input_ids_from_labels(
            tokenizer(text_target=target, return_tensors="pt").input_ids
        )
    result = model(input_ids=ids, decoder_input_ids=written, output_attentions=True)
    tensors = {kind: stacked(result[f"{kind}_attentions"]) for kind in ("encoder", "decoder", "cross")}
    return tensors, {"source_tokens": names_of(tokenizer, ids), "target_tokens": names_of(tokenizer, written)}


def main() -> None:
    torch.set_grad_enabled(False)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", help="a name on the Hugging Face hub, or a folder")
    parser.add_argument("text")
    parser.add_argument("--target", help="for an encoder-decoder; without it, the model's own output")
    parser.add_argument("--licence", default="?", help="the model's licence, shown beside its name")
    parser.add_argument("-o", "--output", default="attention.safetensors")
    options = parser.parse_args()
    tensors, tokens = capture(options.model, options.text, options.target)
    save_file(tensors, options.output, {"model": options.model, "licence": options.licence, **tokens})


if __name__ == "__main__":
    main()

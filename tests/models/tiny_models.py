"""Writes small random models of each architecture, as transformers saves them, into FOLDER/tiny."""

import sys
from pathlib import Path

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import GPT2Config, GPT2LMHeadModel, LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

bpe = ByteLevelBPETokenizer()
bpe.train_from_iterator(
    ["the cat sat on the mat", "kedi masaya çıktı", "猫在桌子上"] * 2, vocab_size=290, show_progress=False
)
tokenizer = PreTrainedTokenizerFast(tokenizer_object=bpe._tokenizer)
common = {"vocab_size": len(tokenizer), "bos_token_id": 0, "eos_token_id": 0}


def gpt2():
    return GPT2LMHeadModel(GPT2Config(n_embd=36, n_head=3, n_layer=2, **common))


def llama(width, tied):
    sizes = {"hidden_size": width, "intermediate_size": 3 * width + 1, "num_hidden_layers": 3}
    heads = {"num_attention_heads": 4, "num_key_value_heads": 2}
    return LlamaForCausalLM(LlamaConfig(tie_word_embeddings=tied, rope_theta=5e4, **sizes, **heads, **common))


torch.manual_seed(0)
for name, model, precision in [
    ("gpt2", gpt2(), torch.float32),
    ("gpt2-half", gpt2(), torch.float16),
    ("llama", llama(40, True), torch.bfloat16),
    ("llama-10mb", llama(256, False), torch.float32),
]:
    # As initialised, biases are zero, norms are one and attention is flat, which would hide mistakes.
    for weight in model.parameters():
        weight.data += torch.randn_like(weight) * (0.2 if weight.dim() == 1 else model.config.hidden_size**-0.5)
    model.to(precision).save_pretrained(Path(sys.argv[1], "tiny", name))
    tokenizer.save_pretrained(Path(sys.argv[1], "tiny", name))

"""Writes small random models of each architecture, as transformers saves them, into FOLDER/tiny."""

import json
import shutil
import sys
from pathlib import Path

import torch
import transformers as hf
from safetensors.torch import load_file, save_file
from tokenizers import (
    BertWordPieceTokenizer,
    ByteLevelBPETokenizer,
    Tokenizer,
    decoders,
    models,
    pre_tokenizers,
    processors,
)

TEXTS = ["the cat sat on the mat", "kedi masaya çıktı", "猫在桌子上"] * 2

bpe = ByteLevelBPETokenizer()
bpe.train_from_iterator(TEXTS, vocab_size=290, show_progress=False)
tokenizer = hf.PreTrainedTokenizerFast(tokenizer_object=bpe._tokenizer)
common = {"vocab_size": len(tokenizer), "bos_token_id": 0, "eos_token_id": 0}

# WordPiece's trainer breaks ties differently on each run, so the vocabulary is written out.
spellings = (
    "[PAD] [UNK] [CLS] [SEP] [MASK] a c d e h i k m n o s t y ı 上 在 子 桌 猫 ##a ##t ##n ##s ##y ##h ##e ##d ##i"
    " ##ı ##k ##at th the cı cat ke ma mat on sat ##ay ##tı ##say ##di ##ktı cıktı kedi masay masaya"
)
pieces = BertWordPieceTokenizer({piece: i for i, piece in enumerate(spellings.split())})
pieces.post_processor = processors.TemplateProcessing("[CLS] $A [SEP]", special_tokens=[("[CLS]", 2), ("[SEP]", 3)])
bert_tokenizer = hf.PreTrainedTokenizerFast(tokenizer_object=pieces._tokenizer, mask_token="[MASK]")


def gpt2(**design):
    return hf.GPT2LMHeadModel(hf.GPT2Config(n_embd=36, n_head=3, n_layer=2, **common, **design))


def llama(width, tied, family="Llama", **design):
    sizes = {"hidden_size": width, "intermediate_size": 3 * width + 1, "num_hidden_layers": 3}
    heads = {"num_attention_heads": 4, "num_key_value_heads": 2}
    config = getattr(hf, f"{family}Config")(
        tie_word_embeddings=tied, rope_theta=5e4, **sizes, **heads, **common, **design
    )
    return getattr(hf, f"{family}ForCausalLM")(config)


def neox(**design):
    sizes = {"hidden_size": 48, "intermediate_size": 70, "num_hidden_layers": 3, "num_attention_heads": 3}
    return hf.GPTNeoXForCausalLM(hf.GPTNeoXConfig(**sizes, **common, **design))


def bert(kind, **design):
    sizes = {"hidden_size": 36, "intermediate_size": 50, "num_hidden_layers": 2, "num_attention_heads": 3}
    return kind(kind.config_class(vocab_size=len(bert_tokenizer), **sizes, **design))


def t5(**design):
    sizes = {"d_model": 36, "d_kv": 7, "d_ff": 50, "num_layers": 2, "num_decoder_layers": 3, "num_heads": 3}
    ids = {"vocab_size": len(tokenizer), "decoder_start_token_id": 0, "pad_token_id": 0, "eos_token_id": 1}
    return hf.T5ForConditionalGeneration(hf.T5Config(relative_attention_max_distance=20, **sizes, **ids, **design))


def detr():
    sizes = {"d_model": 32, "encoder_layers": 2, "decoder_layers": 3, "encoder_ffn_dim": 40, "decoder_ffn_dim": 50}
    model = hf.DetrForObjectDetection(
        hf.DetrConfig(num_queries=7, num_labels=4, use_pretrained_backbone=False, **sizes)
    )
    for name, stored in model.named_buffers():
        stored.uniform_(*((0.5, 1) if name.endswith(("running_var", "weight")) else (-0.1, 0.1)))
    for filters in model.parameters():
        if filters.dim() == 4:
            filters.data.normal_(std=filters[0].numel() ** -0.5)
    return model


def save(name: str, model: hf.PreTrainedModel, precision: torch.dtype, **saving: str) -> None:
    # As initialised, biases are zero, norms are one and attention is flat, which would hide mistakes.
    for weight in model.parameters():
        if weight.dim() < 4:
            weight.data += torch.randn_like(weight) * (0.2 if weight.dim() == 1 else model.config.hidden_size**-0.5)
    model.to(precision).save_pretrained(Path(sys.argv[1], "tiny", name), **saving)
    (bert_tokenizer if "bert" in name else tokenizer).save_pretrained(Path(sys.argv[1], "tiny", name))


torch.manual_seed(0)
for name, model, precision in [
    ("gpt2", gpt2(), torch.float32),
    ("gpt2-half", gpt2(), torch.float16),
    ("llama", llama(40, True), torch.bfloat16),
    ("llama-10mb", llama(256, False), torch.float32),
    ("bert", bert(hf.BertForMaskedLM), torch.float32),
    ("bert-plain", bert(hf.BertModel), torch.float32),
    ("t5", t5(), torch.float32),
    ("t5-gated", t5(feed_forward_proj="gated-gelu", tie_word_embeddings=False), torch.float32),
    ("detr", detr(), torch.float16),
]:
    save(name, model, precision)
save("neox", neox(), torch.float16)
serial = {"use_parallel_residual": False, "attention_bias": False, "hidden_act": "gelu_fast"}
save("neox-serial", neox(rotary_pct=0.5, rotary_emb_base=500, **serial), torch.float32)
save("gpt2-relu", gpt2(activation_function="relu"), torch.float32)
save("qwen2", llama(40, True, "Qwen2"), torch.bfloat16)
save("qwen3", llama(40, False, "Qwen3", head_dim=12), torch.float32)
save("llama-split", llama(40, False), torch.float32, max_shard_size="60KB")
save("roberta", bert(hf.RobertaForMaskedLM, pad_token_id=0, layer_norm_eps=1e-5), torch.float32)
save("xlm-roberta", bert(hf.XLMRobertaForSequenceClassification, type_vocab_size=1, hidden_act="relu"), torch.float32)
distilled = hf.DistilBertConfig(vocab_size=len(bert_tokenizer), dim=36, hidden_dim=50, n_layers=2, n_heads=3)
save("distilbert", hf.DistilBertForMaskedLM(distilled), torch.float32)


def copy_of(original: str, name: str, **config: object) -> Path:
    """Gives the weights of a copy that has these settings."""
    folder = shutil.copytree(Path(sys.argv[1], "tiny", original), Path(sys.argv[1], "tiny", name))
    (folder / "config.json").write_text(json.dumps(json.loads((folder / "config.json").read_text()) | config))
    return folder / "model.safetensors"


# Each config says that the two tables are tied. The file has another output table, the same one twice, or only that.
for original, tokens, output in [
    ("gpt2", "transformer.wte.weight", "lm_head.weight"),
    ("llama", "model.embed_tokens.weight", "lm_head.weight"),
    ("t5", "shared.weight", "lm_head.weight"),
    ("bert", "bert.embeddings.word_embeddings.weight", "cls.predictions.decoder.weight"),
]:
    for kind in "own", "twice", "only":
        path = copy_of(original, f"{original}-head-{kind}")
        tensors = load_file(path)
        table = tensors.pop(tokens) if kind == "only" else tensors[tokens]
        tensors[output] = table.flip(0) if kind == "own" else table.clone()
        save_file(tensors, path, {"format": "pt"})

# Whatever it writes first is an end token.
copy_of("llama", "llama-ending", eos_token_id=list(range(len(tokenizer))))

# As in a multilingual model, a Chinese word's token has no space before it.
copy_of("bert-plain", "bert-unigram")
spelled = ["<unk>", "▁", "国王", "男人", "女人", "王后", "的", "▁bank", "roll", "▁the"]
unigram = Tokenizer(models.Unigram([(piece, -1.0) for piece in spelled], unk_id=0))
unigram.pre_tokenizer = pre_tokenizers.Metaspace()
hf.PreTrainedTokenizerFast(tokenizer_object=unigram).save_pretrained(Path(sys.argv[1], "tiny/bert-unigram"))

# Scaled RoPE, as transformers 5 writes it and as earlier releases did.
short = {"factor": 4.0, "original_max_position_embeddings": 64}
for kind, scaling in [
    ("linear", {"factor": 4.0}),
    ("dynamic", {"factor": 4.0}),
    ("llama3", short | {"low_freq_factor": 1.0, "high_freq_factor": 4.0}),
    ("yarn", short),
]:
    copy_of("llama", f"llama-{kind}", rope_parameters={"rope_type": kind, "rope_theta": 100.0} | scaling)
older = {"type": "yarn", "beta_fast": 4, "mscale": 2.0, "mscale_all_dim": 0.5, "truncate": False} | short
copy_of("qwen3", "qwen3-yarn", rope_parameters=None, rope_theta=100.0, rope_scaling=older)
copy_of("neox", "neox-linear", rope_parameters=None, rope_scaling={"type": "linear", "factor": 3.0})

# A bare vocab.txt, as Windows saves it.
bare = copy_of("bert", "bert-vocabulary").parent
(bare / "tokenizer.json").unlink()
(bare / "tokenizer_config.json").write_text('{"do_lower_case": false}')
(bare / "vocab.txt").write_text("".join(f"{pieces.id_to_token(i)}\r\n" for i in range(pieces.get_vocab_size())))


def train_and_save(name: str, text: str, tokens: list[str], splitter: object, decoder: object = None) -> None:
    """As a student would: a tokenizer of the text's own characters or words, and a GPT-2 that learns the text."""
    own = Tokenizer(models.WordLevel({token: i for i, token in enumerate(sorted(set(tokens)))}))
    own.pre_tokenizer = splitter
    if decoder:
        own.decoder = decoder
    ids = torch.tensor([own.encode(text).ids])
    sizes = {"vocab_size": own.get_vocab_size(), "n_positions": 32, "bos_token_id": None, "eos_token_id": None}
    model = hf.GPT2LMHeadModel(hf.GPT2Config(n_embd=32, n_head=2, n_layer=2, **sizes))
    optimiser = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(60):
        optimiser.zero_grad()
        model(ids, labels=ids).loss.backward()
        optimiser.step()
    model.save_pretrained(Path(sys.argv[1], "tiny", name))
    hf.PreTrainedTokenizerFast(tokenizer_object=own).save_pretrained(Path(sys.argv[1], "tiny", name))


train_and_save("characters", TEXTS[0], list(TEXTS[0]), pre_tokenizers.Split("", "isolated"), decoders.Fuse())
train_and_save("words", TEXTS[1], TEXTS[1].split(), pre_tokenizers.Whitespace())

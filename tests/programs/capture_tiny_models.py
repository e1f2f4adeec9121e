"""Builds tiny models in the current folder, and runs tools/capture_attention.py on them. For capture.test.js."""

import json
import sys
from pathlib import Path

import sentencepiece
import torch
import transformers as tf
from tokenizers.pre_tokenizers import ByteLevel

sys.path.insert(0, str(Path(__file__).parents[2] / "tools"))
from capture_attention import main

torch.manual_seed(0)

# GPT-2 with a token for each byte.
vocabulary = {token: i for i, token in enumerate([*sorted(ByteLevel.alphabet()), "<|endoftext|>"])}
tf.GPT2Tokenizer(vocab=vocabulary, merges=[]).save_pretrained("gpt2")
tf.GPT2Model(tf.GPT2Config(vocab_size=257, n_embd=8, n_layer=2, n_head=2)).save_pretrained("gpt2")
main(["gpt2", "a 猫在", "-o", "gpt2.safetensors"])

# M2M100 with a token for each word.
sentencepiece.SentencePieceTrainer.train(
    sentence_iterator=iter(["the cat sleeps", "kedi uyuyor"]), model_prefix="words", model_type="word", vocab_size=8
)
pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁the", "▁cat", "▁sleeps", "▁kedi", "▁uyuyor"]
Path("words.json").write_text(json.dumps({piece: i for i, piece in enumerate(pieces)}))
tf.M2M100Tokenizer("words.json", "words.model").save_pretrained("m2m")
sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 8}
sides = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
model = tf.M2M100ForConditionalGeneration(tf.M2M100Config(vocab_size=109, d_model=8, **sides)).eval()
model.save_pretrained("m2m")
main(["m2m", "the cat sleeps", "--target", "kedi uyuyor", "--target-language", "tr", "-o", "m2m.safetensors"])
main(["m2m", "kedi uyuyor", "--source-language", "tr", "--target-language", "de", "-o", "written.safetensors"])

answers = {}
try:
    main(["m2m", "the cat sleeps", "--target", "kedi uyuyor"])
except SystemExit as refusal:
    answers["without_language"] = str(refusal)

# Given labels, the model makes the decoder's input itself.
batch = tf.AutoTokenizer.from_pretrained("m2m", tgt_lang="tr")(
    "the cat sleeps", text_target="kedi uyuyor", return_tensors="pt"
)
model.set_attn_implementation("eager")
answers["cross"] = model(**batch, output_attentions=True).cross_attentions[0][0, 0].tolist()
Path("answers.json").write_text(json.dumps(answers))

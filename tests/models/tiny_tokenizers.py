"""Writes a tokenizer with each component into FOLDER, and prints their paths."""

import sys
from pathlib import Path

from tokenizers import Regex, Tokenizer, models, normalizers, trainers
from tokenizers import pre_tokenizers as pre

TEXTS = ["the cat don't we'll unbelievable 2026 $1,234.50", "Işığı İstanbul'da gördüm 猫在桌子上 好吗？ café"] * 3
# Qwen2 and Llama 3 have patterns of this kind.
WORDS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
BEHAVIORS = ["removed", "isolated", "merged_with_previous", "merged_with_next", "contiguous"]


def trained(splitter=None, normalizer=None, by_words=False, **affixes):
    """Pieces are marked where a word goes on or ends, so that a wrong split gives other ids."""
    affixes = affixes or {"continuing_subword_prefix": "##"}
    tokenizer = Tokenizer(models.WordLevel(unk_token="<unk>") if by_words else models.BPE(unk_token="<unk>", **affixes))
    tokenizer.pre_tokenizer, tokenizer.normalizer = splitter, normalizer
    options = {"special_tokens": ["<unk>"], "show_progress": False}
    alphabet = [chr(code) for code in range(1, 0x250)] + pre.ByteLevel.alphabet()
    trainer = (
        trainers.WordLevelTrainer(**options)
        if by_words
        else trainers.BpeTrainer(initial_alphabet=alphabet, **options, **affixes)
    )
    tokenizer.train_from_iterator([*TEXTS, "a" + "".join(alphabet)], trainer)
    return tokenizer


TOKENIZERS = {
    "pattern": trained(
        pre.Sequence([pre.Split(Regex(WORDS), "isolated"), pre.ByteLevel(False, use_regex=False)]), normalizers.NFC()
    ),
    **{name: trained(pre.Split(Regex(r"[aeiou]|\s"), name)) for name in BEHAVIORS},
    **{f"{name}-inverted": trained(pre.Split(Regex(r"\w{1,3}"), name, invert=True)) for name in BEHAVIORS},
    "string": trained(pre.Split(".", "merged_with_previous")),
    "characters": trained(pre.Split("", "isolated"), by_words=True),
    "words": trained(pre.Whitespace(), normalizers.Lowercase(), by_words=True),
    "word-ends": trained(pre.BertPreTokenizer(), end_of_word_suffix="</w>"),
    "digits": trained(pre.Sequence([pre.Digits(), pre.Punctuation("contiguous"), pre.CharDelimiterSplit(" ")])),
    "fixed": trained(pre.FixedLength(3)),
    "replace": trained(
        pre.Metaspace(), normalizers.Sequence([normalizers.Replace(Regex(" {2,}"), " "), normalizers.Strip()])
    ),
    "accents": trained(pre.WhitespaceSplit(), normalizers.Sequence([normalizers.NFD(), normalizers.StripAccents()])),
}

for name, tokenizer in TOKENIZERS.items():
    path = Path(sys.argv[1], f"{name}.json")
    tokenizer.save(str(path))
    print(path)

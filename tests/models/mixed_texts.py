"""Prints seeded texts in many scripts, and the ids that Hugging Face's tokenizers give them: COUNT FILE..."""

import json
import random
import sys

from tokenizers import Tokenizer

LINES = [
    "the cat don't we'll I'M they've 's unbelievable Tokenization e-mail $1,234.50 2026 ½ ² 3.14 x86_64",
    "Işığı İstanbul'da gördüm ÇIKTI kraliçe 猫在桌子上 好吗？ 「你好」 ２０ カタカナ ｶﾞ 한국어 ΟΔΟΣ straße ﬁn",
    "Привет مرحبا שלום नमस्ते ภาษาไทย cafe\u0301 café 🙂 👩\u200d👩\u200d👧 🇹🇷 ❤️ … — “so” ▁ ## Ġ",
    "<|endoftext|> <|im_start|> </s> <unk> <pad> <extra_id_3> [MASK] [CLS] [mask] <mask> {}(); -> ==",
    "a" * 101,
]
WORDS = [word for line in LINES for word in line.split()]
GAPS = [
    "",
    "",
    " ",
    " ",
    " ",
    " ",
    "  ",
    "   ",
    "\n",
    "\r\n",
    "\t",
    "\n\n ",
    "\u00a0",
    "\u3000",
    "\u200b",
    "\ufeff",
    "\x00",
]
# Blocks that have not changed between the Unicode versions of the two libraries.
BLOCKS = [
    (1, 0x7F),
    (0x80, 0x24F),
    (0x300, 0x52F),
    (0x2000, 0x2064),
    (0x3000, 0x30FF),
    (0x4E00, 0x9FA5),
    (0xAC00, 0xD7A3),
]

draw = random.Random(0)


def part():
    if draw.random() < 0.6:
        return draw.choice(WORDS)
    return "".join(chr(draw.randint(*draw.choice(BLOCKS))) for _ in range(draw.randint(1, 5)))


texts = [
    "".join(draw.choice(GAPS) + part() for _ in range(draw.randint(0, 8))) + draw.choice(GAPS)
    for _ in range(int(sys.argv[1]))
]
ids = []
for file in sys.argv[2:]:
    tokenizer = Tokenizer.from_file(file)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    ids.append([encoding.ids for encoding in tokenizer.encode_batch(texts)])
print(json.dumps({"texts": texts, "ids": ids}))

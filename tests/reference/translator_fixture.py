"""Writes translator.json: a small nn.Transformer's loss, gradients and ten Adam steps, under Dikkat's names."""

import json
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import nn

SHAPE = {"source_words": 5, "target_words": 7, "width": 6, "heads": 2, "depth": 2}
PAIRS = [([0, 3, 1, 4], [2, 5, 6]), ([2], [3, 3, 4, 6, 2]), ([4, 1], [5])]
BEGIN, END, LEARNING_RATE = 0, 1, 0.005
WIDTH = SHAPE["width"]


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        block = {
            "d_model": WIDTH,
            "nhead": SHAPE["heads"],
            "dim_feedforward": 2 * WIDTH,
            "dropout": 0,
            "batch_first": True,
        }
        self.source = nn.Embedding(SHAPE["source_words"], WIDTH)
        self.target = nn.Embedding(SHAPE["target_words"], WIDTH)
        self.encoder = nn.ModuleList(nn.TransformerEncoderLayer(**block) for _ in range(SHAPE["depth"]))
        self.decoder = nn.ModuleList(nn.TransformerDecoderLayer(**block) for _ in range(SHAPE["depth"]))
        self.logits = nn.Linear(WIDTH, SHAPE["target_words"])

    def forward(self, source, inputs):
        x = self.source(source.clamp(min=0)) + positions(source.shape[1])
        for block in self.encoder:
            x = block(x, src_key_padding_mask=source < 0)
        y = self.target(inputs.clamp(min=0)) + positions(inputs.shape[1])
        future = torch.ones(inputs.shape[1], inputs.shape[1]).triu(1).bool()
        for block in self.decoder:
            y = block(y, x, tgt_mask=future, tgt_key_padding_mask=inputs < 0, memory_key_padding_mask=source < 0)
        return self.logits(y)


def positions(length):
    column = torch.arange(WIDTH)
    angle = torch.arange(length)[:, None] / 10000 ** (column // 2 * 2 / WIDTH)
    return torch.where(column % 2 == 0, angle.sin(), angle.cos())


def padded(sentences):
    return nn.utils.rnn.pad_sequence([torch.tensor(words) for words in sentences], batch_first=True, padding_value=-1)


def by_name(model, read):
    """Each of Dikkat's slots, flat. Its vectors are rows, so its matrices are PyTorch's transposed."""
    slots = {"source_embedding": read(model.source.weight), "target_embedding": read(model.target.weight)}

    def linear(name, layer):
        slots.update({f"{name}_w": read(layer.weight).T, f"{name}_b": read(layer.bias)})

    def norm(name, layer):
        slots.update({f"{name}_gamma": read(layer.weight), f"{name}_beta": read(layer.bias)})

    def attention(name, layer, its_norm):
        for letter, w, b in zip(
            "qkv", read(layer.in_proj_weight).chunk(3), read(layer.in_proj_bias).chunk(3), strict=True
        ):
            slots.update({f"{name}_{letter}_w": w.T, f"{name}_{letter}_b": b})
        del slots[f"{name}_k_b"]  # it changes no output, and Dikkat has none
        linear(f"{name}_out", layer.out_proj)
        norm(name, its_norm)

    def feed_forward(name, block, its_norm):
        linear(f"{name}_hidden", block.linear1)
        linear(f"{name}_out", block.linear2)
        norm(name, its_norm)

    for number, (encoder, decoder) in enumerate(zip(model.encoder, model.decoder, strict=True), 1):
        attention(f"encoder{number}_self", encoder.self_attn, encoder.norm1)
        feed_forward(f"encoder{number}_ff", encoder, encoder.norm2)
        attention(f"decoder{number}_self", decoder.self_attn, decoder.norm1)
        attention(f"decoder{number}_cross", decoder.multihead_attn, decoder.norm2)
        feed_forward(f"decoder{number}_ff", decoder, decoder.norm3)
    linear("logits", model.logits)
    return {name: [float(f"{value:.8g}") for value in tensor.flatten().tolist()] for name, tensor in slots.items()}


def main():
    torch.manual_seed(0)
    model = Model()
    for parameter in model.parameters():
        parameter.data += 0.1 * torch.randn_like(parameter)  # so that no bias is 0 and no gamma 1
    source = padded([words for words, _ in PAIRS])
    inputs = padded([[BEGIN, *words] for _, words in PAIRS])
    targets = padded([[*words, END] for _, words in PAIRS])
    fixture = {
        **SHAPE,
        "pairs": PAIRS,
        "learning_rate": LEARNING_RATE,
        "weights": by_name(model, lambda p: p.data),
        "losses": [],
    }

    optimizer = torch.optim.Adam(model.parameters(), LEARNING_RATE)
    for step in range(10):
        optimizer.zero_grad()
        loss = F.cross_entropy(model(source, inputs).flatten(0, 1), targets.flatten(), ignore_index=-1)
        loss.backward()
        fixture["losses"].append(loss.item())
        if step == 0:
            fixture["gradients"] = by_name(model, lambda p: p.grad)
        optimizer.step()
    fixture["trained"] = by_name(model, lambda p: p.data)
    Path(__file__).with_name("translator.json").write_text(json.dumps(fixture) + "\n")


if __name__ == "__main__":
    main()

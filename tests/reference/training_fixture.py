"""Writes training.json: the loss, gradients and five optimiser steps of tiny-gpt and depth, for every switch."""

import json
from pathlib import Path

import torch
import torch.nn.functional as F

STEPS, WIDTH, LAYERS = 5, 4, 2
TOKENS = torch.tensor([[0, 3, 1, 4, 3], [2, 2, 0, 1, 4]])
POINTS = torch.tensor([[1, 2, 0], [-1.5, 0.5, 1], [0.25, -2, 1], [3, 1, 0], [-2, -1, 0], [0.5, 0.75, 1]])
MODERN = {"positions": "rope", "norm_first": True, "rms_norm": True, "swiglu": True, "skip": True, "kv_heads": 2}
SWITCHES = [{}, *({"positions": kind} for kind in ("none", "sinusoidal", "learned")), {"kv_heads": 1}]
SWITCHES += [{name: False} for name in ("norm_first", "rms_norm", "swiglu", "skip")]


class Weights(dict):
    """Each starts at numbers that follow from its name, as in tests/unit/switches_test.cpp."""

    def __call__(self, name, *shape):
        if name not in self:
            index = torch.arange(torch.Size(shape).numel(), dtype=torch.float64)
            self[name] = (0.7 * torch.sin(index * index + sum(name.encode()))).float().view(shape).requires_grad_()
        return self[name]

    def flat(self, read):
        return {name: [float(f"{x:.7g}") for x in read(weight).flatten().tolist()] for name, weight in self.items()}


def gpt_loss(w, positions, norm_first, rms_norm, swiglu, skip, kv_heads):
    def linear(name, x, outputs):
        return x @ w(f"{name}_w", x.shape[-1], outputs)

    def norm(name, x):
        if rms_norm:
            return F.rms_norm(x, (WIDTH,), w(f"{name}_gamma", WIDTH), 1e-5)
        return F.layer_norm(x, (WIDTH,), w(f"{name}_gamma", WIDTH), w(f"{name}_beta", WIDTH))

    def turned(x):
        """A head has one pair, so its angle is the position."""
        return torch.view_as_real(torch.view_as_complex(x.contiguous()) * torch.exp(1j * places))

    def attend(name, x):
        counts = {"q": 2, "k": kv_heads, "v": kv_heads}
        q, k, v = (linear(f"{name}_{c}", x, 2 * n).unflatten(-1, (n, 2)).transpose(1, 2) for c, n in counts.items())
        q, k = (turned(q), turned(k)) if positions == "rope" else (q, k)
        mixed = F.scaled_dot_product_attention(q, k, v, is_causal=True, enable_gqa=True)
        return linear(f"{name}_out", mixed.transpose(1, 2).flatten(2), WIDTH)

    def feed_forward(name, x):
        hidden = linear(f"{name}_hidden", x, 10 if swiglu else 16)
        hidden = F.silu(linear(f"{name}_gate", x, 10)) * hidden if swiglu else F.gelu(hidden, approximate="tanh")
        return linear(f"{name}_out", hidden, WIDTH)

    places, column = torch.arange(4), torch.arange(WIDTH)
    x = w("token_embedding", 5, WIDTH)[TOKENS[:, :-1]]
    if positions == "learned":
        x = x + w("position_embedding", 4, WIDTH)
    if positions == "sinusoidal":
        angle = places[:, None] / 10000 ** (column // 2 * 2 / WIDTH)
        x = x + torch.where(column % 2 == 0, angle.sin(), angle.cos())
    for block in range(1, LAYERS + 1):
        for name, change in (f"block{block}_self", attend), (f"block{block}_ff", feed_forward):
            x = change(name, norm(name, x) if norm_first else x) + (x if skip else 0)
            x = x if norm_first else norm(name, x)
    logits = linear("logits", norm("final", x) if norm_first else x, 5) + w("logits_b", 5)
    return F.cross_entropy(logits.mT, TOKENS[:, 1:])


def deep_loss(w, batch_norm, skip):
    x = POINTS[:, :2]
    for name in (f"layer{layer}" for layer in range(1, LAYERS + 2)):
        y = x @ w(f"{name}_w", x.shape[1], WIDTH) + w(f"{name}_b", WIDTH)
        if batch_norm:
            y = F.batch_norm(y, None, None, w(f"{name}_gamma", WIDTH), w(f"{name}_beta", WIDTH), training=True)
        x = x + y.relu() if skip and name != "layer1" else y.relu()
    return F.binary_cross_entropy_with_logits(x @ w("neuron_w", WIDTH) + w("neuron_b", 1), POINTS[:, 2])


def record(loss_of, design, make_optimizer):
    weights = Weights()
    loss_of(weights, **design)
    optimizer = make_optimizer(list(weights.values()))
    run = {"design": design, "losses": []}
    for step in range(STEPS):
        optimizer.zero_grad()
        loss = loss_of(weights, **design)
        loss.backward()
        run["losses"].append(loss.item())
        if step == 0:
            run["gradients"] = weights.flat(lambda weight: weight.grad)
        optimizer.step()
    return {**run, "trained": weights.flat(lambda weight: weight.data)}


def main():
    kinds = [{"batch_norm": batch_norm, "skip": skip} for skip in (False, True) for batch_norm in (False, True)]
    fixture = {
        "tokens": TOKENS.tolist(),
        "points": POINTS.tolist(),
        "tiny-gpt": [record(gpt_loss, MODERN | switch, lambda p: torch.optim.Adam(p, 0.005)) for switch in SWITCHES],
        "depth": [record(deep_loss, kind, lambda p: torch.optim.SGD(p, 0.01, momentum=0.9)) for kind in kinds],
    }
    Path(__file__).with_name("training.json").write_text(json.dumps(fixture, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()

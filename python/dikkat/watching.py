"""Watches a module of the caller's own while it runs."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import torch

from .arrays import Array, as_array, as_words
from .attention_spy import AttentionSpy, Tensor
from .captures import MOST_SHOWN, Capture, is_causal
from .page import texts_in
from .signals import BINS, Layer, signal_table

MOST_LAYERS = 2000


@dataclass
class Call:
    name: str
    first_input: Tensor


@dataclass
class SeenAttention:
    name: str
    first_input: Tensor
    weights: Array  # heads × queries × keys
    is_cross: bool


def first_tensor(value: Any) -> Tensor:
    """Of a module's output or its arguments. None if there is none."""
    if torch.is_tensor(value):
        return value
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return next((found for found in map(first_tensor, items) if found is not None), None)


def measured(name: str, module: Any, output: Tensor) -> Layer:
    numbers = output.detach().cpu().float().flatten()
    finite = numbers[numbers.isfinite()]
    bad, finite = len(numbers) - len(finite), finite if len(finite) else torch.zeros(1)
    statistics = (float(one) for one in (finite.mean(), finite.double().std(correction=0), finite.min(), finite.max()))
    mean, spread, least, largest = statistics
    counts = finite.double().histc(BINS).tolist()
    return Layer(name, type(module).__name__, tuple(output.shape), mean, spread, least, largest, counts, bad)


class Watch:
    """After its block, `layers` and `attention` hold what the module's last call made, and it shows itself."""

    def __init__(self, module: Any, tokens: Sequence[str] | None, lang: str, height: int) -> None:
        if not isinstance(module, torch.nn.Module):
            raise TypeError(f"dikkat.watch takes a torch.nn.Module, and not {type(module).__name__}.")
        self._module, self._lang, self._height = module, lang, height
        self._tokens = None if tokens is None else as_words(tokens)
        self._texts = texts_in(lang)["signals"]
        self._hooks = ExitStack()
        self._calls: list[Call] = []
        self._start_again()

    def _start_again(self) -> None:
        self.layers: list[Layer] = []
        self._seen: list[SeenAttention] = []
        self._output: Tensor = None
        self._batch = 1
        self._notes: list[str] = []
        self._capture: Capture | None = None

    @property
    def attention(self) -> dict[str, Array]:
        """The first sample's weights, heads × queries × keys, by the module that made them."""
        names = [one.name for one in self._seen]
        return {
            one.name + (f" {names[: i + 1].count(one.name)}" if names.count(one.name) > 1 else ""): one.weights
            for i, one in enumerate(self._seen)
        }

    def __enter__(self) -> Self:
        for name, module in self._module.named_modules():
            self._listen(name or type(module).__name__, module)
        self._hooks.enter_context(AttentionSpy(lambda: bool(self._calls), self._keep_attention))
        return self

    def _listen(self, name: str, module: Any) -> None:
        # nn.MultiheadAttention never calls the module inside it.
        is_leaf = not any(True for _ in module.children()) or isinstance(module, torch.nn.MultiheadAttention)

        def before(_: Any, args: Any, kwargs: Any) -> None:
            given = first_tensor([args, kwargs])
            if module is self._module and not self._calls:
                self._start_again()
                if given is not None and given.ndim > (2 if given.is_floating_point() else 1):
                    self._batch = len(given)
            self._calls.append(Call(name, given))

        def after(_: Any, __: Any, result: Any) -> None:
            output = first_tensor(result)
            if is_leaf and output is not None and output.is_floating_point() and len(self.layers) < MOST_LAYERS:
                self._keep_layer(name, module, output)
            self._calls.pop()
            if not self._calls:
                self._output = output

        self._hooks.enter_context(module.register_forward_pre_hook(before, with_kwargs=True))
        self._hooks.enter_context(module.register_forward_hook(after, always_call=True))

    def _keep_layer(self, name: str, module: Any, output: Tensor) -> None:
        layer = measured(name, module, output)
        self.layers.append(layer)

        def keep_gradient(gradient: Tensor) -> None:
            layer.gradient = float(gradient.detach().cpu().double().square().mean().sqrt())

        if output.requires_grad:
            self._hooks.enter_context(output.register_hook(keep_gradient))

    def _keep_attention(self, weights: Tensor, is_cross: bool) -> None:
        # Three dimensions are the batch, the heads, or both in one.
        samples = len(weights) if weights.ndim > 3 else self._batch if len(weights) % self._batch == 0 else 1
        by_sample = weights.reshape(samples if weights.ndim > 2 else 1, -1, *weights.shape[-2:])
        if len(by_sample) > 1 and self._texts["first-sample"] not in self._notes:
            self._notes.append(self._texts["first-sample"])
        call, own = self._calls[-1], as_array(by_sample[0], "weights").copy()
        parent, _, last = call.name.rpartition(".")
        earlier = self._seen[-1] if self._seen else None
        # Members of a list that are given the same input are the heads of one layer.
        if (
            last.isdigit()
            and earlier
            and earlier.first_input is call.first_input
            and earlier.weights.shape[1:] == own.shape[1:]
        ):
            earlier.name, earlier.weights = parent, as_array([*earlier.weights, *own], "weights")
        else:
            self._seen.append(SeenAttention(call.name, call.first_input, own, is_cross))

    def __exit__(self, failure: object, *_: object) -> None:
        with self._hooks:
            if failure is None:
                self._notes.insert(0, self._texts[self._make_sure_of_gradients()])
        self._calls, self._output = [], None
        if failure is None and not self.layers and not self._seen:
            raise ValueError(
                "The module was not called inside the block. Call it as module(x), and not as module.forward(x)."
            )
        if failure is None:
            self._capture = self._make_capture()

    def _make_sure_of_gradients(self) -> str:
        """Returns the note that says where they come from. No weight's `grad` is touched."""
        if any(layer.gradient is not None for layer in self.layers):
            return "own-gradient"
        output = self._output
        weights = [weight for weight in self._module.parameters() if weight.requires_grad]
        if output is None or not output.requires_grad or not weights:
            return "no-gradient"
        # The plain sum of the outputs would have no gradient through a norm or a softmax.
        direction = torch.randn(output.shape, generator=torch.Generator().manual_seed(0), device="cpu").to(output)
        torch.autograd.grad(output, weights, direction, retain_graph=True, allow_unused=True)
        return "probe-gradient"

    def _make_capture(self) -> Capture | None:
        """The lab has room for three stacks, over two lists of tokens."""
        stacks: dict[str, list[Array]] = {}
        lengths: dict[str, int] = {}
        left_out = []
        for (name, weights), seen in zip(self.attention.items(), self._seen, strict=True):
            queries, keys = weights.shape[1:]
            kind = "cross" if seen.is_cross or queries != keys else "decoder" if is_causal(weights) else "encoder"
            if kind == "encoder" and lengths.get("source", keys) != keys:
                kind = "decoder"
            needs = {"encoder": {"source": keys}, "decoder": {"target": keys}}.get(
                kind, {"source": keys, "target": queries}
            )
            fits = all(lengths.get(side, length) == length for side, length in needs.items())
            if fits and stacks.get(kind, [weights])[0].shape == weights.shape:
                stacks.setdefault(kind, []).append(weights)
                lengths |= needs
            else:
                left_out.append(name)
        if left_out:
            self._notes.append(self._texts["left-out"].format(names=", ".join(left_out)))
        if not stacks:
            if self._tokens is not None:
                self._notes.append(self._texts["no-attention"])
            return None
        if self._tokens is not None and len(self._tokens) not in lengths.values():
            raise ValueError(
                f"tokens has {len(self._tokens)} items, and the attention has {max(lengths.values())}. Pass one for each. "
                "Without batch_first=True, PyTorch's attention reads the first dimension as the tokens."
            )
        words = {"model": [type(self._module).__name__]}
        for side, length in lengths.items():
            named = self._tokens is not None and len(self._tokens) == length and self._tokens not in words.values()
            words[f"{side}_tokens"] = self._tokens if named and self._tokens else [str(i + 1) for i in range(length)]
        arrays = {kind: as_array(stack, "weights") for kind, stack in stacks.items()}
        capture = Capture(arrays, words, "captured", self._lang, self._height)
        capture.require_at_most(MOST_SHOWN)
        return capture

    def _repr_html_(self) -> str:
        table = signal_table(type(self._module).__name__, self.layers, self._texts, self._notes)
        return (self._capture._repr_html_() if self._capture else "") + table

    def save(self, path: str | os.PathLike[str]) -> None:
        head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Dikkat</title>'
        Path(path).write_text(f'<!doctype html><html lang="{self._lang}">{head}{self._repr_html_()}</html>', "utf-8")

    def __repr__(self) -> str:
        return f"<Dikkat: {len(self.layers)} layers and {len(self._seen)} attentions of {type(self._module).__name__}>"

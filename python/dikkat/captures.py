"""Attention weights alone, shown by the `model` lab. docs/data.md describes their file."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from .arrays import Array, as_array, as_words, safetensors_file, shape_text
from .page import HEIGHT, Page, file_pack, language_packs, page_html, texts_in

MOST_LAYERS, MOST_HEADS, MOST_TOKENS = 100, 64, 512
# About 20 MB of a notebook.
MOST_SHOWN = 8_000_000
# The site takes a file of 128 MB.
MOST_SAVED = 64_000_000
# Fewer weights than this are kept in float32.
MOST_EXACT = 250_000

SHOWN_PARTS = ["panel.heads", "panel.head", "control.kind", "control.layer", "control.head", "inspector"]


def check_weights(weights: Array) -> None:
    """layers × heads × queries × keys"""
    for count, most, what in zip(
        weights.shape,
        (MOST_LAYERS, MOST_HEADS, MOST_TOKENS, MOST_TOKENS),
        ("layers", "heads", "tokens", "tokens"),
        strict=True,
    ):
        if not 0 < count <= most:
            raise ValueError(f"The weights have {count} {what}, and Dikkat shows 1 to {most}. Pass a slice of them.")
    # bfloat16 rounds 1 up to this.
    if not np.all((weights >= 0) & (weights <= 1.01)):
        raise ValueError(
            f"Attention weights lie between 0 and 1, and these run from {weights.min():.3g} to {weights.max():.3g}. "
            "Pass what softmax gave, before any dropout."
        )


def is_causal(weights: Array) -> bool:
    return bool(weights.shape[-1] == weights.shape[-2] > 1 and not np.triu(weights, 1).any())


class Capture(Page):
    """`weights` has some of "encoder", "decoder" and "cross", each layers × heads × queries × keys."""

    def __init__(
        self, weights: Mapping[str, Array], words: Mapping[str, list[str]], wording: str, lang: str, height: int
    ) -> None:
        super().__init__(self._page, f"attention of {words['model'][0]}", height)
        texts_in(lang)
        for one in weights.values():
            check_weights(one)
        self.weights = dict(weights)
        self._words, self._wording, self._lang = words, wording, lang
        self.require_at_most(MOST_SAVED)

    def _count(self) -> int:
        return sum(one.size for one in self.weights.values())

    def require_at_most(self, most: int = MOST_SHOWN) -> None:
        if self._count() > most:
            raise ValueError(
                f"That is {self._count():,} attention weights, and the most is {most:,}. "
                "Pass fewer tokens, or some of the layers or heads."
            )

    def _file(self) -> bytes:
        kind = np.float32 if self._count() <= MOST_EXACT else np.float16
        return safetensors_file({name: one.clip(0, 1).astype(kind) for name, one in self.weights.items()}, self._words)

    def _page(self) -> str:
        self.require_at_most()
        parts = [part for part in SHOWN_PARTS if part != "control.kind" or len(self.weights) > 1]
        scene = {
            "lab": "model",
            "params": {"kind": next(iter(self.weights))},
            "view": {"lang": self._lang, "show": parts},
        }
        packs = {"model": file_pack("core/labs/model/capture.safetensors", self._file())}
        return page_html(scene, language_packs(self._lang, self._wording) | packs)

    def save(self, path: str | os.PathLike[str]) -> None:
        """As a page, or under a name that ends in .safetensors, as a file to drop on the `model` lab."""
        if Path(path).suffix == ".safetensors":
            Path(path).write_bytes(self._file())
        else:
            super().save(path)


def by_layer_and_head(weights: Array) -> Array:
    if weights.ndim == 5 and 1 in weights.shape[:2]:
        return weights.reshape(-1, *weights.shape[2:])
    if not 2 <= weights.ndim <= 4:
        raise ValueError(
            f"The weights are {shape_text(weights.shape)}. Pass n × n, heads × n × n or layers × heads × n × n. "
            "Of a batch, pass one sample, such as [layer[0] for layer in attentions]."
        )
    return weights.reshape((1,) * (4 - weights.ndim) + weights.shape)


def labels_for(words: Any, count: int, name: str, side: str) -> list[str]:
    labels = [str(place + 1) for place in range(count)] if words is None else as_words(words)
    if len(labels) != count:
        raise ValueError(f"{name} has {len(labels)} items, and the weights have {count} {side}. Pass one for each.")
    return labels


def attention(weights: Any, tokens: Any = None, keys: Any = None, *, lang: str = "en", height: int = HEIGHT) -> Capture:
    """Any attention weights: n × n, heads × n × n, or with layers in front, as an array or a list of them.

    `tokens` names the rows, and `keys` the columns if those are other tokens, as in cross-attention.
    """
    if weights is None:
        raise ValueError("weights is None. Call a transformers model with output_attentions=True, or use dikkat.show.")
    stacked = by_layer_and_head(as_array(weights, "weights"))
    if np.allclose(stacked.sum(-2), 1, atol=1e-3) and not np.allclose(stacked.sum(-1), 1, atol=0.02):
        warnings.warn(
            "The columns of these weights sum to 1, and not the rows. Was softmax given dim=-1?", stacklevel=2
        )
    rows, columns = stacked.shape[2:]
    queries = labels_for(tokens, rows, "tokens", "rows")
    words = {"model": ["Python"], "source_tokens": queries, "target_tokens": queries}
    kind = "decoder" if is_causal(stacked) else "encoder"
    if keys is not None or rows != columns:
        kind, words["source_tokens"] = "cross", labels_for(keys, columns, "keys", "columns")
    made = Capture({kind: stacked}, words, "given", lang, height)
    made.require_at_most()
    return made

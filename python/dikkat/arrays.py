"""Arrays as users have them, and as the page reads them."""

import json
import struct
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def as_array(values: Any, name: str) -> Array:
    """float32, from a tensor on any device, an array, or lists of either."""
    if hasattr(values, "detach"):
        return np.asarray(values.detach().cpu().float().numpy())
    try:
        if isinstance(values, list | tuple) and values and hasattr(values[0], "shape"):
            return np.stack([as_array(part, name) for part in values])
        if values is not None:
            return np.asarray(values, dtype=np.float32)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{name} must be a tensor or an array of numbers, or a list of them that all have one shape.")


def shape_text(shape: Sequence[int]) -> str:
    return " × ".join(map(str, shape)) or "a single number"


def as_words(words: Any) -> list[str]:
    """A sentence is split at its spaces, and anything else is taken item by item."""
    if isinstance(words, str):
        return words.split()
    return [str(word) for word in (words.reshape(-1).tolist() if hasattr(words, "tolist") else words)]


def halved(values: Array) -> Array:
    """In 16 bits, unless a number is too large for them."""
    return values.astype(np.float16) if np.abs(values).max(initial=0) <= np.finfo(np.float16).max else values


def safetensors_file(arrays: Mapping[str, Array], words: Mapping[str, Sequence[str]]) -> bytes:
    """An array that is not float16 is written as float32."""
    header: dict[str, object] = {"__metadata__": {name: json.dumps(list(texts)) for name, texts in words.items()}}
    parts: list[bytes] = []
    end = 0
    for name, values in arrays.items():
        is_half = values.dtype == np.float16
        parts.append(values.astype("<f2" if is_half else "<f4").tobytes())
        start, end = end, end + len(parts[-1])
        header[name] = {"dtype": "F16" if is_half else "F32", "shape": values.shape, "data_offsets": [start, end]}
    text = json.dumps(header).encode()
    return b"".join([struct.pack("<Q", len(text)), text, *parts])

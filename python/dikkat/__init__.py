"""Look inside a Transformer, from one line in a notebook. Each result shows itself, and has `.save("page.html")`.

All take `lang` ("en", "tr" or "zh"), and the `height` of their frame in pixels.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .captures import Capture, attention
from .labs import lab
from .page import HEIGHT, Page

if TYPE_CHECKING:
    from .watching import Watch

__all__ = ["Capture", "Page", "attention", "capture", "lab", "show", "watch"]


# These three import torch only when they are called, since the others work without it.
def show(
    model: Any, tokenizer: Any, text: str, *, target: str | None = None, lang: str = "en", height: int = HEIGHT
) -> Page:
    """The picture of a transformers model on this text, as a recording. `target` is a translator's output."""
    from .recording import show_model

    return show_model(model, tokenizer, text, target, lang, height)


def capture(
    model: Any, tokenizer: Any, text: str, *, target: str | None = None, lang: str = "en", height: int = HEIGHT
) -> Capture:
    """Only the attention weights of any transformers model. `.save("name.safetensors")` gives a file for the site."""
    from .transformers_models import capture_model

    return capture_model(model, tokenizer, text, target, "captured", lang, height)


def watch(module: Any, tokens: Sequence[str] | None = None, *, lang: str = "en", height: int = HEIGHT) -> "Watch":
    """`with dikkat.watch(module) as seen: module(x)` records its attention, and each layer's signal and gradient."""
    from .watching import Watch

    return Watch(module, tokens, lang, height)

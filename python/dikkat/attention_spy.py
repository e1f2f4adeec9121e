"""Finds attention in any PyTorch code, by the functions that it calls. It changes no result."""

from collections.abc import Callable
from inspect import signature
from typing import Any

import torch
import torch.nn.functional as F
from torch.overrides import TorchFunctionMode
from torch.utils.weak import WeakIdKeyDictionary

Tensor = Any
# Is given the weights with their batch in front, and whether the keys are known to be other tokens than the queries.
OnWeights = Callable[[Tensor, bool], None]

PRODUCTS = ("matmul", "__matmul__", "bmm", "mm", "einsum")


def are_weights(tensor: Tensor) -> bool:
    """Whether each row is what a softmax gives. A row that is all masked may have been set to 0."""
    if not torch.is_tensor(tensor) or not tensor.is_floating_point() or tensor.ndim < 2 or tensor.numel() == 0:
        return False
    sums = tensor.float().sum(-1)
    close = (sums - 1).abs() < (1e-4 if tensor.element_size() >= 4 else 0.02)
    return bool((tensor >= 0).all() and close.any() and (close | (sums == 0)).all())


def multi_head_weights(args: Any, kwargs: Any) -> tuple[Tensor, bool]:
    given = signature(F.multi_head_attention_forward).bind(*args, **kwargs).arguments
    given |= {"need_weights": True, "average_attn_weights": False, "training": False}
    weights = F.multi_head_attention_forward(**given)[1]
    return weights if weights.ndim == 4 else weights[None], not torch.equal(given["query"], given["key"])


def fused_weights(args: Any, kwargs: Any) -> Tensor:
    """With the identity for its values, attention gives its weights."""
    given = dict(zip(("query", "key", "value", "attn_mask", "dropout_p", "is_causal"), args, strict=False)) | kwargs
    given = {
        name: one.float() if torch.is_tensor(one) and one.is_floating_point() else one for name, one in given.items()
    }
    key = given["key"]
    identity = torch.eye(key.shape[-2], device=key.device).expand(*key.shape[:-2], -1, -1)
    return F.scaled_dot_product_attention(**given | {"value": identity, "dropout_p": 0.0})


class AttentionSpy(TorchFunctionMode):  # type: ignore[misc]
    """Hand-written attention is known by its product: weights whose rows sum to 1, times something that is computed."""

    def __init__(self, is_inside: Callable[[], bool], on_weights: OnWeights) -> None:
        super().__init__()
        self.is_inside = is_inside
        self.on_weights = on_weights
        self.before_dropout = WeakIdKeyDictionary()

    def __torch_function__(self, function: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        name = getattr(function, "__name__", "")
        if not self.is_inside():
            return function(*args, **kwargs)
        with torch.no_grad():
            # Before the call, since dropout may work in place.
            undropped = args[0].clone() if name.startswith("dropout") and args and are_weights(args[0]) else None
        result = function(*args, **kwargs)
        with torch.no_grad():
            if undropped is not None:
                self.before_dropout[result] = undropped
            elif name == "multi_head_attention_forward":
                self.on_weights(*multi_head_weights(args, kwargs))
            elif name == "scaled_dot_product_attention":
                self.on_weights(fused_weights(args, kwargs), False)
            elif name in PRODUCTS:
                self.look_at_product(args[-1] if isinstance(args[-1], list | tuple) else args[-2:])
        return result

    def look_at_product(self, operands: Any) -> None:
        if len(operands) != 2 or not all(map(torch.is_tensor, operands)):
            return
        if any(isinstance(operand, torch.nn.Parameter) for operand in operands):
            return
        for operand in operands:
            weights = self.before_dropout.get(operand, operand)
            if are_weights(weights):
                self.on_weights(weights, False)
                return

"""One pass through a model of a known architecture, and what the picture's lines and dots are made from.

core/nn/contributions.hpp has the same formulas. Whatever is returned is float32 on the CPU.
"""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from .architectures import Stage, UnknownArchitecture, Wiring

Tensor = Any


def plain(tensor: Tensor) -> Tensor:
    return tensor.detach().cpu().float()


def first(output: Any) -> Tensor:
    return output[0] if isinstance(output, tuple) else output


@dataclass
class Heads:
    """heads × tokens × head width, and the weights are heads × queries × keys. Shared keys and values are repeated."""

    q: Tensor
    k: Tensor
    v: Tensor
    weights: Tensor


class HeadSpy(TorchFunctionMode):  # type: ignore[misc]
    """Eager attention is a product, a softmax and a product. This keeps the operands of the latest."""

    def __init__(self) -> None:
        super().__init__()
        self.operands: tuple[Tensor, ...] = ()
        self.weights: Tensor = None
        self.latest: Heads | None = None

    def __torch_function__(self, function: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = function(*args, **(kwargs or {}))
        name = getattr(function, "__name__", "")
        if name == "softmax" and self.operands:
            self.weights = result
        elif name in ("matmul", "__matmul__") and result.ndim == 4:
            if self.weights is None:
                self.operands = (args[0], args[1].mT)
            else:
                q, k, v, weights = (plain(one[0]) for one in (*self.operands, args[1], self.weights))
                self.latest, self.operands, self.weights = Heads(q, k, v, weights), (), None
        return result


class SeenStage:
    """Its tensors are tokens × width, under the names that they have in the engine."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.tensors: dict[str, Tensor] = {}
        self.heads: Heads
        self.context: Tensor  # as the model made it, with its graph

    def listen(self, spy: HeadSpy, hooks: ExitStack) -> None:
        def keep(module: Any, reads: str = "", gives: str = "") -> None:
            def hook(_: Any, args: Any, kwargs: Any, output: Any) -> None:
                if reads:
                    self.tensors[reads] = plain((args[0] if args else kwargs.get("hidden_states", kwargs.get("x")))[0])
                if gives:
                    self.tensors[gives] = plain(first(output)[0])

            if module is not None:
                hooks.enter_context(module.register_forward_hook(hook, with_kwargs=True))

        def take_heads(_: Any, args: Any) -> None:
            if spy.latest is None:
                raise UnknownArchitecture("its attention is not a product, a softmax and a product")
            self.heads, self.context, spy.latest = spy.latest, args[0], None

        stage = self.stage
        hooks.enter_context(stage.attention_out.register_forward_pre_hook(take_heads))
        keep(stage.entry, reads="stream_in")
        keep(stage.attention_norm, gives="attention_norm")
        keep(stage.attention_out, "context", "attention_out")
        keep(stage.mlp_in, reads="mlp_in")
        keep(stage.mlp_out, "neurons", "mlp_out")
        keep(stage.exit, gives="exit")

    def projected(self, by_head: Tensor) -> Tensor:
        """heads × n × head width  ->  heads × n × width: each head alone through attention's output, without its bias."""
        heads, count, _ = by_head.shape
        alone = by_head[:, :, None] * torch.eye(heads)[:, None, :, None]
        inputs = torch.cat([alone.reshape(heads * count, -1), torch.zeros(1, alone[0, 0].numel())])
        outputs = plain(self.stage.attention_out(inputs.to(self.context)))
        return (outputs[:-1] - outputs[-1]).reshape(heads, count, -1)

    def attended(self) -> Tensor:
        return self.tensors["stream_in"] + self.tensors["attention_out"]

    def moved(self) -> Tensor:
        """to × from"""
        projected = self.projected(self.heads.v)
        products = torch.einsum("hsd,gsd->shg", projected, projected)
        weights = self.heads.weights.permute(2, 1, 0)
        lengths = ((weights @ products) * weights).sum(-1).clamp(min=0).sqrt().T
        return lengths / self.attended().norm(dim=-1, keepdim=True).clamp(min=1e-30)

    def mlp_share(self) -> Tensor:
        added = self.tensors["mlp_out"]
        return added.norm(dim=-1) / (self.tensors.get("mlp_in", self.attended()) + added).norm(dim=-1).clamp(min=1e-30)

    def matters(self, gradient: Tensor) -> Tensor:
        """to × from, given the gradient of the context."""
        by_head = plain(gradient[0]).unflatten(-1, (len(self.heads.v), -1)).transpose(0, 1)
        return (self.heads.weights * (by_head @ self.heads.v.mT)).sum(0)


class Pass:
    """`run` calls the model. It must be called with gradients on."""

    def __init__(self, model: Any, wiring: Wiring, run: Callable[[], Any]) -> None:
        self.wiring = wiring
        self.stages = {part: [SeenStage(stage) for stage in stages] for part, stages in wiring.stages.items()}
        # The source's, and then a decoder's own.
        self.token_vectors: list[Tensor] = []

        def keep_vectors(_: Any, __: Any, rows: Tensor) -> Tensor:
            self.token_vectors.append(plain(rows[0]))
            # The graph starts here even if every weight is frozen.
            return rows.detach().requires_grad_().clone()

        stacks = (model.encoder, model.decoder) if "cross" in wiring.stages else (model,)
        spy = HeadSpy()
        with ExitStack() as hooks:
            for table in {stack.get_input_embeddings() for stack in stacks}:
                hooks.enter_context(table.register_forward_hook(keep_vectors))
            for stages in self.stages.values():
                for stage in stages:
                    stage.listen(spy, hooks)
            with spy:
                # The logits, if the model makes any.
                self.output = run()[0][0]
        if not all(hasattr(stage, "heads") for stages in self.stages.values() for stage in stages):
            raise UnknownArchitecture("some of its layers did not run")
        if not self.output.isfinite().all():
            raise ValueError("The model gives numbers that are not finite on this text. Try it in float32.")

    def lens(self, position: int) -> Tensor:
        """layers × vocabulary: the probabilities if the model stopped after each layer."""
        assert self.wiring.to_logits is not None
        stages = list(self.stages.values())[-1]
        streams = torch.stack([stage.tensors["exit"][position] for stage in stages]).to(stages[-1].context)
        with torch.no_grad():
            rows = plain(self.wiring.to_logits(streams)).softmax(-1)
        own = plain(self.output[position]).softmax(-1)
        if (rows[-1] - own).abs().max() > 0.05:
            raise UnknownArchitecture("its logits do not come from its last layer in the usual way")
        rows[-1] = own
        return rows

    def matters(self, position: int, token: int) -> dict[str, Tensor]:
        """For each part, layers × to × from. No weight's `grad` is touched."""
        stages = [stage for part in self.stages.values() for stage in part]
        score = self.output[position].float().log_softmax(-1)[token]
        found = dict(
            zip(stages, torch.autograd.grad(score, [one.context for one in stages], retain_graph=True), strict=True)
        )
        return {part: torch.stack([one.matters(found[one]) for one in its]) for part, its in self.stages.items()}

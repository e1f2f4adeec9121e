"""Records what the `gpt` or the `model` lab fetches. core/library/own_recording.hpp reads it.

docs/models.md lists the tensors' names.
"""

import json
import warnings
from enum import IntEnum
from typing import Any

import torch

from .architectures import UnknownArchitecture, Wiring, wiring_of
from .arrays import Array, halved, safetensors_file
from .captures import MOST_EXACT, MOST_HEADS, MOST_LAYERS, MOST_SHOWN
from .page import Page, file_pack, language_packs, page_html
from .passes import Pass, SeenStage, Tensor, plain
from .tokens import token_bytes
from .transformers_models import MOST_WRITTEN, capture_model, name_of, opened, target_ids, token_ids, unwrapped

# As in core/library/model_shape.hpp, and in the two labs.
MOST_PROMPT_TOKENS, MOST_SOURCE_TOKENS, MOST_CHARACTERS = 320, 128, 4000
PICTURE_COLUMNS, CANDIDATES, GUESSES, LEAST_REACH = 16, 10, 5, 12
# Past this many numbers in all queries, keys, values and contexts, only the first few of each head are kept.
MOST_VECTOR_NUMBERS, KEPT_OF_HEAD = 1_000_000, 8


class Kind(IntEnum):
    """Of an Operation in core/nn/operation.hpp."""

    CONSTANT = 1
    LINEAR = 4
    ADD = 5
    NORM = 11
    ROTATE = 14
    SCORES = 15
    MASK = 16
    SOFTMAX = 17
    MIX = 18


def sliced_name(name: str, rows: list[int], columns: list[int]) -> str:
    """As Fetch::key."""
    return name + json.dumps([None, rows, columns], separators=(",", ":"))


def joined(by_head: Tensor) -> Tensor:
    return by_head.transpose(0, 1).flatten(1)


class Recording:
    def __init__(self, model: Any, tokenizer: Any, text: str, seen: Pass) -> None:
        self.tokenizer, self.seen = tokenizer, seen
        self.arrays: dict[str, Array] = {}
        self.words: dict[str, list[str]] = {"run": [name_of(model), text], "empty": []}
        stages = [stage for part in seen.stages.values() for stage in part]
        self.heads, _, self.head_width = stages[0].heads.q.shape
        self.group = self.heads // (getattr(model.config, "num_key_value_heads", None) or self.heads)
        self.is_exact = sum(stage.heads.weights.numel() for stage in stages) <= MOST_EXACT
        self.keeps_vectors = (
            sum(2 * (one.heads.q.numel() + one.heads.k.numel()) for one in stages) <= MOST_VECTOR_NUMBERS
        )

        layers = [len(seen.stages.get(part, [])) for part in ("encoder", "decoder")]
        width, hidden = (stages[0].tensors[name].shape[1] for name in ("stream_in", "neurons"))
        vocabulary = model.config.vocab_size
        positions = getattr(model.config, "max_position_embeddings", 0)
        thousands = sum(weight.numel() for weight in model.parameters()) // 1000
        sizes = [self.heads, self.heads // self.group, width, self.head_width, hidden, vocabulary, positions]
        self.add("shape", torch.tensor([*layers, *sizes, seen.wiring.rotary, thousands]))
        self.words["shape"] = [model.config.model_type]
        for name, vectors in zip(("input", "target"), seen.token_vectors, strict=False):
            self.add_columns(f"{name}.token_vectors", vectors, list(range(PICTURE_COLUMNS)))

    def add(self, name: str, values: Tensor, exact: bool = True) -> None:
        if values.numel() == 0:
            self.words["empty"].append(name)
        else:
            self.arrays[name] = plain(values).numpy() if exact else halved(plain(values).numpy())

    def add_empty(self, *names: str) -> None:
        self.words["empty"] += names

    def add_tokens(self, name: str, ids: list[int]) -> None:
        self.add(name, torch.tensor(ids))
        if ids:
            self.words[name] = [piece.hex().upper() for piece in token_bytes(self.tokenizer, ids)]

    def add_columns(self, name: str, values: Tensor, columns: list[int]) -> None:
        if len(columns) < values.shape[1]:
            values = values[:, columns]
            self.add(f"{name} columns", torch.tensor(columns))
        self.add(name, values, self.is_exact and values.numel() <= 4096)

    def add_layers(self, name: str, layers: list[Tensor]) -> None:
        self.add(name, torch.stack(layers), self.is_exact)

    def operation(self, name: str, kind: Kind, values: Tensor, *inputs: str) -> str:
        """As operation_text in core/library/response.cpp."""
        planes, rows, columns = values.shape if values.ndim == 3 else (1, *values.shape)
        scaled = not self.seen.wiring.position_bias
        return json.dumps(
            [name, kind, planes, rows, columns, self.heads, self.group, self.head_width, 0, 0, 0, 0, scaled, *inputs]
        )

    def add_stage(self, part: str, layer: int, stage: SeenStage) -> None:
        """What the picture shows of an opened layer, and the arithmetic from its queries to its context."""
        prefix, wiring, heads = f"{part}.{layer}.", self.seen.wiring, stage.heads
        for name in stage.tensors.keys() & {"stream_in", "attention_norm", "neurons"}:
            self.add_columns(prefix + name, stage.tensors[name], list(range(PICTURE_COLUMNS)))
        q, k = ("q_turned", "k_turned") if wiring.rotary else ("q", "k")
        vectors = {q: joined(heads.q), k: joined(heads.k[:: self.group]), "v": joined(heads.v[:: self.group])}
        operations = [
            self.operation(name, Kind.LINEAR if len(name) == 1 else Kind.ROTATE, values, "x", "w")
            for name, values in vectors.items()
        ]
        kept = self.head_width if self.keeps_vectors else KEPT_OF_HEAD
        for name, values in (vectors | {"context": stage.tensors["context"]}).items():
            self.add_columns(prefix + name, values, [i for i in range(values.shape[1]) if i % self.head_width < kept])

        scores = heads.q @ heads.k.mT * (1 if wiring.position_bias else self.head_width**-0.5)
        steps: list[tuple[Any, ...]] = [("scores", Kind.SCORES, scores, q, k)]
        if part in wiring.position_bias:
            bias = plain(wiring.position_bias[part](*scores.shape[1:])[0])
            scores = scores + bias
            steps += [("position_bias", Kind.CONSTANT, bias), ("biased", Kind.ADD, scores, "scores", "position_bias")]
        for name, _, values, *_ in steps:
            self.add(prefix + name, values, self.is_exact)
        if part == "decoder":
            scores = scores + torch.full(scores.shape[1:], -torch.inf).triu(1)
            steps.append(("masked", Kind.MASK, scores, steps[-1][0]))
        # A model in 16 bits rounds its scores, and that moves its weights.
        if (scores.softmax(-1) - heads.weights).abs().mean() > (1e-3 if stage.context.dtype == torch.float32 else 0.02):
            raise UnknownArchitecture("its attention weights are not the softmax of the usual scores")
        operations += [self.operation(*step) for step in steps]
        operations.append(self.operation("weights", Kind.SOFTMAX, heads.weights, steps[-1][0]))
        operations.append(self.operation("context", Kind.MIX, stage.tensors["context"], "weights", "v"))
        if wiring.parallel:
            operations.append(self.operation("mlp_norm", Kind.NORM, stage.tensors["stream_in"], "stream_in"))
        self.words[prefix + "operations"] = operations

    def add_parts(self) -> None:
        for part, stages in self.seen.stages.items():
            for layer, stage in enumerate(stages, 1):
                self.add_stage(part, layer, stage)
            self.add_layers(f"{part}.*.moved", [stage.moved() for stage in stages])
            if stages[0].stage.mlp_out is not None:
                self.add_layers(f"{part}.*.mlp_share", [stage.mlp_share() for stage in stages])

    def add_lens(self, rows: list[int], lens: Tensor) -> None:
        best = lens.max(-1)
        self.add_tokens(sliced_name("lens_ids", rows, []) if rows else "lens_ids", best.indices.tolist())
        self.add(sliced_name("lens_probabilities", rows, []) if rows else "lens_probabilities", best.values)

    def add_matters(self, rows: list[int], token: int) -> None:
        with torch.enable_grad():
            by_part = self.seen.matters(rows[0] if rows else -1, token)
        for part, matters in by_part.items():
            self.add(sliced_name(f"{part}_matters", rows, [token]), matters)


def head_shares(seen: Pass, model: Any, tokens: list[int]) -> Tensor:
    """(layers × heads) × tokens, as in core/models/head_scores.cpp."""
    stages, norm = seen.stages["decoder"], seen.wiring.final_norm
    directions = plain(model.get_output_embeddings().weight[tokens]) * plain(norm.weight)
    last = stages[-1].tensors["exit"][-1]
    if isinstance(norm, torch.nn.LayerNorm):
        directions, last = directions - directions.mean(-1, keepdim=True), last - last.mean()
    divisor = (last.square().mean() + getattr(norm, "eps", getattr(norm, "variance_epsilon", 0))).sqrt()
    outputs = [one.projected(one.tensors["context"][-1].reshape(len(one.heads.q), 1, -1))[:, 0] for one in stages]
    return torch.cat(outputs) @ directions.T / divisor


def record_writer(recording: Recording, model: Any) -> None:
    seen = recording.seen
    logits, lens = plain(seen.output[-1]), seen.lens(-1)
    best = logits.topk(min(CANDIDATES, len(logits))).indices.tolist()
    recording.add_empty("ended_after", "previous_token", "induction")
    recording.add_tokens("next_ids", best)
    recording.add("next_logits", logits[best])
    recording.add("next_probabilities", lens[-1, best])
    recording.add_lens([], lens)
    recording.add_matters([], best[0])
    for token, shares in zip(best, head_shares(seen, model, best).T, strict=True):
        recording.add(sliced_name("lens", [], [token]), lens[:, [token]])
        recording.add(sliced_name("head_shares", [], [token]), shares[:, None])
        recording.add_tokens(sliced_name("vocabulary", [], [token]), [token])
    for layer, stage in enumerate(seen.stages["decoder"], 1):
        recording.add(f"decoder.{layer}.weights", stage.heads.weights, recording.is_exact)


def busiest_columns(neurons: Tensor) -> Tensor:
    return neurons[:, neurons.abs().sum(0).topk(min(PICTURE_COLUMNS, neurons.shape[1])).indices.sort().values]


def record_reader(recording: Recording, model: Any, ids: list[int], written: list[int]) -> None:
    seen, tokenizer = recording.seen, recording.tokenizer
    masks = [] if written else [place for place, one in enumerate(ids) if one == tokenizer.mask_token_id]
    recording.add("mask_places", torch.tensor(masks))
    recording.add("unknown_id", torch.tensor([-1 if tokenizer.unk_token_id is None else tokenizer.unk_token_id]))
    recording.add_tokens("written_ids", written)
    recording.add("ended", torch.tensor([last == model.config.eos_token_id for last in written[-1:]]))
    for part in ("encoder", "decoder", "cross"):
        stages = seen.stages.get(part, [])
        recording.add_empty(
            *(f"{part}.*.{name}" for name in ("weights", "busiest_neurons", "moved", "mlp_share")), f"{part}_bias"
        )
        if stages:
            recording.add_layers(f"{part}.*.weights", [stage.heads.weights for stage in stages])
        if stages and part != "decoder":
            recording.add_layers(
                f"{part}.*.busiest_neurons", [busiest_columns(one.tensors["neurons"]) for one in stages]
            )
    reach = max(len(ids), len(written) - 1, LEAST_REACH)
    for part, bias in seen.wiring.position_bias.items():
        recording.add(f"{part}_bias", bias(2 * reach + 1, 2 * reach + 1)[0, :, reach])

    guesses = []
    for position in (range(len(written) - 1) if written else masks) if seen.wiring.to_logits is not None else ():
        lens = seen.lens(position)
        guesses.append(lens[-1].topk(min(GUESSES, lens.shape[1])))
        token = int(guesses[-1].indices[0])
        recording.add_lens([position], lens)
        recording.add(sliced_name("lens", [position], [token]), lens[:, [token]])
        recording.add_matters([position], token)
    recording.add_tokens("guess_ids", [token for guess in guesses for token in guess.indices.tolist()])
    recording.add("guess_chances", torch.tensor([guess.values.tolist() for guess in guesses]))


def check_size(model: Any, wiring: Wiring, source: int, written: int) -> None:
    heads = model.config.num_attention_heads
    if heads > MOST_HEADS or max(map(len, wiring.stages.values())) > MOST_LAYERS:
        raise ValueError(
            f"Dikkat shows at most {MOST_LAYERS} layers of {MOST_HEADS} heads. Pass a slice to dikkat.attention."
        )
    # For each pair of tokens: each head's weight and its scores, and at each guess a number of `matters`.
    each = sum(map(len, wiring.stages.values())) * (heads * (4 if written else 2) + 2 * max(written, 1))
    if each * max(source, written) ** 2 > MOST_SHOWN:
        raise ValueError(
            f"{max(source, written)} tokens are too many for a notebook with this model. "
            f"Pass a text of at most {int((MOST_SHOWN / each) ** 0.5)}."
        )


def record(model: Any, tokenizer: Any, text: str, target: str | None) -> Recording:
    wiring = wiring_of(model)
    reads = "encoder" in wiring.stages
    ids = token_ids(model, tokenizer, MOST_SOURCE_TOKENS if reads else MOST_PROMPT_TOKENS, text=text)
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"The text has {len(text)} characters. Pass one of at most {MOST_CHARACTERS}.")
    written: list[int] = []
    inputs = {"input_ids": ids}
    if "cross" in wiring.stages:
        all_written = target_ids(model, tokenizer, ids, target)[:, : MOST_WRITTEN + 1]
        written, inputs["decoder_input_ids"] = all_written[0].tolist(), all_written[:, :-1]
    check_size(model, wiring, ids.shape[1], len(written))
    cache = {"use_cache": False} if "decoder" in wiring.stages else {}
    seen = Pass(model, wiring, lambda: model(**inputs, **cache))
    with torch.no_grad():
        recording = Recording(model, tokenizer, text, seen)
        recording.add_tokens("ids", ids[0].tolist())
        recording.add_parts()
        if reads:
            record_reader(recording, model, ids[0].tolist(), written)
        else:
            record_writer(recording, model)
    return recording


def show_model(model: Any, tokenizer: Any, text: str, target: str | None, lang: str, height: int) -> Page:
    model = unwrapped(model)
    packs = language_packs(lang, "recording")
    if target is not None and not model.config.is_encoder_decoder:
        raise ValueError("Only a model with an encoder and a decoder takes a target. Leave it out.")
    try:
        with opened(model), torch.inference_mode(False), torch.enable_grad():
            recording = record(model, tokenizer, text, target)
    except UnknownArchitecture as why:
        fallback = capture_model(model, tokenizer, text, target, "unknown", lang, height)
        fallback.require_at_most()
        warnings.warn(f"Dikkat shows only the attention weights of {name_of(model)}, because {why}.", stacklevel=3)
        return fallback
    lab, text_name = ("model", "text") if "encoder" in recording.seen.stages else ("gpt", "prompt")
    packs[lab] = file_pack("recording.safetensors", safetensors_file(recording.arrays, recording.words))
    view = {"lang": lang, "show": ["figure.stream", "inspector"]}
    scene = {"lab": lab, "params": {"model": name_of(model), text_name: text}, "view": view}
    return Page(lambda: page_html(scene, packs), name_of(model), height)

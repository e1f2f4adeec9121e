"""Each layer's signal and gradient, as a table of plain HTML."""

import html
import math
from dataclasses import dataclass

from .arrays import shape_text

BINS = 32
COLOUR, GRADIENT_COLOUR = "#7a63e0", "#d9822b"
CELL = "padding: 3px 12px 3px 0; text-align: left; white-space: nowrap"


@dataclass
class Layer:
    """One call of a module that has no modules inside it. The statistics are of its finite outputs."""

    name: str
    kind: str
    shape: tuple[int, ...]
    mean: float
    spread: float
    least: float
    largest: float
    counts: list[float]  # in BINS equal steps from the least to the largest
    not_finite: int
    gradient: float | None = None  # the root mean square of its output's gradient


def histogram(layer: Layer) -> str:
    tallest = max(layer.counts) or 1
    bars = "".join(
        f'<rect x="{4 * i}" y="{24 - height:.1f}" width="3.4" height="{height:.1f}"/>'
        for i, height in enumerate(max(24 * count / tallest, 1) if count else 0 for count in layer.counts)
    )
    edge = '<span style="display: inline-block; width: 5em; font-size: 12px; text-align: {}">{:.3g}</span>'
    picture = f'<svg width="{4 * BINS}" height="24" fill="{COLOUR}" aria-hidden="true" style="vertical-align: bottom">{bars}</svg>'
    return f"{edge.format('right', layer.least)} {picture} {edge.format('left', layer.largest)}"


def bars(values: list[float | None], colour: str) -> list[str]:
    """Each number, with a bar on the column's own logarithmic scale."""
    powers = [math.log10(value) for value in values if value and math.isfinite(value)] or [0]
    span = max(max(powers) - min(powers), 2)

    def bar(value: float | None) -> str:
        if value is None:
            return "–"
        width = 100 - 96 * (max(powers) - math.log10(value)) / span if value and math.isfinite(value) else 0
        picture = f'<svg width="100" height="10" aria-hidden="true"><rect width="{width:.1f}" height="10" rx="2" fill="{colour}"/></svg>'
        return f"{picture} {value:.3g}"

    return [bar(value) for value in values]


def signal_table(module: str, layers: list[Layer], texts: dict[str, str], notes: list[str]) -> str:
    spreads = bars([layer.spread for layer in layers], COLOUR)
    gradients = bars([layer.gradient for layer in layers], GRADIENT_COLOUR)
    headings = (html.escape(texts[key]) for key in ("layer", "shape", "values", "mean", "spread", "gradient"))
    rows = ["".join(f'<th scope="col" style="{CELL}">{heading}</th>' for heading in headings)]
    for layer, spread, gradient in zip(layers, spreads, gradients, strict=True):
        name = f"<code>{html.escape(layer.name)}</code> {html.escape(layer.kind)}"
        warning = html.escape(texts["not-finite"].format(count=layer.not_finite)) if layer.not_finite else ""
        cells = (
            name,
            shape_text(layer.shape),
            f"{histogram(layer)}<b>{warning}</b>",
            f"{layer.mean:.3g}",
            spread,
            gradient,
        )
        rows.append("".join(f'<td style="{CELL}">{cell}</td>' for cell in cells))
    title = html.escape(texts["title"].format(module=module))
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        f'<div style="font: 14px system-ui, sans-serif"><p><b>{title}</b></p>'
        f'<div style="overflow: auto; max-height: 480px" tabindex="0"><table style="border-collapse: collapse; table-layout: auto; margin: 0">{table}</table></div>'
        f'<p style="font-size: 13px">{html.escape(" ".join([texts["scale"], *notes]))}</p></div>'
    )

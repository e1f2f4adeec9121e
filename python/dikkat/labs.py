"""Any lab, live, on the caller's own numbers. docs/parameters.md lists what each takes."""

import difflib
from collections.abc import Iterable
from typing import Any

import numpy as np

from .arrays import as_array, as_words, shape_text
from .page import HEIGHT, Page, has_part, language_packs, page_html, part

# One lab's parameters by name, as `dikkat parameters --json` gives them.
Table = dict[str, dict[str, Any]]

MOST_NUMBERS = 1_000_000


def unknown(what: str, name: str, known: Iterable[str]) -> ValueError:
    names = list(known)
    near = "".join(f" Did you mean {one!r}?" for one in difflib.get_close_matches(name, names, 1))
    return ValueError(f"{name!r} is no {what}.{near} Pass one of: {', '.join(names)}.")


def numbers_of(name: str, value: Any, rule: dict[str, Any]) -> list[Any]:
    numbers = as_array(value, name)
    wanted = 2 if rule["kind"] == "matrix" else 1
    while numbers.ndim > wanted and len(numbers) == 1:
        numbers = numbers[0]
    if numbers.ndim != wanted or (numbers.size == 0 and rule["kind"] != "indices"):
        form = f"{rule['rows'] or 'rows'} × {rule['columns']}" if wanted == 2 else "one row of numbers"
        raise ValueError(f"{name} is {shape_text(numbers.shape)}. Pass {form}; of a batch, pass one sample.")
    if numbers.size > MOST_NUMBERS:
        raise ValueError(f"{name} has {numbers.size:,} numbers, and the most is {MOST_NUMBERS:,}. Pass a slice of it.")
    if not np.all((numbers >= rule["low"]) & (numbers <= rule["high"])):
        raise ValueError(f"{name} must hold finite numbers from {rule['low']:g} to {rule['high']:g}.")
    # Through text, so that 0.3 in float32 is written as 0.3.
    return list(numbers.astype(str).astype(float).tolist())


def value_of(name: str, value: Any, rule: dict[str, Any]) -> object:
    kind = rule["kind"]
    if kind == "file":
        raise ValueError(f"{name} is a file. Leave it out, and drop the file on the lab.")
    if kind in ("matrix", "vector", "indices"):
        return numbers_of(name, value, rule)
    if kind in ("words", "lines"):
        words = value.splitlines() if kind == "lines" and isinstance(value, str) else as_words(value)
        if not rule["low"] <= len(words) <= rule["high"]:
            raise ValueError(f"{name} has {len(words)} items. Pass {rule['low']:g} to {rule['high']:g}.")
        return words
    if hasattr(value, "item") and np.prod(value.shape) == 1:
        value = value.item()
    if kind == "choice" and str(value) not in rule["choices"]:
        raise unknown(f"choice for {name}", str(value), rule["choices"])
    if kind in ("choice", "text"):
        return str(value)
    if kind == "flag":
        if value not in (True, False):
            raise ValueError(f"{name} must be True or False; {value!r} is not.")
        return bool(value)
    if not (
        isinstance(value, int | float) and rule["low"] <= value <= rule["high"] and (kind == "real" or value % 1 == 0)
    ):
        what = "a number" if kind == "real" else "a whole number"
        raise ValueError(f"{name} must be {what} from {rule['low']:g} to {rule['high']:g}; {value!r} is not.")
    return value if kind == "real" else int(value)


def size_of(value: Any) -> int:
    return len(value) if isinstance(value, list) else int(value)


def check_shapes(params: dict[str, Any], table: Table) -> None:
    """As Params::adopt_shapes and Params::check do in the page."""
    tables = {name: rule for name, rule in table.items() if name in params and rule["kind"] in ("matrix", "vector")}
    adopted: dict[str, int] = {}
    for name, rule in tables.items():
        if rule["sets_shape"]:
            adopted.setdefault(rule["columns"], np.shape(params[name])[-1])
            if rule["per_word"] and rule["rows"] and rule["rows"] not in params:
                adopted.setdefault(rule["rows"], len(params[name]))
    for size, count in adopted.items():
        if count > table[size]["high"]:
            raise ValueError(f"That makes {size} {count}, and the most is {table[size]['high']:g}. Pass a slice.")
    sizes = adopted.copy()
    for name, rule in table.items():
        # A default that follows another parameter is left for the page to work out.
        follows = name not in params and (rule.get("follows") in params or rule.get("follows") in adopted)
        if name not in sizes and rule["kind"] in ("integer", "words") and not follows:
            sizes[name] = size_of(params.get(name, rule["default"]))
    for name, rule in tables.items():
        shape = np.shape(params[name])
        for size, count in zip((rule["columns"], rule["rows"]), reversed(shape), strict=False):
            if sizes.get(size, count) != count:
                raise ValueError(
                    f"{name} is {shape_text(shape)}, but {size} is {sizes[size]}. Pass {name} to fit, or {size} too."
                )
    if "heads" in params and "width" in sizes and sizes["width"] % params["heads"] != 0:
        raise ValueError(f"heads is {params['heads']}, which does not divide the width of {sizes['width']}.")


def lab(name: str, /, *, lang: str = "en", height: int = HEIGHT, **params: Any) -> Page:
    """A lab with these parameters, such as `lab("self-attention", embeddings=x, heads=2)`."""
    labs = part("parameters")
    if name not in labs:
        raise unknown("lab", name, labs)
    table: Table = labs[name]["parameters"]
    for parameter in params.keys() - table.keys():
        raise unknown(f"parameter of {name}", parameter, table)
    values = {parameter: value_of(parameter, value, table[parameter]) for parameter, value in params.items()}
    check_shapes(values, table)
    packs = language_packs(lang)
    uses_models = labs[name]["uses_models"]
    packs |= {pack: part(pack) for pack in (name, "engine") if uses_models and has_part(pack)}
    scene = {"lab": name, "params": values, "view": {"lang": lang, "alone": True}}
    return Page(lambda: page_html(scene, packs, ["models"] if uses_models else []), name, height)

"""Puts one self-contained page together, from the parts in the folder `parts`."""

import base64
import gzip
import html
import json
import os
from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

HEIGHT = 640
SCENE_ELEMENT = '<script type="application/json" id="dikkat-scene">'
PARTS = files(__package__) / "parts"

# Files by their paths, as in web/types.d.ts.
Pack = dict[str, dict[str, str]]


def part(name: str) -> Any:
    return json.loads((PARTS / f"{name}.json").read_bytes())


def has_part(name: str) -> bool:
    return (PARTS / f"{name}.json").is_file()


def texts_in(lang: str) -> dict[str, dict[str, str]]:
    """The package's own texts, from core/languages/LANG/notebook.json."""
    by_language = {path.split("/")[1]: file["text"] for path, file in part("notebook").items()}
    if lang not in by_language:
        raise ValueError(f"lang must be one of {', '.join(by_language)}; {lang!r} is not.")
    return dict(json.loads(by_language[lang]))


def zipped(data: bytes) -> str:
    """In the digits of web/base85.js."""
    return base64.b85encode(gzip.compress(data, mtime=0)).translate(bytes.maketrans(b"$&<>`", b"[:,.]")).decode()


def file_pack(path: str, data: bytes) -> Pack:
    return {path: {"gzip": zipped(data)}}


def language_packs(lang: str, wording: str = "") -> dict[str, Pack]:
    """`wording` names the texts that replace the site's own, where those would not be true of a notebook."""
    replacements = texts_in(lang).get(wording, {})
    # A language's files are read in the order of their names, and a later text replaces an earlier one.
    last = {f"languages/{lang}/messages/~notebook.json": {"text": json.dumps(replacements)}}
    return {lang: part(lang), f"labs-{lang}": part(f"labs-{lang}") | last}


def pack_script(name: str, pack: Pack) -> str:
    texts = {path: file for path, file in pack.items() if "text" in file}
    others = {path: file for path, file in pack.items() if "text" not in file}
    # In base85, no text can end the element that holds it.
    packed = others | {"texts": {"pack": zipped(json.dumps(texts).encode())}}
    return f"(window.dikkatPacks ??= {{}})[{json.dumps(name)}] = {json.dumps(packed)};"


def page_html(scene: Mapping[str, object], packs: Mapping[str, Pack], scripts: Sequence[str] = ()) -> str:
    code = [(PARTS / f"{name}.js").read_text("utf-8") for name in ("panels", *scripts)]
    code += [pack_script(name, pack) for name, pack in packs.items()]
    scene_text = json.dumps({"format": 1, **scene}).replace("<", "\\u003c")
    shell = (PARTS / "shell.html").read_text("utf-8")
    return shell.replace("/* packs */", "\n".join(code), 1).replace(SCENE_ELEMENT, SCENE_ELEMENT + scene_text, 1)


class Page:
    """It shows itself in a notebook."""

    def __init__(self, make_html: Callable[[], str], title: str, height: int) -> None:
        self._make_html = make_html
        self.title = title
        self.height = int(height)

    def html(self) -> str:
        """A whole page, which needs no network."""
        return self._make_html()

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_text(self.html(), "utf-8")

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="{html.escape(self.title)}" sandbox="allow-scripts allow-downloads" allow="fullscreen *" '
            f'style="width: 100%; height: {self.height}px; border: 0" srcdoc="{html.escape(self.html())}"></iframe>'
        )

    def __repr__(self) -> str:
        return f'<Dikkat: {self.title}. To see it, trust this notebook, or use .save("page.html").>'

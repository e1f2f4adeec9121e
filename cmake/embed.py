"""Writes the resources of core/resources/resources.hpp: embed.py FOLDER NAME FILE [NAME FILE ...]

A language's files are completed from English, and renamed to languages/CODE/…. languages.json lists the languages.
built_in.cpp has those that are in no pack. packs.cpp has the packs for a program, and packs.json for the page.
"""

import base64
import gzip
import io
import json
import re
import sys
from pathlib import Path

import languages
from PIL import Image

Files = dict[str, bytes]
# A recording in a subfolder of its lab, such as the front page's, is in no pack.
PACKED = re.compile(r"languages/(\w+)/.*|core/labs/([^/]+)/[^/]+\.(?:safetensors|ppm)")
CODE = re.compile(r"core/plain/.*|.*\.py\.in|fonts/Mono\.ttf")
LESSON = re.compile(r"languages/(\w+)/(?:lessons/.*|glossary\.json)")
# Of the shared messages, the front page needs none of these files.
LAB_TEXTS = re.compile(
    r"languages/(\w+)/(?:lab-texts/.*|messages/(?:training|recorded-lanes|own-model|teacher|assistant)\.json)"
)
# The front page shows the first, and lies over the second. Of the other labs it needs only what the menu says.
FRONT_LABS = ("labs/gpt.json", "labs/self-attention.json")
MENU_KEYS = ("name", "summary")
# core/labs/detr/pytorch.py.in has the same.
JPEG_QUALITY = 80


def converted(picture: bytes, kind: str) -> bytes:
    out = io.BytesIO()
    Image.open(io.BytesIO(picture)).save(out, kind, quality=JPEG_QUALITY, optimize=True)
    return out.getvalue()


def compact(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def content(path: Path) -> bytes:
    """A picture travels to the page as JPEG. A program gets the pixels of that JPEG, so the two see the same."""
    if path.suffix == ".png":
        return converted(path.read_bytes(), "JPEG")
    if path.suffix != ".json":
        return path.read_bytes()
    return compact(json.loads(path.read_bytes()))


def menu_texts(texts: dict[str, object]) -> dict[str, object]:
    return {key: text for key, text in texts.items() if key in MENU_KEYS}


def language_files(paths: list[str]) -> Files:
    written = languages.read_languages(paths)
    files = {"languages.json": compact([languages.settings_of(code, own) for code, own in written.items()])}
    for code in written:
        for name, texts in languages.texts_of(code, written).items():
            is_later = name.startswith("labs/") and name not in FRONT_LABS
            if is_later:
                files[f"languages/{code}/lab-texts/{Path(name).name}"] = compact(texts)
            files[f"languages/{code}/{name}"] = compact(menu_texts(texts) if is_later else texts)
    return files


def pack_of(name: str) -> str:
    if lesson := LESSON.fullmatch(name):
        return f"lessons-{lesson[1]}"
    if texts := LAB_TEXTS.fullmatch(name):
        return f"labs-{texts[1]}"
    if name.endswith("/notebook.json"):
        return "notebook"
    if name.endswith(("/teachers.json", "/plans.json")):
        return "teachers"
    if CODE.fullmatch(name):
        return "code"
    match = PACKED.fullmatch(name)
    return "".join(match.groups("")) if match else ""


def table(files: Files) -> str:
    def entry(name: str, data: bytes) -> str:
        data = converted(data, "PPM") if name.endswith(".ppm") else data
        escaped = "".join(f"\\{byte:03o}" for byte in data)
        return f'{{"{name}", std::string_view("{escaped}", {len(data)})}},\n'

    return "{\n" + "".join(entry(name, data) for name, data in files.items()) + "}"


def base85(data: bytes) -> str:
    """In the digits of web/base85.js."""
    return base64.b85encode(data).translate(bytes.maketrans(b"$&<>`", b"[:,.]")).decode()


def for_page(name: str, data: bytes) -> dict[str, str]:
    """Text compresses better as text."""
    if name.endswith((".json", ".cpp", ".py.in")):
        return {"text": data.decode()}
    if name.endswith(".ppm"):
        return {"jpeg": base85(data)}
    return {"gzip": base85(gzip.compress(data, mtime=0))}


def main(folder: str, *pairs: str) -> None:
    sources = dict(zip(pairs[::2], pairs[1::2], strict=True))
    resources = {name: content(Path(file)) for name, file in sources.items() if not languages.place_of(name)}
    packs: dict[str, Files] = {}
    for name, data in (resources | language_files(list(sources))).items():
        packs.setdefault(pack_of(name), {})[name] = data
    head = '#include "resources.hpp"\n'
    built_in = f"dikkat::Resources dikkat::built_in_resources() {{ return {table(packs.pop(''))}; }}\n"
    Path(folder, "built_in.cpp").write_text(head + built_in)
    calls = "".join(f'dikkat::add_pack("{name}", {table(files)});\n' for name, files in packs.items())
    Path(folder, "packs.cpp").write_text(
        f"{head}[[maybe_unused]] static const bool added = [] {{\n{calls}return true; }}();\n"
    )
    page = {pack: {name: for_page(name, data) for name, data in files.items()} for pack, files in packs.items()}
    Path(folder, "packs.json").write_text(json.dumps(page))


if __name__ == "__main__":
    main(*sys.argv[1:])

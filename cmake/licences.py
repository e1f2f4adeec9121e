"""Prints the licences of what is packaged: licences.py IMGUI_FOLDER UTF8PROC_FOLDER ONIGURUMA_FOLDER CONDA_PREFIX..."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

CONDA_PACKAGES = {
    *("xtensor", "xtl", "xsimd", "nlohmann_json", "cli11", "emscripten", "font-ttf-noto-cjk"),
    *("llvm-openmp", "libcurl", "openssl", "libnghttp2", "libssh2", "libpsl", "icu"),
    *("libpng", "libjpeg-turbo", "libwebp-base", "libexif"),
    *("krb5", "keyutils", "zstd", "libzlib"),
    *(
        "glfw",
        "libgl",
        "libglvnd",
        "libstdcxx",
        "libgcc",
        "libiconv",
        "libxcb",
        "xorg-libx11",
        "xorg-libxext",
        "xorg-libxau",
        "xorg-libxdmcp",
    ),
}
NPM_LICENCES = {
    "Inter": "inter-ui/LICENSE.txt",
    "JetBrains Mono": "@fontsource/jetbrains-mono/LICENSE",
    "Preact": "preact/LICENSE",
    "fflate": "fflate/LICENSE",
    "noble-hashes": "@noble/hashes/LICENSE",
}


def conda_licences(prefix: Path) -> Iterator[tuple[str, str]]:
    for record in sorted((prefix / "conda-meta").glob("*.json")):
        package = json.loads(record.read_bytes())
        if package["name"] in CONDA_PACKAGES:
            files = sorted(
                path for path in Path(package["extracted_package_dir"], "info/licenses").rglob("*") if path.is_file()
            )
            texts = "\n".join(path.read_text(errors="replace") for path in files)
            yield f"{package['name']} {package['version']} ({package['license']})", texts


def main(imgui: Path, utf8proc: Path, oniguruma: Path, *prefixes: Path) -> None:
    licences = [
        ("Dear ImGui", (imgui / "LICENSE.txt").read_text()),
        ("utf8proc", (utf8proc / "LICENSE.md").read_text()),
        ("Oniguruma", (oniguruma / "COPYING").read_text()),
        *((name, Path("node_modules", file).read_text()) for name, file in NPM_LICENCES.items()),
        (
            (
                "Results recorded from google-t5/t5-small, google-bert/bert-base-uncased, facebook/detr-resnet-50, "
                "sentence-transformers/all-MiniLM-L6-v2, sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, "
                "HuggingFaceTB/SmolLM2-135M, HuggingFaceTB/SmolLM2-135M-Instruct, EleutherAI/pythia-14m and "
                "EleutherAI/pythia-70m"
            ),
            "Apache-2.0: https://www.apache.org/licenses/LICENSE-2.0",
        ),
        ("Results recorded from openai-community/gpt2", "MIT: https://huggingface.co/openai-community/gpt2"),
        (
            "Sample photographs, from scikit-image",
            "Coffee: Rachel Michetti, CC0. Cat: Stefan van der Walt, CC0. Eileen Collins: NASA, public domain.",
        ),
        *(entry for prefix in prefixes for entry in conda_licences(prefix)),
    ]
    for name, text in licences:
        print(f"{'=' * 80}\n{name}\n\n{text}\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""Writes the C++ table behind core/resources/resources.hpp: embed.py OUTPUT NAME FILE [NAME FILE ...]"""

import json
import sys
from pathlib import Path


def content(path: Path) -> bytes:
    if path.suffix != ".json":
        return path.read_bytes()
    return json.dumps(json.loads(path.read_bytes()), ensure_ascii=False, separators=(",", ":")).encode()


def entry(name: str, data: bytes) -> str:
    escaped = "".join(f"\\{byte:03o}" for byte in data)
    return f'{{"{name}", {{"{escaped}", {len(data)}}}}},\n'


def main(output: str, *pairs: str) -> None:
    entries = "".join(entry(name, content(Path(file))) for name, file in zip(pairs[::2], pairs[1::2], strict=True))
    Path(output).write_text(
        '#include "resources.hpp"\n'
        f"static constexpr dikkat::Resource table[] = {{\n{entries}}};\n"
        "std::span<const dikkat::Resource> dikkat::resources() { return table; }\n"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])

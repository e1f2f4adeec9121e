"""Copies utf8proc with only the data that Dikkat asks of it: slim_unicode.py SOURCE_FOLDER OUTPUT_FOLDER

It keeps categories, lower case and canonical composition. Without the rest, most characters share their properties
with others, and the tables shrink to a third.
"""

import re
import shutil
import sys
from pathlib import Path

BLOCK = 256
ABSENT = "UINT16_MAX"
KEPT = {"category", "combining_class", "decomp_seqindex", "lowercase_seqindex", "comp_exclusion"}


def body_of(data: str, table: str) -> str:
    return data.split(f"utf8proc_{table}[] = {{")[1].split("};")[0]


def slim_property(names: list[str], row: str) -> str:
    fields = dict(zip(names, (value.strip() for value in row.split(",")), strict=True))
    if fields["decomp_type"] != "0":  # a compatibility decomposition, which NFC leaves alone
        fields["decomp_seqindex"] = ABSENT
    for name in names:
        if name not in KEPT and not name.startswith("comb_"):
            fields[name] = ABSENT if name.endswith("_seqindex") else "0"
    return "{" + ",".join(fields.values()) + "}"


def slim(header: str, data: str) -> str:
    structure = re.sub(
        r"/\*.*?\*/", "", header.split("utf8proc_property_struct {")[1].split("} utf8proc")[0], flags=re.DOTALL
    )
    names = re.findall(r"(\w+)(?::\d+)?;", structure)
    properties: dict[str, int] = {}
    rows = re.findall(r"\{(.*?)\}", body_of(data, "properties"))
    new_index = [properties.setdefault(slim_property(names, row), len(properties)) for row in rows]

    stage1, stage2 = ([int(n) for n in re.findall(r"\d+", body_of(data, f"stage{i}table"))] for i in (1, 2))
    blocks: dict[tuple[int, ...], int] = {}
    starts = [
        blocks.setdefault(tuple(new_index[i] for i in stage2[at : at + BLOCK]), BLOCK * len(blocks)) for at in stage1
    ]
    tables: dict[str, list[str] | list[int]] = {
        "properties": list(properties),
        "stage1table": starts,
        "stage2table": [i for block in blocks for i in block],
    }
    for table, items in tables.items():
        data = data.replace(body_of(data, table), ",\n".join(map(str, items)))
    return data


def main(source: Path, output: Path) -> None:
    output.mkdir(exist_ok=True)
    shutil.copyfile(source / "utf8proc.c", output / "utf8proc.c")
    header, data = ((source / name).read_text(encoding="utf-8") for name in ("utf8proc.h", "utf8proc_data.c"))
    (output / "utf8proc_data.c").write_text(slim(header, data), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))

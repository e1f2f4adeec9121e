"""Recomputes the expected values of every case in cases/ with oracle.py. Scenes and tolerances stay as they are."""

import json
from pathlib import Path

import oracle


def regenerate(line: str) -> str:
    case = json.loads(line)
    if "values" in case:
        values = oracle.run(case["scene"])
        case["values"] = {name: values[name] for name in case["values"]}
    return json.dumps(case, ensure_ascii=False)


if __name__ == "__main__":
    for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl")):
        lines = path.read_text(encoding="utf-8").splitlines()
        path.write_text("".join(f"{regenerate(line)}\n" for line in lines), encoding="utf-8")

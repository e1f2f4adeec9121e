"""Makes the desktop's Chinese font from the variable Noto Sans CJK: cjk_font.py INPUT OUTPUT

Dear ImGui draws a variable font's default instance, which here is Thin, so the regular weight is made static.
"""

import sys

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib import instancer


def gb2312_characters() -> str:
    """The 6,763 common Simplified characters, with Chinese punctuation, kana, Greek and Cyrillic."""
    codes = range(0xA1, 0xFF)
    return "".join(bytes([row, cell]).decode("gb2312", "ignore") for row in codes for cell in codes)


def main(source: str, output: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    options = subset.Options(layout_features=[], hinting=False)
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "BASE", "vhea", "vmtx", "VVAR"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=gb2312_characters())
    subsetter.subset(font)
    instancer.instantiateVariableFont(font, {"wght": 400}).save(output)


if __name__ == "__main__":
    main(*sys.argv[1:])

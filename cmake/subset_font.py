"""Cuts a font down to the glyphs that the canvas draws itself: subset_font.py INPUT OUTPUT [LANGUAGE.json ...]"""

import json
import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

LATIN = "".join(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100)]))
CODE = "".join(map(chr, range(0x20, 0x7F))) + "×·−"
GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"
SYMBOLS = "–—‘’“”•…←↑→↓−√∞≈≠≤≥∂∫′‖ℓᵀ✓‹›␣↵"


def use_tabular_digits(font: TTFont) -> None:
    """Dear ImGui applies no OpenType features, so the digits' code points are pointed at the `tnum` glyphs."""
    gsub = font["GSUB"].table
    feature = next(record.Feature for record in gsub.FeatureList.FeatureRecord if record.FeatureTag == "tnum")
    tabular: dict[str, str] = {}
    for index in feature.LookupListIndex:
        for table in gsub.LookupList.Lookup[index].SubTable:
            tabular |= getattr(table, "ExtSubTable", table).mapping
    plain = dict(font.getBestCmap())
    for table in font["cmap"].tables:
        for digit in map(ord, "0123456789"):
            table.cmap[digit] = tabular[plain[digit]]


def add_transpose_sign(font: TTFont) -> None:
    """Inter has no ᵀ, so its T is scaled and raised to make one."""
    scale, glyphs = 0.62, font.getGlyphSet()
    pen = TTGlyphPen(None)
    glyphs["T"].draw(TransformPen(pen, (scale, 0, 0, scale, 0, font["OS/2"].sCapHeight * 0.48)))
    spare = font.getBestCmap()[ord("™")]  # the canvas never needs this glyph
    font["glyf"][spare] = pen.glyph()
    font["hmtx"][spare] = (round(glyphs["T"].width * scale), round(glyphs["T"].lsb * scale))
    for table in font["cmap"].tables:
        table.cmap[ord("ᵀ")] = spare


def main(source: str, output: str, *languages: str) -> None:
    letters = "".join(json.loads(Path(path).read_bytes()).get("letters", "") for path in languages)
    font = TTFont(source, recalcTimestamp=False)
    is_for_code = bool(font["post"].isFixedPitch)
    if not is_for_code:
        use_tabular_digits(font)
        add_transpose_sign(font)
    options = subset.Options(layout_features=[], hinting=False, notdef_outline=True, name_IDs=[0, 1, 2, 4, 6, 13, 14])
    options.drop_tables += ["GSUB", "GPOS", "GDEF"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=CODE if is_for_code else LATIN + GREEK + letters + SYMBOLS)
    subsetter.subset(font)
    font.flavor = None
    Path(output).parent.mkdir(exist_ok=True)
    font.save(output)


if __name__ == "__main__":
    main(*sys.argv[1:])

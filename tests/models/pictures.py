"""Writes one photograph into FOLDER in the ways that cameras and editors save it."""

import os
import sys
from pathlib import Path

import numpy as np
import skimage.data
from PIL import ExifTags, Image

os.chdir(sys.argv[1])
photograph = Image.fromarray(skimage.data.coffee())
small = photograph.resize((150, 100))
for turn in range(1, 9):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = turn
    small.save(f"turned-{turn}.jpg", exif=exif, subsampling=0)

faded = small.copy()
faded.putalpha(Image.linear_gradient("L").resize(small.size))
faded.save("faded.png")
faded.save("faded.webp", lossless=True)
small.quantize(16).save("palette.png", transparency=3)
small.convert("L").save("grey.jpg", progressive=True)
small.convert("CMYK").save("inks.jpg", quality=95)
Image.fromarray(np.array(small.convert("L")).astype(np.uint16) * 257).save("deep.png")
small.resize((20, 13)).save("tiny.png")
photograph.resize((4032, 3024), Image.Resampling.LANCZOS).save("phone.jpg", quality=90)

Image.new("1", (9000, 9000)).save("huge.png")
Path("cut.png").write_bytes(Path("faded.png").read_bytes()[:30])

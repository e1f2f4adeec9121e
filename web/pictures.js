// The browser decodes a picture, and the core takes it as PPM: core/files/pictures.hpp.

/** A phone may refuse a canvas that holds a whole photograph. */
const BAND_ROWS = 256;

/** From its header alone: an image is decoded only when it is drawn. @param {Blob} file @returns {Promise<{ width: number, height: number } | undefined>} */
export function pictureSize(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  return new Promise((resolve) => {
    /** @param {Event} event */
    const settle = ({ type }) => {
      URL.revokeObjectURL(image.src);
      resolve(type === 'load' ? { width: image.naturalWidth, height: image.naturalHeight } : undefined);
    };
    for (const type of ['load', 'error']) image.addEventListener(type, settle);
  });
}

/** The right way up and on white, with its colours as they are stored, as Pillow reads them. @param {Blob} file */
export async function pixmapOf(file) {
  // Chromium's WebP decoder rounds down as it premultiplies, and the canvas does not.
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: 'none', premultiplyAlpha: 'none' });
  const { width, height } = bitmap;
  const canvas = Object.assign(document.createElement('canvas'), { width, height: BAND_ROWS });
  const band = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
  band.fillStyle = 'white';
  const parts = [new Blob([`P6\n${width} ${height}\n255\n`])];
  for (let top = 0; top < height; top += BAND_ROWS) {
    band.fillRect(0, 0, width, BAND_ROWS);
    band.drawImage(bitmap, 0, -top);
    const { data } = band.getImageData(0, 0, width, Math.min(BAND_ROWS, height - top));
    const colours = new Uint8Array((data.length / 4) * 3);
    for (let i = 0, at = 0; i < data.length; i++) if (i % 4 < 3) colours[at++] = data[i];
    parts.push(new Blob([colours]));
  }
  bitmap.close();
  return new Blob(parts);
}

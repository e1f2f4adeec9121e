// Draws the characters that the bundled font lacks, Chinese among them, with the system's fonts.

const context = /** @type {CanvasRenderingContext2D} */ (
  document.createElement('canvas').getContext('2d', { willReadFrequently: true })
);

/** @param {number} pixels @param {boolean} bold */
function useFont(pixels, bold) {
  // Simplified Chinese faces are named, or a Japanese one may be picked for the characters that the two share.
  context.font = `${bold ? 600 : 400} ${pixels}px "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", system-ui, sans-serif`;
}

/** @type {Host['measureGlyph']} */
export function measureGlyph(character, pixels, bold) {
  useFont(pixels, bold);
  return context.measureText(String.fromCodePoint(character)).width;
}

/** @type {Host['drawGlyph']} */
export function drawGlyph(character, pixels, bold, { width, height, left, baseline }) {
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  useFont(pixels, bold);
  context.fillText(String.fromCodePoint(character), left, baseline);
  const { data } = context.getImageData(0, 0, width, height);
  return Uint8Array.from({ length: width * height }, (_, pixel) => data[4 * pixel + 3]);
}

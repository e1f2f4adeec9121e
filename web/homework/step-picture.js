// A picture in a step: made small enough to stand in the homework's file, and decoded for the canvas.
import { pictureSize, pixmapOf } from '../pictures.js';

const LONGEST_SIDE = 1000;
/** As limit::kStepPicture. */
const MOST_CHARACTERS = 200_000;
/** Of all a homework's pictures. A tab's storage holds the homework twice for each of its labs. */
export const MOST_CHARACTERS_IN_ALL = 800_000;
const MOST_DECODED_PIXELS = 4_000_000;

/** Its data: address, or nothing if the file is no picture. @param {Page} page @param {File} file */
export async function addressOfPicture({ core }, file) {
  const size = await pictureSize(file);
  if (!size) return undefined;
  core.call('checkPicture', file.name, size.width, size.height);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  for (let scale = Math.min(LONGEST_SIDE / Math.max(size.width, size.height), 1); ; scale *= 0.8) {
    const [width, height] = [size.width, size.height].map((side) => Math.ceil(side * scale));
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    Object.assign(context, { fillStyle: 'white', imageSmoothingQuality: 'high' }).fillRect(0, 0, width, height);
    context.drawImage(image, 0, 0, width, height);
    // A diagram is smaller as PNG, and a photograph as JPEG.
    const [address] = [canvas.toDataURL('image/png'), canvas.toDataURL('image/jpeg', 0.85)].sort(
      (a, b) => a.length - b.length,
    );
    if (address.length <= MOST_CHARACTERS) return address;
  }
}

/** One that is damaged or huge is left out, and the step shows its description. @param {Page} page @param {string} id @param {string} address */
export async function decodeStepPicture({ core, surface }, id, address) {
  try {
    const file = new Blob([
      Uint8Array.from(atob(address.slice(address.indexOf(',') + 1)), (byte) => byte.charCodeAt(0)),
    ]);
    const size = await pictureSize(file);
    if (!size || size.width * size.height > MOST_DECODED_PIXELS) return;
    core.call('setDecodedPicture', id, new Uint8Array(await (await pixmapOf(file)).arrayBuffer()));
    surface.request();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

// Bytes as text, five digits for four bytes. It is a sixteenth shorter than base64, which is 370 kB of the single file.
// This is Python's b85, without the digits that HTML, a script or a replacement would have to escape.
// python/dikkat/page.py and cmake/embed.py write the same.
const DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#[%:()*+-;,=.?@^_]{|}~';

/** @param {Uint8Array} bytes */
export function toBase85(bytes) {
  const codes = new Uint8Array(Math.ceil((bytes.length * 5) / 4));
  for (let group = 0; group * 4 < bytes.length; group++) {
    let number = 0;
    for (let i = 0; i < 4; i++) number = number * 256 + (bytes[group * 4 + i] ?? 0);
    for (let i = 4; i >= 0; i--, number = Math.floor(number / 85))
      codes[group * 5 + i] = DIGITS.charCodeAt(number % 85);
  }
  return new TextDecoder().decode(codes);
}

/** @param {string} text */
export function fromBase85(text) {
  const values = new Uint8Array(128);
  for (let i = 0; i < 85; i++) values[DIGITS.charCodeAt(i)] = i;
  const bytes = new Uint8Array(Math.floor((text.length * 4) / 5));
  for (let group = 0; group * 5 < text.length; group++) {
    let number = 0;
    // A last group that is short is filled with the highest digit.
    for (let at = group * 5; at < group * 5 + 5; at++)
      number = number * 85 + (at < text.length ? values[text.charCodeAt(at)] : 84);
    for (let i = 0; i < 4; i++) bytes[group * 4 + i] = number >>> (24 - 8 * i);
  }
  return bytes;
}

/** Offers a file to save. @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Where the clipboard is denied, as in many course pages, the field is left selected for the learner to copy.
 * @param {HTMLTextAreaElement} field
 * @returns {Promise<string>} the key of a message that says which happened
 */
export async function copyField(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return 'share.copied';
  } catch {
    return 'share.copy-by-hand';
  }
}

/**
 * Copies a text that takes a while to make. The clipboard is asked at once, while the click still counts.
 * @param {() => Promise<string>} make
 * @returns {Promise<string>} the key of a message that says what happened
 */
export async function copyMade(make) {
  const made = make().then((text) => new Blob([text], { type: 'text/plain' }));
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': made })]);
    return 'share.copied';
  } catch {
    await made;
    return 'export.not-copied';
  }
}

// What the browser remembers: progress for good, and every lab's edits for as long as the tab lives.
// Storage may be denied or full, and merely naming it can throw; the page then works without it.

/** The name of a frame that shows a teacher what students will get. It stores nothing. */
export const PREVIEW_FRAME = 'dikkat-preview';

/** @param {'localStorage' | 'sessionStorage'} where @param {string} key @returns {string[]} */
export function recall(where, key) {
  try {
    const list = JSON.parse(window[where].getItem(key) ?? '[]');
    return list.map(String);
  } catch {
    return [];
  }
}

/** @param {'localStorage' | 'sessionStorage'} where @param {string} key @param {string[]} list @returns {boolean} whether the browser took it */
export function remember(where, key, list) {
  try {
    window[where].setItem(key, JSON.stringify(list));
    return true;
  } catch {
    // What was stored before would pass for the latest.
    if (where === 'sessionStorage' && list.length > 0) remember(where, key, []);
    return false;
  }
}

/** Calls `listener` when another tab may have changed localStorage. A page in the browser's cache gets no storage event. @param {() => void} listener */
export function onStorage(listener) {
  for (const type of ['storage', 'pageshow', 'focus']) addEventListener(type, listener);
}

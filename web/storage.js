// What the browser remembers: progress for good, and every lab's edits for as long as the tab lives.
// Storage may be denied or full, and merely naming it can throw; the page then works without it.

/** @param {'localStorage' | 'sessionStorage'} where @param {string} key @returns {string[]} */
export function recall(where, key) {
  try {
    const list = JSON.parse(window[where].getItem(key) ?? '[]');
    return list.map(String);
  } catch {
    return [];
  }
}

/** @param {'localStorage' | 'sessionStorage'} where @param {string} key @param {string[]} list */
export function remember(where, key, list) {
  try {
    window[where].setItem(key, JSON.stringify(list));
  } catch {
    // What was stored before would pass for the latest.
    if (where === 'sessionStorage' && list.length > 0) remember(where, key, []);
  }
}

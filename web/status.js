// What the page says while the core cannot: before it has loaded, and when it has failed.

/** As the core would choose: the scene's language, else the browser's. */
export function likelyLanguage() {
  const saved = document.getElementById('dikkat-scene')?.textContent ?? '';
  const chosen = location.hash ? /[#&]lang=(\w+)/.exec(location.hash) : /"lang":\s*"(\w+)"/.exec(saved);
  const wanted = [chosen?.[1] ?? '', ...navigator.languages].map((tag) => tag.slice(0, 2));
  return wanted.find((code) => code in STATUS_MESSAGES) ?? 'en';
}

/** @param {string} key a message under `status` @param {string} [detail] */
export const statusText = (key, detail = '') =>
  STATUS_MESSAGES[likelyLanguage()][key].replace('{detail}', () => detail);

const element = /** @type {HTMLElement} */ (document.getElementById('status'));

/** @param {'loading' | 'not-started' | 'not-shown'} key @param {string} [detail] */
export function showStatus(key, detail) {
  element.setAttribute('role', key === 'loading' ? 'status' : 'alert');
  Object.assign(element, {
    className: `status ${key}`,
    lang: likelyLanguage(),
    textContent: statusText(key, detail),
    hidden: false,
  });
}

export function hideStatus() {
  element.hidden = true;
}

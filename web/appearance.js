// Tells the core what the system prefers, and dresses the document around the canvas to match what it chose.

/** @param {import('./core.js').Core} core @param {import('./surface.js').Surface} surface */
export function attachAppearance(core, surface) {
  const darkness = matchMedia('(prefers-color-scheme: dark)');
  const root = document.documentElement;
  let revision = -1;
  let applied = '';

  const prefer = () => {
    core.call('prefer-theme', darkness.matches ? 'dark' : 'light');
    core.call('prefer-language', navigator.language);
    revision = -1;
    surface.request();
  };
  prefer();
  darkness.addEventListener('change', prefer);

  surface.listeners.push(() => {
    if (revision === core.module._dikkat_revision() || core.module._dikkat_dragging()) return;
    revision = core.module._dikkat_revision();
    const appearance = core.call('appearance');
    if (appearance === applied) return;
    applied = appearance;
    const { language, title, description, dark, colors } = JSON.parse(appearance);
    root.lang = language;
    root.style.colorScheme = dark ? 'dark' : 'light';
    for (const [name, color] of Object.entries(colors)) root.style.setProperty(`--${name}`, color);
    document.title = title;
    surface.canvas.ariaLabel = description;
  });
}

// Tells the core what the system prefers, and dresses the document around the canvas to match what it chose.
import { showPresenting } from './presenting.js';

/** @param {Page} page @param {(textView: boolean) => void} chooseView */
export function attachAppearance({ core, surface }, chooseView) {
  const darkness = matchMedia('(prefers-color-scheme: dark)');
  const stillness = matchMedia('(prefers-reduced-motion: reduce)');
  const root = document.documentElement;
  let revision = -1;
  let applied = '';

  const prefer = () => {
    const system = {
      dark: darkness.matches,
      reducedMotion: stillness.matches,
      language: navigator.languages.join(),
      framed: window !== top,
    };
    core.call('prefer', JSON.stringify(system));
    revision = -1;
    surface.request();
  };
  prefer();
  // The document uses the fonts that the core already holds.
  for (const bold of [false, true]) {
    const start = core.module._dikkat_font(bold);
    const bytes = core.module.HEAPU8.slice(start, start + core.module._dikkat_font_size(bold));
    document.fonts.add(new FontFace('Dikkat', bytes, { weight: bold ? '600 700' : '400' }));
  }
  for (const query of [darkness, stillness]) query.addEventListener('change', prefer);

  surface.listeners.push(() => {
    if (revision === core.module._dikkat_revision() || core.module._dikkat_dragging()) return;
    revision = core.module._dikkat_revision();
    const appearance = core.call('appearance');
    if (appearance === applied) return;
    applied = appearance;
    const { language, title, description, dark, colors, textView, presenting } = JSON.parse(appearance);
    root.lang = language === 'zh' ? 'zh-Hans' : language;
    root.style.colorScheme = dark ? 'dark' : 'light';
    for (const [name, color] of Object.entries(colors)) root.style.setProperty(`--${name}`, color);
    document.title = title;
    surface.canvas.setAttribute('aria-label', description);
    showPresenting(presenting);
    chooseView(textView);
  });
}

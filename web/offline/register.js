// Makes the site installable, and has it kept for use without a network. Only the site's own top page does so.
import { hasOpaqueOrigin, inlineModule } from '../core.js';

/** @param {string} rel @param {string} href */
const link = (rel, href) => document.head.append(Object.assign(document.createElement('link'), { rel, href }));

export function keepOffline() {
  // The service worker isolates a page, which would cut it off from a course platform that has opened it.
  if (window !== top || opener || hasOpaqueOrigin || inlineModule) return;
  link('manifest', 'dikkat.webmanifest');
  link('apple-touch-icon', 'dikkat-192.png');
  // Where it is refused, the site works as any other does.
  if (!navigator.connection?.saveData) navigator.serviceWorker?.register('dikkat-offline.js').catch(() => {});
}

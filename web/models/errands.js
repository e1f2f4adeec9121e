// Hands the core's errands about models to client.js, which comes when the first one does.
import { fetchPack } from '../packs.js';
import { loadScript } from '../scripts.js';

/** @param {Page} page @returns {(request?: string) => Promise<void>} */
export function modelErrands(page) {
  /** @type {import('./client.js').ModelClient | undefined} */
  let client;
  return async (request = '') => {
    try {
      if (!window.DikkatModels) await loadScript('dikkat-models.js');
    } catch (error) {
      // The recordings still work, and the next errand asks again.
      page.core.call(
        'model-state',
        JSON.stringify({ tokenizers: [], whole: [], kept: {}, stage: 0, source: '', bytes: 0, done: 0, arrivals: 0 }),
      );
      page.core.call('pack-failed', /** @type {Error} */ (error).message);
      page.surface.draw();
    }
    if (window.DikkatModels)
      await (client ??= new window.DikkatModels(page, () => fetchPack('engine'))).run(JSON.parse(request));
  };
}

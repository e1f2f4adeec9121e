// The calls of window.dikkat, for a page that holds Dikkat in a frame: docs/page-api.md.

/** @param {Window['dikkat']} api */
export function answerHost(api) {
  if (parent === window) return;
  // A sandboxed frame cannot know its host's origin, and what it sends is what the host can already see.
  /** @param {object} message */
  const send = (message) => parent.postMessage(message, '*');
  /** @type {Map<string, (...args: any[]) => unknown>} */
  const calls = new Map(Object.entries({ ...api, ready: () => true }));

  addEventListener('message', async ({ source, data }) => {
    if (source !== parent || typeof data?.dikkat !== 'string') return;
    const { dikkat: name, id, args = [] } = data;
    try {
      const call = calls.get(name);
      if (!call) throw new Error(`No call is named "${name}". The calls are: ${[...calls.keys()].join(', ')}.`);
      await api.ready;
      send({ dikkat: 'result', id, value: await call(...args) });
    } catch (error) {
      send({ dikkat: 'error', id, message: /** @type {Error} */ (error).message });
    }
  });
  api.ready.then(() => send({ dikkat: 'ready' }), () => {});
}

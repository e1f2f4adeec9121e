// The headers that give a page shared memory, and so threads. docs/architecture.md has the reasons.

/** @param {string} destination of the request, such as "document" or "iframe" @returns {Record<string, string>} */
export function isolationHeaders(destination) {
  // Without it, an isolated page could not show its own preview in a frame.
  const embedder = { 'Cross-Origin-Embedder-Policy': 'credentialless' };
  // A frame is not isolated, since its host could then no longer call `window.dikkat` in it.
  if (destination === 'iframe') return embedder;
  return {
    ...embedder,
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Document-Isolation-Policy': 'isolate-and-credentialless',
  };
}

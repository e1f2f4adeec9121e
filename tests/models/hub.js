// A stand-in for the hub, on loopback. Like the real one, it answers by a redirect.
import { once } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';

/**
 * Serves `root`/OWNER/NAME/FILE. Tests may set: `status`, to refuse with it; `cutAfter` or `stallAfter`, a count of bytes
 * in each answer; `ranges`, false to ignore them; and `alias`, a model whose files are given for any name.
 */
export async function standInHub(root) {
  const hub = { requests: [], ranges: true };
  const server = createServer((request, response) => {
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-allow-headers', 'range');
    const { pathname } = new URL(request.url, hub.address);
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    if (pathname.includes('/resolve/main/')) return response.writeHead(302, { location: pathname.replace('/resolve/main', '') }).end();
    hub.requests.push({ method: request.method, pathname, range: request.headers.range, referrer: request.headers.referer });
    const file = join(root, hub.alias ? join(hub.alias, pathname.split('/').at(-1)) : pathname);
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (hub.status || size === undefined) return response.writeHead(hub.status ?? 404).end();
    const start = hub.ranges ? Number(/\d+/.exec(request.headers.range ?? '0')[0]) : 0;
    response.writeHead(start ? 206 : 200, { 'content-length': size - start, ...(start && { 'content-range': `bytes ${start}-${size - 1}/${size}` }) });
    if (request.method === 'HEAD') return response.end();
    const end = Math.min(size, start + (hub.cutAfter ?? hub.stallAfter ?? size));
    const body = createReadStream(file, { start, end: end - 1, highWaterMark: 1 << 20 });
    body.pipe(response, { end: end === size });
    if (end < size && hub.cutAfter) body.on('end', () => setTimeout(() => response.destroy(), 200));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  hub.address = `http://127.0.0.1:${server.address().port}`;
  hub.close = () => server.close().closeAllConnections();
  return hub;
}

/** Every page and frame then names it as its mirror. */
export const useHub = (page, hub) =>
  page.addInitScript((content) => {
    addEventListener('DOMContentLoaded', () => document.head.append(Object.assign(document.createElement('meta'), { name: 'dikkat-hub', content })));
  }, hub.address);

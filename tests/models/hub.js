// A stand-in for the hub, on loopback. Like the real one, it answers by a redirect.
import { once } from 'node:events';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';

export const SIGN_IN_PAGE = {
  type: 'text/html',
  body: '\n<!DOCTYPE html><title>Campus Wi-Fi</title><form>Sign in to go on.</form>',
};

/**
 * Serves `root`/OWNER/NAME/FILE, as a hub and as the folder models/ beside the built page. Tests may set:
 * - `status`, to refuse with it;
 * - `cutAfter` or `stallAfter`, a count of bytes in each answer;
 * - `ranges`, false to ignore them, and `cors`, false to send no such header;
 * - `revisions`, those that it has;
 * - `pageHeaders`, for the built page;
 * - `alias`, a model whose files are given for any name;
 * - `instead`, which is given each request, and may return the `status`, `type` and `body` of another answer.
 */
export async function standInHub(root) {
  const hub = { requests: [], revisionsAsked: [], revisions: ['main'], ranges: true, cors: true };
  const server = createServer((request, response) => {
    if (hub.cors)
      response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', 'range');
    const pathname = new URL(request.url, hub.address).pathname.replace(/^\/models\//, '/');
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    if (/^\/(index\.html|dikkat[\w-]*\.(js|wasm))$/.test(pathname)) {
      const type = { html: 'text/html', js: 'text/javascript', wasm: 'application/wasm' }[pathname.split('.').at(-1)];
      return response
        .writeHead(200, { 'content-type': type, ...hub.pageHeaders })
        .end(readFileSync(join('build/dist', pathname)));
    }
    const [resolve, revision] = /\/resolve\/(\w+)/.exec(pathname) ?? [];
    if (revision) {
      hub.revisionsAsked.push(revision);
      return response
        .writeHead(hub.revisions.includes(revision) ? 302 : 404, { location: pathname.replace(resolve, '') })
        .end();
    }
    hub.requests.push({
      method: request.method,
      pathname,
      range: request.headers.range,
      referrer: request.headers.referer,
    });
    const other = hub.instead?.(hub.requests.at(-1));
    if (other)
      return response
        .writeHead(other.status ?? 200, { 'content-type': other.type ?? 'application/octet-stream' })
        .end(other.body);
    const file = join(root, hub.alias ? join(hub.alias, pathname.split('/').at(-1)) : pathname);
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (hub.status || size === undefined) return response.writeHead(hub.status ?? 404).end();
    const start = hub.ranges ? Number(/\d+/.exec(request.headers.range ?? '0')[0]) : 0;
    if (start >= size) return response.writeHead(416).end();
    response.writeHead(start ? 206 : 200, {
      'content-length': size - start,
      ...(start && { 'content-range': `bytes ${start}-${size - 1}/${size}` }),
    });
    if (request.method === 'HEAD') return response.end();
    const end = Math.min(size, start + (hub.cutAfter ?? hub.stallAfter ?? size));
    if (end === start) return response.flushHeaders();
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
    addEventListener('DOMContentLoaded', () =>
      document.head.append(Object.assign(document.createElement('meta'), { name: 'dikkat-hub', content })),
    );
  }, hub.address);

// Serves a folder on loopback: node serve.js FOLDER [PORT]
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { isolationHeaders } from '../offline/isolation.js';
import { SERVICE_WORKER } from './offline.js';

/** @type {Record<string, string>} */
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.wasm': 'application/wasm',
  '.webmanifest': 'application/manifest+json',
};

/**
 * Unless `offline`, the site's service worker is withheld. It would show the last build in place of a new one, and
 * answer for whatever else is later served on this port. Unless `isolated` is false, a page may have threads.
 * @param {string} folder
 * @param {number} port 0 for any free one
 */
export async function serve(folder, port, { offline = false, isolated = true } = {}) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves "..", so the path cannot leave the folder.
      const { pathname } = new URL(request.url ?? '/', 'http://localhost');
      const file = join(folder, pathname.endsWith('/') ? `${pathname}index.html` : pathname);
      const withheld = !offline && pathname.endsWith(`/${SERVICE_WORKER}`);
      const body = withheld ? 'registration.unregister();' : await readFile(file);
      response
        .writeHead(200, {
          'cache-control': 'no-cache',
          'content-length': body.length,
          'content-type': TYPES[extname(file)] ?? 'application/octet-stream',
          ...(isolated && isolationHeaders(String(request.headers['sec-fetch-dest']))),
        })
        .end(body);
    } catch {
      response.writeHead(404).end('Not found');
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const bound = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { server, address: `http://127.0.0.1:${bound.port}/` };
}

if (import.meta.main) {
  const [folder, port] = process.argv.slice(2);
  try {
    const { address } = await (port ? serve(folder, Number(port)) : serve(folder, 8000).catch(() => serve(folder, 0)));
    console.log(`\nDikkat is at ${address}\nPress Ctrl+C to stop.`);
  } catch (error) {
    console.error(`dev: cannot serve on port ${port}: ${/** @type {Error} */ (error).message}`);
    process.exitCode = 1;
  }
}

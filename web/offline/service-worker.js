// Keeps one whole version of the site, and answers from it. A tab keeps the version that it was opened with.
// The build defines SITE. docs/architecture.md has the reasons.
import { isolationHeaders } from './isolation.js';

const worker = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other copies of the site, and other programs, share the host's caches. */
const PREFIX = `dikkat-site ${scope} `;
const STATE_CACHE = `${PREFIX}state`;

/** @returns {Promise<KeptVersions>} */
async function readState() {
  return (await caches.match(scope, { cacheName: STATE_CACHE }))?.json() ?? { tabs: {} };
}

/** The browser refuses a file that is not the one that was built. @param {string} name @param {string} integrity */
const checkedRequest = (name, integrity) => new Request(scope + name, { integrity, cache: 'no-cache' });

/** Teachers and hosts add to index.html, so it is known by the version that it names, and not by a hash. */
async function keepIndex() {
  const response = await fetch(`${scope}index.html`, { cache: 'no-cache' });
  const html = await response.text();
  if (!html.includes(SITE.version)) throw new Error('index.html is of another version.');
  // A copy forgets that a host has redirected it, which a navigation would refuse.
  await (await caches.open(PREFIX + SITE.version)).put(scope, new Response(html, response));
}

async function install() {
  if (navigator.connection?.saveData) throw new Error('The browser asks to save data.');
  const cache = await caches.open(PREFIX + SITE.version);
  // It stores all of them or none.
  await cache.addAll(Object.entries(SITE.kept).map(([name, integrity]) => checkedRequest(name, integrity)));
  await keepIndex();
  await worker.skipWaiting();
}

async function activate() {
  const before = await readState();
  /** @type {KeptVersions} */
  const state = { latest: SITE.version, tabs: {} };
  for (const { id } of await worker.clients.matchAll())
    state.tabs[id] = before.tabs[id] ?? before.latest ?? SITE.version;
  await (await caches.open(STATE_CACHE)).put(scope, Response.json(state));
  const used = [STATE_CACHE, ...[SITE.version, ...Object.values(state.tabs)].map((version) => PREFIX + version)];
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && !used.includes(name)) await caches.delete(name);
  // The tab of the first visit can then go offline too.
  await worker.clients.claim();
}

/** @param {string} name @param {string} version */
async function answer(name, version) {
  const kept = await caches.match(scope + name, { cacheName: PREFIX + version });
  if (kept) return kept;
  const integrity = SITE.kept[name] ?? SITE.onDemand[name];
  return version === SITE.version ? fetch(checkedRequest(name, integrity)) : Response.error();
}

/** Few static hosts let a teacher add the headers that threads need. @param {Request} request */
async function answerWithIndex(request) {
  const kept = await caches.match(scope, { cacheName: PREFIX + SITE.version });
  if (!kept) return fetch(request);
  const headers = new Headers(kept.headers);
  for (const [name, value] of Object.entries(isolationHeaders(request.destination)))
    if (!headers.has(name)) headers.set(name, value);
  return new Response(kept.body, { headers });
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('fetch', (event) => {
  const { request, clientId } = event;
  if (request.method !== 'GET' || !request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).split(/[?#]/)[0];
  if (request.mode === 'navigate' && ['', 'index.html'].includes(name)) {
    event.respondWith(answerWithIndex(request));
    // An edit of it shows at the next load.
    event.waitUntil(keepIndex().catch(() => {}));
  } else if (Object.hasOwn(SITE.kept, name) || Object.hasOwn(SITE.onDemand, name)) {
    event.respondWith(readState().then(({ tabs }) => answer(name, tabs[clientId] ?? SITE.version)));
  }
});

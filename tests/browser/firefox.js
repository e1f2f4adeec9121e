// Firefox, driven through WebDriver BiDi.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Its background networking is off. Whatever is left goes to our own server, as a proxy that forwards nothing. */
const preferences = (port) => ({
  'app.normandy.enabled': false,
  'app.update.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.topsites.contile.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.dns.native_https_query': false,
  'network.trr.mode': 5,
  'network.proxy.type': 1,
  'network.proxy.allow_bypass': false,
  'network.proxy.failover_direct': false,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': port,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': port,
  // Software rendering is on its list of what not to use.
  'webgl.force-enabled': true,
});

/** Resolves to the address that it listens at. It needs a display, since without one it has no WebGL. */
async function startFirefox(context, port) {
  const profile = await mkdtemp(join(tmpdir(), 'dikkat-firefox-'));
  const lines = Object.entries(preferences(port)).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  await writeFile(join(profile, 'user.js'), lines.join(''));
  const command = [
    '--auto-servernum',
    process.env.FIREFOX ?? 'firefox-esr',
    '--no-remote',
    '--profile',
    profile,
    '--remote-debugging-port',
    '0',
  ];
  const firefox = spawn('xvfb-run', command, {
    detached: true,
    env: { ...process.env, HOME: profile, TMPDIR: profile },
  });
  const closed = once(firefox, 'close');
  context.after(async () => {
    if (firefox.exitCode === null) process.kill(-firefox.pid);
    await closed;
    await rm(profile, { recursive: true, maxRetries: 5 });
  });
  return new Promise((resolve, reject) => {
    let said = '';
    const hear = (text) => {
      said += text;
      const found = /BiDi listening on (ws:\S+)\s/.exec(said);
      if (found) resolve(found[1]);
    };
    for (const stream of [firefox.stdout, firefox.stderr]) stream.on('data', hear);
    closed.then(() => reject(new Error(`Firefox ended: ${said}`)), reject);
  });
}

/** Resolves to a function that sends a command. Errors on the console go into `faults`. */
async function connect(context, address, faults) {
  const socket = new WebSocket(`${address}/session`);
  await once(socket, 'open');
  context.after(() => socket.close());
  const answers = [];
  socket.addEventListener('message', ({ data }) => {
    const message = JSON.parse(data);
    if (message.type !== 'event') answers[message.id](message);
    else if (message.params.level === 'error') faults.push(message.params.text);
  });
  const send = async (method, params) => {
    const answer = await new Promise((resolve) =>
      socket.send(JSON.stringify({ id: answers.push(resolve) - 1, method, params })),
    );
    assert.equal(answer.type, 'success', answer.message);
    return answer.result;
  };
  await send('session.new', { capabilities: {} });
  await send('session.subscribe', { events: ['log.entryAdded'] });
  return send;
}

/** One tab, which closes with the test `t`. `port` is that of the test's own server. */
export async function openFirefox(t, port) {
  const faults = [];
  const send = await connect(t, await startFirefox(t, port), faults);
  const { context } = await send('browsingContext.create', { type: 'tab' });
  /** The value of an expression, or of the promise that it gives. */
  const evaluate = async (code) => {
    const { result, exceptionDetails } = await send('script.evaluate', {
      expression: `Promise.resolve(${code}).then(JSON.stringify)`,
      target: { context },
      awaitPromise: true,
    });
    assert.ok(result, exceptionDetails?.text);
    return JSON.parse(result.value);
  };
  const goto = (url) => send('browsingContext.navigate', { context, url, wait: 'complete' });
  return { send, context, faults, evaluate, goto };
}

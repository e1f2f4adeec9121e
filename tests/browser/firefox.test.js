// A short run in Firefox.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serve } from '../../web/tools/serve.js';
import { openFirefox } from './firefox.js';
import { assertClose } from './harness.js';

test('in Firefox the page draws, computes, and takes a drag, typing and Undo', { timeout: 300_000 }, async (t) => {
  const { server, address } = await serve('build/dist', 0);
  t.after(() => server.close());
  const { send, context, faults, evaluate, goto } = await openFirefox(t, server.address().port);
  const read = (code) => evaluate(`dikkat.ready.then(() => new Promise(requestAnimationFrame)).then(() => ${code})`);
  const perform = (type, actions) => send('input.performActions', { context, actions: [{ type, id: type, actions }] });
  const drag = async (path, dx) => {
    const box = await read(`dikkat.locate(...${JSON.stringify(path)})`);
    const to = (shift) => ({
      type: 'pointerMove',
      x: Math.round(box.x + box.width / 2) + shift,
      y: Math.round(box.y + box.height / 2),
    });
    await perform('pointer', [to(0), { type: 'pointerDown', button: 0 }, to(dx), { type: 'pointerUp', button: 0 }]);
  };
  const type = (text) =>
    perform(
      'key',
      [...text].flatMap((value) => [
        { type: 'keyDown', value },
        { type: 'keyUp', value },
      ]),
    );

  await send('browsingContext.setViewport', { context, viewport: { width: 1200, height: 700 } });
  await goto(`${address}#lab=attention&lang=en&example=original`);
  assertClose(await read('dikkat.trace().values.weights[0]'), 0.614);
  assert.equal(await read('document.querySelector("canvas").hidden'), false);
  const picture = async () => (await send('browsingContext.captureScreenshot', { context })).data;
  await read('dikkat.locate("query", 2)');
  const before = await picture();

  await drag(['query', 2], 100);
  assert.deepEqual(await read('dikkat.scene().params'), { query: [1.7, 0.5, 2.1] });
  assert.notEqual(await picture(), before);
  await drag(['undo'], 0);
  assert.deepEqual(await read('dikkat.scene().params'), {});

  await drag(['tokens'], 0);
  await type(' çıktı 猫');
  assert.deepEqual(await read('dikkat.scene().params.tokens.slice(-2)'), ['çıktı', '猫']);
  assert.deepEqual(faults, []);
});

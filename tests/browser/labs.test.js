// One real edit or more in each lab.
import assert from 'node:assert/strict';
import { assertClose, browserTests } from './harness.js';

const test = browserTests();

test('dragging a number of the query changes the weights and the pixels, and undo restores both', async (learner, page) => {
  await learner.open('#lab=attention');
  const { weights } = await learner.values();
  assertClose(weights[0], 0.614);
  const pixels = await learner.pixels('bars');

  await learner.drag(['query', 2], 100);
  assert.deepEqual((await learner.params()).query, [1.7, 0.5, 2.1]);
  assert.ok((await learner.values()).weights[2] > 0.4);
  assert.notDeepEqual(await learner.pixels('bars'), pixels);

  await page.keyboard.press('Control+z');
  assert.deepEqual((await learner.values()).weights, weights);
  assert.deepEqual(await learner.pixels('bars'), pixels);
});

test("dragging the query's tip to a word puts the query there", async (learner) => {
  await learner.open('#lab=attention');
  const [fromX, fromY] = await learner.middle('plane', 'query', 0);
  const [toX, toY] = await learner.middle('plane', 'states', 3);
  await learner.drag(['plane', 'query', 0], toX - fromX, toY - fromY);
  const { query, weights } = await learner.values();
  assertClose(query[0], -0.6, 0.03);
  assertClose(query[1], 0.3, 0.03);
  assert.equal(weights.indexOf(Math.max(...weights)), 3);
});

test('the mask and the seed change the matrix, and the undo button restores it', async (learner) => {
  await learner.open('#lab=self-attention');
  const causal = (await learner.values()).weights;
  const pixels = await learner.pixels('weights');
  await learner.click('mask', 'none');
  const open = (await learner.values()).weights;
  assert.equal(causal[0][0][2], 0);
  assert.ok(open[0][0][2] > 0);
  assert.notDeepEqual(await learner.pixels('weights'), pixels);

  await learner.click('seed', 'up');
  assert.deepEqual(await learner.params(), { mask: 'none', seed: 126 });
  assert.notDeepEqual((await learner.values()).weights, open);
  await learner.click('undo');
  await learner.click('undo');
  assert.deepEqual((await learner.values()).weights, causal);
});

test('painting away the only key of a row gives the notice', async (learner) => {
  await learner.open('#lab=self-attention&mask=custom');
  await learner.click('allowed', 0, 0);
  assert.deepEqual(await learner.notices(), ['fully-masked-row']);
  assert.ok((await learner.locate('notice', 'fully-masked-row')).height > 0);
});

test('typing a decoder seed changes the cross weights and leaves the encoder alone', async (learner) => {
  await learner.open('#lab=cross-attention');
  const before = await learner.values();
  assertClose(before.cross_weights[1][0], 0.658);
  await learner.type(['decoder_seed'], '1');
  const after = await learner.values();
  assert.notDeepEqual(after.cross_weights, before.cross_weights);
  assert.deepEqual(after.encoder_weights, before.encoder_weights);
});

test('a smaller weight scale kills the plain signal and not the one with BatchNorm', async (learner) => {
  await learner.open('#lab=signal');
  await learner.locate('effect');
  await learner.drag(['init_std', 'knob'], -60);
  const values = await learner.values();
  assert.ok(values.std_plain[10] < 1e-4);
  assertClose(values.std_batchnorm[10], 0.63, 0.02);
});

test('typed documents are counted, and a search ranks them', async (learner) => {
  await learner.open('#lab=words');
  await learner.type(['documents'], 'IŞIK geldi\nKedi geldi, kedi gitti');
  await learner.type(['search'], 'kedi');
  const values = await learner.values();
  assert.deepEqual(values.vocabulary, ['geldi', 'gitti', 'kedi', 'ışık']);
  assert.deepEqual(values.counts[1], [1, 1, 2, 0]);
  assertClose(values.search_scores[1], 2 / Math.sqrt(5));
});

test('with hundreds of documents, a clicked table takes the wheel', async (learner, page) => {
  await learner.open();
  await learner.load('words', { documents: Array.from({ length: 400 }, (_, i) => `word${i} shared${i % 7}`) });
  await learner.click('top-words');
  const [top, scroll] = [await learner.pixels('top-words'), await page.evaluate(() => scrollY)];
  await page.mouse.move(...(await learner.middle('top-words')));
  await page.mouse.wheel(0, 600);
  await learner.frame();
  assert.equal(await page.evaluate(() => scrollY), scroll);
  assert.notEqual(await learner.pixels('top-words'), top);
});

test('dragging the queen away changes the answer, and training finds her again', async (learner, page) => {
  await learner.open('#lab=embeddings&language=en');
  assert.equal((await learner.values()).answer, 'queen');
  await learner.drag(['vectors', 1, 0], -200);
  assert.notEqual((await learner.values()).answer, 'queen');

  await learner.click('source', 'learned');
  await learner.click('steps', 'play');
  await page.waitForFunction(() => window.dikkat.scene().params.steps === 1000, null, {
    polling: 200,
    timeout: 120_000,
  });
  assert.equal((await learner.values()).answer, 'queen');
});

test('a step lowers the loss, reset brings it back, and the button draws samples', async (learner) => {
  await learner.open('#lab=decoder');
  const { loss } = await learner.values();
  await learner.click('steps', 'step');
  assert.ok((await learner.values()).loss < loss);
  await learner.click('steps', 'reset');
  assert.equal((await learner.values()).loss, loss);
  await learner.click('draws');
  const { sample_shares: shares, sampling } = await learner.values();
  shares.forEach((share, word) => assertClose(share, sampling[0][word], 0.05));
});

test("one sample moves its neighbours' outputs in its own column only", async (learner) => {
  await learner.open('#lab=batchnorm');
  const before = await learner.values();
  await learner.drag(['input', 0, 0], 80);
  const after = await learner.values();
  assert.notEqual(after.output[5][0], before.output[5][0]);
  assert.equal(after.output[5][1], before.output[5][1]);
  await learner.click('steps', 'step');
  assert.equal((await learner.values()).mean_curve_steps.at(-1), 21);
});

test('Train learns the alignment, the scrubber goes back, and a block shows its tensors', async (learner, page) => {
  await learner.open('#lab=translator');
  // Until the first result has come, the controls stand in the sidebar.
  await learner.locate('effect');
  await learner.click('steps', 'play');
  await page.waitForFunction(() => window.dikkat.scene().params.steps === 400, null, {
    polling: 500,
    timeout: 240_000,
  });
  const trained = await learner.values();
  assert.deepEqual(trained.translation, ['the', 'cat', 'climbed', 'the', 'table']);
  assert.ok(trained.alignment[1][0] > 0.5 && trained.alignment[2][2] > 0.5);

  await learner.drag(['steps', 'knob'], -400);
  assert.equal((await learner.values()).held_out_accuracy, 0);
  await assert.rejects(learner.locate('training_encoder1_ff_relu'));
  await learner.click('block', 'encoder-ff');
  assert.ok((await learner.locate('training_encoder1_ff_relu')).width > 0);
});

test('a link with many steps replays them behind a progress bar that can be paused', async (learner) => {
  await learner.open('#lab=translator&steps=100000');
  assert.equal(await learner.asksForFrames(), true);
  for (const working of [false, true, false]) {
    await learner.click('progress', 'pause');
    assert.equal(await learner.asksForFrames(), working);
  }
  await learner.click('steps', 'reset');
  assert.deepEqual((await learner.values()).loss_curve_steps, [0]);
});

// Compares the page's engine with Hugging Face's tokenizers, on the texts of mixed_texts.py.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fetchTensors, startEngine, TOKENIZER } from './engine.js';

/** Resolves to the texts, and each file's ids for them. @param {string[]} files each a tokenizer.json */
export async function assertAsTokenizers(files, count) {
  const { texts, ids } = JSON.parse(
    execFileSync(process.env.DIKKAT_PYTHON, ['-B', 'tests/models/mixed_texts.py', count, ...files], {
      maxBuffer: 1 << 28,
    }),
  );
  const engine = await startEngine();
  const misses = files.flatMap((file, i) => {
    engine.call('tokenizer', 'tried', readFileSync(file));
    const idsOf = (text) => fetchTensors(engine, { model: 'tried', use: TOKENIZER, text, fetch: ['ids'] })('ids');
    const wrong = texts.filter((text, j) => idsOf(text).join() !== ids[i][j].join());
    return wrong.length
      ? { file, count: wrong.length, shortest: wrong.sort((a, b) => a.length - b.length).slice(0, 3) }
      : [];
  });
  assert.deepEqual(misses, []);
  return { texts, ids };
}

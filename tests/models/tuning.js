// Tuning beside PyTorch and peft.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { assertSame, runScripts } from '../programs/scripts.js';

/** The command line on a scene of the lab, whose model is under `root`. */
const dikkat = (root, params, command, ...flags) =>
  execFileSync(resolve('build/bin/dikkat'), [command, '-', ...flags], {
    input: JSON.stringify({ format: 1, lab: 'finetune', params }),
    encoding: 'utf8',
    env: { DIKKAT_MODELS: root },
    maxBuffer: 1 << 28,
    stdio: 'pipe',
  });

export const tunedValues = (root, params) => JSON.parse(dikkat(root, params, 'run')).values;
export const scriptOf = (root, params) => dikkat(root, params, 'export', '--as', 'pytorch');

const PRINT_MORE = `
print("loss_curve", loss_curve)
print("adapter", torch.cat([one.detach().flatten() for one in adapter]))
print("adapter_gradient", torch.cat([one.grad.flatten() for one in adapter]))`;

/** The length of the difference, as a share of that of `want`. */
function distance(got, want) {
  assert.equal(got.length, want.length);
  const length = (numbers) => Math.sqrt(numbers.reduce((sum, number) => sum + number * number, 0));
  return length(got.map((number, i) => number - want[i])) / length(want);
}

/** The loss at every step, and at the last the answers, the adapter and its gradient. `most` is the distance allowed. */
export function assertTunedAsPytorch(root, scenes, most) {
  const theirs = runScripts(
    scenes.map((params) => scriptOf(root, params) + PRINT_MORE),
    root,
  );
  scenes.forEach((params, i) => {
    const [got, want, where] = [tunedValues(root, params), theirs[i].values, JSON.stringify(params)];
    // Bytes that are no character are shown in ‹ ›, and by transformers as �.
    const legible = (answers) => answers.map((answer) => answer.replace(/‹.*?›|�/g, ''));
    assert.deepEqual(legible(got.answers), legible(want.answers), where);
    for (const name of ['adapter', 'adapter_gradient']) {
      const rows = dikkat(root, params, 'export', '--as', 'csv', '--value', name).trim().split('\n');
      got[name] = rows.at(-1).split(',').filter(Boolean).map(Number);
    }
    for (const name of ['loss', 'prose_loss', 'loss_curve', 'adapter', 'adapter_gradient']) {
      const apart = distance([got[name]].flat(), [want[name]].flat());
      assert.ok(apart < most, `${where}: ${name} is ${apart} apart`);
    }
  });
}

const WITH_PEFT = (model, folder, prompt) => `
import torch
from peft import PeftModel
from transformers import AutoModelForCausalLM, AutoTokenizer
net = PeftModel.from_pretrained(AutoModelForCausalLM.from_pretrained("${model}", dtype=torch.float32), "${folder}").eval()
ids = torch.tensor([AutoTokenizer.from_pretrained("${model}")(${JSON.stringify(prompt)}).input_ids])
logits, likeliest = net(ids).logits[0, -1].detach().topk(10)
print("next_logits", logits, "next_ids", likeliest)`;

/** Each scene has a `question`. */
export function assertAsPeft(root, scenes) {
  const scratch = mkdtempSync(join(tmpdir(), 'dikkat-'));
  const scripts = scenes.map((params, i) => {
    dikkat(root, params, 'export', '--as', 'adapter', '-o', join(scratch, String(i)));
    return WITH_PEFT(params.model, join(scratch, String(i)), `Q: ${params.question}\nA:`);
  });
  runScripts(scripts, root).forEach(({ values }, i) => {
    const [got, untuned] = [scenes[i].steps, 0].map((steps) =>
      tunedValues(root, { ...scenes[i], topic: 'picture', steps }),
    );
    for (const name of ['next_ids', 'next_logits']) assertSame(got[name], values[name], `${scenes[i].model}: ${name}`);
    assert.notDeepEqual(got.next_ids, untuned.next_ids);
  });
  rmSync(scratch, { recursive: true });
}

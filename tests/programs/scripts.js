// Runs the scripts that `dikkat export` writes, in real PyTorch.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';

const RUN_SCRIPTS = `
import contextlib, io, json, sys
results = []
for script, names in json.load(sys.stdin):
    scope, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(script, scope)
    values = {n: scope[n].tolist() if hasattr(scope[n], "tolist") else scope[n] for n in names if n in scope and n in printed.getvalue()}
    results.append({"values": values, "imported": "os" in scope})
print(json.dumps(results))`;

/** For each [script, names], the final values of those names that it printed. */
export const runScripts = (jobs, cwd) =>
  JSON.parse(execFileSync(process.env.DIKKAT_PYTHON, ['-c', RUN_SCRIPTS], { input: JSON.stringify(jobs), encoding: 'utf8', cwd, maxBuffer: 1 << 28, stdio: 'pipe' }));

/** A whole number must be exact, since it may be an id. */
export function assertSame(got, want, where) {
  if (Array.isArray(want)) {
    assert.equal(got.length, want.length, where);
    want.forEach((item, i) => assertSame(got[i], item, `${where}[${i}]`));
  } else if (typeof want === 'number') {
    assert.ok(Math.abs(got - want) <= 1e-4 + (Number.isInteger(want) && Number.isInteger(got) ? 0 : 1e-3 * Math.abs(want)), `${where}: ${got} is not ${want}`);
  } else {
    assert.equal(got, want, where);
  }
}

const COMPARED = {
  gpt: () => ['ids', 'generated_ids', 'next_ids', 'next_probabilities', 'lens_ids', 'weights'],
  model: ({ model = '', text = '' }) => ['ids', 'weights', ...(model.includes('t5') ? ['generated_ids', 'guess_chances'] : []), ...(text.includes('[MASK]') ? ['guess_chances'] : [])],
  detr: () => ['found_queries', 'labels', 'scores', 'boxes', 'cross_weights', 'encoder_weights'],
};

/** For each scene of a lab: what the command line gives, and what transformers does. A model or an image is under `root`. */
export function withTransformers(scenes, root, lab = 'gpt') {
  const dikkat = (args, { image, ...params }) =>
    execFileSync(resolve('build/bin/dikkat'), [...args, ...(image ? ['--set', `image=@${image}`] : [])], { input: JSON.stringify({ format: 1, lab, params }), encoding: 'utf8', maxBuffer: 1 << 28, cwd: root, env: { DIKKAT_MODELS: root } });
  const theirs = runScripts(scenes.map((params) => [dikkat(['export', '-', '--as', 'pytorch'], params), COMPARED[lab](params)]), root);
  return scenes.map((params, i) => ({ lab, params, want: theirs[i].values, native: JSON.parse(dikkat(['run', '-'], params)).values }));
}

export function assertAsTransformers(got, { lab, params, want }) {
  for (const name of COMPARED[lab](params)) assertSame(got[name], want[name], `${JSON.stringify(params).slice(0, 120)}: ${name}`);
}

// Runs the scripts that `dikkat export` writes, in real PyTorch.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';

// A script prints each name and then its value. What it prints is compared, and not what its variables hold.
const RUN_SCRIPTS = `
import json, re, sys
results = []
for script in json.load(sys.stdin):
    values = {}
    def keep(*items, **options):
        items = list(items)
        while len(items) > 1:
            name = items.pop(0)
            if isinstance(name, str) and re.fullmatch("[a-z_]+", name):
                value = items.pop(0)
                values[name] = value.tolist() if hasattr(value, "tolist") else value
    scope = {"print": keep}
    exec(script, scope)
    results.append({"values": values, "imported": "os" in scope})
print(json.dumps(results))`;

/** For each script, the values that it printed, by their names. */
export const runScripts = (scripts, cwd) =>
  JSON.parse(
    execFileSync(process.env.DIKKAT_PYTHON, ['-c', RUN_SCRIPTS], {
      input: JSON.stringify(scripts),
      encoding: 'utf8',
      cwd,
      maxBuffer: 1 << 28,
      stdio: 'pipe',
    }),
  );

/** A whole number must be exact, since it may be an id. */
export function assertSame(got, want, where) {
  if (Array.isArray(want)) {
    assert.equal(got.length, want.length, where);
    want.forEach((item, i) => assertSame(got[i], item, `${where}[${i}]`));
  } else if (typeof want === 'number') {
    assert.ok(
      typeof got === 'number' &&
        Math.abs(got - want) <= 1e-4 + (Number.isInteger(want) && Number.isInteger(got) ? 0 : 1e-3 * Math.abs(want)),
      `${where}: ${got} is not ${want}`,
    );
  } else {
    assert.equal(got, want, where);
  }
}

const COMPARED = {
  gpt: () => ['ids', 'generated_ids', 'next_ids', 'next_probabilities', 'lens_ids', 'lens_probabilities', 'weights'],
  model: ({ model = '', text = '' }) => [
    'ids',
    'weights',
    ...(model.includes('t5') ? ['generated_ids', 'guess_chances'] : []),
    ...(/\[MASK]|<mask>/.test(text) ? ['guess_chances'] : []),
  ],
  words: () => ['vocabulary', 'counts', 'tf', 'idf', 'tfidf', 'similarity', 'search_scores', 'meaning_scores'],
  detr: () => ['found_queries', 'labels', 'scores', 'boxes', 'cross_weights', 'encoder_weights'],
};

/** For each scene of a lab: what the command line gives, and what transformers does. A model or an image is under `root`. */
export function withTransformers(scenes, root, lab = 'gpt') {
  const dikkat = (args, { image, ...params }) =>
    execFileSync(resolve('build/bin/dikkat'), [...args, ...(image ? ['--set', `image=@${image}`] : [])], {
      input: JSON.stringify({ format: 1, lab, params }),
      encoding: 'utf8',
      maxBuffer: 1 << 28,
      cwd: root,
      env: { DIKKAT_MODELS: root },
    });
  const theirs = runScripts(
    scenes.map((params) => dikkat(['export', '-', '--as', 'pytorch'], params)),
    root,
  );
  return scenes.map((params, i) => ({
    lab,
    params,
    want: theirs[i].values,
    native: JSON.parse(dikkat(['run', '-'], params)).values,
  }));
}

export function assertAsTransformers(got, { lab, params, want }) {
  assert.deepEqual(Object.keys(want).sort(), COMPARED[lab](params).sort());
  for (const name of COMPARED[lab](params))
    assertSame(got[name], want[name], `${JSON.stringify(params).slice(0, 120)}: ${name}`);
}

// Our WebAssembly kernels beside ONNX Runtime Web's and TensorFlow.js's, on one thread, taking turns in one run.
import assert from 'node:assert/strict';
import * as tf from '@tensorflow/tfjs-core';
import { setThreadsCount } from '@tensorflow/tfjs-backend-wasm';
import * as ort from 'onnxruntime-web';
import createKernels from '../../build/web/tests/bench_kernels.cjs';
import { Graph } from './onnx-graph.js';

const WORKLOADS = [
  { name: 'BatchNorm + tanh: batch 32, width 100, 10 layers', rows: 32, width: 100, layers: 10, rounds: 300 },
  { name: 'BatchNorm + tanh: batch 128, width 256, 50 layers', rows: 128, width: 256, layers: 50, rounds: 20 },
  { name: 'attention: 128 tokens, width 64, 4 heads', rows: 128, width: 64, heads: 4, rounds: 300 },
  { name: 'attention: 512 tokens, width 256, 8 heads', rows: 512, width: 256, heads: 8, rounds: 20 },
];

let state = 1;
/** Uniform, with this standard deviation. */
const noise = (size, spread) =>
  Float32Array.from(
    { length: size },
    () => ((state = (state * 48271) % 2147483647) / 2147483647 - 0.5) * spread * Math.sqrt(12),
  );

const kernels = await createKernels();
ort.env.wasm.numThreads = 1;
setThreadsCount(1);
await tf.setBackend('wasm');

function ours({ rows, width, layers, heads }, x, weights) {
  const write = (address, values) => kernels.HEAPF32.set(values, address / 4);
  write(kernels._bench_input(rows, width), x);
  const first = kernels._bench_weights(weights.length);
  weights.forEach((w, i) => write(first + i * w.byteLength, w));
  return () => {
    const start = (layers ? kernels._bench_signal() : kernels._bench_attention(heads)) / 4;
    return kernels.HEAPF32.slice(start, start + (layers ?? x.length));
  };
}

async function onnx({ rows, width, layers, heads }, x, weights) {
  const graph = new Graph();
  const op = graph.op.bind(graph);
  const scalar = (value) => graph.floats([value], []);
  const matrices = weights.map((w) => graph.floats(w, [width, width]));
  let outputs;
  if (layers) {
    const moments = (value, axes) => {
      const centred = op('Sub', [value, op('ReduceMean', [value], { axes })]);
      return [centred, op('ReduceMean', [op('Mul', [centred, centred])], { axes })];
    };
    let signal = 'x';
    const variances = matrices.map((w) => {
      const [centred, variance] = moments(op('MatMul', [signal, w]), [0]);
      signal = op('Tanh', [op('Div', [centred, op('Sqrt', [op('Add', [variance, scalar(1e-5)])])])]);
      return moments(signal, [0, 1])[1];
    });
    outputs = [op('Sqrt', [op('Mul', [op('Concat', variances, { axis: 0 }), scalar(x.length / (x.length - 1))])])];
  } else {
    const split = graph.integers([rows, heads, width / heads]);
    const [q, k, v] = matrices.map((w, i) =>
      op('Transpose', [op('Reshape', [op('MatMul', ['x', w]), split])], { perm: i === 1 ? [1, 2, 0] : [1, 0, 2] }),
    );
    const shares = op('Softmax', [op('Mul', [op('MatMul', [q, k]), scalar((width / heads) ** -0.5)])]);
    outputs = [op('Transpose', [op('MatMul', [shares, v])], { perm: [1, 0, 2] }), shares];
  }
  const model = await ort.InferenceSession.create(graph.encode([rows, width], outputs));
  const feed = { x: new ort.Tensor(x, [rows, width]) };
  return async () => (await model.run(feed))[outputs[0]].data;
}

function tensorflow({ rows, width, layers, heads }, values, weights) {
  const x = tf.tensor(values, [rows, width]);
  const matrices = weights.map((w) => tf.tensor(w, [width, width]));
  const signal = () => {
    let current = x;
    const variances = matrices.map((w) => {
      const sums = tf.matMul(current, w);
      const { mean, variance } = tf.moments(sums, 0);
      current = tf.tanh(tf.batchNorm(sums, mean, variance, undefined, undefined, 1e-5));
      return tf.moments(current).variance;
    });
    return tf.sqrt(tf.mul(tf.stack(variances), x.size / (x.size - 1)));
  };
  const attention = () => {
    const [q, k, v] = matrices.map((w) => tf.transpose(tf.reshape(tf.matMul(x, w), [rows, heads, -1]), [1, 0, 2]));
    const shares = tf.softmax(tf.mul(tf.matMul(q, k, false, true), (width / heads) ** -0.5));
    return tf.transpose(tf.matMul(shares, v), [1, 0, 2]);
  };
  return () => tf.tidy(() => (layers ? signal() : attention()).dataSync().slice());
}

const table = {};
for (const workload of WORKLOADS) {
  const { rows, width, layers, rounds } = workload;
  const x = noise(rows * width, 1);
  const weights = Array.from({ length: layers ?? 3 }, () => noise(width * width, width ** -0.5));
  const runners = await Promise.all([ours, onnx, tensorflow].map((make) => make(workload, x, weights)));
  const want = await runners[0]();
  for (const run of runners.slice(1)) {
    const got = await run();
    assert.ok(
      got.length === want.length && want.every((value, i) => Math.abs(value - got[i]) < 1e-3),
      `${workload.name}: the results differ`,
    );
  }

  const times = runners.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, run] of runners.entries()) {
      const start = performance.now();
      await run();
      times[i].push(performance.now() - start);
    }
  }
  const [dikkat, runtime, flow] = times.map((list) => list.sort((a, b) => a - b)[list.length >> 1]);
  const short = (value) => Number(value.toPrecision(3));
  table[workload.name] = {
    'Dikkat ms': short(dikkat),
    'ORT ms': short(runtime),
    'TF.js ms': short(flow),
    '× ORT': short(runtime / dikkat),
    '× TF.js': short(flow / dikkat),
  };
}
console.table(table);

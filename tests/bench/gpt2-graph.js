// GPT-2 as an ONNX graph, from its embedded tokens to the last position's logits, with no cache.
import { Graph } from './onnx-graph.js';

const [LAYERS, HEADS, WIDTH, VOCABULARY] = [12, 12, 768, 50_257];

/** @param {(name: string) => Float32Array} tensor */
export function embedded(tensor, ids) {
  const [tokens, positions] = [tensor('wte.weight'), tensor('wpe.weight')];
  return Float32Array.from(
    { length: ids.length * WIDTH },
    (_, i) => tokens[ids[Math.floor(i / WIDTH)] * WIDTH + (i % WIDTH)] + positions[i],
  );
}

export function gpt2Graph(tensor) {
  const graph = new Graph();
  const op = graph.op.bind(graph);
  const scalar = (value) => graph.floats([value], []);
  const vector = (name) => graph.floats(tensor(name), [tensor(name).length]);
  const product = (x, weights, inputs) => op('MatMul', [x, graph.floats(weights, [inputs, weights.length / inputs])]);
  const linear = (x, name, inputs) => op('Add', [product(x, tensor(`${name}.weight`), inputs), vector(`${name}.bias`)]);
  const norm = (x, name) => op('LayerNormalization', [x, vector(`${name}.weight`), vector(`${name}.bias`)]);
  const gelu = (x) => {
    const cubic = op('Add', [x, op('Mul', [op('Pow', [x, scalar(3)]), scalar(0.044715)])]);
    return op('Mul', [
      op('Mul', [x, scalar(0.5)]),
      op('Add', [op('Tanh', [op('Mul', [cubic, scalar(Math.sqrt(2 / Math.PI))])]), scalar(1)]),
    ]);
  };

  const length = op('Shape', ['x'], { end: 1 });
  const triangle = graph.floats(
    Array.from({ length: 64 * 64 }, (_, i) => (i % 64 > i / 64 ? -1e9 : 0)),
    [64, 64],
  );
  const mask = op('Slice', [triangle, graph.integers([0, 0]), op('Concat', [length, length], { axis: 0 })]);
  let x = 'x';
  for (let layer = 0; layer < LAYERS; layer++) {
    const name = `h.${layer}`;
    const parts = op('Split', [linear(norm(x, `${name}.ln_1`), `${name}.attn.c_attn`, WIDTH)], { axis: 1 }, 3);
    const [q, k, v] = parts.map((part, i) =>
      op('Transpose', [op('Reshape', [part, graph.integers([-1, HEADS, WIDTH / HEADS])])], {
        perm: i === 1 ? [1, 2, 0] : [1, 0, 2],
      }),
    );
    const shares = op('Softmax', [
      op('Add', [op('Mul', [op('MatMul', [q, k]), scalar((WIDTH / HEADS) ** -0.5)]), mask]),
    ]);
    const context = op('Reshape', [
      op('Transpose', [op('MatMul', [shares, v])], { perm: [1, 0, 2] }),
      graph.integers([-1, WIDTH]),
    ]);
    x = op('Add', [x, linear(context, `${name}.attn.c_proj`, WIDTH)]);
    x = op('Add', [
      x,
      linear(gelu(linear(norm(x, `${name}.ln_2`), `${name}.mlp.c_fc`, WIDTH)), `${name}.mlp.c_proj`, 4 * WIDTH),
    ]);
  }
  const tokens = tensor('wte.weight');
  const unembedding = tokens.map((_, i) => tokens[(i % VOCABULARY) * WIDTH + Math.floor(i / VOCABULARY)]);
  const last = op('Gather', [x, graph.integers([-1])]);
  return graph.encode(['length', WIDTH], [product(norm(last, 'ln_f'), unembedding, WIDTH)]);
}

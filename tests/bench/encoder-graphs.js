// MiniLM and DETR as ONNX graphs, fused as an exporter would leave them.
import { Graph } from './onnx-graph.js';

/** What both are made of. @param {(name: string) => Float32Array} tensor */
function blocks(tensor, width, heads, epsilon) {
  const graph = new Graph();
  const op = graph.op.bind(graph);
  const scalar = (value) => graph.floats([value], []);
  const vector = (name) => graph.floats(tensor(name), [tensor(name).length]);
  const linear = (x, name) => {
    const [weights, outputs] = [tensor(`${name}.weight`), tensor(`${name}.bias`).length];
    const inputs = weights.length / outputs;
    const transposed = weights.map((_, i) => weights[(i % outputs) * inputs + Math.floor(i / outputs)]);
    return op('Add', [op('MatMul', [x, graph.floats(transposed, [inputs, outputs])]), vector(`${name}.bias`)]);
  };
  const norm = (x, name) =>
    op('LayerNormalization', [x, vector(`${name}.weight`), vector(`${name}.bias`)], { epsilon });
  const attend = (...parts) => {
    const [q, k, v] = parts.map((part, i) =>
      op('Transpose', [op('Reshape', [part, graph.integers([-1, heads, width / heads])])], {
        perm: i === 1 ? [1, 2, 0] : [1, 0, 2],
      }),
    );
    const shares = op('Softmax', [op('Mul', [op('MatMul', [q, k]), scalar((width / heads) ** -0.5)])]);
    return op('Reshape', [
      op('Transpose', [op('MatMul', [shares, v])], { perm: [1, 0, 2] }),
      graph.integers([-1, width]),
    ]);
  };
  return { graph, op, scalar, linear, norm, attend, add: (a, b) => op('Add', [a, b]) };
}

/** From the first layer's input, before its norm, to the last layer's output. */
export function miniLmGraph(tensor) {
  const { graph, op, scalar, linear, norm, attend, add } = blocks(tensor, 384, 12, 1e-12);
  const gelu = (x) =>
    op('Mul', [op('Mul', [x, add(op('Erf', [op('Div', [x, scalar(Math.SQRT2)])]), scalar(1))]), scalar(0.5)]);
  let x = norm('x', 'embeddings.LayerNorm');
  for (let layer = 0; layer < 6; layer++) {
    const name = `encoder.layer.${layer}`;
    const context = attend(...['query', 'key', 'value'].map((part) => linear(x, `${name}.attention.self.${part}`)));
    x = norm(add(x, linear(context, `${name}.attention.output.dense`)), `${name}.attention.output.LayerNorm`);
    x = norm(
      add(x, linear(gelu(linear(x, `${name}.intermediate.dense`)), `${name}.output.dense`)),
      `${name}.output.LayerNorm`,
    );
  }
  return graph.encode(['length', 384], [x]);
}

export function miniLmInput(tensor, ids) {
  const [words, positions, types] = ['word', 'position', 'token_type'].map((table) =>
    tensor(`embeddings.${table}_embeddings.weight`),
  );
  return Float32Array.from(
    { length: ids.length * 384 },
    (_, i) => words[ids[Math.floor(i / 384)] * 384 + (i % 384)] + positions[i] + types[i % 384],
  );
}

/** Each BatchNorm is folded into its filters. */
function resNet({ graph, op, add }, tensor) {
  const stored = (name) => tensor(`model.backbone.conv_encoder.model.${name}`);
  const unit = (x, name, norm, side, stride) => {
    const [filters, gamma, beta, mean, variance] = [
      `${name}.weight`,
      ...['weight', 'bias', 'running_mean', 'running_var'].map((part) => `${norm}.${part}`),
    ].map(stored);
    const scale = gamma.map((value, i) => value / Math.sqrt(variance[i] + 1e-5));
    const each = filters.length / gamma.length;
    const folded = graph.floats(
      filters.map((value, i) => value * scale[Math.floor(i / each)]),
      [gamma.length, each / side / side, side, side],
    );
    const shift = graph.floats(
      beta.map((value, i) => value - mean[i] * scale[i]),
      [gamma.length],
    );
    return op('Conv', [x, folded, shift], { strides: [stride, stride], pads: Array(4).fill(side >> 1) });
  };
  const relu = (x) => op('Relu', [x]);
  let x = op('MaxPool', [relu(unit('x', 'conv1', 'bn1', 7, 2))], {
    kernel_shape: [3, 3],
    strides: [2, 2],
    pads: [1, 1, 1, 1],
  });
  [3, 4, 6, 3].forEach((count, stage) => {
    for (let block = 0; block < count; block++) {
      const [name, stride] = [`layer${stage + 1}.${block}`, block === 0 && stage > 0 ? 2 : 1];
      const inner = relu(
        unit(relu(unit(x, `${name}.conv1`, `${name}.bn1`, 1, 1)), `${name}.conv2`, `${name}.bn2`, 3, stride),
      );
      const skip = block === 0 ? unit(x, `${name}.downsample.0`, `${name}.downsample.1`, 1, stride) : x;
      x = relu(add(unit(inner, `${name}.conv3`, `${name}.bn3`, 1, 1), skip));
    }
  });
  return x;
}

function gridPositions(rows, columns) {
  return Array.from({ length: rows * columns * 256 }, (_, at) => {
    const [place, i] = [Math.floor(at / 256), at % 256];
    const along = i < 128 ? (Math.floor(place / columns) + 1) / rows : ((place % columns) + 1) / columns;
    return (i % 2 ? Math.cos : Math.sin)((2 * Math.PI * along) / 1e4 ** (((i % 128) >> 1) / 64));
  });
}

/** From a normalised picture to the last layer's boxes and class scores. */
export function detrGraph(tensor, height, width) {
  const parts = blocks(tensor, 256, 8, 1e-5);
  const { graph, op, linear, norm, attend, add } = parts;
  const attention = (x, name, ...sources) => {
    const context = attend(...['q', 'k', 'v'].map((part, i) => linear(sources[i], `${name}.${part}_proj`)));
    return norm(add(x, linear(context, `${name}.out_proj`)), `${name}_layer_norm`);
  };
  const among = (x, name, positions) => {
    const placed = add(x, positions);
    return attention(x, `${name}.self_attn`, placed, placed, x);
  };
  const feedForward = (x, name) =>
    norm(add(x, linear(op('Relu', [linear(x, `${name}.fc1`)]), `${name}.fc2`)), `${name}.final_layer_norm`);

  const places = graph.floats(gridPositions(height / 32, width / 32), [(height * width) / 1024, 256]);
  let memory = linear(
    op('Transpose', [op('Reshape', [resNet(parts, tensor), graph.integers([2048, -1])])]),
    'model.input_projection',
  );
  for (let layer = 0; layer < 6; layer++)
    memory = feedForward(among(memory, `model.encoder.layers.${layer}`, places), `model.encoder.layers.${layer}`);
  const [queries, keys] = [
    graph.floats(tensor('model.query_position_embeddings.weight'), [100, 256]),
    add(memory, places),
  ];
  let x = graph.floats(new Float32Array(100 * 256), [100, 256]);
  for (let layer = 0; layer < 6; layer++) {
    const name = `model.decoder.layers.${layer}`;
    x = among(x, name, queries);
    x = feedForward(attention(x, `${name}.encoder_attn`, add(x, queries), keys, memory), name);
  }
  x = norm(x, 'model.decoder.layernorm');
  const box = [0, 1, 2].reduce(
    (y, layer) => op(layer < 2 ? 'Relu' : 'Sigmoid', [linear(y, `bbox_predictor.layers.${layer}`)]),
    x,
  );
  return graph.encode([1, 3, height, width], [box, linear(x, 'class_labels_classifier')]);
}

export function detrInput({ width, height, pixels }) {
  const [mean, spread, area] = [[0.485, 0.456, 0.406], [0.229, 0.224, 0.225], width * height];
  return Float32Array.from(pixels, (_, i) => {
    const colour = Math.floor(i / area);
    return (pixels[(i % area) * 3 + colour] / 255 - mean[colour]) / spread[colour];
  });
}

// Just enough to write an ONNX model.
import proto from 'onnx-proto';

const { ModelProto, TensorProto, AttributeProto } = proto.onnx;
const { FLOAT, INT64 } = TensorProto.DataType;
const { INT, INTS, FLOAT: REAL } = AttributeProto.AttributeType;

export class Graph {
  node = [];
  initializer = [];

  floats(values, dims) {
    return this.#constant({ dims, dataType: FLOAT, rawData: new Uint8Array(Float32Array.from(values).buffer) });
  }

  integers(values) {
    return this.#constant({ dims: [values.length], dataType: INT64, int64Data: values });
  }

  #constant(tensor) {
    const name = `constant${this.initializer.length}`;
    this.initializer.push({ name, ...tensor });
    return name;
  }

  /** The name of its output, or a list of them if there are several. */
  op(opType, input, attributes = {}, outputs = 1) {
    const attribute = Object.entries(attributes).map(([name, value]) =>
      Array.isArray(value)
        ? { name, type: INTS, ints: value }
        : { name, type: Number.isInteger(value) ? INT : REAL, [Number.isInteger(value) ? 'i' : 'f']: value },
    );
    const output = Array.from({ length: outputs }, (_, i) => `value${this.node.length}_${i}`);
    this.node.push({ opType, input, output, attribute });
    return outputs === 1 ? output[0] : output;
  }

  /** The input is named "x". */
  encode(inputShape, outputs) {
    const shape = {
      dim: inputShape.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size })),
    };
    const input = [{ name: 'x', type: { tensorType: { elemType: FLOAT, shape } } }];
    const output = outputs.map((name) => ({ name, type: { tensorType: { elemType: FLOAT } } }));
    return ModelProto.encode(
      ModelProto.fromObject({
        irVersion: 8,
        opsetImport: [{ version: 17 }],
        graph: { name: 'bench', ...this, input, output },
      }),
    ).finish();
  }
}

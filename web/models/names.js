// What the page's scripts and the core must call by the same names.

export const [CONFIG, TOKENIZER, WEIGHTS] = ['config.json', 'tokenizer.json', 'model.safetensors'];
export const SHARD_INDEX = 'model.safetensors.index.json';
/** As Use in core/library/catalogue.hpp. */
export const [TOKENIZER_ONLY, ENCODING, DETECTION] = [0, 2, 3];

/** @param {string} file */
export const isWeights = (file) => file.endsWith('.safetensors');

// The tuned adapter, as a zip of the folder that peft loads.
import { zipSync } from 'fflate';
import { download } from '../download.js';

/** @param {Page} page */
export function saveAdapter({ core }) {
  const files = ['adapter_config.json', 'adapter_model.safetensors'].map((name, i) => [
    name,
    core.call('adapterFile', i),
  ]);
  download('dikkat-adapter.zip', zipSync({ 'dikkat-adapter': Object.fromEntries(files) }));
}

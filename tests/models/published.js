// The published models, brought by our own `dikkat fetch` into a folder that later runs use again.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const [GPT2, DISTILGPT2, SMOLLM] = [
  'openai-community/gpt2',
  'distilbert/distilgpt2',
  'HuggingFaceTB/SmolLM2-135M-Instruct',
];
export const SMOLLM_BASE = 'HuggingFaceTB/SmolLM2-135M';
export const [PYTHIA_14M, PYTHIA_70M] = ['EleutherAI/pythia-14m', 'EleutherAI/pythia-70m'];
export const [T5, MINILM, BERT, DETR] = [
  'google-t5/t5-small',
  'sentence-transformers/all-MiniLM-L6-v2',
  'google-bert/bert-base-uncased',
  'facebook/detr-resnet-50',
];
export const [FLAN_T5, DISTILBERT, ROBERTA] = [
  'google/flan-t5-small',
  'distilbert/distilbert-base-uncased',
  'FacebookAI/roberta-base',
];
export const MULTILINGUAL = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';
/** It has a vocab.txt, and no tokenizer.json. */
export const NAME_FINDER = 'dslim/bert-base-NER';
export const ROOT = resolve(process.env.DIKKAT_MODELS ?? 'build/models');

/** Its folder. */
export function fetched(model, ...options) {
  if (!existsSync(join(ROOT, model, 'dikkat.json')))
    execFileSync('build/bin/dikkat', ['fetch', model, '--to', ROOT, ...options], { stdio: 'pipe' });
  return join(ROOT, model);
}

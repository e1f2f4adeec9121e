// What passes between the core (web/native/browser_models.cpp), the client and the Worker.

/** The message refusal.<reason>. */
interface Problem {
  reason: string;
  facts: Record<string, string>;
}

interface OrderedFile {
  name: string;
  bytes?: number;
  sha256?: string;
  /** Where it comes from: an address, or the learner's own file. */
  from?: string | Blob;
}

interface OrderedModel {
  name: string;
  use: number;
  files: OrderedFile[];
}

interface ModelQuestion {
  errand: 'ask';
  key: string;
  model: string;
  use: number;
  hasPicture: boolean;
  pixels?: Uint8Array;
}

type ModelErrand = ModelQuestion | { errand: 'rest' } | { errand: 'wake' | 'look' | 'measure' | 'download' | 'cancel' | 'open' | 'delete'; models: OrderedModel[] };

/** Models by their names. */
interface Stock {
  tokenizers: string[];
  whole: string[];
  /** The bytes in the browser's storage. */
  kept: Record<string, number>;
}

/** As Shelf in core/library/model_host.hpp. */
interface ModelState extends Stock {
  stage: number;
  source: string;
  bytes: number;
  done: number;
  arrivals: number;
  problem?: Problem;
}

interface ModelReply {
  key: string;
  progress?: number;
  refusal?: Problem;
  answer?: Uint8Array;
}

/** From the Worker. `finished` ends a download or a deletion. */
type WorkerNews = { reply: ModelReply } | { done: number } | { stock: Stock; finished?: boolean; problem?: Problem };

declare module 'dikkat-engine' {
  export default function createEngine(options: object): Promise<CoreModule>;
}

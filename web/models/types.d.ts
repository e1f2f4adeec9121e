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
  /** A model may lack it. */
  optional: boolean;
  /** Where it comes from: addresses to try in turn, or the learner's own file. */
  from?: string[] | Blob;
}

interface OrderedModel {
  name: string;
  use: number;
  revisions: string[];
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

type ModelErrand =
  | ModelQuestion
  | { errand: 'rest' }
  | { errand: 'wake' | 'look' | 'measure' | 'download' | 'cancel' | 'open' | 'delete'; models: OrderedModel[] };

/** Models by their names. */
interface Stock {
  tokenizers: string[];
  whole: string[];
  /** The bytes in the browser's storage. */
  kept: Record<string, number>;
  /** The bytes that have come of each file, by its path in the store. */
  stored: Record<string, number>;
  /** The model whose weights are in the engine. */
  loaded: string;
  /** Whether something would be lost with the Worker. */
  onlyInMemory: boolean;
}

/** As Shelf in core/library/model_host.hpp. */
interface ModelState extends Stock {
  stage: number;
  source: string;
  bytes: number;
  had: number;
  done: number;
  stalled?: boolean;
  siteClosed?: boolean;
  loading: string;
  arrivals: number;
  failure?: { problem: Problem; models: string[]; use: number };
}

interface ModelReply {
  key: string;
  progress?: number;
  refusal?: Problem;
  answer?: Uint8Array;
}

/** From the Worker. `downloaded` ends a download, well or not, and `deleted` a deletion. */
type WorkerNews =
  | { reply: ModelReply }
  | { done: number; stalled: boolean }
  | { stock: Stock; downloaded?: boolean; deleted?: string; problem?: Problem };

type FetchEngine = () => Promise<{ files: Record<string, Uint8Array<ArrayBuffer>> }>;

declare module 'dikkat-engine' {
  export default function createEngine(options: object): Promise<CoreModule>;
}

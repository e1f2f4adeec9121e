// What passes between the core (web/native/browser_models.cpp), the client and the Worker.
// The records that the core reads are in web/native/commands.d.ts.

interface WantedFile {
  name: string;
  bytes?: number;
  sha256?: string;
  /** A model may lack it. */
  optional: boolean;
  /** Where it comes from: addresses to try in turn, or the learner's own file. */
  from?: string[] | Blob;
}

interface WantedModel {
  name: string;
  use: number;
  revisions: string[];
  files: WantedFile[];
}

interface ModelRequest {
  command: 'fetch';
  key: string;
  model: string;
  use: number;
  hasPicture: boolean;
  pixels?: Uint8Array;
}

type ModelCommand =
  | ModelRequest
  | { command: 'pause' }
  | {
      command: 'status' | 'locate' | 'measure' | 'download' | 'cancel' | 'open' | 'delete';
      models: WantedModel[];
      /** A smaller model that is located too, so that one press can download it instead. */
      quick?: WantedModel;
    };

/** The bytes that each model takes in the browser's storage, in the order in which the page lists them. */
type StoredSizes = Record<string, number>;

/** Which models are on this device. */
interface Inventory {
  tokenizers: string[];
  whole: string[];
  kept: StoredSizes;
  /** The bytes that have come of each file, by its path in the store. */
  stored: Record<string, number>;
  /** The model whose weights are in the engine. */
  loaded: string;
  /** Whether something would be lost with the Worker. */
  onlyInMemory: boolean;
}

interface ModelState extends Inventory, ModelStoreState {}

interface ModelReply extends ModelResult {
  tensors?: Bytes;
}

/** From the Worker. `downloaded` says that a download has ended, with or without a problem, and `deleted` that a deletion has. */
type WorkerMessage =
  | { reply: ModelReply }
  | { done: number; stalled: boolean }
  | { inventory: Inventory; downloaded?: boolean; deleted?: string; problem?: Problem };

/** The engine, and the inner loops of its products. */
type EngineModules = Record<'engine' | 'gemm', Uint8Array<ArrayBuffer>>;

/** What a thread needs to run those loops. The engine's own thread is number 0. */
interface KernelSetup {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  control: Int32Array;
  stackTop: number;
  thread: number;
}

type FetchEngine = () => Promise<{ files: Record<string, Uint8Array<ArrayBuffer>> }>;

declare module 'dikkat-engine' {
  export default function createEngine(options: object): Promise<CoreModule>;
}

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
  /** Its folder's addresses, once it has been located. */
  addresses?: string[];
  checksums?: Checksums;
}

/** The dikkat.json of a site's copy: each file's size and SHA-256. */
type Checksums = Record<string, [number, string?]>;

/** A learner's files, by their paths in the model's folder. */
type OwnFiles = Record<string, File>;

interface Inspection {
  command: 'inspect';
  id: number;
  model: WantedModel;
  /** Otherwise a model that is not for `model.use` is refused. */
  takesAnyUse: boolean;
  poolingFiles: string[];
  own?: OwnFiles;
  addresses?: string[];
  checksums?: Checksums;
}

/** A model that can be run, with its true use and its files. */
interface Inspected {
  model: WantedModel;
  /** In bytes. */
  memory: number;
  /** One that it can read. */
  text: string;
}

/** A model that the learner brings: a name or an address, or the files of a folder. It fails with an Error in the learner's language. */
type BroughtModel = { command: 'bring'; typed: string } | { command: 'bring'; folder: string; files: OwnFiles };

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
  | BroughtModel
  | { command: 'pause' }
  | {
      command: 'status' | 'locate' | 'measure' | 'download' | 'cancel' | 'open' | 'delete';
      models: WantedModel[];
      /** A smaller model that is located too, so that one press can download it instead. */
      quick?: WantedModel;
    };

type WorkerCommand = Exclude<ModelCommand, BroughtModel> | Inspection;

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
  | { inspection: number; inspected?: Inspected; problem?: Problem }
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

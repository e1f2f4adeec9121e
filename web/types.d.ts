// What the page's scripts share. The calls between them and the core are in native/commands.d.ts.

/** A command with its arguments. */
type Command = { [Name in keyof Commands]: [Name, ...Parameters<Commands[Name]>] }[keyof Commands];

/** What core.js does for native/wire.js. */
interface Wire {
  /** `bytes` last only until it returns. */
  receive(kind: number, number: number, bytes: Uint8Array): void;
  /** Its arguments are the last `count` values received. */
  callHost(name: string, count: number): unknown;
  encode(value: unknown): Uint8Array;
}

interface CoreModule {
  [exported: `_${string}`]: (...args: (number | boolean)[]) => number;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
    deleteContext(handle: number): void;
  };
  HEAPU8: Uint8Array;
  UTF8ToString(pointer: number): string;
}

declare module 'dikkat-core' {
  export default function createCore(options: object): Promise<CoreModule>;
}

/** The messages under `status` in each language's common/page.json. The bundler writes them in. */
declare const STATUS_MESSAGES: Record<string, Record<string, string>>;
/** The name under which dikkat-panels.wasm imports from dikkat.wasm: tools/split-core.js. */
declare const CORE_BUILD: string;

/** The running page, as its parts are handed it. */
interface Page {
  core: import('./core.js').Core;
  surface: import('./surface.js').Surface;
  packs: import('./packs.js').Packs;
  runCommand(command: PageCommand, argument?: string): void;
  runModelCommand(command: ModelCommand): Promise<void>;
}

/** Files by their paths. */
type PackedFile = { text: string } | { gzip: string } | { jpeg: string };
/** By path. `pack` is more files, as the JSON of a pack, gzipped and in base85. */
type Pack = Record<string, PackedFile | { pack: string }>;

interface Window {
  /** Set by each pack's script. */
  dikkatPacks?: Record<string, Pack>;
  /** Set by dikkat-models.js. */
  DikkatModels?: typeof import('./models/client.js').ModelClient;
  /** Set by dikkat-panels.js. */
  DikkatPanels?: typeof import('./panels.js').Panels;
  /** Set by dikkat-wasm.js: the module, gzipped and in base85. */
  dikkatWasm?: string;
  /** Set by dikkat-page.js: the single file. */
  dikkatPage?: string;
  dikkat: ReturnType<typeof import('./api.js').createApi>;
}

// What Emscripten gives the scripts in web/native.
declare function addToLibrary(functions: Record<string, string[] | ((...args: number[]) => unknown)>): void;
declare const Module: { wire: Wire };
declare const HEAPU8: CoreModule['HEAPU8'];
declare const HEAPU32: Uint32Array;
declare function _malloc(size: number): number;
declare const UTF8ToString: CoreModule['UTF8ToString'];
declare function stringToNewUTF8(text: string): number;

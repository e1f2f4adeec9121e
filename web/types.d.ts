// The boundary between the page's scripts and the WebAssembly module (web/native).

interface TextRequest {
  serial: number;
  x: number;
  y: number;
  width: number;
  height: number;
  text: string;
  label: string;
  multiline: boolean;
  numeric: boolean;
  invalid: boolean;
}

interface GlyphBox {
  width: number;
  height: number;
  left: number;
  baseline: number;
}

interface Host {
  editText(request: TextRequest): { text: string; state: number };
  runCommand(command: string, argument?: string): void;
  measureGlyph(character: number, pixels: number, bold: boolean): number;
  drawGlyph(character: number, pixels: number, bold: boolean, box: GlyphBox): Uint8Array;
}

interface CoreModule {
  [exported: `_${string}`]: (...args: (number | boolean)[]) => number;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
    deleteContext(handle: number): void;
  };
  HEAPU8: Uint8Array;
  stringToNewUTF8(text: string): number;
  UTF8ToString(pointer: number): string;
}

declare module 'dikkat-core' {
  export default function createCore(options: object): Promise<CoreModule>;
}

/** The messages under `status` in each language's common/page.json. The bundler writes them in. */
declare const STATUS_MESSAGES: Record<string, Record<string, string>>;

/** The running page, as its parts are handed it. */
interface Page {
  core: import('./core.js').Core;
  surface: import('./surface.js').Surface;
  packs: import('./packs.js').Packs;
  runCommand(command: string, argument?: string): void;
}

/** Files by their paths. */
type Pack = Record<string, { text: string } | { gzip: string } | { jpeg: string }>;

interface Window {
  /** Set by each pack's script. */
  dikkatPacks?: Record<string, Pack>;
  /** Set by dikkat-models.js. */
  DikkatModels?: typeof import('./models/client.js').ModelClient;
  /** Set by dikkat-wasm.js: the module, gzipped and in base64. */
  dikkatWasm?: string;
  /** Set by dikkat-page.js: the single file. */
  dikkatPage?: string;
  dikkat: ReturnType<typeof import('./api.js').createApi>;
}

// What Emscripten gives the scripts in web/native.
declare function addToLibrary(functions: Record<string, string[] | ((...args: number[]) => unknown)>): void;
declare const Module: { host: Host };
declare const HEAPU8: CoreModule['HEAPU8'];
declare const UTF8ToString: CoreModule['UTF8ToString'];
declare const stringToNewUTF8: CoreModule['stringToNewUTF8'];

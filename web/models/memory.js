// The engine's memory, and modules that run in it.

/** In pages of 64 kB, as in web/CMakeLists.txt. */
const LIMITS = { initial: 256, maximum: 32768 };

/** A module's import of its memory: "env", "memory", the kind, and the flag that says it has a maximum. */
const MEMORY_IMPORT = new TextEncoder().encode('\x03env\x06memory\x02\x01');
const SHARED_FLAG = 2;

/** @param {WebAssembly.Memory} memory */
export const isShared = (memory) => !(memory.buffer instanceof ArrayBuffer);

/** Shared memory is reserved whole at the start, which a phone may refuse. It then gets plain memory. @param {boolean} shared */
export function createMemory(shared) {
  try {
    return new WebAssembly.Memory({ ...LIMITS, shared });
  } catch {
    return new WebAssembly.Memory(LIMITS);
  }
}

/**
 * A module must declare whether its memory is shared. Ours have no atomic instructions, so their code is the same
 * either way, and setting that one flag saves a second build of each.
 * @param {Uint8Array<ArrayBuffer>} wasm
 * @param {WebAssembly.Memory} memory
 */
export function compileFor(wasm, memory) {
  if (!isShared(memory)) return WebAssembly.compile(wasm);
  const start = wasm.findIndex((_, at) => MEMORY_IMPORT.every((byte, i) => wasm[at + i] === byte));
  const flags = start + MEMORY_IMPORT.length - 1;
  return WebAssembly.compile(wasm.with(flags, wasm[flags] | SHARED_FLAG));
}

// The functions of core/files/charsets.hpp, from the browser's TextDecoder. A handle is a key of `Module.decoders`.

/** @typedef {typeof Module & { decoders?: Map<number, TextDecoder> }} Decoding */

addToLibrary({
  charset_open__deps: ['$UTF8ToString'],
  charset_open: (name) => {
    /** @type {Decoding} */
    const module = Module;
    const decoders = (module.decoders ??= new Map());
    const handle = Math.max(0, ...decoders.keys()) + 1;
    try {
      decoders.set(handle, new TextDecoder(UTF8ToString(name), { fatal: true }));
      return handle;
    } catch {
      return 0;
    }
  },

  charset_decode__deps: ['$stringToNewUTF8'],
  charset_decode: (handle, bytes, size, last) => {
    try {
      const text = /** @type {Decoding} */ (Module).decoders
        ?.get(handle)
        ?.decode(HEAPU8.subarray(bytes, bytes + size), { stream: !last });
      return text === undefined || text.includes('\0') ? 0 : stringToNewUTF8(text);
    } catch {
      return 0;
    }
  },

  charset_close: (handle) => /** @type {Decoding} */ (Module).decoders?.delete(handle),
});

// One copy of the library as WebAssembly. It is sent the compiled module, and then a request at a time.

/** @typedef {{ memory: WebAssembly.Memory, reserve: (length: number) => number, answer: () => void }} Exports */

/** @type {Promise<Exports>} */
let library;

/**
 * @param {WebAssembly.Module} module
 * @returns {Promise<Exports>}
 */
async function begin(module) {
  const worker = {
    milliseconds: () => performance.now(),
    tell(/** @type {number} */ at, /** @type {number} */ length) {
      const piece = new Uint8Array(exports.memory.buffer, at >>> 0, length).slice();
      postMessage({ piece }, { transfer: [piece.buffer] });
    },
  };
  // plotters links bindings for drawing on a browser's canvas. Nothing calls them.
  const unused = new Proxy({}, { get: (_, name) => () => reportError(`${String(name)} is not provided`) });
  const imports = Object.fromEntries(WebAssembly.Module.imports(module).map((it) => [it.module, unused]));
  const exports = /** @type {Exports} */ ((await WebAssembly.instantiate(module, { ...imports, worker })).exports);
  return exports;
}

onmessage = async (/** @type {MessageEvent<WebAssembly.Module | string>} */ { data }) => {
  if (typeof data !== "string") return void (library = begin(data));
  try {
    const { memory, reserve, answer } = await library;
    const request = new TextEncoder().encode(data);
    const at = reserve(request.length) >>> 0;
    new Uint8Array(memory.buffer).set(request, at);
    answer();
    postMessage({ size: memory.buffer.byteLength });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};

// The library as WebAssembly, in as many workers as there are requests. A busy worker hears nothing,
// so the way to cancel its work is to end it.

/** So many milliseconds are left to cancelled work, since a worker that finishes keeps its results. */
const GRACE = 150;
/** So many workers are kept while they have no work, unless their memory has grown past this. */
const KEPT = 4;
const LARGE = 400e6;

/** @typedef {{ piece?: Bytes, size?: number, failure?: string }} Message */

/**
 * The idle workers, from the last that was used, each with what it worked on.
 * @type {{ worker: Worker, topics: string[] }[]}
 */
let idle = [];
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  const response = await fetch(new URL("../../coldmap.wasm", import.meta.url));
  if (!response.ok) throw new Error(`coldmap.wasm could not be loaded (${response.status})`);
  // Compiling as it streams needs a content type that not every host sends.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @type {(module: WebAssembly.Module) => (typeof idle)[number]} */
function hire(module) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage(module);
  worker.onerror = () => void (idle = idle.filter((it) => it.worker !== worker));
  return { worker, topics: [] };
}

/** @type {Transport} */
export async function workers(request, topic, signal, receive) {
  const module = await (compiled ??= compile()).catch((error) => {
    compiled = undefined;
    throw error;
  });
  signal.throwIfAborted();
  const knowing = idle.findIndex((it) => it.topics.includes(topic));
  const { worker, topics } = idle.splice(Math.max(knowing, 0), 1)[0] ?? hire(module);
  // The next request should not have to wait for a worker to start.
  if (idle.length === 0) idle.push(hire(module));
  return new Promise((resolve, reject) => {
    let timer = 0;
    const cancel = () => {
      timer = setTimeout(() => worker.terminate(), GRACE);
      reject(signal.reason);
    };
    const fail = (/** @type {string} */ reason) => {
      worker.terminate();
      reject(new Error(`the browser could not finish this, perhaps for lack of memory (${reason})`));
    };
    signal.addEventListener("abort", cancel);
    worker.onerror = () => fail("its worker did not start");
    worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
      if (data.piece) return void (signal.aborted || receive(data.piece));
      if (data.failure) return fail(data.failure);
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
      if ((data.size ?? 0) > LARGE) worker.terminate();
      else idle.unshift({ worker, topics: [...new Set([topic, ...topics])].slice(0, 8) });
      idle.splice(KEPT).forEach((it) => it.worker.terminate());
      resolve();
    };
    worker.postMessage(request);
  });
}

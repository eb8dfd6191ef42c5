// The Worker's entry point. Its first message starts the engine; each later one is a call, or a piece of a file.
import { reason } from "../format.js";
import { unpack } from "../packed.js";
import { Files, receivePiece } from "./files.js";
import { findLines, indexLines, readLines } from "./lines.js";

/** @typedef {Omit<Call, "inputs"> & {inputs: Files["inputs"]}} WorkerCall */

/** A request that was declined, which leaves the engine in good order. */
class Refusal extends Error {}

/** @type {WebAssembly.Memory} */
let memory;
/** @type {string | undefined} Compiling the rules is most of the start-up, so it waits for a call that needs them. */
let unloadedRules;
const NEED_RULES = new Set(["ready", "analyse", "annotate", "select", "reply", "share", "redact"]);

/** @param {{wasm: string | WebAssembly.Module, rules: string}} setup */
async function start({ wasm, rules }) {
  const compiled = typeof wasm === "string" ? await WebAssembly.compile(await unpack(wasm).arrayBuffer()) : wasm;
  if (compiled !== wasm) postMessage({ compiled });
  const go = new Go();
  // With one thread, a concurrent collection only drags on, with the write barriers on and the heap growing.
  go.env = { GODEBUG: "gcstoptheworld=1", GOGC: "200", GOMEMLIMIT: "1500MiB" };
  const instance = await WebAssembly.instantiate(compiled, go.importObject);
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
  go.run(instance);
  unloadedRules = rules;
}

/** @type {(packed: string) => void} */
let receiveCatalogue;

/** The page keeps the catalogue until a line needs it. */
async function askForCatalogue() {
  postMessage({ catalogue: true });
  const packed = await new Promise((resolve) => {
    receiveCatalogue = resolve;
  });
  return packed && new Uint8Array(await unpack(packed).arrayBuffer());
}

/**
 * @param {string} method
 * @param {string} request
 * @param {Files} files
 */
async function callGo(method, request, files) {
  let step = condorwhyCall(method, request, files);
  while (typeof step === "object") {
    step = condorwhyFeed(await ("catalogue" in step ? askForCatalogue() : files.read(step.index, step.offset)));
  }
  if (step === undefined) throw new Error("it ran out of memory or met a fault of its own");
  const { result, error } = JSON.parse(step);
  if (error) throw new Refusal(error);
  return result;
}

/**
 * @param {WorkerCall} call
 * @param {Files} files
 */
async function perform({ method, args }, files) {
  switch (method) {
    case "ready":
      return true;
    case "index":
      return indexLines(files);
    case "find":
      return findLines(files, /** @type {{words: string}} */ (args).words);
    case "annotate":
      return callGo(method, JSON.stringify({ ...args, lines: await readLines(files) }), files);
    default:
      return callGo(method, JSON.stringify(args), files);
  }
}

/** @param {WorkerCall} call */
async function answer(call) {
  if (unloadedRules && NEED_RULES.has(call.method)) {
    await callGo("load", await unpack(unloadedRules).text(), new Files([]));
    unloadedRules = undefined;
  }
  const files = new Files(call.inputs);
  try {
    const result = await perform(call, files);
    postMessage({ result, memory: memory.buffer.byteLength });
  } catch (error) {
    if (error instanceof Refusal || files.unreadable) postMessage({ error: reason(error) });
    else throw error;
  }
}

/** @type {Promise<void> | undefined} */
let queue;

addEventListener("message", ({ data }) => {
  if (data.piece) return receivePiece(data.piece);
  if ("catalogue" in data) return receiveCatalogue(data.catalogue);
  // Anything thrown, such as a stack overflow, leaves the instance untrustworthy: the page replaces it.
  queue = (queue ? queue.then(() => answer(data)) : start(data)).catch((error) =>
    postMessage({ crash: reason(error) }),
  );
});

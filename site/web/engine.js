import { packedCatalogue } from "./catalogue.js";

/** WebAssembly memory never shrinks, so a Worker that has grown past this is replaced. */
const MAX_IDLE_MEMORY = 256 << 20;

/** @type {WebAssembly.Module | undefined} Compiled by the first Worker, for all later ones. */
let compiled;
/** @type {string | undefined} */
let workerAddress;

/** The call was cancelled: whoever cancelled it has moved on. */
export class Cancelled extends Error {}

/** The engine itself stopped, as opposed to refusing a request. */
export class Crashed extends Error {}

/**
 * @typedef {object} Pending
 * @property {Input[]} inputs
 * @property {Blob[]} written
 * @property {(answer: Answer<never>) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(bytes: number) => void} [progress]
 */

/**
 * What a Worker may say: one of these, or else a call's result.
 * @typedef {object} Message
 * @property {WebAssembly.Module} [compiled]
 * @property {{ticket: number, index: number, start: number, end: number}} [read] It needs a piece of an input.
 * @property {boolean} [catalogue] It needs the source catalogue.
 * @property {Uint8Array<ArrayBuffer>} [written]
 * @property {number} [progress]
 * @property {string} [crash]
 * @property {string} [error]
 */

/**
 * The engine, in a Worker of its own that starts on demand. A Worker keeps
 * nothing between calls, so cancelling and recovering are both a restart.
 */
export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Pending[]} A Worker answers in order. */
  #pending = [];

  /**
   * @template T
   * @param {string} method
   * @param {object} [args]
   * @param {Input[]} [inputs]
   * @param {(bytes: number) => void} [progress] Told how much has been read.
   * @returns {Promise<Answer<T>>}
   */
  call(method, args = {}, inputs = [], progress) {
    return new Promise((resolve, reject) => {
      this.#worker ??= this.#start();
      this.#worker.postMessage({ method, args, inputs: inputs.map(({ name, blob }) => ({ name, size: blob.size })) });
      this.#pending.push({ inputs, written: [], resolve, reject, progress });
    });
  }

  /** Abandons the calls in progress, if any. */
  cancel() {
    if (this.#pending.length > 0) this.#stop(new Cancelled());
  }

  #start() {
    const { worker: source, wasm, rules } = condorwhyEngine;
    workerAddress ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const worker = new Worker(workerAddress);
    worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.#worker) this.#stop(new Crashed(event.message || "the browser would not start it"));
    };
    worker.postMessage({ wasm: compiled ?? wasm, rules });
    return worker;
  }

  /** @param {Message & {result: never, memory: number}} message */
  #receive(message) {
    const [call] = this.#pending;
    if (message.compiled) compiled = message.compiled;
    else if (message.crash) this.#stop(new Crashed(message.crash));
    else if (message.read) this.#send(call.inputs[message.read.index].blob, message.read);
    else if (message.catalogue) this.#sendCatalogue();
    else if (message.written) call.written.push(new Blob([message.written]));
    else if (message.progress) call.progress?.(message.progress);
    else {
      this.#pending.shift();
      if (message.error) call.reject(new Error(message.error));
      else call.resolve({ result: message.result, output: new Blob(call.written) });
      if (message.memory > MAX_IDLE_MEMORY && this.#pending.length === 0) this.#stop(new Cancelled());
    }
  }

  /**
   * Reads a piece of a file for the Worker, which takes no bytes to mean that it is unreadable.
   * @param {Blob} blob
   * @param {{ticket: number, start: number, end: number}} piece
   */
  async #send(blob, { ticket, start, end }) {
    const worker = this.#worker;
    const bytes = await blob
      .slice(start, end)
      .arrayBuffer()
      .catch(() => new ArrayBuffer(0));
    worker?.postMessage({ piece: { ticket, bytes } }, [bytes]);
  }

  async #sendCatalogue() {
    const worker = this.#worker;
    worker?.postMessage({ catalogue: await packedCatalogue() });
  }

  /** @param {Error} why */
  #stop(why) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const call of this.#pending.splice(0)) call.reject(why);
  }
}

// A Worker in WebKit can use no Blob of a page that was opened by file://.
// So the page reads and keeps every file, and only bytes pass between the two.

const UNREADABLE = "the browser can no longer read it, which happens when a file changes or moves: add it again";
const PIECE = 2 << 20;

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @type {Map<number, (bytes: Bytes) => void>} Who waits for each piece that the page is reading. */
const waiting = new Map();
let tickets = 0;

/**
 * @param {number} index
 * @param {number} start
 * @returns {Promise<Bytes>} Empty if it cannot be read.
 */
function askForPiece(index, start) {
  postMessage({ read: { ticket: ++tickets, index, start, end: start + PIECE } });
  return new Promise((resolve) => waiting.set(tickets, resolve));
}

/** @param {{ticket: number, bytes: ArrayBuffer}} piece The page's answer. */
export function receivePiece({ ticket, bytes }) {
  waiting.get(ticket)?.(new Uint8Array(bytes));
  waiting.delete(ticket);
}

/** The files of one call. wasm/browser/files.go uses `inputs` and `write` by name. */
export class Files {
  /** @type {Bytes | undefined} */
  #held;
  /** @type {{index: number, offset: number, piece: Promise<Bytes>} | undefined} Read while the engine works on #held. */
  #ahead;
  #bytesRead = 0;
  #lastProgress = performance.now();
  unreadable = false;

  /** @param {{name: string, size: number}[]} inputs */
  constructor(inputs) {
    this.inputs = inputs;
  }

  /**
   * @param {number} index
   * @param {number} offset Before the input's end.
   * @returns {Promise<Uint8Array | string>} Some bytes, which last until the next read; or why not.
   */
  async read(index, offset) {
    if (performance.now() - this.#lastProgress > 100 && this.#bytesRead > 0) {
      this.#lastProgress = performance.now();
      postMessage({ progress: this.#bytesRead });
    }
    this.#held?.buffer.transfer?.(0); // frees it now, where the collector would let hundreds of megabytes pile up
    const ahead = this.#ahead;
    const bytes = await (ahead?.index === index && ahead.offset === offset ? ahead.piece : askForPiece(index, offset));
    const end = offset + bytes.length;
    const more = bytes.length > 0 && end < this.inputs[index].size;
    this.#ahead = more ? { index, offset: end, piece: askForPiece(index, end) } : undefined;
    this.#held = bytes;
    this.#bytesRead += bytes.length;
    return bytes.length > 0 ? bytes : UNREADABLE;
  }

  /** Yields the first input a piece at a time. */
  async *chunks() {
    for (let offset = 0; offset < this.inputs[0].size; ) {
      const bytes = await this.read(0, offset);
      if (typeof bytes === "string") {
        this.unreadable = true;
        throw new Error(bytes);
      }
      offset += bytes.length;
      yield bytes;
    }
  }

  /** @param {Bytes} bytes */
  write(bytes) {
    postMessage({ written: bytes }, { transfer: [bytes.buffer] });
  }
}

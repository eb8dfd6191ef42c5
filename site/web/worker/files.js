import { Cursor } from "./cursor.js";

const UNREADABLE = "the browser can no longer read it, which happens when a file changes or moves: add it again";

/** The files of one call. wasm/browser/files.go uses `inputs` and `write` by name. */
export class Files {
  /** @type {Blob[]} */
  #written = [];
  /** @type {Cursor | undefined} */
  #cursor;
  #bytesRead = 0;
  #lastProgress = performance.now();
  unreadable = false;

  /** @param {Input[]} inputs */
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
    const { blob } = this.inputs[index];
    if (this.#cursor?.blob !== blob || this.#cursor.offset !== offset) {
      this.close();
      this.#cursor = new Cursor(blob, offset);
    }
    const bytes = await this.#cursor.next();
    this.#bytesRead += bytes?.length ?? 0;
    return bytes ?? UNREADABLE;
  }

  /** Yields the first input a piece at a time. */
  async *chunks() {
    for (let offset = 0; offset < this.inputs[0].blob.size; ) {
      const bytes = await this.read(0, offset);
      if (typeof bytes === "string") {
        this.unreadable = true;
        throw new Error(bytes);
      }
      offset += bytes.length;
      yield bytes;
    }
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  write(bytes) {
    this.#written.push(new Blob([bytes]));
  }

  output() {
    return new Blob(this.#written);
  }

  close() {
    this.#cursor?.close();
    this.#cursor = undefined;
  }
}

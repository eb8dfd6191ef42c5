const MAX_CHUNK = 2 << 20;

/**
 * Reads a blob from an offset on. As a stream, the browser fetches the next
 * piece on another core while the engine works on this one.
 */
export class Cursor {
  #reader;
  #buffer;

  /**
   * @param {Blob} blob
   * @param {number} offset
   */
  constructor(blob, offset) {
    this.blob = blob;
    this.offset = offset;
    this.#buffer = new ArrayBuffer(Math.min(MAX_CHUNK, blob.size - offset));
    this.#reader = readerOf(blob.slice(offset).stream());
  }

  /** The next bytes, which the next call overwrites; none if the blob ends or cannot be read. */
  async next() {
    const result = await this.#reader.read(new Uint8Array(this.#buffer)).catch(() => undefined);
    if (!result || result.done) return undefined;
    this.#buffer = result.value.buffer;
    this.offset += result.value.length;
    return result.value;
  }

  close() {
    this.#reader.cancel().catch(() => {}); // it repeats the error of a read
  }
}

/** @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream */
function readerOf(stream) {
  try {
    return stream.getReader({ mode: "byob" });
  } catch {
    return stream.getReader(); // without byte streams: it ignores our buffer, and allocates for each piece
  }
}

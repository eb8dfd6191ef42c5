import { BLOCK_STEPS, INDEX_STEP } from "./layout.js";

/** @typedef {import("../engine.js").Engine} Engine */
/** @typedef {{lines: string[], records: LogRecord[]}} Block */
/** @typedef {{number: number, text: string, record?: LogRecord, starts: boolean, afterGap: boolean}} AnnotatedLine */

const MAX_CACHED_BLOCKS = 64;

/**
 * One text of the input, read a block at a time. Its rows count from 0. They
 * are its lines, unless only excerpts of it could be kept.
 */
export class LogText {
  /** @type {Map<number, Promise<Block>>} */
  #blocks = new Map();
  /** Of the HTCondor that wrote it, which a block from its middle does not tell. */
  version = "";

  /**
   * @param {Input} input Plain UTF-8.
   * @param {{starts: Float64Array, count: number}} index
   * @param {number[] | null} excerpts The line number of each row.
   */
  constructor(input, index, excerpts) {
    this.input = input;
    this.starts = index.starts;
    this.count = index.count;
    this.excerpts = excerpts;
  }

  /**
   * @param {Engine} engine
   * @param {Input} input The file or archive that holds the text.
   * @param {string} name
   * @param {number[]} wanted The lines to keep if the text is too large to unpack.
   * @param {(bytes: number) => void} progress
   */
  static async open(engine, input, name, wanted, progress) {
    /** @type {Answer<{plain: boolean, excerpts: number[] | null}>} */
    const { result, output } = await engine.call("extract", { name, wanted }, [input], progress);
    const text = { name, blob: result.plain ? input.blob : output };
    /** @type {Answer<{starts: Float64Array, count: number}>} */
    const index = await engine.call("index", {}, [text], progress);
    return new LogText(text, index.result, result.excerpts);
  }

  /** @param {number} line */
  has(line) {
    return this.excerpts ? this.excerpts.includes(line) : line >= 1 && line <= this.count;
  }

  /**
   * The row of a line, or of the next one that was kept.
   * @param {number} line
   */
  rowOf(line) {
    const row = this.excerpts ? this.excerpts.findIndex((kept) => kept >= line) : line - 1;
    return row < 0 || row >= this.count ? this.count - 1 : row;
  }

  /**
   * @param {Engine} engine
   * @param {number} row
   * @returns {Promise<AnnotatedLine>}
   */
  async line(engine, row) {
    const step = Math.floor(row / INDEX_STEP / BLOCK_STEPS) * BLOCK_STEPS;
    const { lines, records } = await this.#block(engine, step);
    const local = row - Math.max(0, step - 1) * INDEX_STEP + 1;
    const within = records.filter((record) => record.line <= local && local <= record.end_line);
    const record = within.find(({ line, meaning }) => line === local && meaning) ?? within.at(-1);
    const number = this.excerpts?.[row] ?? row + 1;
    const afterGap = row > 0 && (this.excerpts?.[row - 1] ?? row) !== number - 1;
    return { number, text: lines[local - 1] ?? "", record, starts: record?.line === local, afterGap };
  }

  /**
   * @param {Engine} engine
   * @param {number} step
   */
  #block(engine, step) {
    let block = this.#blocks.get(step);
    if (!block) {
      const { name } = this.input;
      const blob = this.input.blob.slice(this.starts[Math.max(0, step - 1)], this.starts[step + BLOCK_STEPS + 1]);
      /** @type {Promise<Answer<Block>>} */
      const answer = engine.call("annotate", { name, version: this.version }, [{ name, blob }]);
      block = answer.then(({ result }) => result);
      block.catch(() => this.#blocks.delete(step));
      if (this.#blocks.size >= MAX_CACHED_BLOCKS) this.#blocks.delete([...this.#blocks.keys()][0]);
      this.#blocks.set(step, block);
    }
    return block;
  }
}
